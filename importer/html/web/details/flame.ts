// The flame graph, with the roots on top. Its canvas is only as high as the panel, however deep the stacks are.
import { noNode, type Weights } from "../data/stacks";
import type { Page } from "../state";
import { color, hashOf, prepare, type Surface, writeWithin } from "../ui/canvas";
import { el, onKeys } from "../ui/dom";
import { percent } from "../ui/format";
import { hideTip, showTip, type Tip } from "../ui/tooltip";
import { nothingSelected, type Panel, shareText } from "./columns";

const rowHeight = 19;
const letterWidth = 6.7;
const narrowestBox = 0.8;

interface Box {
  node: number;
  row: number;
  x: number;
  width: number;
}

class Flame implements Panel {
  private readonly canvas = el("canvas");
  private readonly depth = el("div");
  private readonly status = el("span", { class: "status", role: "status" });
  readonly element = el(
    "div",
    { class: "flame", tabindex: 0, role: "application", "aria-label": "Flame graph" },
    this.canvas,
    this.depth,
  );
  readonly tools = el("span", { class: "legend" }, this.status);

  private boxes: Box[] = [];
  private zoomed = noNode; // which here stands for the box that holds everything
  private cursor = noNode;

  constructor(private readonly page: Page) {
    for (const kind of ["Program", "Library", "Kernel"]) {
      this.tools.append(el("span", {}, el("i", { class: `dot ${kind.toLowerCase()}` }), kind));
    }
    new ResizeObserver(() => this.update()).observe(this.element);
    this.element.addEventListener("scroll", () => this.draw());
    this.canvas.addEventListener("pointerleave", hideTip);
    this.canvas.addEventListener("pointermove", (event) => {
      const box = this.boxAt(event);
      showTip(box ? this.describe(box.node) : null, event.clientX, event.clientY);
    });
    this.canvas.addEventListener("click", (event) => this.zoomTo(this.boxAt(event)?.node ?? this.zoomed));
    onKeys(this.element, {
      ArrowUp: () => this.moveTo(this.parentOf(this.cursor)),
      ArrowDown: () => this.moveTo(page.stacks.children(this.cursor, this.weights).at(0) ?? this.cursor),
      ArrowLeft: () => this.moveSideways(-1),
      ArrowRight: () => this.moveSideways(1),
      Enter: () => this.zoomTo(this.cursor),
      Backspace: () => this.zoomTo(noNode),
    });
  }

  update(): void {
    if (this.element.clientWidth === 0) return;
    while (this.zoomed !== noNode && this.total(this.zoomed) <= 0) this.zoomed = this.parentOf(this.zoomed);
    this.layOut();
    const rows = this.boxes.reduce((deepest, { row }) => Math.max(deepest, row + 1), 0);
    this.canvas.style.height = `${this.element.clientHeight}px`;
    this.depth.style.height = `${Math.max(0, rows * rowHeight - this.element.clientHeight)}px`;
    this.draw();
    this.status.textContent = this.statusText();
  }

  private get weights(): Weights {
    return this.page.stacks.weigh(this.page.store.state.measure, this.page.store.state);
  }

  private total = (node: number) => (node === noNode ? this.weights.all : this.weights.nodeTotal[node]);
  private parentOf = (node: number) => (node === noNode ? noNode : this.page.stacks.parent[node]);
  private rowOf = (node: number) => (node === noNode ? 0 : this.page.stacks.depth[node] + 1);
  private nameOf = (node: number) => (node === noNode ? "All" : this.page.stacks.names[this.page.stacks.fn[node]]);

  private layOut(): void {
    const { stacks } = this.page;
    const width = this.canvas.clientWidth;
    const { nodeTotal } = this.weights;
    const scale = width / this.total(this.zoomed);
    this.boxes = [];
    if (this.weights.all <= 0) return;
    for (let node = this.zoomed; ; node = this.parentOf(node)) {
      this.boxes.push({ node, row: this.rowOf(node), x: 0, width });
      if (node === noNode) break;
    }
    const nextX: number[] = []; // by row
    nextX[this.rowOf(this.zoomed) + 1] = 0;
    const end = this.zoomed === noNode ? stacks.end.length : stacks.end[this.zoomed];
    for (let node = this.zoomed + 1; node < end;) {
      const row = this.rowOf(node);
      const box = { node, row, x: nextX[row], width: Math.max(0, nodeTotal[node] * scale) };
      nextX[row] += box.width;
      nextX[row + 1] = box.x;
      if (box.width >= narrowestBox) this.boxes.push(box);
      node = box.width >= narrowestBox ? node + 1 : stacks.end[node];
    }
  }

