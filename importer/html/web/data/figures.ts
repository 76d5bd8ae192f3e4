// Counters and metrics over time, and their sums over a selection.
import { compile, type Formula } from "./formula";
import type { Part } from "./numbers";
import { type LanesPart, noCluster, type TimelinePart } from "./parts";

export interface Span {
  from: number;
  to: number;
}

export interface Selection {
  /** In steps; null for all. */
  steps: Span | null;
  /** Empty for all. */
  lanes: ReadonlySet<number>;
}

export const isWhole = ({ steps, lanes }: Selection): boolean => !steps && lanes.size === 0;

export interface Series {
  /** The amount or the mean level in a span of nanoseconds whose ends lie on the grain; NaN for no data. */
  over(span: Span): number;
  grainNs: number;
}

export class Figures {
  readonly data: TimelinePart;
  readonly whole: Span;
  readonly stepNs: number;
  readonly stepCount: number;
  readonly formulas: Formula[];

  constructor(
    readonly timeline: Part<TimelinePart>,
    private readonly lanes: Part<LanesPart>,
    binsAStep: number,
  ) {
    this.data = timeline.json;
    this.whole = { from: this.data.begin_ns, to: Math.max(this.data.end_ns, this.data.begin_ns + 1) };
    this.stepNs = this.data.bin_ns * binsAStep;
    this.stepCount = Math.ceil(this.data.bins / binsAStep);
    this.formulas = this.data.metrics.map(compile);
  }

  spanOf(steps: Span | null): Span {
    const timeOf = (step: number) => Math.min(this.whole.from + step * this.stepNs, this.whole.to);
    return steps ? { from: timeOf(steps.from), to: timeOf(steps.to) } : this.whole;
  }

  /** The nearest whole steps, or with `outward` all that the span touches; at least one. */
  stepsOf(span: Span, outward = false): Span {
    const [first, last] = [span.from, span.to].map((timeNs) => (timeNs - this.whole.from) / this.stepNs);
    const from = Math.max(0, Math.min(outward ? Math.floor(first) : Math.round(first), this.stepCount - 1));
    const to = span.to >= this.whole.to ? this.stepCount : outward ? Math.ceil(last) : Math.round(last);
    return { from, to: Math.max(to, from + 1) };
  }

  hasLanes(measure: number): boolean {
    return this.lanes.json.amounts[measure].count > 0;
  }

  ofCores(measure: number, cores: number[]): Series {
    const { by_core, level } = this.data.measures[measure];
    return this.series(
      cores.map((core) => this.timeline.column(by_core[core])),
      this.data.bin_ns,
      level,
    );
  }

  ofLanes(measure: number, lanes: ReadonlySet<number>): Series {
    const { by_bin, known_ns, level } = this.data.measures[measure];
    const column = this.timeline.column(by_bin);
    if (lanes.size === 0) return this.series([column], this.data.bin_ns, level, this.timeline.column(known_ns));
    const amounts = this.lanes.column(this.lanes.json.amounts[measure]);
    const columns = [...lanes].map((lane) => amounts.subarray(lane * this.stepCount, (lane + 1) * this.stepCount));
    return this.series(columns, this.stepNs, false);
  }

  ofMetric(metric: number, inputOf: (measure: number) => Series): Series {
    const inputs = this.data.metrics[metric].inputs.map(inputOf);
    return {
      over: (span) => this.formulas[metric](inputs.map((input) => input.over(span))),
      grainNs: Math.max(...inputs.map((input) => input.grainNs)),
    };
  }

  /** One that holds for a single cluster has no data for threads, which move between clusters. */
  metricOfLanes(metric: number, lanes: ReadonlySet<number>): Series {
    const { cluster } = this.data.metrics[metric];
    if (cluster === noCluster) return this.ofMetric(metric, (measure) => this.ofLanes(measure, lanes));
    const cores = this.data.cores.flatMap((core, index) => (core.cluster === cluster && lanes.size === 0 ? index : []));
    return this.ofMetric(metric, (measure) => this.ofCores(measure, cores));
  }

  total(measure: number, selection: Selection): number {
    if (isWhole(selection)) return this.data.measures[measure].total ?? NaN;
    return this.ofLanes(measure, selection.lanes).over(this.spanOf(selection.steps));
  }

  metricTotal(metric: number, selection: Selection): number {
    if (isWhole(selection)) return this.data.metrics[metric].total ?? NaN;
    return this.metricOfLanes(metric, selection.lanes).over(this.spanOf(selection.steps));
  }

  private series(columns: Float64Array[], grainNs: number, level: boolean, weights?: Float64Array): Series {
    const over = (span: Span) => {
      const first = Math.max(0, Math.floor((span.from - this.whole.from) / grainNs));
      const end = Math.ceil((span.to - this.whole.from) / grainNs);
      let sum = 0;
      let covered = 0;
      for (const values of columns) {
        for (let index = first; index < Math.min(end, values.length); index++) {
          if (Number.isNaN(values[index])) continue;
          const weight = weights?.[index] ?? 1;
          sum += values[index] * weight;
          covered += weight;
        }
      }
      return covered === 0 ? NaN : level ? sum / covered : sum;
    };
    return { over, grainNs };
  }
}
