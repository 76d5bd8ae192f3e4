// Figures as people read them, the same in every locale.
import type { MeasureData } from "../data/parts";
import { clamp } from "./dom";

export const noData = "no data";

const wholeNumbers = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });
const manyDigits = new Intl.NumberFormat("en-US", { maximumFractionDigits: 9 });

export const grouped = (value: number): string => wholeNumbers.format(value);

function threeDigits(value: number): string {
  const size = Math.abs(value);
  return size === 0
    ? "0"
    : size >= 99.95
      ? grouped(value)
      : size < 0.001
        ? value.toExponential(1)
        : value.toPrecision(3);
}

function prefixed(value: number, base: number, prefixes: string[], unit: string): string {
  const plain = prefixes.indexOf("");
  const power = value === 0 ? 0 : Math.floor(Math.log(Math.abs(value) * 1.0005) / Math.log(base));
  const chosen = clamp(power, -plain, prefixes.length - 1 - plain);
  const scaled = value / base ** chosen;
  const digits = chosen === 0 && unit !== "s" && Number.isInteger(scaled) ? grouped(scaled) : threeDigits(scaled);
  return `${digits} ${prefixes[chosen + plain]}${unit}`.trimEnd();
}

export const duration = (ns: number): string => prefixed(ns / 1e9, 1000, ["n", "µ", "m", ""], "s");

/** Short: "1.23 G", "45.6 ms", "2.00 MiB". */
export function figure(value: number, unit: string): string {
  if (Number.isNaN(value)) return noData;
  if (unit === "s") return duration(value * 1e9);
  if (unit === "B") return prefixed(value, 1024, ["", "Ki", "Mi", "Gi", "Ti"], unit);
  if (["Hz", "W", "J", "V", "A"].includes(unit)) return prefixed(value, 1000, ["µ", "m", "", "k", "M", "G"], unit);
  return `${prefixed(value, 1000, ["", "k", "M", "G", "T", "P"], "")} ${unit}`.trimEnd();
}

export const exact = (value: number, unit: string): string =>
  Number.isNaN(value) ? noData : `${manyDigits.format(value)} ${unit}`.trimEnd();

/** For a table: counts keep all their digits while they are short. */
export const amount = (value: number, unit: string): string =>
  unit === "" && Math.abs(value) < 1e6 ? grouped(value) : figure(value, unit);

export function rate(perSecond: number, unit: string): string {
  if (Number.isNaN(perSecond)) return noData;
  if (unit === "s") return `${threeDigits(100 * perSecond)} % of a core`;
  return unit === "J" ? figure(perSecond, "W") : `${figure(perSecond, unit)}/s`;
}

/** A metric's title says what it is per, so only a percentage keeps its unit. */
export function metricFigure(value: number, unit: string): string {
  if (Number.isNaN(value)) return noData;
  return unit.startsWith("%") ? `${threeDigits(value)} %` : threeDigits(value);
}

export function percent(part: number, whole: number): string {
  const share = whole === 0 ? 0 : (100 * part) / whole;
  return share > 0 && share < 0.05 ? "<0.1%" : `${share.toFixed(1)}%`;
}

/** A moment, with the digits that tell it from one `precisionNs` later. */
export function moment(ns: number, precisionNs: number): string {
  return `${(ns / 1e9).toFixed(clamp(Math.ceil(9 - Math.log10(precisionNs) - 1e-9), 0, 9))} s`;
}

export function estimateMark(value: number, sources: MeasureData[], ofPart: boolean): string {
  const isEstimate = ({ estimated, shares_estimated }: MeasureData) => estimated || (ofPart && shares_estimated);
  return !Number.isNaN(value) && sources.some(isEstimate) ? "≈ " : "";
}
