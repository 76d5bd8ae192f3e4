// What all rows of the timeline share.
import type { Figures, Span } from "../data/figures";
import { type Child, el } from "../ui/dom";
import type { Tip } from "../ui/tooltip";

/** Maps the nanoseconds in view to the pixels of a plot. */
export class Axis {
  readonly nsAPixel: number;

  constructor(
    readonly view: Span,
    readonly width: number,
  ) {
    this.nsAPixel = (view.to - view.from) / Math.max(width, 1);
  }

  x(timeNs: number): number {
    return (timeNs - this.view.from) / this.nsAPixel;
  }

  timeAt(x: number): number {
    return this.view.from + x * this.nsAPixel;
  }

  /** Cuts the view into runs of whole grains that are at least `pixels` wide. */
  slices({ whole }: Figures, grainNs: number, pixels: number): Span[] {
    const width = Math.ceil((pixels * this.nsAPixel) / grainNs) * grainNs;
    const slices = [];
    let from = whole.from + Math.floor((this.view.from - whole.from) / width) * width;
    for (; from < this.view.to; from += width) slices.push({ from, to: Math.min(from + width, whole.to) });
    return slices;
  }
}

export interface Track {
  row: HTMLElement;
  draw(axis: Axis): void;
  describe?(timeNs: number, axis: Axis): Tip | null;
  /** Says whether it had a use for the click. */
  click?(timeNs: number, axis: Axis, event: MouseEvent): boolean;
}

export function trackRow(kind: string, label: HTMLElement, ...plot: Child[]): HTMLElement {
  label.classList.add("label");
  return el("div", { class: `track ${kind}` }, label, el("div", { class: "plot" }, ...plot));
}

export function labelText(name: string, detail: string): HTMLElement {
  return el("span", { class: "names", title: `${name} ${detail}` }, name, detail ? el("small", {}, detail) : null);
}
