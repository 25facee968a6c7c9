#!/bin/bash
#SBATCH --array=1-8
#SBATCH --cpus-per-task=2
#SBATCH --time=1:00:00
#SBATCH --requeue
#SBATCH --output=part-%a.log

# On nodes that have a GPU, ask for one with --gpus=1, and leave out --backend cpu.
throng sweep flock --vary species.alignment=0:1.5:0.25 --vary species.noise=0,0.2,0.5 --seeds 5 --steps 400 \
	--backend cpu --part "$SLURM_ARRAY_TASK_ID/8" -o "part-$SLURM_ARRAY_TASK_ID.csv"
