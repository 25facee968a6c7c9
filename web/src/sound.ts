// The browser's half of package sound. All PCM is stereo, in 16-bit samples.

function toPcm(left: Float32Array, right: Float32Array): Uint8Array {
	const pcm = new Int16Array(2 * left.length);
	for (const [side, levels] of [left, right].entries()) {
		for (let i = 0; i < levels.length; i++) pcm[2 * i + side] = Math.max(-32768, Math.min(Math.round(32768 * (levels[i] as number)), 32767));
	}
	return new Uint8Array(pcm.buffer);
}

/** Plays pieces of PCM, one straight after another. */
class Speaker {
	private readonly volume: GainNode;
	private given = 0; // seconds
	private end = 0; // when they will have been played, on the context's clock

	constructor(private readonly context: AudioContext) {
		this.volume = new GainNode(context);
		this.volume.connect(context.destination);
	}

	waiting(): number {
		return Math.max(0, this.end - this.context.currentTime);
	}

	heard(): number {
		return this.given - this.waiting() - (this.context.outputLatency || 0);
	}

	queue(bytes: Uint8Array): void {
		const pcm = new Int16Array(bytes.buffer);
		const buffer = new AudioBuffer({ length: pcm.length / 2, numberOfChannels: 2, sampleRate: this.context.sampleRate });
		for (const side of [0, 1])
			buffer.copyToChannel(
				Float32Array.from({ length: buffer.length }, (_, i) => (pcm[2 * i + side] as number) / 32768),
				side,
			);
		const piece = new AudioBufferSourceNode(this.context, { buffer });
		piece.connect(this.volume);
		if (this.waiting() === 0) this.end = this.context.currentTime + 0.05;
		piece.start(this.end);
		this.end += buffer.duration;
		this.given += buffer.duration;
	}

	close(): void {
		this.volume.disconnect();
	}
}

class Microphone {
	private pieces: Float32Array[] = [];
	private readonly source: MediaStreamAudioSourceNode;
	private readonly tap: AudioWorkletNode;

	constructor(
		context: AudioContext,
		private readonly stream: MediaStream,
	) {
		this.tap = new AudioWorkletNode(context, "tap", { numberOfOutputs: 0, channelCount: 1, channelCountMode: "explicit" });
		this.tap.port.onmessage = ({ data }: MessageEvent<Float32Array>) => this.pieces.push(data);
		this.source = context.createMediaStreamSource(stream);
		this.source.connect(this.tap);
	}

	get ended(): boolean {
		return !this.stream.active;
	}

	/** Returns what has been heard since the last call. */
	take(): Uint8Array {
		const levels = Float32Array.from(this.pieces.splice(0).flatMap((piece) => [...piece]));
		return toPcm(levels, levels);
	}

	close(): void {
		this.source.disconnect();
		this.tap.port.postMessage("close");
		for (const track of this.stream.getTracks()) track.stop();
	}
}

export class Sound {
	private context: AudioContext | undefined;
	private granted: MediaStream | undefined;

	/** A browser keeps a page silent until the user has touched it, so each use asks again. */
	private wake(sampleRate: number): AudioContext {
		this.context ??= new AudioContext({ sampleRate });
		void this.context.resume();
		return this.context;
	}

	async decode(file: Uint8Array<ArrayBuffer>, sampleRate: number): Promise<Uint8Array> {
		const song = await new OfflineAudioContext(2, 1, sampleRate).decodeAudioData(file.buffer);
		return toPcm(song.getChannelData(0), song.getChannelData(Math.min(1, song.numberOfChannels - 1)));
	}

	speak(sampleRate: number): Speaker {
		return new Speaker(this.wake(sampleRate));
	}

	/** Asks the user for the microphone, which may take any time. The filters for speech would flatten music. */
	async ask(): Promise<MediaStream> {
		const audio = { echoCancellation: false, noiseSuppression: false, autoGainControl: false };
		this.granted ??= await navigator.mediaDevices.getUserMedia({ audio }).catch((error: Error) => {
			throw new Error(`the browser gives no microphone (${error.message}); plug one in, and allow it in this site's settings`);
		});
		return this.granted;
	}

	async listen(sampleRate: number): Promise<Microphone> {
		const [stream, context] = [await this.ask(), this.wake(sampleRate)];
		this.granted = undefined;
		try {
			await context.audioWorklet.addModule(new URL("tap.js", import.meta.url));
			return new Microphone(context, stream);
		} catch (error) {
			for (const track of stream.getTracks()) track.stop();
			throw error;
		}
	}
}
