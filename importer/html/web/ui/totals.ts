// The totals and metrics of the selection, beside the timeline.
import { isWhole } from "../data/figures";
import type { MeasureData } from "../data/parts";
import type { Page } from "../state";
import { byId, el } from "./dom";
import { amount, duration, estimateMark, exact, figure, metricFigure } from "./format";

interface Row {
  name: string;
  title: string;
  hints: string[];
  value: number;
  text: string;
  remark?: string;
  missing?: boolean;
}

function render({ name, title, hints, value, text, remark, missing }: Row): HTMLElement {
  return el(
    "div",
    { "data-name": name, "data-value": value, title: [name, ...hints].filter(Boolean).join("\n") },
    el("dt", {}, title),
    el("dd", { class: missing ? "missing" : Number.isNaN(value) ? "absent" : null }, text),
    remark ? el("dd", { class: "remark" }, remark) : null,
  );
}

function levelRemark({ minimum, maximum, integral, unit }: MeasureData): string {
  if (minimum === null || maximum === null) return "";
  const energy = unit === "W" && integral !== null ? `, ${figure(integral, "J")} in all` : "";
  return `${figure(minimum, unit)} to ${figure(maximum, unit)}${energy}`;
}

function measureRow({ figures, store }: Page, index: number): Row {
  const measure = figures.data.measures[index];
  const { name, title, unit, level, note } = measure;
  if (!measure.collected)
    return { name, title, hints: [measure.missing], value: NaN, text: "not collected", missing: true };
  if (measure.missing) return { name, title, hints: [measure.missing], value: NaN, text: "not under this filter" };
  const picked = store.state.lanes.size > 0;
  if (picked && !figures.hasLanes(index)) return { name, title, hints: [], value: NaN, text: "not by thread" };

  const value = figures.total(index, store.state);
  return {
    name,
    title: level ? `${title}, mean` : title,
    hints: [exact(value, unit), measure.description],
    value,
    text: estimateMark(value, [measure], picked) + (level ? figure(value, unit) : amount(value, unit)),
    remark: [level && isWhole(store.state) ? levelRemark(measure) : "", note].filter(Boolean).join(". "),
  };
}

function metricRow({ figures, store }: Page, index: number): Row {
  const { name, title, unit, description, formula, inputs } = figures.data.metrics[index];
  const value = figures.metricTotal(index, store.state);
  const sources = inputs.map((input) => figures.data.measures[input]);
  const text = estimateMark(value, sources, store.state.lanes.size > 0) + metricFigure(value, unit);
  return { name, title, hints: [exact(value, unit), description, formula], value, text };
}

export function showTotals(page: Page): void {
  const { figures, store } = page;
  const { measures, metrics } = figures.data;
  const list = (rows: Row[]) => el("dl", { class: "figures" }, ...rows.map(render));
  const part = (title: string, rows: Row[]) => (rows.length > 0 ? [el("h2", {}, title), list(rows)] : []);
  const rows = (times: boolean) =>
    measures.flatMap(({ time }, index) => (time === times ? measureRow(page, index) : []));
  store.watch(["steps", "lanes"], () => {
    const span = figures.spanOf(store.state.steps);
    const seconds = (span.to - span.from) / 1e9;
    const elapsed = { name: "duration", title: "Duration", hints: [], value: seconds, text: duration(seconds * 1e9) };
    byId("totals").replaceChildren(
      el("h2", {}, "Totals", isWhole(store.state) ? null : el("span", { class: "badge selected" }, "Selection")),
      list([elapsed, ...rows(false)]),
      ...part(
        "Metrics",
        metrics.map((_, index) => metricRow(page, index)),
      ),
      ...part("Time of threads", rows(true)),
    );
  });
}
