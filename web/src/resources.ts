// A device's buffers and targets. Their methods are those of device.DriverBuffer and device.DriverTarget.
import type { Queue, Reading } from "./queue.ts";

export class Words {
	readonly buffer: GPUBuffer;

	constructor(
		private readonly queue: Queue,
		words: number,
	) {
		const { STORAGE, UNIFORM, COPY_SRC, COPY_DST } = GPUBufferUsage;
		const most = queue.device.limits.maxStorageBufferBindingSize;
		if (4 * words > most) queue.fail("memory", `one buffer needs ${Math.ceil(words / 2 ** 18)} MiB, and may have ${most / 2 ** 20}`);
		this.buffer = queue.device.createBuffer({ size: Math.min(4 * words, most), usage: STORAGE | UNIFORM | COPY_SRC | COPY_DST });
	}

	write(word: number, bytes: Uint8Array<ArrayBuffer>): void {
		this.queue.release(this.buffer);
		this.queue.device.queue.writeBuffer(this.buffer, 4 * word, bytes);
	}

	read(word: number, words: number): Reading {
		return this.queue.read(
			4 * words,
			(commands, staging) => commands.copyBufferToBuffer(this.buffer, 4 * word, staging, 0, 4 * words),
			(mapped) => mapped.slice(),
		);
	}

	clear(): void {
		this.queue.commands().clearBuffer(this.queue.use(this.buffer));
	}

	copyFrom(source: Words): void {
		this.queue.commands().copyBufferToBuffer(this.queue.use(source.buffer), 0, this.queue.use(this.buffer), 0, this.buffer.size);
	}

	close(): void {
		this.queue.release(this.buffer);
		this.buffer.destroy();
	}
}

/** The values of device.Format that a page uses. */
export enum Format {
	Bytes,
	Light,
	LightDepth,
}

export class Pixels {
	readonly texture: GPUTexture;
	readonly depth: GPUTexture | undefined;

	constructor(
		private readonly queue: Queue,
		readonly width: number,
		readonly height: number,
		format: Format,
		channels: GPUTextureFormat = format === Format.Bytes ? "rgba8unorm" : "rgba16float",
	) {
		const { RENDER_ATTACHMENT, TEXTURE_BINDING, COPY_SRC, COPY_DST } = GPUTextureUsage;
		const usage = RENDER_ATTACHMENT | TEXTURE_BINDING | COPY_SRC | COPY_DST;
		if (!(format in Format)) queue.fail("other", "a browser cannot draw with 16 bits to a channel");
		this.texture = queue.device.createTexture({ size: this.size(), format: channels, usage });
		if (format === Format.LightDepth) this.depth = queue.device.createTexture({ size: this.size(), format: "depth24plus", usage: RENDER_ATTACHMENT });
	}

	private size(): GPUExtent3D {
		return [this.width, this.height];
	}

	/** Starts a render pass. If it is given an opacity, that begins with black. */
	begin(opacity?: number): GPURenderPassEncoder {
		const loadOp = opacity === undefined ? "load" : "clear";
		return this.queue.commands().beginRenderPass({
			colorAttachments: [{ view: this.queue.use(this.texture).createView(), loadOp, storeOp: "store", clearValue: [0, 0, 0, opacity ?? 0] }],
			depthStencilAttachment: this.depth && { view: this.depth.createView(), depthLoadOp: loadOp, depthStoreOp: "store", depthClearValue: 1 },
		});
	}

	clear(opacity: number): void {
		this.begin(opacity).end();
	}

	upload(bytes: Uint8Array<ArrayBuffer>): void {
		this.queue.release(this.texture);
		this.queue.device.queue.writeTexture({ texture: this.texture }, bytes, { bytesPerRow: 4 * this.width }, this.size());
	}

	copyTo(texture: GPUTexture): void {
		this.queue.commands().copyTextureToTexture({ texture: this.queue.use(this.texture) }, { texture: this.queue.use(texture) }, this.size());
	}

	copyFrom(source: Pixels): void {
		source.copyTo(this.texture);
	}

	read(): Reading {
		const row = 4 * this.width;
		const bytesPerRow = Math.ceil(row / 256) * 256;
		return this.queue.read(
			bytesPerRow * this.height,
			(commands, buffer) => commands.copyTextureToBuffer({ texture: this.texture }, { buffer, bytesPerRow }, this.size()),
			(mapped) => {
				const rows = new Uint8Array(row * this.height);
				for (let y = 0; y < this.height; y++) rows.set(mapped.subarray(y * bytesPerRow, y * bytesPerRow + row), y * row);
				return rows;
			},
		);
	}

	close(): void {
		this.queue.release(this.texture);
		this.texture.destroy();
		this.depth?.destroy();
	}
}
