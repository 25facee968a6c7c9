// A worker that turns throng's GLSL into WGSL: glslang makes SPIR-V of it, and Tint reads that.
import startGlslang from "../built/glslang.cjs";
import startTint from "../built/twgsl.cjs";
import type { Answer, Source } from "./translate.ts";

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

// Tint tells of a failure only by printing, and still gives a result.
const printed: string[] = [];
const print = (line: string) => printed.push(line);
Object.assign(console, { log: print, warn: print, error: print });

// The first message has the two compilers' WebAssembly.
self.onmessage = async ({ data: [glslangCode, tintCode] }: MessageEvent<[Blob, Blob]>) => {
	const starting = Promise.all([startGlslang(URL.createObjectURL(glslangCode)), startTint(URL.createObjectURL(tintCode))]);
	self.onmessage = async ({ data: { kind, text } }: MessageEvent<Source>) => {
		const [glslang, tint] = await starting;
		let wgsl = "";
		try {
			wgsl = tint.convertSpirV2WGSL(unnamed(glslang.compileGLSL(text, kind)));
		} catch (thrown) {
			print(String(thrown));
		}
		postMessage({ wgsl, complaint: printed.splice(0).join("\n").trim() } satisfies Answer);
	};
};
self.onunhandledrejection = ({ reason }) => reportError(reason);
