// A table of any length that only makes the rows in sight, with a cursor that the keyboard moves.
import { button, type Child, clamp, el, type Keys, onKeys } from "./dom";

export interface Column<Row> {
  /** Also what its cells have in data-column. */
  key: string;
  title: string;
  hint?: string;
  /** Without one, the column takes the room that is left. */
  width?: number;
  class?: string;
  /** A phone leaves it out, to have room for the figures. */
  spare?: boolean;
  cell(row: Row): Child | Child[];
  /** The figure behind the cell. */
  value?(row: Row): number;
}

export interface GridOptions<Row> {
  label: string;
  role?: "grid" | "treegrid";
  rowHeight?: number;
  attributes?(row: Row): Parameters<typeof el>[1];
  onMove?(row: Row): void;
  onActivate?(row: Row): void;
  onSort?(key: string): void;
  keys?: Keys;
}

const spareRows = 6;
const phoneWidth = 600; // as in the style sheets
let grids = 0;

export class Grid<Row> {
  readonly element: HTMLElement;
  rows: Row[] = [];
  cursor = -1;

  private readonly id = `grid-${grids++}`;
  private readonly head = el("tr");
  private readonly body = el("tbody");
  private readonly table = el("table", { role: "none" }, el("thead", {}, this.head), this.body);
  private readonly empty = el("p", { class: "empty" });
  private readonly rowHeight: number;
  private columns: Column<Row>[] = [];

  constructor(private readonly options: GridOptions<Row>) {
    this.rowHeight = options.rowHeight ?? 26;
    const attributes = { class: "grid", role: options.role ?? "grid", tabindex: 0, "aria-label": options.label };
    this.element = el("div", attributes, this.table, this.empty);
    this.element.style.setProperty("--row", `${this.rowHeight}px`);
    this.element.addEventListener("scroll", () => this.draw());
    new ResizeObserver(() => this.draw()).observe(this.element);

    // The row is made anew by the first click, so the second is told by its count and not by "dblclick".
    this.body.addEventListener("click", (event) => {
      const line = event.target instanceof Element ? event.target.closest<HTMLElement>("[data-row]") : null;
      if (!line || (event.detail === 1 && getSelection()?.isCollapsed === false)) return;
      this.moveTo(Number(line.dataset.row));
      if (event.detail === 2) this.activate();
    });
    const pageRows = () => Math.max(1, Math.floor(this.element.clientHeight / this.rowHeight) - 2);
    onKeys(this.element, {
      ArrowDown: () => this.moveTo(this.cursor + 1),
      ArrowUp: () => this.moveTo(this.cursor - 1),
      PageDown: () => this.moveTo(this.cursor + pageRows()),
      PageUp: () => this.moveTo(this.cursor - pageRows()),
      Home: () => this.moveTo(0),
      End: () => this.moveTo(this.rows.length - 1),
      Enter: (event) => (event.target instanceof HTMLButtonElement ? event.target.click() : this.activate()),
      ...options.keys,
    });
  }

  get current(): Row | undefined {
    return this.rows[this.cursor];
  }

  setColumns(all: Column<Row>[], sortedBy?: { key: string; descending: boolean }): void {
    const focused = [...this.head.children].findIndex((header) => header.contains(document.activeElement));
    const onPhone = innerWidth <= phoneWidth;
    const columns = (this.columns = all.filter(({ spare }) => !(spare && onPhone)));
    const leastFlexibleWidth = onPhone ? 160 : 240;
    this.table.style.minWidth = `${columns.reduce((sum, { width }) => sum + (width ?? leastFlexibleWidth), 0)}px`;
    this.head.role = "row";
    this.head.replaceChildren(
      ...columns.map(({ key, title, hint, width, class: className }) => {
        const order = sortedBy?.key !== key ? null : sortedBy.descending ? "descending" : "ascending";
        const label = this.options.onSort ? button({}, () => this.options.onSort?.(key), title) : title;
        const header = el(
          "th",
          { role: "columnheader", class: className ?? null, title: hint ?? title, "aria-sort": order },
          label,
        );
        if (width) header.style.width = `${width}px`;
        return header;
      }),
    );
    if (focused >= 0) this.head.querySelectorAll("button")[focused].focus();
  }

  setRows(rows: Row[], cursor: number, whenEmpty = ""): void {
    this.rows = rows;
    this.cursor = cursor;
    this.element.ariaRowCount = String(rows.length + 1);
    this.empty.textContent = rows.length === 0 ? whenEmpty : "";
    this.draw();
  }

  moveTo(index: number): void {
    if (this.rows.length === 0) return;
    this.cursor = clamp(index, 0, this.rows.length - 1);
    this.reveal(this.cursor);
    this.options.onMove?.(this.rows[this.cursor]);
  }

  /** Scrolls as little as shows the row, or with `centre` puts it in the middle. */
  reveal(index: number, centre = false): void {
    const top = index * this.rowHeight;
    const room = this.element.clientHeight - this.head.offsetHeight - this.rowHeight;
    this.element.scrollTop = centre ? top - room / 2 : clamp(this.element.scrollTop, top - room, top);
    this.draw();
  }

  draw(): void {
    const inSight = Math.ceil(this.element.clientHeight / this.rowHeight) + 2 * spareRows;
    const first = clamp(Math.floor(this.element.scrollTop / this.rowHeight) - spareRows, 0, this.rows.length - inSight);
    const lines = this.rows.slice(first, first + inSight).map((row, offset) => this.line(row, first + offset));
    this.body.replaceChildren(this.spacer(first), ...lines, this.spacer(this.rows.length - first - lines.length));
    this.element.setAttribute("aria-activedescendant", this.cursor < 0 ? "" : `${this.id}-${this.cursor}`);
  }

  private activate(): void {
    if (this.current !== undefined) this.options.onActivate?.(this.current);
  }

  private spacer(rows: number): HTMLElement {
    const spacer = el("tr", { "aria-hidden": true });
    spacer.style.height = `${rows * this.rowHeight}px`;
    return spacer;
  }

  private line(row: Row, index: number): HTMLElement {
    const cells = this.columns.map((column) => {
      const attributes = { role: "gridcell", class: column.class ?? null, "data-column": column.key };
      return el("td", { ...attributes, "data-value": column.value?.(row) ?? null }, ...[column.cell(row)].flat());
    });
    const place = { id: `${this.id}-${index}`, "data-row": index, "aria-rowindex": index + 2 };
    return el(
      "tr",
      { role: "row", ...place, "aria-selected": index === this.cursor, ...this.options.attributes?.(row) },
      ...cells,
    );
  }
}
