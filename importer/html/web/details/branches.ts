// The rows of the call tree, from the callers down or from each function up to its callers. They are made on demand.
import { noNode, type Stacks, type Weights } from "../data/stacks";

export interface Branch {
  /** The functions from the top row to this one, which identifies it whatever the selection. */
  path: string;
  fn: number;
  level: number;
  self: number;
  total: number;
  /** It or something below it matches the search. */
  found: boolean;
  hasChildren: boolean;
  children(): Branch[];
}

const heaviestFirst = (branches: Branch[]) => branches.sort((a, b) => b.total - a.total);

export function topDown(stacks: Stacks, weights: Weights, matches: Uint8Array | null): Branch[] {
  const found = new Uint8Array(stacks.fn.length).fill(matches ? 0 : 1);
  for (let node = matches ? found.length - 1 : -1; node >= 0; node--) {
    if (matches?.[stacks.fn[node]] && weights.nodeTotal[node] !== 0) found[node] = 1;
    if (found[node] && stacks.parent[node] !== noNode) found[stacks.parent[node]] = 1;
  }
  // Under a match, all that it calls is shown.
  const below = (parent: number, above: string, underMatch: boolean): Branch[] =>
    heaviestFirst(
      stacks
        .children(parent, weights)
        .filter((node) => underMatch || found[node])
        .map((node) => {
          const fn = stacks.fn[node];
          const path = `${above}/${fn}`;
          const [self, total] = [weights.nodeSelf[node], weights.nodeTotal[node]];
          const children = () => below(node, path, underMatch || matches?.[fn] === 1);
          const hasChildren = Math.abs(total - self) > Math.abs(total) * 1e-12;
          return { path, fn, level: stacks.depth[node], self, total, found: found[node] === 1, hasChildren, children };
        }),
    );
  return below(noNode, "", false);
}

/** A place in the tree where the top row's function runs, and the caller that has been reached from there. */
type Trace = [origin: number, reached: number];

export function bottomUp(stacks: Stacks, weights: Weights, matches: Uint8Array | null): Branch[] {
  function callers(traces: Trace[], above: string, level: number): Branch[] {
    const byFunction = new Map<number, Trace[]>();
    for (const [origin, reached] of traces) {
      const caller = stacks.parent[reached];
      if (caller === noNode) continue;
      const known = byFunction.get(stacks.fn[caller]) ?? [];
      byFunction.set(stacks.fn[caller], known);
      known.push([origin, caller]);
    }
    return heaviestFirst(
      [...byFunction].map(([fn, own]) => {
        // Traces are in depth-first order, so one inside another follows it, and recursion is counted once.
        let [self, total, coveredTo] = [0, 0, 0];
        for (const [origin] of own) {
          self += weights.nodeSelf[origin];
          if (origin < coveredTo) continue;
          total += weights.nodeTotal[origin];
          coveredTo = stacks.end[origin];
        }
        const path = `${above}/${fn}`;
        const hasChildren = own.some(([, reached]) => stacks.parent[reached] !== noNode);
        return {
          path,
          fn,
          level,
          self,
          total,
          found: true,
          hasChildren,
          children: () => callers(own, path, level + 1),
        };
      }),
    );
  }

  function tracesOf(fn: number): Trace[] {
    const traces: Trace[] = [];
    for (let node = stacks.fn.indexOf(fn); node >= 0; node = stacks.fn.indexOf(fn, node + 1)) {
      if (weights.nodeTotal[node] !== 0) traces.push([node, node]);
    }
    return traces;
  }

  const isCalled = new Uint8Array(stacks.names.length);
  for (let node = 0; node < stacks.fn.length; node++) {
    if (stacks.parent[node] !== noNode && weights.nodeTotal[node] !== 0) isCalled[stacks.fn[node]] = 1;
  }
  const tops: Branch[] = [];
  weights.total.forEach((total, fn) => {
    if (total === 0 || matches?.[fn] === 0) return;
    const path = `^${fn}`;
    const children = () => callers(tracesOf(fn), path, 1);
    tops.push({
      path,
      fn,
      level: 0,
      self: weights.self[fn],
      total,
      found: true,
      hasChildren: isCalled[fn] === 1,
      children,
    });
  });
  return tops.sort((a, b) => b.self - a.self || b.total - a.total);
}
