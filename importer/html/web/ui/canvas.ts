// Drawing in the colours of the current theme.

const colors = new Map<string, string>();

/** The value of a CSS variable, such as "text" for --text. */
export function color(name: string): string {
  const key = `${document.documentElement.className} ${name}`;
  let value = colors.get(key);
  if (value === undefined) {
    colors.set(key, (value = getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim()));
  }
  return value;
}

export const seriesName = (index: number): string => `series-${index % 8}`;

export function hashOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < Math.min(text.length, 64); index++)
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x1000193);
  return hash >>> 8;
}

export interface Surface {
  pen: CanvasRenderingContext2D;
  width: number;
  height: number;
}

/** Clears a canvas and fits it to its element. Drawing is in CSS pixels. */
export function prepare(canvas: HTMLCanvasElement): Surface {
  const { clientWidth: width, clientHeight: height } = canvas;
  canvas.width = Math.round(width * devicePixelRatio);
  canvas.height = Math.round(height * devicePixelRatio);
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("the browser gives no canvas");
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = `11px ${color("sans")}`;
  pen.textBaseline = "middle";
  return { pen, width, height };
}

/** Writes as much of the text as fits. */
export function writeWithin(pen: CanvasRenderingContext2D, text: string, x: number, y: number, width: number): void {
  if (width < 16) return;
  let shown = text.slice(0, Math.ceil(width / 3));
  for (let letters = shown.length, needed; (needed = pen.measureText(shown).width) > width;) {
    letters = Math.min(letters - 1, Math.floor((letters * width) / needed));
    if (letters < 4) return;
    shown = `${text.slice(0, letters)}…`;
  }
  pen.fillText(shown, x, y);
}

/** Diagonal stripes, which always mean that there is no data. */
export function hatch(pen: CanvasRenderingContext2D, stroke: string): CanvasPattern | string {
  const tile = Object.assign(document.createElement("canvas"), { width: 6, height: 6 });
  const tilePen = tile.getContext("2d");
  if (!tilePen) return stroke;
  tilePen.strokeStyle = stroke;
  tilePen.stroke(new Path2D("M-1 7L7 -1M-1 1L1 -1M5 7L7 5"));
  return pen.createPattern(tile, "repeat") ?? stroke;
}