  private draw(): void {
    const surface = prepare(this.canvas);
    surface.pen.font = `11px ${color("mono")}`;
    surface.pen.fillStyle = color("muted");
    if (this.boxes.length === 0) surface.pen.fillText(nothingSelected, 12, 24);
    for (const box of this.boxes) {
      const y = box.row * rowHeight - this.element.scrollTop;
      if (y > -rowHeight && y < surface.height) this.drawBox(surface, box, y);
    }
  }

  private drawBox({ pen }: Surface, { node, row, x, width }: Box, y: number): void {
    const { stacks, store } = this.page;
    const { search } = store.state;
    const fn = stacks.fn[node];
    const matches = node !== noNode && stacks.matches(search)[fn] === 1;
    const kind = node === noNode ? "marker" : stacks.kindOf(fn);
    const shown = width > 3 ? width - 1 : width;
    const faded = row < this.rowOf(this.zoomed) || (search !== "" && !matches);
    pen.globalAlpha = faded ? 0.35 : matches ? 1 : 0.7 + 0.1 * (hashOf(this.nameOf(node)) % 4);
    pen.fillStyle = color(matches ? "flame-match" : `flame-${kind}`);
    pen.beginPath();
    pen.roundRect(x, y, shown, rowHeight - 1, shown > 8 ? 3 : 0);
    pen.fill();
    pen.globalAlpha = faded ? 0.7 : 1;
    pen.fillStyle = pen.strokeStyle = color("text");
    if (node === this.cursor && node !== noNode) pen.stroke();
    const fits = node === noNode || this.nameOf(node).length * letterWidth < shown - 8;
    writeWithin(pen, fits ? this.nameOf(node) : stacks.bareName(fn), x + 5, y + rowHeight / 2, shown - 8);
  }

  private boxAt({ offsetX, offsetY }: MouseEvent): Box | undefined {
    const wanted = Math.floor((offsetY + this.element.scrollTop) / rowHeight);
    return this.boxes.find(({ row, x, width }) => row === wanted && offsetX >= x && offsetX < x + width);
  }

  private weightText(weight: number): string {
    const measure = this.page.figures.data.measures[this.page.store.state.measure];
    return `${shareText(weight, measure)} · ${percent(weight, this.weights.all)}`;
  }

  private describe(node: number): Tip {
    const facts: Tip["facts"] = [["Total", this.weightText(this.total(node))]];
    const image = node === noNode ? "" : this.page.stacks.imageOf(this.page.stacks.fn[node]);
    if (node !== noNode) facts.push(["Self", this.weightText(this.weights.nodeSelf[node])]);
    if (image) facts.push(["Image", image]);
    return { title: this.nameOf(node), facts };
  }

  private statusText(): string {
    const { stacks, store } = this.page;
    if (!store.state.search) return `${this.nameOf(this.cursor)}: ${this.weightText(this.total(this.cursor))}`;
    const matches = stacks.matches(store.state.search);
    let matched = 0;
    for (let node = 0; node < stacks.fn.length; node = matches[stacks.fn[node]] ? stacks.end[node] : node + 1) {
      if (matches[stacks.fn[node]]) matched += this.total(node);
    }
    return `Matches: ${stacks.folded ? "≥ " : ""}${this.weightText(matched)}`;
  }

  private moveSideways(by: number): void {
    const row = this.boxes.filter((box) => box.row === this.rowOf(this.cursor));
    const next = row.findIndex(({ node }) => node === this.cursor) + by;
    if (next >= 0 && next < row.length) this.moveTo(row[next].node);
  }

  private moveTo(node: number): void {
    this.cursor = node;
    if (node !== noNode) this.page.store.set({ fn: this.page.stacks.fn[node] });
    this.update();
    const top = this.rowOf(node) * rowHeight;
    const { scrollTop, clientHeight } = this.element;
    this.element.scrollTop = Math.min(Math.max(scrollTop, top + 2 * rowHeight - clientHeight), top);
  }

  private zoomTo(node: number): void {
    this.zoomed = node;
    this.moveTo(node);
  }
}

export const flamePanel = (page: Page): Panel => new Flame(page);
