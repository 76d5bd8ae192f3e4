// The timeline's header: the selection as fields, and the zoom buttons.
import { isWhole } from "../data/figures";
import type { Page } from "../state";
import { button, el, icon, iconButton, onKeys } from "../ui/dom";
import { duration, grouped } from "../ui/format";
import type { Navigation } from "./navigation";

const nsInUnit: Partial<Record<string, number>> = { "": 1e9, s: 1e9, ms: 1e6, us: 1e3, min: 60e9 };

/** Seconds, or a time as --from takes it; NaN for anything else. */
function typedNs(text: string): number {
  const [number, unit = ""] = text.toLowerCase().split(/([a-z]+)\s*$/);
  return Math.round(Number(number.replace(",", ".")) * (nsInUnit[unit] ?? NaN));
}

export function timelineBar({ figures, store }: Page, navigation: Navigation): HTMLElement {
  const hint = `A selection snaps to steps of ${duration(figures.stepNs)}`;
  const coarse =
    figures.stepNs > figures.data.bin_ns && figures.stepCount < 100 ? ` in steps of ${duration(figures.stepNs)}` : "";
  const [from, to] = ["From", "To"].map((name) =>
    el("input", { id: name.toLowerCase(), inputmode: "decimal", title: hint, "aria-label": `${name}, in seconds` }),
  );
  const chips = el("span", { class: "chips" });
  const toSelection = iconButton("focus", "Zoom to the selection (Z)", () => navigation.showSelection());

  function show(): void {
    const { steps, lanes } = store.state;
    const span = figures.spanOf(steps);
    from.value = String(span.from / 1e9);
    to.value = String(Number((span.to / 1e9).toFixed(6)));
    toSelection.disabled = !steps;
    const chip = (text: string, clear: () => void) =>
      button({ class: "chip", "aria-label": `Clear ${text}` }, clear, el("span", {}, text), icon("close"));
    const picked = [...lanes].map((lane) => figures.data.lanes[lane]);
    const count = picked.reduce((sum, lane) => sum + lane.threads, 0);
    const threads = picked.length === 1 ? picked[0].name : `${grouped(count)} threads`;
    chips.replaceChildren(
      steps ? chip(duration(span.to - span.from), () => store.set({ steps: null })) : "",
      lanes.size > 0 ? chip(threads, () => store.set({ lanes: new Set() })) : "",
      isWhole(store.state)
        ? el("span", { class: "status" }, `Drag to select a time${coarse}, click to pick a thread`)
        : "",
    );
  }

  for (const field of [from, to]) {
    onKeys(field, { Escape: () => store.set({ steps: null }) });
    field.addEventListener("change", () => {
      const [first, last] = [from, to].map(({ value }) => typedNs(value));
      const end = last <= first && field === from ? figures.whole.to : last;
      if (end > first) navigation.select({ from: first, to: end >= figures.whole.to - 1000 ? figures.whole.to : end });
      show();
    });
  }
  store.watch(["steps", "lanes"], show);

  return el(
    "header",
    {},
    el("h2", {}, "Timeline"),
    chips,
    el("span", { class: "range" }, from, "to", to, "s"),
    iconButton("minus", "Zoom out (−)", () => navigation.zoom(0.5)),
    iconButton("plus", "Zoom in (+)", () => navigation.zoom(2)),
    toSelection,
    iconButton("fit", "Show all (0)", () => navigation.showAll()),
  );
}
