// The browser's half of package midi.

export class Midi {
	private access: MIDIAccess | undefined;

	/** Asks the user for MIDI, which may take any time. */
	async ask(): Promise<void> {
		if (!navigator.requestMIDIAccess) throw new Error("this browser has no Web MIDI; open the page in Chrome, Edge or Firefox");
		this.access ??= await navigator.requestMIDIAccess().catch((error: Error) => {
			throw new Error(`the browser gives no MIDI (${error.message}); allow it in this site's settings`);
		});
	}

	/** The inputs by their names. One whose name is taken has its id too. */
	private inputs(): Map<string, MIDIInput> {
		const named = new Map<string, MIDIInput>();
		this.access?.inputs.forEach((input) => {
			if (input.state === "connected") named.set(input.name && !named.has(input.name) ? input.name : `${input.name ?? ""} ${input.id}`, input);
		});
		return named;
	}

	ports(): string[] {
		return [...this.inputs().keys()];
	}

	async open(port: string): Promise<MIDIPort> {
		const input = this.inputs().get(port);
		if (!input) throw new Error("it has gone");
		return input.open();
	}
}
