// Draws a scene's text that needs the system's fonts.

/** Returns centred lines, cropped to their ink, at a size in pixels or as near to it as fits a side. Blank text has no mask. */
export function draw(text: string, size: number, side: number): { width: number; height: number; ink: Uint8Array } | undefined {
	const pen = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D;
	const style = { font: `bold ${size}px sans-serif`, textAlign: "center" };
	const [lines, pitch] = [text.split("\n"), 1.25 * size];
	Object.assign(pen, style);
	const boxes = lines.map((line) => pen.measureText(line));
	const reach = (of: (box: TextMetrics, line: number) => number) => Math.max(...boxes.map(of));
	const [left, above] = [reach((box) => box.actualBoundingBoxLeft), reach((box, line) => box.actualBoundingBoxAscent - line * pitch)];
	const [across, down] = [left + reach((box) => box.actualBoundingBoxRight), above + reach((box, line) => box.actualBoundingBoxDescent + line * pitch)];
	const scale = Math.min(1, (side - 2) / Math.max(across, down));
	const [width, height] = [Math.ceil(Math.max(0, across) * scale) + 2, Math.ceil(Math.max(0, down) * scale) + 2];
	Object.assign(pen.canvas, { width, height });
	Object.assign(pen, style).setTransform(scale, 0, 0, scale, 1, 1);
	for (const [i, line] of lines.entries()) pen.fillText(line, left, above + i * pitch);
	const ink = new Uint8Array(pen.getImageData(0, 0, width, height).data.filter((_, i) => i % 4 === 3));
	return ink.some((level) => level > 0) ? { width, height, ink } : undefined;
}
