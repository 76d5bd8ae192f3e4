// The only way that the page makes elements. A string child is always text, never markup.

export type Child = Node | string | null;

export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string | number | boolean | null> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) if (value !== null) element.setAttribute(name, String(value));
  element.append(...children.filter((child) => child !== null));
  return element;
}

export function byId(id: string): HTMLElement {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no ${id}`);
  return element;
}

export function button(attributes: Parameters<typeof el>[1], act: (event: MouseEvent) => void, ...children: Child[]) {
  const element = el("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", act);
  return element;
}

const iconPaths = {
  plus: "M8 3v10M3 8h10",
  minus: "M3 8h10",
  fit: "M2 3v10M14 3v10M4.5 8h7M6.5 6l-2 2 2 2M9.5 6l2 2-2 2",
  focus: "M2 5V2h3M11 2h3v3M14 11v3h-3M5 14H2v-3M6 6h4v4H6z",
  close: "M4 4l8 8M12 4l-8 8",
  chevron: "M6 4l4 4-4 4",
  search: "M7 2.5a4.5 4.5 0 100 9 4.5 4.5 0 000-9zM10.5 10.5L14 14",
  theme: "M13.5 9.5A6 6 0 016.5 2.5a6 6 0 107 7z",
  keys: "M1.5 4h13v8h-13zM4 6.5h.1M6.7 6.5h.1M9.3 6.5h.1M12 6.5h.1M5 9.5h6",
};

export function icon(name: keyof typeof iconPaths): SVGElement {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("viewBox", "0 0 16 16");
  svg.setAttribute("class", "icon");
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", iconPaths[name]);
  svg.append(path);
  return svg;
}

export function iconButton(name: keyof typeof iconPaths, label: string, act: () => void): HTMLButtonElement {
  return button({ class: "tool", title: label, "aria-label": label }, act, icon(name));
}

export type Keys = Partial<Record<string, (event: KeyboardEvent) => void>>;

/** Handles keys by name, leaving alone the browser's shortcuts and what is typed into a field. */
export function onKeys(target: HTMLElement, keys: Keys): void {
  target.addEventListener("keydown", (event) => {
    const typing = event.target !== target && event.target instanceof Element && event.target.matches("input, select");
    const act = keys[event.key.length === 1 ? event.key.toLowerCase() : event.key];
    if (!act || typing || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    act(event);
  });
}

export const clamp = (value: number, least: number, most: number): number => Math.max(least, Math.min(value, most));
