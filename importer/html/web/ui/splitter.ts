import { clamp, el, onKeys } from "./dom";

/** Puts a handle under `above` that sets its height. */
export function addSplitter(above: HTMLElement): void {
  const handle = el("div", {
    class: "splitter",
    role: "separator",
    tabindex: 0,
    "aria-label": "Height of the timeline",
  });
  above.after(handle);
  const resize = (height: number) => {
    const share = Math.round(clamp((100 * height) / (above.parentElement?.clientHeight ?? height), 12, 85));
    above.style.height = `${share}%`;
    above.style.maxHeight = "none";
    handle.ariaValueNow = String(share);
  };
  handle.addEventListener("pointerdown", (event) => handle.setPointerCapture(event.pointerId));
  handle.addEventListener("pointermove", (event) => {
    if (handle.hasPointerCapture(event.pointerId)) resize(event.clientY + 16 - above.getBoundingClientRect().top);
  });
  onKeys(handle, { ArrowUp: () => resize(above.offsetHeight - 30), ArrowDown: () => resize(above.offsetHeight + 60) });
}
