// The files that the program sees, behind the part of Node's interface that Go's package os calls.
// All are in memory. One that is not there yet is fetched from the site, unless the user's own have been dropped.
// One that the program finishes in its working folder is downloaded, and those of the slots last in the browser's storage.

type Code = "ENOENT" | "EEXIST" | "EACCES" | "EINVAL" | "ENOSPC" | "EIO";

class Refusal extends Error {
	constructor(readonly code: Code) {
		super(code);
	}
}

class Entry {
	private static made = 0;
	readonly number = ++Entry.made;
	size: number;

	constructor(private room: Uint8Array<ArrayBuffer> = new Uint8Array()) {
		this.size = room.length;
	}

	bytes(): Uint8Array<ArrayBuffer> {
		return this.room.subarray(0, this.size);
	}

	write(bytes: Uint8Array, at: number): void {
		const [before, end] = [this.bytes(), at + bytes.length];
		if (end > this.room.length) {
			this.room = new Uint8Array(Math.max(end, 2 * this.room.length));
			this.room.set(before);
		}
		this.room.set(bytes, at);
		this.size = Math.max(this.size, end);
	}

	stat() {
		const unknown = { dev: 0, nlink: 1, uid: 0, gid: 0, rdev: 0, blksize: 0, blocks: 0, atimeMs: 0, mtimeMs: 0, ctimeMs: 0 };
		return { ...unknown, ino: this.number, mode: 0o100666, size: this.size, isDirectory: () => false };
	}
}

const constants = { O_WRONLY: 1, O_RDWR: 2, O_CREAT: 64, O_EXCL: 128, O_TRUNC: 512, O_APPEND: 1024, O_DIRECTORY: 65536 };

