// Encodes frames with WebCodecs, into an MP4. The page fetches this part only when it first records.
import {
	AudioSample,
	AudioSampleSource,
	getFirstEncodableAudioCodec,
	getFirstEncodableVideoCodec,
	Mp4OutputFormat,
	Output,
	Quality,
	StreamTarget,
	VideoSample,
	VideoSampleSource,
} from "mediabunny";
import { download } from "./disk.ts";

export interface Shape {
	width: number;
	height: number;
	rate: number;
	bitRate: number;
	/** Zero for a film with no sound. */
	soundRate: number;
}

export class Film {
	private frames = 0;

	private constructor(
		private readonly shape: Shape,
		private readonly output: Output,
		private readonly file: { bytes: Blob },
		private readonly video: VideoSampleSource,
		private readonly audio: AudioSampleSource | undefined,
	) {}

	static async start(shape: Shape): Promise<Film> {
		const { rate: frameRate, soundRate: sampleRate } = shape;
		const quality = new Quality({ bitrate: shape.bitRate });
		const codec = await getFirstEncodableVideoCodec(["avc", "vp9", "av1"], { ...evenSides(shape), frameRate, quality });
		if (!codec) throw new Error(`this browser cannot encode a film of ${shape.width}×${shape.height}; choose a smaller one, or save the take and use throng record`);
		// A browser moves a large Blob to the disk, so a long film need not fit in memory.
		const file = { bytes: new Blob() };
		const write = ({ data, position }: { data: Uint8Array<ArrayBuffer>; position: number }) => {
			file.bytes = new Blob([file.bytes.slice(0, position), data, file.bytes.slice(position + data.length)]);
		};
		const output = new Output({ format: new Mp4OutputFormat({ fastStart: false }), target: new StreamTarget(new WritableStream({ write }), { chunked: true }) });
		const video = new VideoSampleSource({ codec, quality });
		output.addVideoTrack(video, { frameRate });
		let audio: AudioSampleSource | undefined;
		if (sampleRate > 0) {
			const sound = { quality: new Quality({ bitrate: 192_000 }) };
			const codec = await getFirstEncodableAudioCodec(["aac", "opus"], { ...sound, numberOfChannels: 2, sampleRate });
			audio = new AudioSampleSource(codec ? { ...sound, codec } : { codec: "pcm-s16" });
			output.addAudioTrack(audio);
		}
		await output.start();
		return new Film(shape, output, file, video, audio);
	}

	async addFrame(rows: Uint8Array): Promise<void> {
		const { rate } = this.shape;
		const { width: codedWidth, height: codedHeight } = evenSides(this.shape);
		const layout = [{ offset: 0, stride: 4 * this.shape.width }];
		const frame = new VideoSample(rows, { format: "RGBX", codedWidth, codedHeight, layout, timestamp: this.frames++ / rate, duration: 1 / rate });
		await this.video.add(frame).finally(() => frame.close());
	}

	async addSound(pcm: Uint8Array): Promise<void> {
		const sound = new AudioSample({ data: pcm, format: "s16", numberOfChannels: 2, sampleRate: this.shape.soundRate, timestamp: 0 });
		await this.audio?.add(sound).finally(() => sound.close());
	}

	async save(name: string): Promise<void> {
		await this.output.finalize();
		download(name, this.file.bytes);
	}

	discard(): void {
		void this.output.cancel();
	}
}

/** Encoders need even sides, so a window's odd row or column is left out. */
function evenSides({ width, height }: Shape): { width: number; height: number } {
	return { width: width & ~1, height: height & ~1 };
}
