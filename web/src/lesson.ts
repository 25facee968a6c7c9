// The sliders and stages in a lesson's text. The program knows each key's span and value.
import type { Request } from "./shell.ts";

interface Slider {
	key: string;
	along: number;
	text: string;
}

export class Lesson {
	private readonly sliders = [...document.querySelectorAll<HTMLInputElement>("input[data-key]")];

	constructor(ask: (request: Request) => void) {
		for (const slider of this.sliders) {
			Object.assign(slider, { min: "0", max: "1", step: "0.01", value: "0.5" });
			slider.addEventListener("input", () => ask({ kind: "slide", name: slider.dataset.key, value: slider.valueAsNumber }));
		}
	}

	/** Marks the stage whose link leads to an address, and turns on its sliders alone. */
	enter(fragment: string): void {
		for (const stage of document.querySelectorAll(".stage")) {
			const current = stage.querySelector("a")?.getAttribute("href") === `#${fragment}`;
			stage.classList.toggle("current", current);
			for (const slider of stage.querySelectorAll("input")) slider.disabled = !current;
		}
	}

	keys(): string[] {
		return this.sliders.filter((slider) => !slider.disabled).map((slider) => slider.dataset.key ?? "");
	}

	show({ key, along, text }: Slider): void {
		for (const slider of this.sliders.filter((slider) => !slider.disabled && slider.dataset.key === key)) {
			// Whole numbers would pull the thumb back from under an arrow key.
			if (document.activeElement !== slider) slider.valueAsNumber = along;
			slider.ariaValueText = text;
			slider.parentElement?.querySelector("output")?.replaceChildren(text);
		}
	}
}