/** Has the browser save a file. */
export function download(name: string, bytes: BlobPart): void {
	const link = Object.assign(document.createElement("a"), { download: name, href: URL.createObjectURL(new Blob([bytes])) });
	link.click();
	setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

const baseName = (path: string) => path.slice(Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1);

/** Fetches a file from the page's own folder or below it. This is the only way in which a scene reaches the network. */
async function fetchFromSite(path: string): Promise<Entry> {
	const parts = path.split("/");
	if (parts[0] === "" || parts.includes("..") || /[:\\]/.test(path)) throw new Refusal("EACCES");
	const response = await fetch(`./${parts.map(encodeURIComponent).join("/")}`, { mode: "same-origin", redirect: "error" });
	if (!response.ok) throw new Refusal(response.status === 404 ? "ENOENT" : "EIO");
	return new Entry(new Uint8Array(await response.arrayBuffer()));
}

export class Disk {
	/** The program's own folders are where no scene can guess. */
	private readonly own = `/${crypto.randomUUID().slice(0, 8)}`;
	readonly slots = `${this.own}/slots`;
	readonly temporary = `${this.own}/tmp`;
	/** The latest that the program has printed. */
	printed = "";

	private readonly written = new Map<string, Entry>();
	/** These go by their names alone, since a browser does not say which folder a file came from. */
	private readonly dropped = new Map<string, Entry>();
	private readonly opened = new Map<number, { entry: Entry; at: number }>();
	private descriptors = 2;

	async drop(file: File): Promise<void> {
		this.dropped.set(file.name, new Entry(new Uint8Array(await file.arrayBuffer())));
	}

	/** Forgets the dropped files, so that a scene from an address cannot read them. */
	readSite(): void {
		this.dropped.clear();
	}

	private storageKey(path: string): string | undefined {
		return path === `${this.slots}/${baseName(path)}` ? `throng/${baseName(path)}` : undefined;
	}

	private find(path: string): Entry | undefined {
		if (!path.startsWith(this.own)) return this.written.get(path) ?? this.dropped.get(baseName(path));
		const key = this.storageKey(path);
		try {
			const text = key && localStorage.getItem(key);
			return this.written.get(path) ?? (text ? new Entry(new TextEncoder().encode(text)) : undefined);
		} catch {
			return this.written.get(path); // the user has turned storage off
		}
	}

	private need(path: string): Entry {
		const entry = this.find(path);
		if (!entry) throw new Refusal("ENOENT");
		return entry;
	}

	private file(descriptor: number): { entry: Entry; at: number } {
		const file = this.opened.get(descriptor);
		if (!file) throw new Refusal("EINVAL");
		return file;
	}

	private async open(path: string, flags: number): Promise<number> {
		let entry = this.find(path);
		if (flags & constants.O_CREAT) {
			if (entry && flags & constants.O_EXCL) throw new Refusal("EEXIST");
			entry = new Entry();
			this.written.set(path, entry);
		}
		entry ??= this.dropped.size > 0 || path.startsWith(this.own) ? this.need(path) : await fetchFromSite(path);
		this.opened.set(++this.descriptors, { entry, at: 0 });
		return this.descriptors;
	}

	/** Package output renames a file once it is whole. */
	private rename(from: string, to: string): void {
		const [entry, key] = [this.need(from), this.storageKey(to)];
		this.written.delete(from);
		this.written.delete(to);
		if (to.startsWith(this.temporary)) this.written.set(to, entry);
		else if (!key) download(baseName(to), entry.bytes());
		else {
			try {
				localStorage.setItem(key, new TextDecoder().decode(entry.bytes()));
			} catch {
				download(baseName(from), entry.bytes()); // which is where the program will say that it is kept
				throw new Refusal("ENOSPC");
			}
		}
	}

	private read(descriptor: number, into: Uint8Array, _offset: number, length: number, position: number | null): number {
		const file = this.file(descriptor);
		const from = position ?? file.at;
		const bytes = file.entry.bytes().subarray(from, from + length);
		into.set(bytes);
		if (position === null) file.at += bytes.length;
		return bytes.length;
	}

	private write(descriptor: number, bytes: Uint8Array, _offset = 0, _length = 0, position: number | null = null): number {
		if (descriptor <= 2) {
			const text = new TextDecoder().decode(bytes);
			if (descriptor === 1) console.log(text.trimEnd());
			else this.printed = (this.printed + text).slice(0, 4000);
			return bytes.length;
		}
		const file = this.file(descriptor);
		file.entry.write(bytes, position ?? file.at);
		if (position === null) file.at += bytes.length;
		return bytes.length;
	}

	/** Returns the object that Go looks for under the name fs. */
	forGo(): object {
		const refuse = (code: Code) => () => Promise.reject(new Refusal(code));
		const nothing = () => undefined;
		const stat = (path: string) => this.need(path).stat();
		const calls = {
			open: this.open.bind(this),
			read: this.read.bind(this),
			write: this.write.bind(this),
			rename: this.rename.bind(this),
			close: (descriptor: number) => this.opened.delete(descriptor),
			unlink: (path: string) => this.written.delete(path),
			fstat: (descriptor: number) => this.file(descriptor).entry.stat(),
			stat,
			lstat: stat,
			mkdir: nothing,
			rmdir: nothing,
			chmod: nothing,
			fsync: nothing,
			readlink: refuse("EINVAL"),
			readdir: refuse("EINVAL"),
		};
		type Callback = (error: Refusal | null, result?: unknown) => void;
		const withCallback =
			(call: (...given: never[]) => unknown) =>
			async (...given: unknown[]) => {
				const callback = given.pop() as Callback;
				const [result] = await Promise.allSettled([(async () => call(...(given as never[])))()]);
				if (result.status === "fulfilled") callback(null, result.value);
				else callback(result.reason instanceof Refusal ? result.reason : new Refusal(result.reason instanceof RangeError ? "ENOSPC" : "EIO"));
			};
		return { constants, writeSync: calls.write, ...Object.fromEntries(Object.entries(calls).map(([name, call]) => [name, withCallback(call)])) };
	}
}
