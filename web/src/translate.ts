// Turns throng's GLSL into WGSL: glslang makes SPIR-V of it, and Tint reads that.
import startGlslang from "../built/glslang.cjs";
import startTint from "../built/twgsl.cjs";

/** A stage, as package webgpu gives it. */
export interface Source {
	kind: "compute" | "vertex" | "fragment";
	text: string;
}

export type Translate = (source: Source) => string;

/** Drops SPIR-V's names, since Tint passes on even those that WGSL reserves, such as `from`. */
function unnamed(code: Uint32Array): Uint32Array {
	const [headerWords, opName, opMemberName] = [5, 5, 6];
	let kept = headerWords;
	for (let at = headerWords; at < code.length; ) {
		const first = code[at] ?? 0;
		const [op, words] = [first & 0xffff, first >>> 16];
		if (op !== opName && op !== opMemberName) {
			code.copyWithin(kept, at, at + words);
			kept += words;
		}
		at += words;
	}
	return code.subarray(0, kept);
}

/** Starts both compilers, from the addresses of their WebAssembly. */
export async function startTranslator(glslangAddress: string, tintAddress: string): Promise<Translate> {
	// Tint tells of a failure only by printing, and still gives a result. Each takes its way to print from the console as it starts.
	const printed: string[] = [];
	const { log, warn, error } = console;
	const print = (line: string) => printed.push(line);
	Object.assign(console, { log: print, warn: print, error: print });
	const starting = Promise.all([startGlslang(glslangAddress), startTint(tintAddress)]);
	Object.assign(console, { log, warn, error });
	const [glslang, tint] = await starting;

	return ({ kind, text }) => {
		printed.length = 0;
		try {
			const wgsl = tint.convertSpirV2WGSL(unnamed(glslang.compileGLSL(text, kind)));
			if (printed.length === 0) return wgsl;
		} catch (thrown) {
			printed.push(String(thrown));
		}
		throw new Error(printed.join("\n").trim());
	};
}
