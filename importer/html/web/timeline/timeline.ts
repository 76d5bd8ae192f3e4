// Stacks the tracks on one time axis, and draws those that are in sight.
import type { Page } from "../state";
import { button, byId, clamp, el, icon, onKeys } from "../ui/dom";
import { timelineBar } from "./bar";
import { chartTracks } from "./charts";
import { coreTrack, laneTrack } from "./loads";
import { Navigation } from "./navigation";
import { noteTrack } from "./notes";
import { drawOverlay } from "./overlay";
import { followPointer } from "./pointer";
import { rulerTrack } from "./ruler";
import { Axis, type Track } from "./track";

const rowsAtFirst = { threads: 5, cores: 4, annotations: 6, counters: Infinity };

/** Rows under a heading that closes them. Of many rows, only the first show until the reader asks for all. */
function group(title: string, rows: HTMLElement[], atFirst: number, remark = ""): HTMLElement | string {
  if (rows.length === 0) return "";
  const later = rows.length > atFirst + 1 ? rows.slice(atFirst) : [];
  const more = button({ class: "more" }, () => showAll(later[0].hidden === true));
  function showAll(all: boolean): void {
    for (const row of later) row.hidden = !all;
    more.textContent = all ? "Show fewer" : `Show all ${rows.length}`;
  }
  showAll(false);

  const body = el("div", {}, ...rows);
  const toggle = () => {
    body.hidden = !body.hidden;
    heading.ariaExpanded = String(!body.hidden);
  };
  const heading = button({ "aria-expanded": true }, toggle, el("span", { class: "twisty" }, icon("chevron")), title);
  const head = el(
    "div",
    { class: "heading" },
    heading,
    later.length > 0 ? more : null,
    el("span", { class: "status" }, remark),
  );
  return el("section", { class: "group", "aria-label": title }, head, body);
}

function busyLanes({ figures }: Page): number {
  const loadOf = (lanes: number[]) => figures.total(figures.data.load, { steps: null, lanes: new Set(lanes) });
  const loads = figures.data.lanes.map((_, lane) => loadOf([lane]));
  return loads.filter((load) => load > loads[0] / 100).length;
}

export function showTimeline(page: Page): void {
  const { figures, store } = page;
  const { lanes, cores, note_rows, rows_left_out } = figures.data;
  const navigation = new Navigation(page);
  const scroller = el("div", { class: "scroller", tabindex: 0, role: "group", "aria-label": "Tracks" });
  const canvas = el("canvas");
  const hairline = el("div", { class: "hairline", hidden: "" });
  const overlay = el("div", { class: "overlay", "aria-hidden": true }, canvas, hairline);
  const shortcuts = el("nav", { "aria-label": "Parts of the timeline" });
  const ruler = rulerTrack(shortcuts);
  const axis = () => new Axis(store.state.view, ruler.row.lastElementChild?.clientWidth ?? 0);

  const tracks = new Map<Element, Track>();
  const inSight = new Set<Track>();
  const sight = new IntersectionObserver(
    (changes) => {
      for (const { target, isIntersecting } of changes) {
        const track = tracks.get(target);
        if (!track) continue;
        if (isIntersecting) inSight.add(track);
        else inSight.delete(track);
        if (isIntersecting) track.draw(axis());
      }
    },
    { root: scroller, rootMargin: "80px" },
  );
  function register(track: Track): HTMLElement {
    tracks.set(track.row, track);
    sight.observe(track.row);
    return track.row;
  }
  function drawAll(): void {
    const now = axis();
    overlay.style.width = `${now.width}px`;
    for (const track of inSight) track.draw(now);
    drawOverlay(page, canvas, now);
  }

  const notes = (losses: boolean) =>
    note_rows.filter(({ kind }) => (kind === "loss") === losses).map((row) => register(noteTrack(page, row)));
  scroller.append(
    register(ruler),
    ...notes(true),
    group(
      "Threads",
      lanes.map((_, lane) => register(laneTrack(page, lane))),
      clamp(busyLanes(page), 1, rowsAtFirst.threads),
    ),
    group(
      "Annotations",
      notes(false),
      rowsAtFirst.annotations,
      rows_left_out > 0 ? `${rows_left_out} more rows are not drawn: see apd report --view log` : "",
    ),
    group("Counters", chartTracks(page, register).map(register), rowsAtFirst.counters),
    group(
      "Cores",
      cores.map((_, core) => register(coreTrack(page, core))),
      rowsAtFirst.cores,
    ),
  );
  for (const part of scroller.querySelectorAll<HTMLElement>(".group")) {
    const goThere = () => scroller.scrollTo({ top: part.offsetTop - ruler.row.offsetHeight });
    shortcuts.append(button({ tabindex: -1 }, goThere, part.ariaLabel));
  }
  byId("timeline").append(timelineBar(page, navigation), el("div", { class: "stage" }, scroller, overlay));

  const trackAt = (target: EventTarget | null) => {
    const row = target instanceof Element ? target.closest(".plot")?.parentElement : null;
    return row ? tracks.get(row) : undefined;
  };
  followPointer(page, { scroller, overlay, hairline, axis, trackAt }, navigation);
  onKeys(byId("timeline"), navigation.keys());
  onKeys(document.body, { t: () => scroller.focus() });
  new ResizeObserver(drawAll).observe(scroller);
  store.watch(["view", "steps", "lanes", "measure", "dark"], drawAll);
}
