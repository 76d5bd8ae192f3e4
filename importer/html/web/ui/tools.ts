// The controls in the page's header, and the keys that work everywhere.
import type { Page } from "../state";
import { byId, el, icon, iconButton, onKeys } from "./dom";

const keyGuide = {
  Anywhere: [
    ["/", "Search"],
    ["1 2 3 4", "Functions, call tree, flame graph, code"],
    ["T", "Go to the timeline"],
    ["Esc", "Clear the selection"],
  ],
  Timeline: [
    ["Drag", "Select a time"],
    ["Click", "Pick a thread (with Shift, several) or an annotation's time"],
    ["Ctrl Wheel", "Zoom; Shift and the wheel pans"],
    ["+ − 0 Z", "Zoom in, out, to all, to the selection"],
    ["← →", "Move the selection, or pan"],
    ["Shift ← →", "Start, shrink or extend the selection"],
    ["N P", "Select the next or previous annotation of the focused row"],
  ],
  "Tables and flame graph": [
    ["↑ ↓ ← →", "Move, close and open"],
    ["Enter", "Show a function's code or callers; zoom the flame graph"],
    ["Backspace", "Zoom the flame graph out"],
  ],
};

function guideDialog(): HTMLDialogElement {
  const dialog = el("dialog", { "aria-label": "Keys and gestures" });
  dialog.append(
    el(
      "header",
      {},
      el("strong", {}, "Keys and gestures"),
      iconButton("close", "Close", () => dialog.close()),
    ),
  );
  for (const [place, keys] of Object.entries(keyGuide)) {
    const rows = keys.map(([names, effect]) =>
      el("div", {}, el("dt", {}, ...names.split(" ").map((name) => el("kbd", {}, name))), el("dd", {}, effect)),
    );
    dialog.append(el("h2", {}, place), el("dl", {}, ...rows));
  }
  dialog.addEventListener("keydown", (event) => event.stopPropagation());
  return dialog;
}

function measureChoice({ figures, stacks, store }: Page): HTMLElement {
  const options = stacks.measures.map((index) => el("option", { value: index }, figures.data.measures[index].title));
  const choice = el("select", { id: "measure" }, ...options);
  choice.addEventListener("change", () => store.set({ measure: Number(choice.value) }));
  store.watch(["measure"], () => (choice.value = String(store.state.measure)));
  return el("label", {}, "Weigh by", choice);
}

export function showTools(page: Page): void {
  const { store } = page;
  const search = el("input", {
    id: "search",
    type: "search",
    placeholder: "Search functions",
    "aria-label": "Search functions",
  });
  search.addEventListener("input", () => store.set({ search: search.value.trim() }));
  onKeys(search, {
    Enter: () => document.querySelector<HTMLElement>(".panel:not([hidden]) [tabindex]:not([hidden])")?.focus(),
  });

  const guide = guideDialog();
  document.body.append(guide);
  byId("tools").append(
    measureChoice(page),
    el("div", { class: "search" }, icon("search"), search, el("kbd", {}, "/")),
    iconButton("theme", "Switch between light and dark", () => store.set({ dark: !store.state.dark })),
    iconButton("keys", "Keys and gestures (?)", () => guide.showModal()),
  );

  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", (event) => store.set({ dark: event.matches }));
  store.watch(["dark"], () => (document.documentElement.className = store.state.dark ? "dark" : "light"));
  onKeys(document.body, {
    "/": () => search.focus(),
    "?": () => guide.showModal(),
    Escape: () => store.set({ steps: null, lanes: new Set() }),
  });
}
