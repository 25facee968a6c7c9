// Names a key as package window does.

const names = new Map([
	["Escape", "esc"],
	["Tab", "tab"],
	["Backspace", "backspace"],
	[" ", "space"],
	["Enter", "enter"],
	["ArrowLeft", "left"],
	["ArrowRight", "right"],
	["ArrowUp", "up"],
	["ArrowDown", "down"],
]);

/** A letter of another script goes by its place on the keyboard, and so does the row of digits, but for the signs that a show needs. */
function typed({ key, code, shiftKey }: KeyboardEvent): string {
	const foreign = code.startsWith("Key") && /^\p{L}$/u.test(key) && !/\p{Script=Latin}/u.test(key);
	const digit = code.startsWith("Digit") && !shiftKey && !/^[\d.[\]\-=?]$/.test(key);
	return (foreign || digit ? code.slice(-1) : key).toLowerCase();
}

/** Returns a key's name, or "" for a repeat that is to do nothing, or undefined for a key that is the browser's. */
export function keyOf(event: KeyboardEvent): string | undefined {
	const held = event.shiftKey ? "shift+" : "";
	let key = names.get(event.key) ?? typed(event);
	if (event.metaKey || (event.ctrlKey && !event.altKey)) {
		// A Mac's Command is Control.
		key = `ctrl+${held}${key}`;
		if (!/^ctrl\+(s|y|z|shift\+z)$/.test(key)) return undefined;
	} else if (/^f\d+$/.test(key)) {
		key = held + key;
	} else if (names.has(event.key) ? event.altKey || held + key === "shift+tab" : [...key].length > 1) {
		return undefined; // Shift-Tab leaves the picture for the page's buttons
	}
	return event.repeat && !/^([.[\]+\-=]|ctrl\+[yz])$/.test(key) ? "" : key;
}
