import { color, prepare } from "../ui/canvas";
import { el } from "../ui/dom";
import { moment } from "../ui/format";
import { type Track, trackRow } from "./track";

function roundStep(leastNs: number): number {
  const power = 10 ** Math.floor(Math.log10(leastNs));
  return Math.max(1, power * ([1, 2, 5].find((factor) => factor * power >= leastNs) ?? 10));
}

export function rulerTrack(label: HTMLElement): Track {
  const canvas = el("canvas", { "aria-hidden": true });
  return {
    row: trackRow("ruler", label, canvas),
    draw(axis) {
      const { pen, width, height } = prepare(canvas);
      const stepNs = roundStep(80 * axis.nsAPixel);
      for (let timeNs = Math.ceil(axis.view.from / stepNs) * stepNs; timeNs <= axis.view.to; timeNs += stepNs) {
        const x = Math.round(axis.x(timeNs));
        const text = moment(timeNs, stepNs);
        pen.fillStyle = color("line-strong");
        pen.fillRect(x, 6, 1, height);
        pen.fillStyle = color("muted");
        if (x + 5 + pen.measureText(text).width < width) pen.fillText(text, x + 5, height / 2);
      }
    },
  };
}
