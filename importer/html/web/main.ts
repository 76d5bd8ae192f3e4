import { Figures } from "./data/figures";
import { unpack } from "./data/numbers";
import type { LanesPart, StacksPart, TimelinePart } from "./data/parts";
import { Stacks } from "./data/stacks";
import { showDetails } from "./details/details";
import { Store } from "./state";
import { showTimeline } from "./timeline/timeline";
import { byId, el } from "./ui/dom";
import { addSplitter } from "./ui/splitter";
import { showTools } from "./ui/tools";
import { showTotals } from "./ui/totals";

async function start(): Promise<void> {
  const [timeline, lanes, stacksPart] = await Promise.all([
    unpack<TimelinePart>(byId("timeline-data")),
    unpack<LanesPart>(byId("lanes-data")),
    unpack<StacksPart>(byId("stacks-data")),
  ]);
  const figures = new Figures(timeline, lanes, stacksPart.json.bins_a_step);
  const stacks = new Stacks(stacksPart, timeline.json.lanes.length + 1);
  const store = new Store({
    steps: null,
    lanes: new Set(),
    measure: stacksPart.json.weight,
    view: figures.whole,
    search: "",
    fn: -1,
    tab: "functions",
    tracing: false,
    dark: matchMedia("(prefers-color-scheme: dark)").matches,
  });
  const page = { figures, stacks, store };

  document.body.classList.add("live");
  showTools(page);
  showTotals(page);
  showTimeline(page);
  addSplitter(byId("timeline"));
  showDetails(page);
  performance.mark("ready");
}

start().catch((error: unknown) => {
  document.body.classList.remove("live");
  const reason = "Only the summary can be shown: this file is damaged, or the browser is from before 2023.";
  byId("timeline").replaceChildren(el("p", { class: "hint", role: "alert" }, `${reason} (${String(error)})`));
});
