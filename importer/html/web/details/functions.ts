// The table of functions, with a column for each counter and metric.
import { noCluster } from "../data/parts";
import type { Page } from "../state";
import { el } from "../ui/dom";
import { estimateMark, grouped, metricFigure } from "../ui/format";
import { type Column, Grid } from "../ui/grid";
import { listingOf } from "./code";
import { functionName, imageColumn, nothingSelected, type Panel, weightColumns, weightText } from "./columns";

function counterColumns({ figures, stacks, store }: Page): Column<number>[] {
  const { state } = store;
  const { measures, metrics } = figures.data;
  const selfOf = (measure: number) =>
    measure === state.measure ? stacks.weigh(measure, state).self : stacks.selfByFunction(measure, state);
  const self = new Map(stacks.measures.map((measure) => [measure, selfOf(measure)]));
  const own = (measure: number, fn: number) => self.get(measure)?.[fn] ?? NaN;

  const counters = stacks.measures
    .filter((measure) => measure !== state.measure)
    .sort((a, b) => Number(measures[a].sampled) - Number(measures[b].sampled))
    .map((measure) => ({
      key: measures[measure].name,
      title: measures[measure].title,
      hint: `${measures[measure].title} in the function itself`,
      cell: (fn: number) => weightText(own(measure, fn), measures[measure]),
      value: (fn: number) => own(measure, fn),
    }));
  const derived = metrics.flatMap(({ name, title, unit, inputs, cluster }, index) => {
    if (cluster !== noCluster || !inputs.every((measure) => self.has(measure))) return [];
    const value = (fn: number) => figures.formulas[index](inputs.map((measure) => own(measure, fn)));
    const sources = inputs.map((measure) => measures[measure]);
    const cell = (fn: number) =>
      Number.isNaN(value(fn)) ? "" : estimateMark(value(fn), sources, true) + metricFigure(value(fn), unit);
    return {
      key: name,
      title: name.replaceAll("_", " ").toUpperCase(),
      hint: `${title}, in the function itself`,
      cell,
      value,
    };
  });
  return [...counters, ...derived].map((column) => ({
    ...column,
    width: Math.min(Math.max(84, 30 + 6.5 * column.title.length), 150),
    class: "number",
  }));
}

export function functionsPanel(page: Page): Panel {
  const { figures, stacks, store } = page;
  const tools = el("span", { class: "status", role: "status" });
  let order = { key: "self", descending: true };
  const grid = new Grid<number>({
    label: "Functions",
    onMove: (fn) => store.set({ fn }),
    onActivate: (fn) => store.set({ fn, tab: listingOf(page, fn) ? "code" : "tree", tracing: true }),
    onSort(key) {
      order = { key, descending: key === order.key ? !order.descending : key !== "function" && key !== "image" };
      update();
      grid.reveal(0);
    },
  });

  function sort(rows: number[], column: Column<number>, total: Float64Array): void {
    const sign = order.descending ? -1 : 1;
    if (column.value) {
      const keys = new Float64Array(stacks.names.length);
      for (const fn of rows) keys[fn] = sign * column.value(fn);
      for (const fn of rows) if (Number.isNaN(keys[fn])) keys[fn] = Number.MAX_VALUE;
      rows.sort((a, b) => keys[a] - keys[b] || total[b] - total[a]);
    } else {
      const text = (fn: number) => (column.key === "image" ? stacks.imageOf(fn) : stacks.names[fn]);
      rows.sort((a, b) => sign * (text(a) < text(b) ? -1 : text(a) > text(b) ? 1 : 0));
    }
  }

  function update(): void {
    const { search, fn: chosen } = store.state;
    const weights = stacks.weigh(store.state.measure, store.state);
    const common = { measure: figures.data.measures[store.state.measure], all: weights.all };
    const counters = counterColumns(page);
    const hasFigures = (fn: number) => weights.total[fn] !== 0 || counters.some((column) => column.value?.(fn));
    const columns: Column<number>[] = [
      { key: "function", title: "Function", cell: (fn) => functionName(stacks, fn, search) },
      imageColumn(stacks, (fn) => fn),
      ...weightColumns<number>({ ...common, key: "self", weight: (fn) => weights.self[fn] }),
      ...weightColumns<number>({
        ...common,
        key: "total",
        weight: (fn) => weights.total[fn],
        fallsShort: (fn) => weights.fallsShort(fn),
      }),
      ...counters,
    ];
    const matches = stacks.matches(search);
    const rows = [];
    for (let fn = 0; fn < stacks.names.length; fn++) if ((!search || matches[fn]) && hasFigures(fn)) rows.push(fn);
    if (!columns.some(({ key }) => key === order.key)) order = { key: "self", descending: true };
    sort(rows, columns.find(({ key }) => key === order.key) ?? columns[0], weights.total);

    grid.setColumns(columns, order);
    grid.setRows(rows, rows.indexOf(chosen), search ? `No function here matches “${search}”.` : nothingSelected);
    tools.textContent = `${grouped(rows.length)} ${search ? "matching " : ""}function${rows.length === 1 ? "" : "s"}`;
  }

  return { element: grid.element, tools, update, opened: () => grid.reveal(Math.max(grid.cursor, 0)) };
}
