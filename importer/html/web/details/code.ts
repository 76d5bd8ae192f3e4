// A hot function's source beside its instructions. Choosing a row in one marks what belongs to it in the other.
import type { InstructionRow, Listing, MeasureData, SourceRow } from "../data/parts";
import type { Page } from "../state";
import { el } from "../ui/dom";
import { percent } from "../ui/format";
import { type Column, Grid } from "../ui/grid";
import { type Panel, shareText } from "./columns";

type Row = SourceRow | InstructionRow;

const listings = ({ stacks, store }: Page) =>
  stacks.part.json.listings.filter(({ measure }) => measure === store.state.measure);

export const listingOf = (page: Page, fn: number): Listing | undefined =>
  listings(page).find((listing) => listing.function === fn);

const sameLine = (one: Row, other: Row | undefined) => one[0] === other?.[0] && one[1] === other[1];

function heaviest(rows: Row[], wanted: (row: Row) => boolean = () => true): number {
  let best = -1;
  rows.forEach((row, index) => {
    if (wanted(row) && (best < 0 || row[3] > rows[best][3])) best = index;
  });
  return best;
}

function weightColumns(rows: Row[], measure: MeasureData): Column<Row>[] {
  const most = rows.reduce((largest, row) => Math.max(largest, row[3]), 0);
  const all = rows.reduce((sum, row) => sum + row[3], 0);
  const heat = ([, , , self]: Row) => {
    const cell = el(
      "span",
      { class: "heat", title: `${percent(self, all)} of the rows shown` },
      shareText(self, measure),
    );
    cell.style.setProperty("--heat", `${8 + (52 * self) / most}%`);
    return self === 0 ? "" : cell;
  };
  const total = ([, , , , weight]: Row) => (weight === 0 ? "" : shareText(weight, measure));
  return [
    { key: "self", title: "Self", width: 74, class: "number", cell: heat, value: (row) => row[3] },
    { key: "total", title: "Total", hint: "With the calls made here", width: 68, class: "number muted", cell: total },
  ];
}

export function codePanel(page: Page): Panel {
  const { figures, stacks, store } = page;
  let shown: Listing | undefined;
  let chosen: Row | undefined;
  let afterGap = new Set<Row>();

  const pane = (label: string, other: () => Grid<Row>) =>
    new Grid<Row>({
      label,
      rowHeight: 20,
      attributes: (row) => ({
        class: `${sameLine(row, chosen) ? "related" : ""} ${afterGap.has(row) ? "after-gap" : ""}`,
      }),
      onMove(row) {
        chosen = row;
        const twin = heaviest(other().rows, (candidate) => sameLine(candidate, row));
        other().cursor = -1;
        if (twin >= 0) other().reveal(twin, true);
        source.draw();
        instructions.draw();
      },
    });
  const source: Grid<Row> = pane("Source", () => instructions);
  const instructions: Grid<Row> = pane("Instructions", () => source);
  const notes = el("p", { class: "hint" });
  const choice = el("select", { "aria-label": "Function" });
  choice.addEventListener("change", () => store.set({ fn: Number(choice.value) }));

  function show({ lines, instructions: code }: Pick<Listing, "lines" | "instructions">): void {
    const measure = figures.data.measures[store.state.measure];
    const files = [...new Set(lines.map(([file]) => file).filter(Boolean))];
    const place = ([file, line]: Row) => (line === 0 ? "" : el("span", { title: file }, String(line)));
    afterGap = new Set<Row>([
      ...lines.filter(
        ([file, line], index) => index > 0 && (file !== lines[index - 1][0] || line !== lines[index - 1][1] + 1),
      ),
      ...code.filter((row) => row[7]),
    ]);
    source.setColumns([
      ...weightColumns(lines, measure),
      { key: "line", title: "Line", width: 54, class: "number muted", cell: place },
      { key: "source", title: files.join(", ") || "Source", cell: (row) => el("span", { title: row[2] }, row[2]) },
    ]);
    const instruction = (row: Row) => [row[2], row[6] ? el("span", { class: "muted" }, `  in ${row[6]}`) : null];
    instructions.setColumns([
      ...weightColumns(code, measure),
      {
        key: "address",
        title: "Address",
        width: 88,
        class: "number muted",
        cell: (row) => (row[5] ?? "").slice(2).slice(-8),
      },
      { key: "instruction", title: "Instruction", cell: instruction },
    ]);
    source.element.hidden = lines.length === 0;
    source.setRows(lines, -1);
    instructions.setRows(code, -1, "No instructions.");
    chosen = lines[heaviest(lines)];
    source.reveal(heaviest(lines), true);
    instructions.reveal(heaviest(code), true);
  }

  function update(): void {
    const { fn } = store.state;
    const all = listings(page);
    const listing = listingOf(page, fn) ?? all.at(0);
    const unlisted =
      fn >= 0 && listing?.function !== fn
        ? `The page has no code for ${stacks.names[fn]}: use apd report --view code.`
        : "";
    notes.textContent = [unlisted, ...(listing?.notes ?? ["No function has code to show."])].join(" ").trim();
    if (listing === shown && listing) return;
    shown = listing;
    choice.replaceChildren(
      ...all.map((each) => el("option", { value: each.function }, stacks.bareName(each.function).slice(0, 90))),
    );
    choice.value = String(listing?.function);
    show(listing ?? { lines: [], instructions: [] });
  }

  return {
    element: el("div", { class: "code" }, notes, el("div", { class: "panes" }, source.element, instructions.element)),
    tools: el("span", { class: "legend" }, el("span", { class: "status" }, "Over the whole report"), choice),
    update,
  };
}
