// What is drawn across all tracks: lost spans and the selection.
import type { Page } from "../state";
import { color, hatch, prepare } from "../ui/canvas";
import type { Axis } from "./track";

export function drawOverlay({ figures, store }: Page, canvas: HTMLCanvasElement, axis: Axis): void {
  const { pen, width, height } = prepare(canvas);
  const lost = figures.timeline.column(figures.data.lost);
  const binX = (bin: number) => axis.x(figures.whole.from + bin * figures.data.bin_ns);
  pen.fillStyle = hatch(pen, color("shortfall"));
  pen.globalAlpha = 0.55;
  for (let first = 0, end; first < lost.length; first = end + 1) {
    for (end = first; lost[end] > 0;) end++;
    if (end > first) pen.fillRect(binX(first), 0, Math.max(binX(end) - binX(first), 2), height);
  }
  if (!store.state.steps) return;

  const span = figures.spanOf(store.state.steps);
  const [left, right] = [span.from, span.to].map((timeNs) => Math.round(axis.x(timeNs)));
  pen.fillStyle = color("surface");
  pen.globalAlpha = 0.62;
  pen.fillRect(0, 0, Math.max(left, 0), height);
  pen.fillRect(right, 0, Math.max(width - right, 0), height);
  pen.fillStyle = color("accent");
  pen.globalAlpha = 1;
  pen.fillRect(left, 0, 1, height);
  pen.fillRect(right - 1, 0, 1, height);
  pen.fillRect(left, 0, right - left, 3);
}
