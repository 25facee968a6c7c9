// The page's own buttons, its address and its drops. They become requests, which package page takes at each frame.
import type { Dialogs, Report } from "./dialogs.ts";
import type { Disk } from "./disk.ts";
import { Lesson } from "./lesson.ts";

export interface Request {
	kind: string;
	name?: string;
	names?: string[];
	value?: number;
	height?: number;
	rate?: number;
}

interface Status {
	name: string;
	step: number;
	paused: boolean;
	dark: boolean;
	frozen: boolean;
	canScale: boolean;
	lags: boolean;
	/** The scale that would keep up, or zero if none is known. */
	offer: number;
	everyPixel: boolean;
	unsaved: boolean;
	song: boolean;
	listening: boolean;
	midi: boolean;
}

/** What must be done within a press of a button, as the browser sees it, before its request. */
export interface Gates {
	listen(): Promise<unknown>;
	midi(): Promise<unknown>;
	fullScreen(): void;
}

const all = <E extends HTMLElement = HTMLElement>(selector: string) => [...document.querySelectorAll<E>(selector)];

export class Shell {
	readonly lesson = new Lesson((request) => this.asked.push(request));
	/** Reports whether the browser has let it. */
	copyAddress = async () => false;
	private readonly asked: Request[] = [];
	private readonly marks = document.documentElement.dataset;
	private unsaved = false;

	constructor(
		private readonly dialogs: Dialogs,
		private readonly disk: Disk,
		private readonly gates: Gates,
	) {
		addEventListener("hashchange", () => this.asked.push({ kind: "address" }));
		addEventListener("beforeunload", (event) => this.unsaved && event.preventDefault());
		addEventListener("dragover", (event) => event.preventDefault());
		addEventListener("drop", (event) => {
			event.preventDefault();
			void this.drop([...(event.dataTransfer?.files ?? [])]);
		});
		for (const chooser of all<HTMLInputElement>("input[type=file]")) {
			chooser.addEventListener("change", () => this.drop([...(chooser.files ?? [])]).finally(() => Object.assign(chooser, { value: "" })));
		}
		for (const button of all("button[data-does]")) button.addEventListener("click", (event) => this.press(button, event));
		for (const form of all<HTMLFormElement>("dialog form")) form.addEventListener("submit", () => this.submit(form));
		for (const button of all("[data-does=full-screen]")) button.hidden = !document.fullscreenEnabled;
	}

	private async press(button: HTMLElement, event: MouseEvent): Promise<void> {
		const { does = "", name, value } = button.dataset;
		button.closest<HTMLElement>("[popover]")?.hidePopover();
		if (event.detail > 0) all("canvas")[0]?.focus({ preventScroll: true }); // after a click, the keys are the show's again
		try {
			if (does === "full-screen") this.gates.fullScreen();
			else if (does === "choose") all("input[type=file]")[0]?.click();
			else if (does === "dialog") all<HTMLDialogElement>(`#${name}`)[0]?.showModal();
			else if (does === "cancel") button.closest("dialog")?.close();
			else if (does === "dismiss") button.parentElement?.classList.add("dismissed");
			else {
				if (does === "link") this.promiseLink();
				if ((does === "listen" || does === "midi") && button.ariaPressed !== "true") await this.gates[does]();
				this.asked.push({ kind: does, name, value: Number(value ?? 0) });
			}
		} catch (error) {
			this.report({ title: "That cannot be turned on", text: (error as Error).message, failed: true, fatal: false });
		}
	}

	private submit(form: HTMLFormElement): void {
		const data = new FormData(form);
		const number = (name: string) => Number(data.get(name));
		this.asked.push({ kind: form.dataset.does ?? "", name: String(data.get("name") ?? ""), value: number("value"), height: number("height"), rate: number("rate") });
	}

	private async drop(files: File[]): Promise<void> {
		try {
			for (const file of files) await this.disk.drop(file);
		} catch (error) {
			const text = `The browser cannot read that (${(error as Error).message}). Drop files and not a folder, each of under 2 GB.`;
			return this.report({ title: "This cannot be played", text, failed: true, fatal: false });
		}
		const isSong = (file: File) => /^(audio|video)\//.test(file.type);
		if (files.length > 0) this.asked.push({ kind: "drop", name: files.find(isSong)?.name, names: files.filter((file) => !isSong(file)).map((file) => file.name) });
	}

	requests(): Request[] {
		return this.asked.splice(0);
	}

	show(status: Status): void {
		const { name, step, unsaved, offer, ...switches } = status;
		this.unsaved = unsaved;
		this.marks.step = String(step);
		if (this.marks.scene !== name) {
			this.marks.scene = name;
			if (!document.body.dataset.opens) document.title = `${name} · throng`;
		}
		for (const [key, on] of Object.entries(switches)) {
			for (const button of all(`[data-pressed=${key}]`)) button.ariaPressed = String(on);
			for (const element of all(`[data-if=${key}]`)) element.hidden = !on;
		}
		for (const slow of all("#slow")) this.offer(slow, status.canScale, status.lags, offer);
	}

	/** Offers the scale that would keep up for as long as that holds. If none is known it offers a half, until the next show. */
	private offer(slow: HTMLElement, canScale: boolean, lags: boolean, scale: number): void {
		const [exact, half] = slow.querySelectorAll("button");
		if (!exact || !half) return;
		slow.hidden = !(canScale && (lags || !(slow.hidden || half.hidden)));
		[exact.hidden, half.hidden] = [scale === 0, scale > 0];
		const words = `Play at scale ${scale}`;
		if (exact.textContent !== words) exact.textContent = words;
	}

	query(): string {
		return document.body.dataset.opens ?? location.search.slice(1);
	}

	fragment(): string {
		return location.hash.slice(1);
	}

	setFragment(fragment: string): void {
		history.replaceState(null, "", `${location.pathname}#${fragment}`);
	}

	/** Leaves a fragment in the history, behind the next one. */
	leave(fragment: string, next: string): void {
		const search = next && location.search;
		this.setFragment(fragment);
		history.pushState(null, "", location.pathname + search + next);
	}

	/** Safari lends the clipboard only within a press, so that is promised the link before the program has made it. */
	private promiseLink(): void {
		let give = () => {};
		const link = new Promise<Blob>((settle) => {
			give = () => settle(new Blob([location.href], { type: "text/plain" }));
		});
		const copied = Promise.allSettled([navigator.clipboard.write([new ClipboardItem({ "text/plain": link })])]);
		this.copyAddress = async () => {
			give();
			return (await copied)[0].status === "fulfilled";
		};
	}

	/** Takes down what the page said of the last show. */
	beginShow(): void {
		delete this.marks.hash;
		delete this.marks.error;
		for (const offer of all("#slow")) offer.hidden = true;
	}

	enterAddress(): void {
		this.lesson.enter(this.fragment() || this.query());
	}

	showHash(hash: string): void {
		if (hash) this.marks.hash = hash;
	}

	beginWork(title: string): Promise<void> {
		return this.dialogs.beginWork(title);
	}

	progress(text: string, share: number): void {
		this.dialogs.progress(text, share, true);
	}

	endWork(): void {
		this.dialogs.endWork();
	}

	report(report: Report): void {
		if (report.fatal) this.unsaved = false; // it is in the address, or in a file
		this.dialogs.report(report);
	}

	/** Settles once what the page now says is on the screen, or soon anyway, if it is hidden. */
	painted(): Promise<void> {
		return new Promise((settle) => {
			requestAnimationFrame(() => setTimeout(settle));
			setTimeout(settle, 100);
		});
	}
}
