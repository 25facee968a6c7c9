// Gathers passes into as few submissions as their order allows, and keeps what goes wrong.

export interface Fault {
	kind: "lost" | "memory" | "other";
	words: string;
}

/** A copy on its way off the device. That of a lost device has no bytes in it. */
export class Reading {
	bytes: Uint8Array | undefined;
	readonly done: Promise<void>;

	constructor(staging: GPUBuffer, unpack: (mapped: Uint8Array) => Uint8Array) {
		this.done = staging
			.mapAsync(GPUMapMode.READ)
			.then(() => unpack(new Uint8Array(staging.getMappedRange())))
			.catch(() => new Uint8Array())
			.then((bytes) => {
				this.bytes = bytes;
				staging.destroy();
			});
	}
}

export class Queue {
	fault: Fault | undefined;
	private encoder: GPUCommandEncoder | undefined;
	private computing: GPUComputePassEncoder | undefined;
	private readonly used = new Set<object>();

	constructor(readonly device: GPUDevice) {
		device.addEventListener("uncapturederror", ({ error }) => this.fail(error instanceof GPUOutOfMemoryError ? "memory" : "other", error.message));
		void device.lost.then(({ message }) => {
			this.fault = { kind: "lost", words: message };
		});
	}

	fail(kind: Fault["kind"], words: string): void {
		this.fault ??= { kind, words };
	}

	/** Notes that the commands being gathered use a buffer or a texture. */
	use<T extends object>(resource: T): T {
		this.used.add(resource);
		return resource;
	}

	/** Comes before a resource is written or destroyed, which would overtake the commands that are being gathered. */
	release(resource: object): void {
		if (this.used.has(resource)) this.submit();
	}

	commands(): GPUCommandEncoder {
		this.computing?.end();
		this.computing = undefined;
		this.encoder ??= this.device.createCommandEncoder();
		return this.encoder;
	}

	compute(): GPUComputePassEncoder {
		this.computing ??= this.commands().beginComputePass();
		return this.computing;
	}

	submit(): void {
		if (this.encoder) this.device.queue.submit([this.commands().finish()]);
		this.encoder = undefined;
		this.used.clear();
	}

	/** Settles once all the work so far is done. */
	async finish(): Promise<void> {
		this.submit();
		await this.device.queue.onSubmittedWorkDone().catch(() => undefined); // the fault says why
	}

	read(size: number, copy: (commands: GPUCommandEncoder, staging: GPUBuffer) => void, unpack: (mapped: Uint8Array) => Uint8Array): Reading {
		const staging = this.device.createBuffer({ size, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST });
		copy(this.commands(), staging);
		this.submit();
		const reading = new Reading(staging, unpack);
		void reading.done.then(() => reading.bytes?.length === 0 && size > 0 && this.fail("memory", "a result could not be read back"));
		return reading;
	}
}

/** Keeps a queue short: each wait is for the work from a few waits ago. */
export class Pacer {
	private readonly fences: Promise<void>[] = [];

	constructor(
		private readonly queue: Queue,
		private readonly ahead: number,
	) {}

	async wait(): Promise<void> {
		if (this.fences.push(this.queue.finish()) > this.ahead) await this.fences.shift();
	}
}
