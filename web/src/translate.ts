// Turns throng's GLSL into WGSL: glslang makes SPIR-V of it, and Tint reads that.
import startGlslang from "@babylonjs/core/assets/glslang/glslang.js";
import startTint from "@babylonjs/core/assets/twgsl/twgsl.js";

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
	const [glslang, tint] = await Promise.all([startGlslang(glslangAddress), startTint(tintAddress)]);
	const blank = glslang.compileGLSL("#version 450\nvoid main() {}", "compute");
	return ({ kind, text }) => {
		const code = unnamed(glslang.compileGLSL(text, kind));
		// When Tint fails, it only logs why, and gives its last result again. So that is made a known one.
		const failure = tint.convertSpirV2WGSL(blank);
		const wgsl = tint.convertSpirV2WGSL(code);
		if (wgsl === failure) throw new Error("Tint cannot turn it into WGSL; the browser's console says why");
		return wgsl;
	};
}
