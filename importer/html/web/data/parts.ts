// The JSON of the page's three parts. data/parts.hpp says what each field means.

export interface Numbers {
  offset: number;
  count: number;
  quantum: number;
}

export interface MeasureData {
  name: string;
  title: string;
  description: string;
  unit: string;
  missing: string;
  note: string;
  collected: boolean;
  level: boolean;
  time: boolean;
  sampled: boolean;
  estimated: boolean;
  shares_estimated: boolean;
  total: number | null;
  minimum: number | null;
  maximum: number | null;
  integral: number | null;
  by_bin: Numbers;
  known_ns: Numbers;
  by_core: Numbers[];
}

export interface MetricData {
  name: string;
  title: string;
  description: string;
  unit: string;
  formula: string;
  events: string[];
  inputs: number[];
  cluster: number;
  total: number | null;
}

export interface NoteRow {
  kind: "loss" | "marker" | "image" | "region" | "text" | "job" | "activity";
  name: string;
  detail: string;
  gap_ns: Numbers;
  length_ns: Numbers;
  text: Numbers;
  rgb: Numbers;
  notes: Numbers;
  image: Numbers;
}

export interface TimelinePart {
  begin_ns: number;
  end_ns: number;
  bin_ns: number;
  bins: number;
  load: number;
  measures: MeasureData[];
  metrics: MetricData[];
  lanes: { name: string; detail: string; threads: number; load: Numbers }[];
  cores: { name: string; kind: string; cluster: number; load: Numbers; lane: Numbers }[];
  lost: Numbers;
  note_rows: NoteRow[];
  rows_left_out: number;
  texts: string[];
  images: { offset: number; size: number }[];
}

export interface LanesPart {
  amounts: Numbers[];
}

export interface CellTable {
  measures: number[];
  group: Numbers;
  group_size: Numbers;
  node: Numbers;
  weight: Numbers[];
}

export type SourceRow = [file: string, line: number, text: string, self: number, total: number];
export type InstructionRow = [...SourceRow, address: string, inlined: string, afterGap: boolean];

export interface Listing {
  measure: number;
  function: number;
  notes: string[];
  lines: SourceRow[];
  instructions: InstructionRow[];
}

export interface StacksPart {
  bins_a_step: number;
  weight: number;
  images: string[];
  functions: string[];
  bare_names: string[];
  function_image: Numbers;
  function_kind: Numbers;
  function_partial: Numbers;
  function_totals: Numbers;
  node_depth: Numbers;
  node_function: Numbers;
  node_outermost: Numbers;
  cells: CellTable[];
  listings: Listing[];
}

export const functionKinds = ["program", "library", "kernel", "marker"] as const;
export const smallerCalls = 1; // the function of that label, as page_tree.hpp numbers it
export const noCluster = -1;
export const imageLeftOut = -2;
