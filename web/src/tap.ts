// An audio worklet, which passes on what the microphone hears, until it is sent a message.

declare class AudioWorkletProcessor {
	readonly port: MessagePort;
}
declare function registerProcessor(name: string, processor: typeof AudioWorkletProcessor): void;

registerProcessor(
	"tap",
	class extends AudioWorkletProcessor {
		private open = true;

		constructor() {
			super();
			this.port.onmessage = () => {
				this.open = false;
			};
		}

		process(inputs: Float32Array[][]): boolean {
			const levels = inputs[0]?.[0];
			if (levels) this.port.postMessage(levels);
			return this.open;
		}
	},
);
