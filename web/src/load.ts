// Fetches the WebAssembly. It is stored in Brotli under a name that no server knows, so it is as small on one that does not compress.
import startBrotli, { decompress } from "brotli-dec-wasm/web";
import brotli from "../built/brotli.wasm";
import glslang from "../built/glslang.packed";
import sizes from "../built/sizes.json";
import program from "../built/throng.packed";
import tint from "../built/twgsl.packed";

async function fetchBytes(address: string, count: (bytes: number) => void): Promise<ArrayBuffer> {
	const response = await fetch(new URL(address, import.meta.url));
	if (!response.ok || !response.body) throw new Error(`${address} gave ${response.status}`);
	const counting = new TransformStream<Uint8Array, Uint8Array>({
		transform(chunk, next) {
			count(chunk.length);
			next.enqueue(chunk);
		},
	});
	return new Response(response.body.pipeThrough(counting)).arrayBuffer();
}

/** Returns the program, glslang and Tint. */
export async function fetchAll(progress: (text: string, share: number) => void): Promise<[Blob, Blob, Blob]> {
	let done = 0;
	const megabytes = (bytes: number) => (bytes / 1e6).toFixed(1);
	const count = (bytes: number) => {
		done += bytes;
		progress(`${megabytes(done)} of ${megabytes(sizes.total)} MB`, done / sizes.total);
	};
	const started = startBrotli({ module_or_path: fetchBytes(brotli, () => undefined) });
	const unpack = async (address: string) => {
		const [packed] = await Promise.all([fetchBytes(address, count), started]);
		return new Blob([decompress(new Uint8Array(packed)) as Uint8Array<ArrayBuffer>], { type: "application/wasm" });
	};
	try {
		return await Promise.all([unpack(program), unpack(glslang), unpack(tint)]);
	} catch (error) {
		throw new Error(`The program did not arrive (${error instanceof Error ? error.message : error}). Check the connection, and that the whole site was published.`);
	}
}
