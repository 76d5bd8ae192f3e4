import { smallerCalls } from "../data/parts";
import type { Page } from "../state";
import { button, el, icon } from "../ui/dom";
import { Grid } from "../ui/grid";
import { bottomUp, type Branch, topDown } from "./branches";
import { listingOf } from "./code";
import { functionName, imageColumn, nothingSelected, type Panel, weightColumns } from "./columns";

const openFromShare = 0.1;
const mostRowsOpenedForYou = 300;
const deepestIndent = 28;

export function treePanel(page: Page): Panel {
  const { figures, stacks, store } = page;
  const choices = new Map<string, boolean>(); // paths that the reader has opened or closed
  const open = new Set<Branch>();
  let upwards = false;
  let tops: Branch[] = [];
  let cursorPath = "";

  const grid: Grid<Branch> = new Grid<Branch>({
    label: "Call tree",
    role: "treegrid",
    attributes: (row) => ({ "aria-level": row.level + 1, "aria-expanded": row.hasChildren ? open.has(row) : null }),
    onMove({ fn, path }) {
      cursorPath = path;
      store.set({ fn });
    },
    onActivate: (row) =>
      listingOf(page, row.fn) ? store.set({ fn: row.fn, tab: "code" }) : setOpen(row, !open.has(row)),
    keys: { ArrowRight: goIn, ArrowLeft: goOut },
  });

  function goIn(): void {
    const row = grid.current;
    if (row?.hasChildren && !open.has(row)) setOpen(row, true);
    else if (!row || row.hasChildren) grid.moveTo(grid.cursor + 1);
  }

  function goOut(): void {
    const row = grid.current;
    if (!row) return;
    if (open.has(row)) setOpen(row, false);
    else if (row.level > 0) grid.moveTo(grid.rows.findIndex(({ path }) => path === row.path.replace(/\/\d+$/, "")));
  }

  function setOpen(row: Branch, wanted: boolean): void {
    choices.set(row.path, wanted);
    cursorPath = row.path;
    layOut();
  }

  function layOut(): void {
    const { search } = store.state;
    const { all } = stacks.weigh(store.state.measure, store.state);
    const leadsOn = (row: Branch) =>
      search
        ? row.found && !stacks.matches(search)[row.fn]
        : row.total >= all * openFromShare && row.fn !== smallerCalls;
    const rows: Branch[] = [];
    open.clear();
    for (let waiting = [...tops].reverse(), row; (row = waiting.pop());) {
      rows.push(row);
      const byItself = !upwards && rows.length < mostRowsOpenedForYou && leadsOn(row);
      if (!row.hasChildren || !(choices.get(row.path) ?? byItself)) continue;
      open.add(row);
      for (const child of row.children().reverse()) waiting.push(child);
    }
    const cursor = rows.findIndex(({ path }) => path === cursorPath);
    grid.setRows(rows, cursor, search ? `No function here matches “${search}”.` : nothingSelected);
  }

  function nameCell(row: Branch) {
    const twisty = el("span", { class: "twisty" }, row.hasChildren ? icon("chevron") : null);
    twisty.style.marginLeft = `${12 * Math.min(row.level, deepestIndent)}px`;
    twisty.addEventListener("click", (event) => {
      event.stopPropagation();
      setOpen(row, !open.has(row));
    });
    const level = row.level > deepestIndent ? el("span", { class: "level", title: "Depth" }, String(row.level)) : null;
    return [twisty, level, ...functionName(stacks, row.fn, store.state.search)];
  }

  function update(): void {
    const { search, measure } = store.state;
    const weights = stacks.weigh(measure, store.state);
    const common = { measure: figures.data.measures[measure], all: weights.all };
    const lacksCalls = (row: Branch) => upwards && stacks.folded && row.level > 0;
    const fallsShort = (row: Branch) => lacksCalls(row) || (upwards && stacks.folded && weights.fallsShort(row.fn));
    tops = (upwards ? bottomUp : topDown)(stacks, weights, search ? stacks.matches(search) : null);
    grid.setColumns([
      {
        key: "function",
        title: upwards ? "Function, then its callers" : "Function, then what it calls",
        cell: nameCell,
      },
      imageColumn(stacks, (row) => row.fn),
      ...weightColumns<Branch>({ ...common, key: "self", weight: (row) => row.self, fallsShort: lacksCalls }),
      ...weightColumns<Branch>({ ...common, key: "total", weight: (row) => row.total, fallsShort }),
    ]);
    layOut();
    directions.forEach((direction, index) => (direction.ariaPressed = String(upwards === (index === 1))));
  }

  /** Turned upwards, the tree opens on the callers of the chosen function. */
  function turn(up: boolean): void {
    upwards = up;
    cursorPath = up ? `^${store.state.fn}` : "";
    choices.set(cursorPath, true);
    update();
    grid.reveal(Math.max(grid.cursor, 0), true);
  }

  const directions = [button({}, () => turn(false), "Top down"), button({}, () => turn(true), "Bottom up")];
  return {
    element: grid.element,
    tools: el("span", { class: "segments", role: "group", "aria-label": "Direction" }, ...directions),
    update,
    opened() {
      if (store.state.tracing) turn(true);
    },
  };
}
