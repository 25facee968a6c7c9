// The browser's half of package device/webgpu: programs, and the passes that run them.
import { type Depth, Program } from "./program.ts";
import { type Fault, Pacer, Queue } from "./queue.ts";
import { type Format, Pixels, Words } from "./resources.ts";
import type { Source, Translate } from "./translate.ts";

/** For each slot in turn, its way and then its resource. */
type Bound = (number | Words | Pixels)[];

const waysOf = (bound: Bound) => bound.filter((item) => typeof item === "number");

/** Returns a device with the default limits, or else says why there is none and what to do. */
export async function findDevice(): Promise<[GPUDevice, GPUAdapterInfo]> {
	if (!isSecureContext) throw new Error("A browser lends its GPU only to a secure page. Open this one by https://, or from localhost.");
	if (!navigator.gpu) throw new Error("This browser has no WebGPU, which throng runs on. Open the page in an up-to-date Chrome, Edge, Safari or Firefox.");
	const adapter = await navigator.gpu.requestAdapter({ powerPreference: "high-performance" });
	if (adapter) return [await adapter.requestDevice(), adapter.info];
	throw new Error(
		"This browser has WebGPU, but offers no GPU for it. Turn on graphics acceleration in its settings and start it again. " +
			"On Linux, Chrome may also need chrome://flags/#enable-unsafe-webgpu and #enable-vulkan.",
	);
}

export class Gpu {
	readonly name: string;
	readonly software: boolean;
	readonly queue: Queue;
	private readonly pacer: Pacer;
	private readonly programs: Program[] = [];
	/** These make programs ready before they are needed, one at a time, while the show goes on. */
	private readonly trials: (() => Promise<void>)[] = [];
	// The second set of shaders/lib/buffers.glsl has the sampler, and a dispatch's span.
	private readonly sampler: GPUSampler;
	private readonly spanLayout: GPUBindGroupLayout;
	private readonly spans = new Map<string, GPUBindGroup>();

	constructor(
		private readonly device: GPUDevice,
		{ vendor, architecture, description, isFallbackAdapter }: GPUAdapterInfo,
		private readonly translate: Translate,
	) {
		this.name = description || `${vendor} ${architecture}`.trim() || "the GPU";
		this.software = isFallbackAdapter === true;
		this.queue = new Queue(device);
		this.pacer = new Pacer(this.queue, 2);
		this.sampler = device.createSampler({ minFilter: "linear", magFilter: "linear" });
		const visibility = GPUShaderStage.COMPUTE | GPUShaderStage.VERTEX | GPUShaderStage.FRAGMENT;
		this.spanLayout = device.createBindGroupLayout({
			entries: [
				{ binding: 0, visibility, sampler: {} },
				{ binding: 1, visibility, buffer: {} },
			],
		});
	}

	newBuffer(words: number): Words {
		return new Words(this.queue, words);
	}

	newTarget(width: number, height: number, format: Format): Pixels {
		return new Pixels(this.queue, width, height, format);
	}

	newProgram(sources: Source[]): number {
		return this.programs.push(new Program(this.device, sources, this.spanLayout)) - 1;
	}

	/** A dispatch with no items is a trial. Like draw, it returns a promise only if the pass must wait for its translation. */
	dispatch(number: number, groups: number, first: number, end: number, ...bound: Bound): Promise<void> | void {
		const program = this.programs[number] as Program;
		const layout = program.layoutFor(GPUShaderStage.COMPUTE, waysOf(bound));
		if (end === 0) {
			return this.tryLater(program, async () => {
				program.compute ??= await this.device.createComputePipelineAsync(program.describeCompute());
			});
		}
		if (!program.modules) return program.translate(this.translate).then(() => this.dispatch(number, groups, first, end, ...bound));
		program.compute ??= this.device.createComputePipeline(program.describeCompute());
		const pass = this.queue.compute();
		pass.setPipeline(program.compute);
		pass.setBindGroup(0, this.bind(layout, bound));
		pass.setBindGroup(1, this.span(first, end));
		pass.dispatchWorkgroups(groups);
	}

	/** A draw with no triangles is a trial. */
	draw(
		number: number,
		target: Pixels,
		triangles: number,
		blend: number,
		share: number,
		depth: Depth,
		left: number,
		right: number,
		...bound: Bound
	): Promise<void> | void {
		const program = this.programs[number] as Program;
		const layout = program.layoutFor(GPUShaderStage.VERTEX | GPUShaderStage.FRAGMENT, waysOf(bound));
		const key = `${target.texture.format} ${blend} ${target.depth && depth}`;
		if (triangles === 0) {
			return this.tryLater(program, async () => {
				if (!program.drawing.has(key)) program.drawing.set(key, await this.device.createRenderPipelineAsync(program.describeDrawing(target, blend, depth)));
			});
		}
		if (!program.modules) return program.translate(this.translate).then(() => this.draw(number, target, triangles, blend, share, depth, left, right, ...bound));
		const pipeline = program.drawing.get(key) ?? this.device.createRenderPipeline(program.describeDrawing(target, blend, depth));
		program.drawing.set(key, pipeline);
		const pass = target.begin();
		pass.setPipeline(pipeline);
		pass.setBindGroup(0, this.bind(layout, bound));
		pass.setBindGroup(1, this.span(0, 0));
		pass.setBlendConstant([share, share, share, share]);
		if (right > 0) pass.setScissorRect(left, 0, Math.min(right, target.width) - left, target.height);
		pass.draw(3 * triangles);
		pass.end();
	}

	private tryLater(program: Program, build: () => Promise<void>): void {
		if (this.trials.push(() => program.translate(this.translate).then(build)) === 1) void this.runTrials();
	}

	/** The first frames come before the trials, and one that fails is left for its pass to report. */
	private async runTrials(): Promise<void> {
		await new Promise((settle) => setTimeout(settle, 1000));
		for (; this.trials.length > 0; this.trials.shift()) await this.trials[0]?.().catch(() => undefined);
	}

	/** Drops the trials of a show that has ended, but for the one under way. */
	forgetTrials(): void {
		this.trials.splice(1);
	}

	private bind(layout: GPUBindGroupLayout, bound: Bound): GPUBindGroup {
		const resourceOf = (item: Words | Pixels) => (item instanceof Words ? { buffer: this.queue.use(item.buffer) } : this.queue.use(item.texture).createView());
		const entries = bound.filter((item) => typeof item !== "number").map((item, binding) => ({ binding, resource: resourceOf(item) }));
		return this.device.createBindGroup({ layout, entries });
	}

	private span(first: number, end: number): GPUBindGroup {
		const key = `${first} ${end}`;
		let group = this.spans.get(key);
		if (!group) {
			if (this.spans.size > 1000) this.spans.clear(); // a slider can ask for any number of them
			const buffer = this.device.createBuffer({ size: 16, usage: GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST });
			this.device.queue.writeBuffer(buffer, 0, Uint32Array.of(first, end));
			const entries = [this.sampler, { buffer }].map((resource, binding) => ({ binding, resource }));
			group = this.device.createBindGroup({ layout: this.spanLayout, entries });
			this.spans.set(key, group);
		}
		return group;
	}

	pace(): Promise<void> {
		return this.pacer.wait();
	}

	finish(): Promise<void> {
		return this.queue.finish();
	}

	takeFault(): Fault | undefined {
		const { fault } = this.queue;
		this.queue.fault = undefined;
		return fault;
	}

	close(): void {
		this.device.destroy();
	}
}
