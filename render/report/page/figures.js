// Figures as people read them. The library has worked them out; this only words them.

import { report } from "./report.js";

const GROUPED = new Intl.NumberFormat("en-US", { maximumFractionDigits: 3 });
const SIGNIFICANT = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 4 });

/** @typedef {Pick<Metric, "unit" | "scale"> & Partial<Metric>} Measure */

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
function scaled(value, { factor, step, decimals, suffixes }) {
  const wouldRoundUp = step - 0.5 * 10 ** -decimals;
  let power = 0;
  value *= factor;
  for (; Math.abs(value) >= wouldRoundUp && power < suffixes.length - 1; power++) value /= step;
  return [value, power];
}

/**
 * As the library prints it: an exact half goes to the even digit, where toFixed() goes up.
 * @param {number} value
 * @param {number} decimals
 */
function fixed(value, decimals) {
  const isHalf = Math.abs(value * 2 ** (decimals + 1)) % 2 === 1;
  const even = (2 * Math.round((value * 10 ** decimals) / 2)) / 10 ** decimals;
  return (isHalf ? even : value).toFixed(decimals);
}

/**
 * Never rounded to nothing or to everything.
 * @param {number} fraction
 */
export function percent(fraction, decimals = fraction && Math.abs(fraction) < 0.01 ? 2 : 1) {
  const nearlyAll = 100 - 10 ** -decimals;
  if (fraction && Math.abs(fraction) < 0.00005) return "<0.01%";
  return `${fixed(fraction < 1 ? Math.min(100 * fraction, nearlyAll) : 100 * fraction, decimals)}%`;
}

/**
 * @param {Figure} figure
 * @param {Measure} measure
 */
export function amount(figure, measure) {
  const { scale } = measure;
  if (figure === null) return digits(figure);
  if (measure.isRate) return percent(Number(figure), report.kind === "coverage" ? undefined : 2);
  if (scale.dimension === "count" || figure === 0) return digits(figure);
  const [value, power] = scaled(Number(figure), scale);
  const decimals = power || !Number.isInteger(value) ? scale.decimals : 0;
  return fixed(value, decimals) + scale.suffixes[power] + scale.tail;
}

/**
 * A difference. That of two rates is in percentage points.
 * @param {Figure} figure
 * @param {Measure} measure
 */
export function signedAmount(figure, measure) {
  const sign = Number(figure) > 0 ? "+" : "";
  if (figure === null || !measure.isRate) return sign + amount(figure, measure);
  return `${sign}${fixed(100 * Number(figure), 2)} pt`;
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
 * @param {Scale} scale
 */
export function tickLabel(value, scale) {
  const [mantissa, power] = scaled(value, scale);
  return value ? Number(mantissa.toPrecision(9)) + scale.suffixes[power] : "0";
}

/**
 * About `count` round values between two others.
 * @param {number} low
 * @param {number} high
 * @param {number} count
 * @param {Scale} scale
 */
export function ticks(low, high, count, scale) {
  const rough = (high - low) / Math.max(count, 1);
  const base = scale.step ** scaled(high, scale)[1] / scale.factor;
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
  if (typeof a === "number" && typeof b === "number") return Math.abs(a) - Math.abs(b);
  const [x, y] = [exactly(a), exactly(b)].map((value) => (value < 0 ? -value : value));
  return Number(x > y) - Number(x < y);
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${digits(count)} ${count === 1 ? noun : `${noun.replace(/y$/, "ie")}s`}`;
}
