// Zooming, panning and selecting, as the pointer, the keys and the buttons all ask for them.
import type { Span } from "../data/figures";
import type { Page } from "../state";
import { clamp, type Keys } from "../ui/dom";

const shortestViewNs = 1000;

export class Navigation {
  constructor(private readonly page: Page) {}

  show({ from, to }: Span): void {
    const { whole } = this.page.figures;
    const length = Math.min(Math.max(to - from, shortestViewNs), whole.to - whole.from);
    const start = clamp(from, whole.from, whole.to - length);
    this.page.store.set({ view: { from: start, to: start + length } });
  }

  /** Without `aroundNs`, about the selection or else the middle. */
  zoom(factor: number, aroundNs?: number): void {
    const { view, steps } = this.page.store.state;
    const focus = steps ? this.page.figures.spanOf(steps) : view;
    const centre = aroundNs ?? clamp((focus.from + focus.to) / 2, view.from, view.to);
    const allowed = Math.min(factor, (view.to - view.from) / shortestViewNs);
    this.show({ from: centre - (centre - view.from) / allowed, to: centre + (view.to - centre) / allowed });
  }

  pan(share: number): void {
    const { from, to } = this.page.store.state.view;
    this.show({ from: from + share * (to - from), to: to + share * (to - from) });
  }

  showAll(): void {
    this.show(this.page.figures.whole);
  }

  showSelection(): void {
    const { from, to } = this.page.figures.spanOf(this.page.store.state.steps);
    this.show({ from: from - (to - from) / 20, to: to + (to - from) / 20 });
  }

  select(span: Span): void {
    const { figures, store } = this.page;
    const steps = figures.stepsOf(span);
    if (steps.from === store.state.steps?.from && steps.to === store.state.steps.to) return;
    store.set({ steps: steps.to - steps.from === figures.stepCount ? null : steps });
  }

  keys(): Keys {
    return {
      "+": () => this.zoom(2),
      "=": () => this.zoom(2),
      "-": () => this.zoom(0.5),
      "0": () => this.showAll(),
      z: () => this.showSelection(),
      ArrowLeft: (event) => this.arrow(-1, event.shiftKey),
      ArrowRight: (event) => this.arrow(1, event.shiftKey),
    };
  }

  private arrow(direction: number, resize: boolean): void {
    const { figures, store } = this.page;
    const { view, steps } = store.state;
    const strideNs = direction * Math.ceil((view.to - view.from) / 20 / figures.stepNs) * figures.stepNs;
    const { from, to } = steps ? figures.spanOf(steps) : { from: view.from, to: view.from };
    if (resize) {
      this.select({ from, to: to + strideNs });
    } else if (steps) {
      const shiftNs = clamp(strideNs, figures.whole.from - from, figures.whole.to - to);
      this.select({ from: from + shiftNs, to: to + shiftNs });
    } else {
      this.pan(direction / 5);
    }
  }
}
