// Starts the program, and gives it the browser. Everything about a scene or a show is in Go: see internal/page.
import "../built/wasm_exec.js";
import { Canvas } from "./canvas.ts";
import { Dialogs } from "./dialogs.ts";
import { Disk } from "./disk.ts";
import type { Shape } from "./film.ts";
import { findDevice, Gpu } from "./gpu.ts";
import { fetchAll } from "./load.ts";
import { Midi } from "./midi.ts";
import { Shell } from "./shell.ts";
import { Sound } from "./sound.ts";
import * as text from "./text.ts";
import { startTranslator } from "./translate.ts";

const tooLittleMemory = "The page has run out of memory. Close other tabs, or play the scene at a smaller scale.";

async function play(dialogs: Dialogs): Promise<void> {
	void dialogs.beginWork("Loading throng");
	const [device, info] = await findDevice();
	const [program, glslang, tint] = await fetchAll((words, share) => dialogs.progress(words, share, false));
	const gpu = new Gpu(device, info, startTranslator(glslang, tint));
	const canvas = new Canvas(document.querySelector("canvas") as HTMLCanvasElement, gpu, document.querySelector("#bar"));
	const [disk, sound, midi] = [new Disk(), new Sound(), new Midi()];
	const shell = new Shell(dialogs, disk, { listen: () => sound.ask(), midi: () => midi.ask(), fullScreen: () => canvas.toggleFullScreen() });
	const films = { start: async (shape: Shape) => (await import("./film.ts")).Film.start(shape) };
	Object.assign(globalThis, { fs: disk.forGo(), throng: { gpu, canvas, disk, sound, midi, shell, films, text } });

	const go = new Go();
	go.env = { TMPDIR: disk.temporary };
	await go.run((await WebAssembly.instantiate(await program.arrayBuffer(), go.importObject)).instance);
	console.error(disk.printed);
	throw new Error(disk.printed.includes("out of memory") ? tooLittleMemory : `The program has failed: ${disk.printed.split("\n")[0]}. The browser's console has more.`);
}

const dialogs = new Dialogs();
play(dialogs).catch((error: Error) => {
	const noMemory = error instanceof RangeError || error.message === tooLittleMemory;
	const address = new URLSearchParams(location.hash.slice(1) || location.search || "scene=default");
	address.set("scale", String(Number(address.get("scale") ?? 1) / 2));
	dialogs.report({
		title: "throng cannot run here",
		text: noMemory ? tooLittleMemory : error.message,
		failed: true,
		fatal: true,
		smaller: noMemory ? address.toString() : "",
	});
});
