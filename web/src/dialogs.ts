// The two dialogs that every page has: one for long work, and one for a result or an error. All words go in as text.

export interface Report {
	title: string;
	text: string;
	failed: boolean;
	/** Nothing is playing behind it. */
	fatal: boolean;
	/** The fragment of an address that might fit where this has not. */
	smaller?: string;
}

function make<K extends keyof HTMLElementTagNameMap>(tag: K, own: Partial<HTMLElementTagNameMap[K]>, ...children: Node[]): HTMLElementTagNameMap[K] {
	const element = Object.assign(document.createElement(tag), own);
	element.append(...children);
	return element;
}

const button = (textContent: string, onclick: () => void) => make("button", { type: "button", textContent, onclick });

/** Loads the page afresh, since a new device needs that. */
function restart(fragment?: string): void {
	if (fragment) history.pushState(null, "", `#${fragment}`);
	location.reload();
}

export class Dialogs {
	private readonly workTitle = make("h2", {});
	private readonly workText = make("p", {});
	private readonly bar = make("progress", {});
	private readonly stop = button("Stop", () => this.stopped());
	private readonly working = make("dialog", { id: "work" }, this.workTitle, this.bar, this.workText, make("footer", {}, this.stop));
	private readonly reporting = make("dialog", { id: "report" });
	private stopped = () => {};

	constructor() {
		this.working.addEventListener("cancel", (event) => {
			event.preventDefault();
			this.stopped();
		});
		document.body.append(this.working, this.reporting);
	}

	/** The promise settles when the user stops the work, or it ends. */
	beginWork(title: string): Promise<void> {
		this.workTitle.textContent = title;
		this.workText.textContent = "";
		this.bar.removeAttribute("value");
		this.stop.hidden = true;
		this.reporting.close();
		if (!this.working.open) this.working.showModal();
		return new Promise((settle) => {
			this.stopped = settle;
		});
	}

	progress(text: string, share: number, canStop: boolean): void {
		[this.workText.textContent, this.bar.value, this.stop.hidden] = [text, share, !canStop];
	}

	endWork(): void {
		this.stopped();
		this.working.close();
	}

	report({ title, text, failed, fatal, smaller }: Report): void {
		this.endWork();
		const choices = fatal ? [button("Start again", () => restart())] : [button("Close", () => this.reporting.close())];
		if (fatal && (location.search || location.hash)) choices.unshift(button("Play the default scene", () => location.assign(location.pathname)));
		if (smaller) choices.push(button("Try it at half the scale", () => restart(smaller)));
		choices.at(-1)?.toggleAttribute("autofocus");
		this.reporting.replaceChildren(make("h2", { textContent: title }), make("p", { textContent: text }), make("footer", {}, ...choices));
		this.reporting.className = failed ? "failed" : "passed";
		if (failed) document.documentElement.dataset.error = text;
		if (!this.reporting.open) this.reporting.showModal();
	}
}
