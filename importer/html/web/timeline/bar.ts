// The timeline's header: the selection as fields, and the zoom buttons.
import { isWhole } from "../data/figures";
import type { Page } from "../state";
import { button, el, icon, iconButton } from "../ui/dom";
import { duration } from "../ui/format";
import type { Navigation } from "./navigation";

export function timelineBar({ figures, store }: Page, navigation: Navigation): HTMLElement {
  const hint = `A selection snaps to steps of ${duration(figures.stepNs)}`;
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
    const threads = lanes.size === 1 ? figures.data.lanes[[...lanes][0]].name : `${lanes.size} threads`;
    chips.replaceChildren(
      steps ? chip(duration(span.to - span.from), () => store.set({ steps: null })) : "",
      lanes.size > 0 ? chip(threads, () => store.set({ lanes: new Set() })) : "",
      isWhole(store.state) ? el("span", { class: "status" }, "Drag to select a time, click to pick a thread") : "",
    );
  }

  for (const field of [from, to]) {
    field.addEventListener("change", () => {
      const [first, last] = [from, to].map(({ value }) => Math.round(1e9 * Number(value.replace(",", "."))));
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
