// Figures as people read them. The library has worked them out; this only words them.

import { report } from "./report.js";

/** @typedef {{step: number, decimals: number, suffixes: string[]}} Scale */

/** @type {Map<string, Scale>} By unit, as in libprof/table/wording.c. */
const SCALES = new Map([
  [
    "bytes",
    { step: 1024, decimals: 1, suffixes: [" B", " KiB", " MiB", " GiB", " TiB", " PiB", " EiB"] },
  ],
  ["nanoseconds", { step: 1000, decimals: 2, suffixes: [" ns", " us", " ms", " s"] }],
]);
const SI_SCALE = { step: 1000, decimals: 1, suffixes: ["", "k", "M", "G", "T", "P", "E"] };
const GROUPED = new Intl.NumberFormat("en-US", { maximumFractionDigits: 3 });
const SIGNIFICANT = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 4 });

/** @typedef {Pick<Metric, "unit"> & Partial<Metric>} Measure */

/** @param {Exclude<Figure, null>} figure */
function exactly(figure) {
  return typeof figure === "string" ? BigInt(figure) : figure;
}

/**
 * Near enough for lengths and shares.
 * @param {Figure | undefined} figure
 */
export function sizeOf(figure) {
  return Math.abs(Number(figure ?? 0));
}

/**
 * Every digit.
 * @param {Figure} figure
 */
export function digits(figure) {
  if (figure === null) return "n/a";
  return (sizeOf(figure) < 1 ? SIGNIFICANT : GROUPED).format(exactly(figure));
}

/**
 * @param {number} value
 * @param {Scale} scale
 * @returns {[mantissa: number, power: number]}
 */
function scaled(value, { step, decimals, suffixes }) {
  const wouldRoundUp = step - 0.5 * 10 ** -decimals;
  let power = 0;
  for (; Math.abs(value) >= wouldRoundUp && power < suffixes.length - 1; power++) value /= step;
  return [value, power];
}

/**
 * Never rounded to nothing or to everything.
 * @param {number} fraction
 */
export function percent(fraction, decimals = fraction && Math.abs(fraction) < 0.01 ? 2 : 1) {
  const nearlyAll = 100 - 10 ** -decimals;
  if (fraction && Math.abs(fraction) < 0.00005) return "<0.01%";
  return `${(fraction < 1 ? Math.min(100 * fraction, nearlyAll) : 100 * fraction).toFixed(decimals)}%`;
}

/**
 * @param {Figure} figure
 * @param {Measure} measure
 */
export function amount(figure, measure) {
  const scale = SCALES.get(measure.unit);
  if (figure === null) return digits(figure);
  if (measure.isRate) return percent(Number(figure), report.kind === "coverage" ? undefined : 2);
  if (!scale || figure === 0) return digits(figure);
  const [value, power] = scaled(Number(figure), scale);
  return (power ? value.toFixed(scale.decimals) : digits(value)) + scale.suffixes[power];
}

/**
 * A difference. That of two rates is in percentage points.
 * @param {Figure} figure
 * @param {Measure} measure
 */
export function signedAmount(figure, measure) {
  const sign = Number(figure) > 0 ? "+" : "";
  if (figure === null || !measure.isRate) return sign + amount(figure, measure);
  return `${sign}${(100 * Number(figure)).toFixed(2)} pt`;
}

/**
 * "" if there is no whole to take a share of.
 * @param {Figure} part
 * @param {Figure} whole
 */
export function share(part, whole) {
  return part !== null && sizeOf(whole) ? percent(Number(part) / Number(whole)) : "";
}

/**
 * A change as a share of what there was.
 * @param {Figure} old
 * @param {Figure} now
 * @param {Figure} change
 */
export function growth(old, now, change) {
  if (!sizeOf(change)) return "";
  if (!sizeOf(old)) return "new";
  if (!sizeOf(now)) return "gone";
  if (Number(now) / Number(old) >= 10) return `×${digits(Math.round(Number(now) / Number(old)))}`;
  return percent(Number(change) / sizeOf(old)).replace(/^\d/, "+$&");
}

/**
 * "+200 (+20.0%)", or "no change".
 * @param {Figure} old
 * @param {Figure} now
 * @param {Figure} change
 * @param {Measure} measure
 */
export function changeWords(old, now, change, measure) {
  if (change === 0) return "no change";
  const ratio = measure.isRate ? "" : growth(old, now, change);
  return signedAmount(change, measure) + (ratio && ` (${ratio})`);
}

/**
 * A round value on an axis.
 * @param {number} value
 * @param {string} unit
 */
export function tickLabel(value, unit) {
  const scale = SCALES.get(unit) ?? SI_SCALE;
  const [mantissa, power] = scaled(value, scale);
  return value ? Number(mantissa.toPrecision(9)) + scale.suffixes[power] : "0";
}

/**
 * About `count` round values between two others.
 * @param {number} low
 * @param {number} high
 * @param {number} count
 * @param {string} unit
 */
export function ticks(low, high, count, unit) {
  const rough = (high - low) / Math.max(count, 1);
  const scale = SCALES.get(unit) ?? SI_SCALE;
  const base = scale.step ** scaled(high, scale)[1];
  const decade = base * 10 ** Math.floor(Math.log10(rough / base));
  const step = decade * ([1, 2, 5].find((factor) => decade * factor >= rough) ?? 10);
  const first = Math.ceil(low / step);
  const length = Math.min(Math.floor(high / step) - first + 1, 2 * count);
  return Array.from({ length }, (_, index) => (first + index) * step);
}

/**
 * By size, whatever the sign.
 * @param {Exclude<Figure, null>} a
 * @param {Exclude<Figure, null>} b
 */
export function compareSizes(a, b) {
  const [x, y] = [exactly(a), exactly(b)].map((value) => (value < 0 ? -value : value));
  return Number(x > y) - Number(x < y);
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${digits(count)} ${noun}${count === 1 ? "" : "s"}`;
}
