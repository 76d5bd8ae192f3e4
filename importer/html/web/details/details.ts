// The tabs under the timeline. Only the open one follows the selection.
import type { Page, Tab } from "../state";
import { button, byId, el, onKeys } from "../ui/dom";
import { hideTip } from "../ui/tooltip";
import { codePanel } from "./code";
import type { Panel } from "./columns";
import { flamePanel } from "./flame";
import { functionsPanel } from "./functions";
import { treePanel } from "./tree";

const foldedHint =
  "The call tree is too large for one page, so its lightest paths stand under [smaller calls]. " +
  "Each function's self figure is exact, and one marked ≥ is a lower bound. apd report has them all.";

export function showDetails(page: Page): void {
  const { stacks, store } = page;
  const contents: [Tab, string, Panel][] = [
    ["functions", "Functions", functionsPanel(page)],
    ["tree", "Call tree", treePanel(page)],
    ["flame", "Flame graph", flamePanel(page)],
    ["code", "Code", codePanel(page)],
  ];
  const open = (tab: Tab) => store.set({ tab, tracing: false });
  const tabs = contents.map(([id, title, panel]) => ({
    id,
    panel,
    handle: button({ role: "tab", id: `tab-${id}`, "aria-controls": `panel-${id}` }, () => open(id), title),
    holder: el(
      "div",
      { class: "panel", role: "tabpanel", id: `panel-${id}`, "aria-labelledby": `tab-${id}` },
      panel.element,
    ),
  }));
  const current = () => tabs.find(({ id }) => id === store.state.tab) ?? tabs[0];
  const focusContent = () => current().holder.querySelector<HTMLElement>("[tabindex]:not([hidden])")?.focus();

  const list = el("div", { role: "tablist" }, ...tabs.map(({ handle }) => handle));
  const tools = el("div", { class: "tools" });
  const hint = stacks.folded ? el("p", { class: "hint" }, foldedHint) : "";
  byId("details").replaceChildren(el("header", {}, list, tools), ...tabs.map(({ holder }) => holder), hint);

  store.watch(["tab"], () => {
    const hadFocus = tabs.some(({ holder }) => holder.contains(document.activeElement));
    for (const { id, handle, holder } of tabs) {
      holder.hidden = id !== store.state.tab;
      handle.ariaSelected = String(!holder.hidden);
      handle.tabIndex = holder.hidden ? -1 : 0;
    }
    hideTip();
    tools.replaceChildren(current().panel.tools);
    if (hadFocus) focusContent();
  });
  store.watch(["tab", "steps", "lanes", "measure", "search", "dark"], () => current().panel.update());
  store.watch(["tab"], () => current().panel.opened?.());
  store.watch(["fn"], () => {
    if (store.state.tab === "code") current().panel.update();
  });

  const step = (by: number) => {
    open(tabs[(tabs.indexOf(current()) + by + tabs.length) % tabs.length].id);
    current().handle.focus();
  };
  onKeys(list, { ArrowLeft: () => step(-1), ArrowRight: () => step(1) });
  const jumpTo = (id: Tab) => () => {
    open(id);
    focusContent();
  };
  onKeys(document.body, Object.fromEntries(tabs.map(({ id }, index) => [String(index + 1), jumpTo(id)])));
}
