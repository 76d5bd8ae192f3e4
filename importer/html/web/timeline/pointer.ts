// Dragging, clicking, hovering and the wheel, over the plots.
import type { Page } from "../state";
import { clamp } from "../ui/dom";
import { moment } from "../ui/format";
import { hideTip, showTip } from "../ui/tooltip";
import type { Navigation } from "./navigation";
import type { Axis, Track } from "./track";

const dragPixels = 4;

export interface Stage {
  scroller: HTMLElement;
  /** Lies over the plots. */
  overlay: HTMLElement;
  hairline: HTMLElement;
  axis(): Axis;
  /** The track whose plot holds the target. */
  trackAt(target: EventTarget | null): Track | undefined;
}

export function followPointer({ store }: Page, stage: Stage, navigation: Navigation): void {
  const { scroller, overlay, hairline } = stage;
  const xOf = (event: MouseEvent) => clamp(event.clientX - overlay.getBoundingClientRect().left, 0, stage.axis().width);
  const timeOf = (event: MouseEvent) => stage.axis().timeAt(xOf(event));
  let press: { x: number; timeNs: number; track: Track; dragging: boolean } | undefined;

  function hover(event: PointerEvent): void {
    const track = press?.dragging ? undefined : stage.trackAt(event.target);
    hairline.hidden = !track;
    hairline.style.left = `${xOf(event)}px`;
    hairline.dataset.time = moment(timeOf(event), stage.axis().nsAPixel);
    hairline.classList.toggle("at-end", xOf(event) > stage.axis().width - 90);
    showTip(track?.describe?.(timeOf(event), stage.axis()) ?? null, event.clientX, event.clientY);
  }

  scroller.addEventListener("pointerdown", (event) => {
    const track = stage.trackAt(event.target);
    if (!track || event.button !== 0) return;
    press = { x: event.clientX, timeNs: timeOf(event), track, dragging: false };
  });
  scroller.addEventListener("pointermove", (event) => {
    if (event.buttons === 0) press = undefined;
    if (press && (press.dragging ||= Math.abs(event.clientX - press.x) >= dragPixels)) {
      scroller.setPointerCapture(event.pointerId);
      navigation.select({ from: Math.min(press.timeNs, timeOf(event)), to: Math.max(press.timeNs, timeOf(event)) });
    }
    hover(event);
  });
  scroller.addEventListener("pointerup", (event) => {
    if (press && !press.dragging && !press.track.click?.(press.timeNs, stage.axis(), event)) store.set({ steps: null });
    press = undefined;
  });
  scroller.addEventListener("pointerleave", () => {
    hairline.hidden = true;
    hideTip();
  });
  scroller.addEventListener(
    "wheel",
    (event) => {
      const [sideways, down] = [event.deltaX, event.deltaY].map((delta) => delta * (event.deltaMode === 0 ? 1 : 30));
      if (event.ctrlKey || event.metaKey) navigation.zoom(2 ** (-clamp(down, -50, 50) / 80), timeOf(event));
      else if (event.shiftKey || Math.abs(sideways) > Math.abs(down))
        navigation.pan((sideways || down) / stage.axis().width);
      else return;
      event.preventDefault();
    },
    { passive: false },
  );
}
