// An audio worklet, which passes on what the microphone hears.

declare class AudioWorkletProcessor {
	readonly port: MessagePort;
}
declare function registerProcessor(name: string, processor: typeof AudioWorkletProcessor): void;

registerProcessor(
	"tap",
	class extends AudioWorkletProcessor {
		process(inputs: Float32Array[][]): boolean {
			const levels = inputs[0]?.[0];
			if (levels) this.port.postMessage(levels);
			return false; // it lasts as long as it has an input
		}
	},
);
