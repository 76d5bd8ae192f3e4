// The cells that the tables share.
import type { MeasureData } from "../data/parts";
import type { Stacks } from "../data/stacks";
import { type Child, clamp, el } from "../ui/dom";
import { amount, estimateMark, percent } from "../ui/format";
import type { Column } from "../ui/grid";

/** One tab's content. */
export interface Panel {
  element: HTMLElement;
  /** What it adds to the row of tabs. */
  tools: HTMLElement;
  update(): void;
  /** Called after update() when the tab has just been opened. */
  opened?(): void;
}

export const nothingSelected = "Nothing was sampled in this selection.";

export function functionName(stacks: Stacks, fn: number, search: string): Child[] {
  const name = stacks.names[fn];
  const at = search ? name.toLowerCase().indexOf(search.toLowerCase()) : -1;
  const end = at + search.length;
  const parts = at < 0 ? [name] : [name.slice(0, at), el("mark", {}, name.slice(at, end)), name.slice(end)];
  return [el("i", { class: `dot ${stacks.kindOf(fn)}` }), el("span", { class: "name", title: name }, ...parts)];
}

export function imageColumn<Row>(stacks: Stacks, fnOf: (row: Row) => number): Column<Row> {
  const cell = (row: Row) => el("span", { title: stacks.imageOf(fnOf(row)) }, stacks.imageOf(fnOf(row)));
  return { key: "image", title: "Image", width: 104, class: "muted", spare: true, cell };
}

export function shareBar(part: number, whole: number, sign = ""): Child[] {
  const bar = el("span", { class: "bar" });
  bar.style.setProperty("--share", `${clamp((100 * part) / (whole || 1), 0, 100)}%`);
  return [bar, el("span", { class: part === 0 ? "share zero" : "share" }, sign + percent(part, whole))];
}

/** A function's or a line's part of a measure. */
export const shareText = (weight: number, measure: MeasureData): string =>
  (weight === 0 ? "" : estimateMark(weight, [measure], true)) + amount(weight, measure.unit);

export function weightText(weight: number, measure: MeasureData, sign = ""): HTMLElement {
  return el(
    "span",
    { class: weight === 0 ? "zero" : null },
    sign ? sign + amount(weight, measure.unit) : shareText(weight, measure),
  );
}

export interface WeightColumn<Row> {
  key: "self" | "total";
  measure: MeasureData;
  all: number;
  weight: (row: Row) => number;
  fallsShort?: (row: Row) => boolean;
}

/** The amount, and its share of all. */
export function weightColumns<Row>({ key, measure, all, weight, fallsShort }: WeightColumn<Row>): Column<Row>[] {
  const title = key === "self" ? "Self" : "Total";
  const hint = `${measure.title} in the function itself${key === "total" ? " and in all that it calls" : ""}`;
  const sign = (row: Row) => (fallsShort?.(row) ? "≥ " : "");
  return [
    {
      key,
      title,
      hint,
      width: 80,
      class: "number",
      cell: (row) => weightText(weight(row), measure, sign(row)),
      value: weight,
    },
    {
      key: `${key}_percent`,
      title: `${title} %`,
      hint,
      width: 116,
      class: `number ${key}`,
      cell: (row) => shareBar(weight(row), all, sign(row).trim()),
      value: (row) => (100 * weight(row)) / all,
    },
  ];
}
