// A chart for each counter and metric, which opens into one for each core.
import uPlot from "uplot";
import type { Series, Span } from "../data/figures";
import { type MeasureData, noCluster } from "../data/parts";
import type { Page } from "../state";
import { color } from "../ui/canvas";
import { button, el, icon } from "../ui/dom";
import { duration, figure, metricFigure, noData, rate } from "../ui/format";
import { labelText, type Track, trackRow } from "./track";

const pixelsAPoint = 3;

interface Chart {
  title: string;
  colorName: string;
  /** Its amounts are drawn for each second. */
  isRate: boolean;
  text(value: number): string;
  /** Of the picked threads where it can be, and else of all. */
  series(): Series;
  followsLanes: boolean;
  cores: number[];
  ofCore(core: number): Series;
}

function makePlot(holder: HTMLElement, colorName: string): uPlot {
  const range = (_: uPlot, least: number | null, most: number | null): uPlot.Range.MinMax => [
    Math.min(least ?? 0, 0),
    1.08 * Math.max(most ?? 0, 0) || (least ? 0 : 1),
  ];
  const line = {
    paths: uPlot.paths.stepped?.({ align: 1 }),
    stroke: () => color(colorName),
    fill: () => `${color(colorName)}30`,
    width: 1.25,
    points: { show: false },
  };
  return new uPlot(
    {
      width: holder.clientWidth,
      height: holder.clientHeight,
      padding: [2, 0, 2, 0],
      legend: { show: false },
      cursor: { show: false },
      axes: [{ show: false }, { show: false }],
      scales: { x: { time: false, auto: false }, y: { range } },
      series: [{}, line],
    },
    [[], []],
    holder,
  );
}

function plotTrack({ figures, store }: Page, chart: Chart, label: HTMLElement, core: number | null): Track {
  const holder = el("div", { class: "holder", "aria-hidden": true });
  const scale = el("span", { class: "scale" });
  label.querySelector(".names")?.after(scale);
  let plot: uPlot | undefined;
  let slices: Span[] = [];
  let values: number[] = [];
  return {
    row: trackRow(core === null ? "chart" : "chart of-core", label, holder),
    draw(axis) {
      const series = core === null ? chart.series() : chart.ofCore(core);
      slices = axis.slices(figures, series.grainNs, pixelsAPoint);
      values = slices.map((span) => series.over(span) / (chart.isRate ? (span.to - span.from) / 1e9 : 1));
      const known = values.filter((value) => !Number.isNaN(value));
      const unfiltered = store.state.lanes.size > 0 && (core !== null || !chart.followsLanes);
      const peak = known.length > 0 ? `up to ${chart.text(Math.max(...known))}` : noData;
      scale.textContent = unfiltered ? `${peak}, all threads` : peak;

      const times = [...slices.map(({ from }) => from), slices[slices.length - 1].to];
      const points = [...values, values[values.length - 1]].map((value) => (Number.isNaN(value) ? null : value));
      const drawn = (plot ??= makePlot(holder, chart.colorName));
      drawn.batch(() => {
        drawn.setSize({ width: axis.width, height: holder.clientHeight });
        drawn.setData([times, points], false);
        drawn.setScale("x", { min: axis.view.from, max: axis.view.to });
      });
    },
    describe(timeNs) {
      const index = slices.findIndex(({ to }) => timeNs < to);
      if (index < 0) return null;
      const title = core === null ? chart.title : `${chart.title}, ${figures.data.cores[core].name}`;
      return {
        title,
        facts: [[`Mean over ${duration(slices[index].to - slices[index].from)}`, chart.text(values[index])]],
      };
    },
  };
}

function chartTrack(page: Page, chart: Chart, register: (track: Track) => HTMLElement): Track {
  const name = labelText(chart.title, "");
  if (chart.cores.length < 2) return plotTrack(page, chart, el("div", {}, el("span", { class: "twisty" }), name), null);

  let coreRows: HTMLElement[] | undefined;
  function toggle(): void {
    const opening = label.ariaExpanded === "false";
    label.ariaExpanded = String(opening);
    coreRows ??= chart.cores.map((core) => {
      const { name: coreName, kind } = page.figures.data.cores[core];
      return register(plotTrack(page, chart, el("div", {}, labelText(coreName, kind)), core));
    });
    if (opening) track.row.after(...coreRows);
    else for (const row of coreRows) row.remove();
  }
  const twisty = el("span", { class: "twisty", title: "Show each core" }, icon("chevron"));
  const label = button({ "aria-expanded": false, "aria-label": `${chart.title}, for each core` }, toggle, twisty, name);
  const track = plotTrack(page, chart, label, null);
  return track;
}

const noLanes = new Set<number>();

function measureChart({ figures, store }: Page, index: number): Chart {
  const { title, unit, level, by_core } = figures.data.measures[index];
  return {
    title,
    colorName: level ? "chart-level" : "chart-amount",
    isRate: !level,
    text: (value) => (level ? figure : rate)(value, unit),
    series: () => figures.ofLanes(index, figures.hasLanes(index) ? store.state.lanes : noLanes),
    followsLanes: figures.hasLanes(index),
    cores: by_core.flatMap(({ count }, core) => (count > 0 ? core : [])),
    ofCore: (core) => figures.ofCores(index, [core]),
  };
}

function metricChart({ figures, store }: Page, index: number): Chart {
  const { title, unit, inputs, cluster } = figures.data.metrics[index];
  const followsLanes = cluster === noCluster && inputs.every((measure) => figures.hasLanes(measure));
  const counted = (core: number) => inputs.every((measure) => figures.data.measures[measure].by_core.at(core)?.count);
  return {
    title,
    colorName: "chart-metric",
    isRate: false,
    text: (value) => metricFigure(value, unit),
    series: () => figures.metricOfLanes(index, followsLanes ? store.state.lanes : noLanes),
    followsLanes,
    cores: figures.data.cores.flatMap((core, at) =>
      counted(at) && [noCluster, core.cluster].includes(cluster) ? at : [],
    ),
    ofCore: (core) => figures.ofMetric(index, (measure) => figures.ofCores(measure, [core])),
  };
}

function missingTrack({ title, collected, missing: reason }: MeasureData): Track {
  const label = el("div", {}, el("span", { class: "twisty" }), labelText(title, ""));
  const text = el(
    "span",
    { title: reason },
    el("b", {}, collected ? "Not under this filter" : "Not collected"),
    ` ${reason}`,
  );
  return { row: trackRow("missing", label, text), draw: () => undefined };
}

/** Counts come first, then the metrics made of them, then levels. */
export function chartTracks(page: Page, register: (track: Track) => HTMLElement): Track[] {
  const { measures, metrics, load } = page.figures.data;
  // The timer's own samples only repeat, more roughly, what the scheduler's records tell.
  const repeatsLoad = ({ sampled, unit }: MeasureData) => measures[load].time && sampled && unit === "s";
  const counters = [...measures.keys()].filter(
    (index) => index > 0 && !measures[index].time && !repeatsLoad(measures[index]),
  );
  if (measures[load].time) counters.push(load);
  const collected = counters.filter((index) => !measures[index].missing);
  const charts = [
    ...collected.filter((index) => !measures[index].level).map((index) => measureChart(page, index)),
    ...metrics.map((_, index) => metricChart(page, index)),
    ...collected.filter((index) => measures[index].level).map((index) => measureChart(page, index)),
  ];
  return [
    ...charts.map((chart) => chartTrack(page, chart, register)),
    ...measures.filter(({ missing }) => missing).map(missingTrack),
  ];
}
