// Has shaders translated on another thread, since each takes longer than a frame.

/** A stage, as package webgpu gives it. */
export interface Source {
	kind: "compute" | "vertex" | "fragment";
	text: string;
}

export interface Answer {
	wgsl: string;
	complaint: string;
}

export type Translate = (source: Source) => Promise<string>;

export function startTranslator(glslang: Blob, tint: Blob): Translate {
	const worker = new Worker(new URL("translator.js", import.meta.url), { type: "module" });
	const waiting: ((answer: Answer) => void)[] = [];
	const broken = new Promise<Answer>((settle) => {
		worker.onerror = ({ message }) => settle({ wgsl: "", complaint: `the translator did not start (${message ?? "it did not arrive"}); load the page again` });
	});
	worker.onmessage = ({ data }: MessageEvent<Answer>) => waiting.shift()?.(data);
	worker.postMessage([glslang, tint]);
	return async (source) => {
		worker.postMessage(source);
		const { wgsl, complaint } = await Promise.race([new Promise<Answer>((settle) => waiting.push(settle)), broken]);
		if (complaint) throw new Error(complaint);
		return wgsl;
	};
}
