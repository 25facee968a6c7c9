// A shader, and the pipelines that are made of it.
import type { Pixels } from "./resources.ts";
import type { Source, Translate } from "./translate.ts";

/** The ways to bind a resource, as the driver numbers them. */
const ways: Omit<GPUBindGroupLayoutEntry, "binding" | "visibility">[] = [
	{ buffer: { type: "read-only-storage" } },
	{ buffer: { type: "storage" } },
	{ buffer: { type: "uniform" } },
	{ texture: {} },
];

/** The factors of the fragment and of the target, for each device.Blend. */
const blends: ([GPUBlendFactor, GPUBlendFactor] | undefined)[] = [
	undefined,
	["one", "one"],
	["one", "one-minus-src-alpha"],
	["one-minus-dst-alpha", "one"],
	["constant", "one-minus-constant"],
];

/** The values of device.Depth. */
export enum Depth {
	Flat,
	Behind,
	Solid,
}

export class Program {
	/** These are its stages, once they are translated. */
	modules: GPUShaderModule[] | undefined;
	compute: GPUComputePipeline | undefined;
	readonly drawing = new Map<string, GPURenderPipeline>();
	private translating: Promise<void> | undefined;
	private layout: GPUBindGroupLayout | undefined;

	constructor(
		private readonly device: GPUDevice,
		private readonly sources: Source[],
		private readonly secondSet: GPUBindGroupLayout,
	) {}

	translate(translate: Translate): Promise<void> {
		this.translating ??= Promise.all(this.sources.splice(0).map(translate)).then(async (stages) => {
			// Outside a scope, a trial that the browser refuses would stop the show.
			this.device.pushErrorScope("validation");
			const modules = stages.map((code) => this.device.createShaderModule({ code }));
			const refusal = await this.device.popErrorScope();
			if (refusal) throw new Error(refusal.message);
			this.modules = modules;
		});
		return this.translating;
	}

	/** Returns the layout of the first set, whose slots are bound in the same ways by every pass. */
	layoutFor(visibility: GPUShaderStageFlags, slots: number[]): GPUBindGroupLayout {
		this.layout ??= this.device.createBindGroupLayout({ entries: slots.map((way, binding) => ({ binding, visibility, ...ways[way] })) });
		return this.layout;
	}

	private pipelineLayout(): GPUPipelineLayout {
		return this.device.createPipelineLayout({ bindGroupLayouts: [this.layout ?? null, this.secondSet] });
	}

	describeCompute(): GPUComputePipelineDescriptor {
		const [module] = this.modules as [GPUShaderModule];
		return { layout: this.pipelineLayout(), compute: { module } };
	}

	describeDrawing(target: Pixels, blend: number, depth: Depth): GPURenderPipelineDescriptor {
		const [vertex, fragment] = this.modules as [GPUShaderModule, GPUShaderModule];
		const factors = blends[blend];
		const channel = factors && { srcFactor: factors[0], dstFactor: factors[1] };
		return {
			layout: this.pipelineLayout(),
			vertex: { module: vertex },
			fragment: { module: fragment, targets: [{ format: target.texture.format, blend: channel && { color: channel, alpha: channel } }] },
			depthStencil: target.depth && { format: target.depth.format, depthWriteEnabled: depth === Depth.Solid, depthCompare: depth === Depth.Flat ? "always" : "less" },
		};
	}
}
