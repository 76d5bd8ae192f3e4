// Rows of losses, markers, images, regions, text, jobs and activities.
import { imageLeftOut, type NoteRow } from "../data/parts";
import type { Page } from "../state";
import { color, hashOf, prepare, seriesName, type Surface, writeWithin } from "../ui/canvas";
import { clamp, el, onKeys } from "../ui/dom";
import { duration, grouped, moment } from "../ui/format";
import { hideTip, showTip, type Tip } from "../ui/tooltip";
import { decodePicture } from "./pictures";
import { type Axis, labelText, type Track, trackRow } from "./track";

const reachPixels = 4;

interface Block {
  from: number;
  to: number;
  text: string;
  rgb: number;
  notes: number;
  image: number;
}

function readBlocks({ figures }: Page, data: NoteRow): Block[] {
  const columns = [data.gap_ns, data.length_ns, data.text, data.rgb, data.notes, data.image];
  const [gaps, lengths, texts, rgbs, notes, images] = columns.map((numbers) => figures.timeline.column(numbers));
  let from = figures.data.begin_ns;
  return Array.from(gaps, (gap, index) => {
    from += gap;
    const text = figures.data.texts[texts[index]];
    return { from, to: from + lengths[index], text, rgb: rgbs[index], notes: notes[index], image: images[index] };
  });
}

class NoteTrack implements Track {
  readonly row: HTMLElement;
  private readonly canvas = el("canvas", { "aria-hidden": true });
  private readonly blocks: Block[];
  private readonly pictures = new Map<number, HTMLElement>();
  private readonly isMoment: boolean;
  private cursor = -1;

  constructor(
    private readonly page: Page,
    private readonly data: NoteRow,
  ) {
    this.blocks = readBlocks(page, data);
    this.isMoment = data.kind === "marker" || data.kind === "image";
    const label = el(
      "div",
      { tabindex: 0, role: "group", "aria-label": `${data.name}: N and P step through` },
      labelText(data.name, data.detail),
    );
    this.row = trackRow(`notes ${data.kind}`, label, this.canvas);
    onKeys(label, { n: () => this.step(1), p: () => this.step(-1) });
    label.addEventListener("blur", hideTip);
  }

  draw(axis: Axis): void {
    const surface = prepare(this.canvas);
    let drawnTo = -Infinity;
    for (const [index, block] of this.blocks.entries()) {
      if (block.from > axis.view.to) break;
      const left = Math.max(axis.x(block.from), this.isMoment ? -Infinity : 0);
      const right = Math.min(axis.x(block.to), surface.width);
      if (right < 0 || right < drawnTo) continue;
      drawnTo = Math.max(right, left + 1);
      surface.pen.fillStyle = this.colorOf(block);
      if (this.isMoment) this.drawMoment(surface, block, left, axis.x(this.blocks.at(index + 1)?.from ?? axis.view.to));
      else this.drawSpan(surface, block, left, right);
    }
  }

  describe(timeNs: number, axis: Axis): Tip | null {
    const block = this.blockAt(timeNs, axis);
    return block ? this.tipOf(block) : null;
  }

  click(timeNs: number, axis: Axis): boolean {
    const block = this.blockAt(timeNs, axis);
    if (block) this.select(block);
    return block !== undefined;
  }

  private colorOf({ rgb, text }: Block): string {
    if (this.data.kind === "loss") return color("shortfall");
    if (rgb >= 0) return `#${rgb.toString(16).padStart(6, "0")}`;
    return color(this.isMoment ? "accent" : seriesName(hashOf(text)));
  }

  private drawMoment({ pen, height }: Surface, block: Block, x: number, nextX: number): void {
    const middle = height / 2;
    const outline = this.data.kind === "image" ? `M${x - 4} ${middle - 4}h8v8h-8z` : `M${x} ${middle - 5}l5 5-5 5-5-5z`;
    pen.fill(new Path2D(outline));
    pen.fillStyle = color("muted");
    writeWithin(pen, block.text, x + 8, middle + 0.5, nextX - x - 16);
  }

  // The colour tints the block and edges it, so that its text can be read whatever colour the program chose.
  private drawSpan({ pen, height }: Surface, block: Block, left: number, right: number): void {
    const width = Math.max(right - left - (right - left > 4 ? 1 : 0), this.data.kind === "loss" ? 2 : 1);
    pen.globalAlpha = width > 4 ? 0.3 : 0.6;
    pen.fillRect(left, 2, width, height - 4);
    pen.globalAlpha = 1;
    pen.fillRect(left, height - 4, width, 2);
    pen.fillStyle = color("text");
    writeWithin(
      pen,
      block.notes > 1 ? `${block.text} ×${block.notes}` : block.text,
      left + 4,
      height / 2 - 0.5,
      width - 6,
    );
  }

  private blockAt(timeNs: number, axis: Axis): Block | undefined {
    let nearest: Block | undefined;
    let least = reachPixels * axis.nsAPixel;
    for (const block of this.blocks) {
      const distance = Math.max(block.from - timeNs, timeNs - block.to, 0);
      if (distance <= least) [nearest, least] = [block, distance];
    }
    return nearest;
  }

  private tipOf(block: Block): Tip {
    const facts: Tip["facts"] = [[block.to > block.from ? "Begins" : "At", moment(block.from, 1000)]];
    if (block.to > block.from) facts.push(["Lasts", duration(block.to - block.from)]);
    if (block.notes > 1) facts.push(["Drawn as one", grouped(block.notes)]);
    if (block.image === imageLeftOut) facts.push(["Image", "too large for the page"]);
    return {
      title: block.text || this.data.name,
      facts,
      extra: block.image >= 0 ? this.picture(block.image) : undefined,
    };
  }

  private picture(image: number): HTMLElement {
    const known = this.pictures.get(image);
    if (known) return known;
    const { timeline, data } = this.page.figures;
    const { offset, size } = data.images[image];
    const frame = el("figure");
    this.pictures.set(image, frame);
    void decodePicture(timeline.store.subarray(offset, offset + size)).then((picture) => frame.append(picture));
    return frame;
  }

  /** A moment selects the time up to the next. */
  private select(block: Block): void {
    const { figures, store } = this.page;
    this.cursor = this.blocks.indexOf(block);
    const to = this.isMoment ? (this.blocks.at(this.cursor + 1)?.from ?? figures.whole.to) : block.to;
    store.set({ steps: figures.stepsOf({ from: block.from, to }, true) });
  }

  private step(by: number): void {
    const block = this.blocks[clamp(this.cursor + by, 0, this.blocks.length - 1)];
    this.select(block);
    const { left, bottom } = this.canvas.getBoundingClientRect();
    showTip(this.tipOf(block), left, bottom);
  }
}

export const noteTrack = (page: Page, data: NoteRow): Track => new NoteTrack(page, data);
