// The call tree, and its weights for a selection.
import { isWhole, type Selection } from "./figures";
import type { Part } from "./numbers";
import { type CellTable, functionKinds, type StacksPart } from "./parts";

export const noNode = -1;

export interface Weights {
  all: number;
  nodeSelf: Float64Array;
  nodeTotal: Float64Array;
  self: Float64Array;
  total: Float64Array;
  /** Whether a function's total is only a lower bound, because the tree was folded. */
  fallsShort(fn: number): boolean;
}

interface Cells {
  table: CellTable;
  /** For each group, step * lanes + lane, and where its cells end. */
  group: Int32Array;
  groupEnd: Int32Array;
  node: Int32Array;
}

function accumulate(values: Int32Array, from = 0, to = values.length): Int32Array {
  for (let index = from + 1; index < to; index++) values[index] += values[index - 1];
  return values;
}

function readCells(part: Part<StacksPart>, table: CellTable): Cells {
  const groupEnd = accumulate(part.wholeNumbers(table.group_size));
  const node = part.wholeNumbers(table.node);
  groupEnd.forEach((end, group) => accumulate(node, group > 0 ? groupEnd[group - 1] : 0, end));
  for (const weights of table.weight) part.column(weights); // now, so that no selection waits for it
  return { table, group: accumulate(part.wholeNumbers(table.group)), groupEnd, node };
}

export class Stacks {
  readonly names: string[];
  readonly measures: number[];
  /** Nodes are in depth-first order, so a node's descendants lie between it and its `end`. */
  readonly depth: Int32Array;
  readonly parent: Int32Array;
  readonly end: Int32Array;
  readonly fn: Int32Array;
  /** No caller of the node is the same function. */
  readonly outermost: Int32Array;
  readonly folded: boolean;

  private readonly image: Int32Array;
  private readonly kind: Int32Array;
  private readonly cells: Cells[];
  private last?: { measure: number; selection: Selection; weights: Weights };
  private lastSearch?: { search: string; matches: Uint8Array };

  constructor(
    readonly part: Part<StacksPart>,
    private readonly laneCount: number,
  ) {
    const { json } = part;
    this.names = json.functions;
    this.measures = [...new Set(json.cells.flatMap((table) => table.measures))].sort((a, b) => a - b);
    this.image = part.wholeNumbers(json.function_image);
    this.kind = part.wholeNumbers(json.function_kind);
    this.depth = part.wholeNumbers(json.node_depth);
    this.fn = part.wholeNumbers(json.node_function);
    this.outermost = part.wholeNumbers(json.node_outermost);
    this.folded = json.function_partial.count > 0;
    this.cells = json.cells.map((table) => readCells(part, table));

    const count = this.depth.length;
    this.parent = new Int32Array(count);
    this.end = new Int32Array(count).fill(count);
    const path: number[] = [];
    for (let node = 0; node < count; node++) {
      while (path.length > this.depth[node]) this.end[path.pop() ?? 0] = node;
      this.parent[node] = path.at(-1) ?? noNode;
      path.push(node);
    }
  }

  /** Without its return type, template arguments and parameters. */
  bareName(fn: number): string {
    return this.part.json.bare_names[fn] || this.names[fn];
  }

  imageOf(fn: number): string {
    return this.part.json.images[this.image[fn]];
  }

  kindOf(fn: number): (typeof functionKinds)[number] {
    return functionKinds[this.kind[fn]];
  }

  /** Those that have weight; for noNode, the roots. */
  children(node: number, { nodeTotal }: Weights): number[] {
    const found = [];
    const end = node === noNode ? this.end.length : this.end[node];
    for (let child = node + 1; child < end; child = this.end[child]) if (nodeTotal[child] !== 0) found.push(child);
    return found;
  }

  /** For each function, whether its name or image holds the text, in any letter case. */
  matches(search: string): Uint8Array {
    if (this.lastSearch?.search !== search) {
      const wanted = search.toLowerCase();
      const holds = (text: string) => wanted !== "" && text.toLowerCase().includes(wanted);
      const images = this.part.json.images.map(holds);
      this.lastSearch = {
        search,
        matches: Uint8Array.from(this.names, (name, fn) => Number(images[this.image[fn]] || holds(name))),
      };
    }
    return this.lastSearch.matches;
  }

  selfByFunction(measure: number, selection: Selection): Float64Array {
    return this.sumCells(measure, selection, new Float64Array(this.names.length), this.fn);
  }

  weigh(measure: number, { steps, lanes }: Selection): Weights {
    const { last } = this;
    if (last?.measure === measure && last.selection.steps === steps && last.selection.lanes === lanes)
      return last.weights;
    const selection = { steps, lanes };
    this.last = { measure, selection, weights: this.weighAfresh(measure, selection) };
    return this.last.weights;
  }

  private weighAfresh(measure: number, selection: Selection): Weights {
    const { parent, fn, outermost } = this;
    const nodeSelf = this.sumCells(measure, selection, new Float64Array(fn.length), null);
    const nodeTotal = nodeSelf.slice();
    const self = new Float64Array(this.names.length);
    const total = new Float64Array(this.names.length);
    let all = 0;
    for (let node = fn.length - 1; node >= 0; node--) {
      const weight = nodeTotal[node];
      if (weight === 0) continue;
      self[fn[node]] += nodeSelf[node];
      if (outermost[node]) total[fn[node]] += weight;
      if (parent[node] === noNode) all += weight;
      else nodeTotal[parent[node]] += weight;
    }
    const weights = { all, nodeSelf, nodeTotal, self, total, fallsShort: () => false };
    if (!this.folded) return weights;

    const partial = this.part.column(this.part.json.function_partial);
    const { weight, function_totals } = this.part.json;
    const known = isWhole(selection) && measure === weight ? this.part.column(function_totals) : new Float64Array();
    known.forEach((value, index) => (total[index] = Number.isNaN(value) ? total[index] : value));
    return { ...weights, fallsShort: (index) => partial[index] === 1 && !Number.isFinite(known[index]) };
  }

  /** Adds each selected cell's weight to `sums`, at its node or at what `keys` has for its node. */
  private sumCells(
    measure: number,
    { steps, lanes }: Selection,
    sums: Float64Array,
    keys: Int32Array | null,
  ): Float64Array {
    const first = (steps?.from ?? 0) * this.laneCount;
    const end = (steps?.to ?? Infinity) * this.laneCount;
    for (const { table, group, groupEnd, node } of this.cells) {
      if (!table.measures.includes(measure)) continue;
      const weight = this.part.column(table.weight[table.measures.indexOf(measure)]);
      for (let index = 0; index < group.length && group[index] < end; index++) {
        if (group[index] < first || (lanes.size > 0 && !lanes.has(group[index] % this.laneCount))) continue;
        for (let cell = index > 0 ? groupEnd[index - 1] : 0; cell < groupEnd[index]; cell++) {
          sums[keys ? keys[node[cell]] : node[cell]] += weight[cell];
        }
      }
    }
    return sums;
  }
}
