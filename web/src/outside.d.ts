// The types of what comes without any.

declare module "*/glslang.cjs" {
	export default function start(wasmAddress: string): Promise<{ compileGLSL(text: string, kind: string): Uint32Array }>;
}

declare module "*/twgsl.cjs" {
	export default function start(wasmAddress: string): Promise<{ convertSpirV2WGSL(code: Uint32Array): string }>;
}

// Such a file is copied to the site, and gives its address.
declare module "*.packed" {
	const address: string;
	export default address;
}

declare module "*.wasm" {
	const address: string;
	export default address;
}

declare module "*/sizes.json" {
	const sizes: { total: number };
	export default sizes;
}

/** Go's own glue, which declares the class below. */
declare module "*/wasm_exec.js" {}

declare class Go {
	env: { TMPDIR: string };
	importObject: WebAssembly.Imports;
	run(instance: WebAssembly.Instance): Promise<void>;
}
