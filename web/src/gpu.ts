// The browser's half of package device/webgpu: programs, and the passes that run them.
import { type Fault, Pacer, Queue } from "./queue.ts";
import { type Format, Pixels, Words } from "./resources.ts";
import type { Source, Translate } from "./translate.ts";

/** The ways to bind a resource, as the driver numbers them. */
const ways: Omit<GPUBindGroupLayoutEntry, "binding" | "visibility">[] = [
	{ buffer: { type: "read-only-storage" } },
	{ buffer: { type: "storage" } },
	{ buffer: { type: "uniform" } },
	{ texture: {} },
];

/** For each slot in turn, its way and then its resource. */
type Bound = (number | Words | Pixels)[];

/** The factors of the fragment and of the target, for each device.Blend. */
const blends: ([GPUBlendFactor, GPUBlendFactor] | undefined)[] = [
	undefined,
	["one", "one"],
	["one", "one-minus-src-alpha"],
	["one-minus-dst-alpha", "one"],
	["constant", "one-minus-constant"],
];

/** The values of device.Depth. */
enum Depth {
	Flat,
	Behind,
	Solid,
}

interface Program {
	modules: GPUShaderModule[];
	// These are made when it first runs.
	layout?: GPUBindGroupLayout;
	compute?: GPUComputePipeline;
	drawing: Map<string, GPURenderPipeline>;
}

/** Returns a device with the default limits, or else says why there is none and what to do. */
export async function findDevice(): Promise<GPUDevice> {
	if (!isSecureContext) throw new Error("A browser lends its GPU only to a secure page. Open this one by https://, or from localhost.");
	if (!navigator.gpu) throw new Error("This browser has no WebGPU, which throng runs on. Open the page in an up-to-date Chrome, Edge, Safari or Firefox.");
	const adapter = await navigator.gpu.requestAdapter({ powerPreference: "high-performance" });
	if (adapter) return adapter.requestDevice();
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
	// The second set of shaders/lib/buffers.glsl has the sampler, and a dispatch's span.
	private readonly sampler: GPUSampler;
	private readonly spanLayout: GPUBindGroupLayout;
	private readonly spans = new Map<string, GPUBindGroup>();

	constructor(
		private readonly device: GPUDevice,
		private readonly translate: Translate,
	) {
		const { vendor, architecture, description, isFallbackAdapter } = device.adapterInfo;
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

	async newProgram(sources: Source[]): Promise<number> {
		const modules = sources.map((source) => this.device.createShaderModule({ code: this.translate(source) }));
		return this.programs.push({ modules, drawing: new Map() }) - 1;
	}

	dispatch(number: number, groups: number, first: number, end: number, ...bound: Bound): void {
		const program = this.programs[number] as Program;
		const [group, layout] = this.bind(program, GPUShaderStage.COMPUTE, bound);
		program.compute ??= this.device.createComputePipeline({ layout: layout(), compute: { module: program.modules[0] as GPUShaderModule } });
		const pass = this.queue.compute();
		pass.setPipeline(program.compute);
		pass.setBindGroup(0, group);
		pass.setBindGroup(1, this.span(first, end));
		pass.dispatchWorkgroups(groups);
	}

	draw(number: number, target: Pixels, triangles: number, blend: number, share: number, depth: Depth, left: number, right: number, ...bound: Bound): void {
		const program = this.programs[number] as Program;
		const [group, layout] = this.bind(program, GPUShaderStage.VERTEX | GPUShaderStage.FRAGMENT, bound);
		const key = `${target.texture.format} ${blend} ${target.depth && depth}`;
		const pipeline = program.drawing.get(key) ?? this.newDrawing(program, layout(), target, blend, depth);
		program.drawing.set(key, pipeline);
		const pass = target.begin();
		pass.setPipeline(pipeline);
		pass.setBindGroup(0, group);
		pass.setBindGroup(1, this.span(0, 0));
		pass.setBlendConstant([share, share, share, share]);
		if (right > 0) pass.setScissorRect(left, 0, Math.min(right, target.width) - left, target.height);
		pass.draw(3 * triangles);
		pass.end();
	}

	private newDrawing(program: Program, layout: GPUPipelineLayout, target: Pixels, blend: number, depth: Depth): GPURenderPipeline {
		const [vertex, fragment] = program.modules as [GPUShaderModule, GPUShaderModule];
		const factors = blends[blend];
		const channel = factors && { srcFactor: factors[0], dstFactor: factors[1] };
		return this.device.createRenderPipeline({
			layout,
			vertex: { module: vertex },
			fragment: { module: fragment, targets: [{ format: target.texture.format, blend: channel && { color: channel, alpha: channel } }] },
			depthStencil: target.depth && { format: target.depth.format, depthWriteEnabled: depth === Depth.Solid, depthCompare: depth === Depth.Flat ? "always" : "less" },
		});
	}

	/** Returns a pass's bind group, and how to make the layout of its pipeline. */
	private bind(program: Program, visibility: GPUShaderStageFlags, bound: Bound): [GPUBindGroup, () => GPUPipelineLayout] {
		program.layout ??= this.device.createBindGroupLayout({
			entries: bound.filter((item) => typeof item === "number").map((way, binding) => ({ binding, visibility, ...ways[way] })),
		});
		const entries = bound
			.filter((item) => typeof item !== "number")
			.map((item, binding) => ({ binding, resource: item instanceof Words ? { buffer: this.queue.use(item.buffer) } : this.queue.use(item.texture).createView() }));
		const { layout } = program;
		return [this.device.createBindGroup({ layout, entries }), () => this.device.createPipelineLayout({ bindGroupLayouts: [layout, this.spanLayout] })];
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
