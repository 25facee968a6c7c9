// Fetches the WebAssembly. It is stored gzipped under a name that no server knows, so it is as small on one that does not compress.
import glslang from "../built/glslang.packed";
import sizes from "../built/sizes.json";
import program from "../built/throng.packed";
import tint from "../built/twgsl.packed";

async function fetchPacked(address: string, count: (bytes: number) => void): Promise<Blob> {
	const response = await fetch(new URL(address, import.meta.url));
	if (!response.ok || !response.body) throw new Error(`${address} gave ${response.status}`);
	const counting = new TransformStream<Uint8Array<ArrayBuffer>, BufferSource>({
		transform(chunk, next) {
			count(chunk.length);
			next.enqueue(chunk);
		},
	});
	const unpacked = response.body.pipeThrough(counting).pipeThrough(new DecompressionStream("gzip"));
	return new Response(unpacked, { headers: { "Content-Type": "application/wasm" } }).blob();
}

/** Returns the program, glslang and Tint. */
export async function fetchAll(progress: (text: string, share: number) => void): Promise<[Blob, Blob, Blob]> {
	let done = 0;
	const megabytes = (bytes: number) => (bytes / 1e6).toFixed(1);
	const count = (bytes: number) => {
		done += bytes;
		progress(`${megabytes(done)} of ${megabytes(sizes.total)} MB`, done / sizes.total);
	};
	try {
		return await Promise.all([fetchPacked(program, count), fetchPacked(glslang, count), fetchPacked(tint, count)]);
	} catch (error) {
		throw new Error(`The program did not arrive (${(error as Error).message}). Check the connection, and that the whole site was published.`);
	}
}
