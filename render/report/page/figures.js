// Figures as people read them. The library has worked them out; this only words them.

const BYTE_UNITS = ["B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];
const SI_PREFIXES = ["", "k", "M", "G", "T", "P", "E"];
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
 * @param {number} base
 * @returns {[mantissa: number, power: number]}
 */
function scaled(value, base) {
  let power = 0;
  for (; Math.abs(value) >= base && power < SI_PREFIXES.length - 1; power++) value /= base;
  return [value, power];
}

/**
 * Never rounded to nothing or to everything.
 * @param {number} fraction
 */
export function percent(fraction) {
  const size = Math.abs(fraction);
  if (size > 0 && size < 0.00005) return "<0.01%";
  if (fraction > 0.999 && fraction < 1) return "99.9%";
  return `${(100 * fraction).toFixed(size > 0 && size < 0.01 ? 2 : 1)}%`;
}

/**
 * @param {Figure} figure
 * @param {Measure} measure
 */
export function amount(figure, measure) {
  if (figure === null) return digits(figure);
  if (measure.isRate) return percent(Number(figure));
  if (measure.unit !== "bytes" || figure === 0) return digits(figure);
  const [value, power] = scaled(Number(figure), 1024);
  return `${power ? value.toFixed(1) : digits(value)} ${BYTE_UNITS[power]}`;
}

/**
 * @param {Figure} figure
 * @param {Measure} measure
 */
export function signedAmount(figure, measure) {
  return amount(figure, measure).replace(/^\d/, sizeOf(figure) ? "+$&" : "$&");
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
 * A round value on an axis.
 * @param {number} value
 * @param {string} unit
 */
export function tickLabel(value, unit) {
  const isBytes = unit === "bytes";
  const [mantissa, power] = scaled(value, isBytes ? 1024 : 1000);
  const text = String(Number(mantissa.toPrecision(9)));
  return isBytes && value ? `${text} ${BYTE_UNITS[power]}` : text + SI_PREFIXES[power];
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
  const base = unit === "bytes" ? 1024 ** scaled(high, 1024)[1] : 1;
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
