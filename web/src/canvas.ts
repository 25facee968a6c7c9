// The browser's half of the window: the canvas, its size in real pixels, and its input.
import type { Gpu } from "./gpu.ts";
import { keyOf } from "./keys.ts";
import { Pacer } from "./queue.ts";
import { Format, Pixels } from "./resources.ts";

/** The values of window.Kind. */
enum Kind {
	Typed,
	Moved,
	Pressed,
	Released,
	Scrolled,
	Left,
	Exposed,
	Touched = 9,
	Slid,
	Lifted,
}

/** A window.Event. */
interface Input {
	kind: Kind;
	key?: string;
	x?: number;
	y?: number;
	button?: number;
	finger?: number;
	shift?: boolean;
	ctrl?: boolean;
}

/** A window.Geometry. */
interface Geometry {
	width: number;
	height: number;
	scale: number;
	foot: number;
}

/** The window.Button for each of the browser's. */
const buttons = [0, 2, 1];

/** A pinch reaches the program as notches of a wheel, each of which zooms by this much. */
const notchZoom = 1.2;

export class Canvas {
	/** The program draws on this. The canvas's own texture would not outlast a wait in the middle of a frame. */
	pixels: Pixels;
	/** Firefox crashes on any other. */
	private readonly format = navigator.gpu.getPreferredCanvasFormat();
	private readonly context: GPUCanvasContext;
	private readonly pacer: Pacer;
	private events: Input[] = [];
	/** The size in real pixels, if the browser tells it. At a ratio such as 1.25, it cannot be worked out. */
	private exact: ResizeObserverSize | undefined;
	private controlHeld = false;

	constructor(
		private readonly element: HTMLCanvasElement,
		private readonly gpu: Gpu,
		/** Buttons that lie over the foot of the picture. */
		private readonly bar: HTMLElement | null,
	) {
		this.context = element.getContext("webgpu") as GPUCanvasContext;
		this.context.configure({ device: gpu.queue.device, format: this.format, usage: GPUTextureUsage.COPY_DST | GPUTextureUsage.RENDER_ATTACHMENT });
		this.pixels = new Pixels(gpu.queue, 1, 1, Format.Bytes, this.format);
		this.pacer = new Pacer(gpu.queue, 1);
		new ResizeObserver(([entry]) => {
			this.exact = entry?.devicePixelContentBoxSize?.[0];
		}).observe(element);
		this.hearPointer();
		this.hearWheel();
		this.hearKeys();
	}

	private hearPointer(): void {
		const { element } = this;
		const send = (event: PointerEvent, touch: Kind, mouse?: Kind) => {
			const box = element.getBoundingClientRect();
			const place = { x: event.clientX - box.left, y: event.clientY - box.top };
			if (event.pointerType === "touch") this.events.push({ kind: touch, finger: event.pointerId, ...place });
			else this.events.push({ kind: Kind.Moved, ...place });
			if (event.pointerType !== "touch" && mouse) this.events.push({ kind: mouse, button: buttons[event.button] ?? 0, shift: event.shiftKey });
		};
		element.addEventListener("pointerdown", (event) => {
			element.setPointerCapture(event.pointerId);
			send(event, Kind.Touched, Kind.Pressed);
		});
		element.addEventListener("pointermove", (event) => send(event, Kind.Slid));
		element.addEventListener("pointerup", (event) => send(event, Kind.Lifted, Kind.Released));
		element.addEventListener("pointercancel", (event) =>
			this.events.push({ kind: event.pointerType === "touch" ? Kind.Lifted : Kind.Released, finger: event.pointerId }),
		);
		element.addEventListener("pointerleave", (event) => event.pointerType !== "touch" && this.events.push({ kind: Kind.Left }));
		element.addEventListener("contextmenu", (event) => event.preventDefault());
	}

	private hearWheel(): void {
		const zoom = (factor: number) => this.events.push({ kind: Kind.Scrolled, y: Math.log(factor) / Math.log(notchZoom) });
		this.element.addEventListener(
			"wheel",
			(event) => {
				// A touchpad's pinch comes as a wheel with Control, though that is not held.
				const pinched = event.ctrlKey && !this.controlHeld;
				if (!this.bar && !pinched) return; // the page has text to scroll
				event.preventDefault();
				if (pinched) zoom(Math.exp(-event.deltaY / 100));
				else this.events.push({ kind: Kind.Scrolled, y: -event.deltaY / (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 100 : 3), ctrl: event.ctrlKey });
			},
			{ passive: false },
		);
	}

	private hearKeys(): void {
		addEventListener("keyup", (event) => {
			this.controlHeld = event.ctrlKey;
		});
		addEventListener("keydown", (event) => {
			this.controlHeld = event.ctrlKey;
			const key = keyOf(event);
			const ours = event.target === this.element || (event.target === document.body && this.bar);
			if (key === undefined || !ours || document.querySelector("dialog[open], :popover-open")) return;
			event.preventDefault();
			if (key) this.events.push({ kind: Kind.Typed, key });
		});
	}

	/** Settles when the browser wants a frame, and the GPU is at most one behind. */
	async nextFrame(): Promise<void> {
		await this.pacer.wait();
		await new Promise(requestAnimationFrame);
	}

	/** Brings the pixels to the canvas's size, and returns that with the input since the last call. */
	report(): { geometry: Geometry; events: Input[] } {
		const box = this.element.getBoundingClientRect();
		const scale = Math.min(devicePixelRatio, this.gpu.queue.device.limits.maxTextureDimension2D / Math.max(box.width, box.height));
		const side = (points: number, exact = 0) => Math.max(1, Math.abs(exact - points * scale) < 1 ? exact : Math.floor(points * scale));
		const [width, height] = [side(box.width, this.exact?.inlineSize), side(box.height, this.exact?.blockSize)];
		if (width !== this.pixels.width || height !== this.pixels.height) {
			this.pixels.close();
			this.pixels = new Pixels(this.gpu.queue, width, height, Format.Bytes, this.format);
			this.events.push({ kind: Kind.Exposed });
		}
		const foot = this.bar ? box.bottom - this.bar.getBoundingClientRect().top : 0;
		return { geometry: { width: Math.round(box.width), height: Math.round(box.height), scale, foot }, events: this.events.splice(0) };
	}

	show(): void {
		const { element, pixels } = this;
		if (element.width !== pixels.width || element.height !== pixels.height) [element.width, element.height] = [pixels.width, pixels.height];
		pixels.copyTo(this.context.getCurrentTexture());
		this.gpu.queue.submit();
	}

	showPointer(visible: boolean): void {
		document.body.classList.toggle("resting", !visible);
	}

	toggleFullScreen(): void {
		if (document.fullscreenElement) void document.exitFullscreen();
		else if (document.fullscreenEnabled) document.documentElement.requestFullscreen().catch(() => undefined); // it stays as it is
	}
}
