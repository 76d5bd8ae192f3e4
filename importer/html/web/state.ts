// What the reader has chosen. Every view draws itself from this and the data.
import type { Figures, Selection, Span } from "./data/figures";
import type { Stacks } from "./data/stacks";

export type Tab = "functions" | "tree" | "flame" | "code";

export interface State extends Selection {
  /** The measure that stacks are weighed by. */
  measure: number;
  /** The nanoseconds that the timeline shows. */
  view: Span;
  search: string;
  /** The function last chosen, or -1. */
  fn: number;
  tab: Tab;
  /** The call tree was opened to show the callers of `fn`. */
  tracing: boolean;
  dark: boolean;
}

export class Store {
  private readonly watchers: { keys: (keyof State)[]; react: () => void }[] = [];

  constructor(public state: Readonly<State>) {}

  set(change: Partial<State>): void {
    const before = this.state;
    const after = (this.state = { ...before, ...change });
    for (const { keys, react } of this.watchers) if (keys.some((key) => before[key] !== after[key])) react();
  }

  /** Calls `react` now, and whenever one of `keys` changes. */
  watch(keys: (keyof State)[], react: () => void): void {
    this.watchers.push({ keys, react });
    react();
  }
}

export interface Page {
  figures: Figures;
  stacks: Stacks;
  store: Store;
}
