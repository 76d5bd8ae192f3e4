// The heat map of threads, and the tracks of cores, which are coloured by the thread that used them most.
import type { Figures, Span } from "../data/figures";
import type { Page } from "../state";
import { color, hatch, prepare, seriesName } from "../ui/canvas";
import { button, el } from "../ui/dom";
import { percent } from "../ui/format";
import { type Axis, labelText, type Track, trackRow } from "./track";

interface Stretch {
  span: Span;
  /** NaN if no bin of it has data. */
  load: number;
  /** Of a core: the lane that used it most, going by the busiest of each bin. */
  lane: number;
}

function stretches(figures: Figures, axis: Axis, loads: Float64Array, lanes?: Float64Array): Stretch[] {
  const { bin_ns: binNs } = figures.data;
  return axis.slices(figures, binNs, 1).map((span) => {
    let [sum, count, lane] = [0, 0, 0];
    const uses = new Map<number, number>();
    for (let bin = (span.from - figures.whole.from) / binNs; bin < (span.to - figures.whole.from) / binNs; bin++) {
      if (!(loads[bin] >= 0)) continue;
      if (lanes) {
        const use = (uses.get(lanes[bin]) ?? 0) + loads[bin];
        uses.set(lanes[bin], use);
        if (use > (uses.get(lane) ?? 0)) lane = lanes[bin];
      }
      sum += loads[bin];
      count++;
    }
    return { span, load: sum / count, lane };
  });
}

const stretchAt = (all: Stretch[], timeNs: number) => all.find(({ span }) => timeNs < span.to);

function fillSpan(pen: CanvasRenderingContext2D, axis: Axis, { from, to }: Span, top: number, height: number): void {
  const [left, right] = [from, to].map((timeNs) => Math.round(axis.x(timeNs) * devicePixelRatio) / devicePixelRatio);
  pen.fillRect(left, top, right - left, height);
}

/** The column is coarse, so the figure is too. */
function loadFact({ data }: Figures, load: number): [string, string] {
  return [
    data.measures[data.load].time ? "On a CPU" : "Busy, by samples",
    load < 0.05 && load > 0 ? "under 5%" : `about ${Math.round(load * 20) * 5}%`,
  ];
}

export function laneTrack({ figures, store }: Page, lane: number): Track {
  const { name, detail, load } = figures.data.lanes[lane];
  const canvas = el("canvas", { "aria-hidden": true });
  const share = el("span", { class: "share" });
  const swatch = el("i", { class: "dot" });
  swatch.style.background = `var(--${seriesName(lane)})`;
  let drawn: Stretch[] = [];

  function pick(event: MouseEvent): boolean {
    const before = store.state.lanes;
    const adding = event.shiftKey || event.ctrlKey || event.metaKey;
    const lanes = new Set(adding ? before : []);
    if (before.has(lane) && (adding || before.size === 1)) lanes.delete(lane);
    else lanes.add(lane);
    store.set({ lanes });
    return true;
  }

  const label = button({ "data-lane": lane }, pick, swatch, labelText(name, detail), share);
  const row = trackRow("lane", label, canvas);
  store.watch(["lanes"], () => {
    label.ariaPressed = String(store.state.lanes.has(lane));
    row.classList.toggle("dimmed", store.state.lanes.size > 0 && !store.state.lanes.has(lane));
  });
  return {
    row,
    draw(axis) {
      const { measure, steps } = store.state;
      const [own, all] = [[lane], []].map((lanes) => figures.total(measure, { steps, lanes: new Set(lanes) }));
      share.textContent = own > 0 ? percent(own, all) : "";
      const { pen, height } = prepare(canvas);
      pen.fillStyle = color(seriesName(lane));
      drawn = stretches(figures, axis, figures.timeline.column(load));
      for (const stretch of drawn) {
        pen.globalAlpha = 0.15 + 0.8 * Math.min(stretch.load, 1);
        if (stretch.load > 0) fillSpan(pen, axis, stretch.span, 3, height - 6);
      }
    },
    describe: (timeNs) => ({
      title: `${name} ${detail}`,
      facts: [loadFact(figures, stretchAt(drawn, timeNs)?.load ?? 0)],
    }),
    click: (_timeNs, _axis, event) => pick(event),
  };
}

export function coreTrack({ figures, store }: Page, core: number): Track {
  const { name, kind, load, lane } = figures.data.cores[core];
  const canvas = el("canvas", { "aria-hidden": true });
  let drawn: Stretch[] = [];
  return {
    row: trackRow("core", el("div", {}, labelText(name, kind)), canvas),
    draw(axis) {
      const { lanes } = store.state;
      const { pen, height } = prepare(canvas);
      const offline = hatch(pen, color("faint"));
      drawn = stretches(figures, axis, figures.timeline.column(load), figures.timeline.column(lane));
      for (const stretch of drawn) {
        const known = !Number.isNaN(stretch.load);
        const bar = (height - 4) * (known ? Math.min(stretch.load, 1) : 1);
        pen.fillStyle = known ? color(seriesName(stretch.lane)) : offline;
        pen.globalAlpha = lanes.size > 0 && !lanes.has(stretch.lane) ? 0.2 : 0.9;
        if (bar > 0) fillSpan(pen, axis, stretch.span, height - 1 - Math.max(bar, 1), Math.max(bar, 1));
      }
    },
    describe(timeNs) {
      const stretch = stretchAt(drawn, timeNs);
      if (!stretch || Number.isNaN(stretch.load)) return { title: name, facts: [["State", "offline"]] };
      if (stretch.load === 0) return { title: name, facts: [["State", "nothing recorded ran"]] };
      return {
        title: name,
        facts: [loadFact(figures, stretch.load), ["Mostly", figures.data.lanes[stretch.lane].name]],
      };
    },
  };
}
