import { clamp, el } from "./dom";

export interface Tip {
  title: string;
  facts: [name: string, value: string][];
  extra?: Node;
}

const box = el("div", { id: "tooltip", role: "tooltip", hidden: "" });
document.body.append(box);

export function showTip(tip: Tip | null, x = 0, y = 0): void {
  box.hidden = !tip;
  if (!tip) return;
  const facts = tip.facts.map(([name, value]) => el("div", {}, el("dt", {}, name), el("dd", {}, value)));
  box.replaceChildren(el("strong", {}, tip.title), el("dl", {}, ...facts), tip.extra ?? "");
  const below = y + 16 + box.offsetHeight < innerHeight;
  box.style.left = `${clamp(x + 14, 0, innerWidth - box.offsetWidth - 8)}px`;
  box.style.top = `${Math.max(0, below ? y + 16 : y - 12 - box.offsetHeight)}px`;
}

export const hideTip = (): void => showTip(null);
