// The band graph as a picture: axes, stacked bands, marks and the peak.

import { svg } from "./dom.js";
import { amount, tickLabel, ticks } from "./figures.js";
import { nameText } from "./names.js";
import { report } from "./report.js";

const CHART_MARGIN = { left: 68, right: 14, top: 22, bottom: 42 };
const HALF_BAR = 0.42;

/**
 * @param {Timeline} timeline
 * @param {number} band
 */
export function bandColour(timeline, band) {
  const colours = [timeline.light[band], timeline.dark[band]];
  return `light-dark(${colours.map((rgb) => `#${rgb.toString(16).padStart(6, "0")}`)})`;
}

/**
 * @param {Timeline} timeline
 * @param {number} band
 * @param {import("./dom.js").Traits} traits
 */
export function bandName({ bands }, band, traits = {}) {
  const { strings } = report;
  const { name, label, brief, own } = bands[band];
  return nameText(
    { label: strings[label], brief: strings[brief], own: strings[own] },
    { title: strings[name], ...traits },
  );
}

/**
 * The sample of a snapshot, or the last if the report does not have that one.
 * @param {Timeline} timeline
 * @param {number} number
 */
export function sampleOf({ samples }, number) {
  return samples.find(({ snapshot }) => snapshot === number) ?? samples[samples.length - 1];
}

/**
 * The whole of the time axis. A flow has a bar for each dump, which needs room on both sides.
 * @param {Timeline} timeline
 */
export function wholeSpan({ samples, isFlow }) {
  const room = isFlow ? 0.5 : 0;
  return { from: samples[0].time - room, to: samples[samples.length - 1].time + room };
}

/** @param {Timeline} timeline */
export function chartTitle({ event, isFlow }) {
  return `${event === "bytes" ? "Memory" : event} ${isFlow ? "in each dump" : "over time"}`;
}

/**
 * The heights of a sample's bands, one upon another, starting with the floor.
 * @param {Sample} sample
 * @param {number[]} bands
 */
function stacked(sample, bands) {
  let top = 0;
  return [0, ...bands.map((band) => (top += Math.max(Number(sample.values[band]), 0)))];
}

/**
 * @param {Timeline} timeline
 * @param {{width: number, height: number, from: number, to: number, bands: number[]}} view
 */
export function bandChart(timeline, { width, height, from, to, bands }) {
  const { samples, scale, timeUnit, timeScale } = timeline;
  const { left, top } = CHART_MARGIN;
  const [right, bottom] = [width - CHART_MARGIN.right, height - CHART_MARGIN.bottom];
  const inSight = (/** @type {number} */ time) => time >= from && time <= to;

  // The samples just outside the window carry the bands to its edges.
  const drawn = samples.filter(
    (_, at) => (samples[at + 1]?.time ?? to) >= from && (samples[at - 1]?.time ?? from) <= to,
  );
  const heights = drawn.map((sample) => stacked(sample, bands));
  const ceiling = 1.04 * Math.max(1, ...heights.map((tops) => tops[bands.length]));
  const x = (/** @type {number} */ time) =>
    left + ((time - from) / (to - from || 1)) * (right - left);
  const y = (/** @type {number} */ value) => bottom - (value / ceiling) * (bottom - top);
  const timeAt = (/** @type {number} */ pixel) =>
    from + Math.min(Math.max((pixel - left) / (right - left), 0), 1) * (to - from);

  const point = (/** @type {number} */ time, /** @type {number} */ value) =>
    `${x(time).toFixed(1)},${y(value).toFixed(1)}`;

  /** @param {number} level */
  function area(level) {
    const edge = (/** @type {number} */ side) =>
      drawn.map(({ time }, at) => point(time, heights[at][side]));
    return `M${[...edge(level + 1), ...edge(level).reverse()].join(" ")}z`;
  }

  /** @param {number} level */
  function bars(level) {
    const outlines = drawn.map(({ time }, at) => {
      const [low, high] = heights[at].slice(level);
      const [start, end] = [time - HALF_BAR, time + HALF_BAR];
      return `M${point(start, low)} ${point(start, high)} ${point(end, high)} ${point(end, low)}z`;
    });
    return outlines.join("");
  }

  const areas = bands.map((band, level) =>
    svg("path", {
      class: "band",
      "--colour": bandColour(timeline, band),
      d: drawn.length > 0 && (timeline.isFlow ? bars(level) : area(level)),
    }),
  );

  const valueAxis = ticks(0, ceiling, Math.min(height / 55, ceiling), scale).flatMap((value) => [
    svg("path", { class: "rule", d: `M${left},${y(value)}H${right}` }),
    svg("text", { class: "end", x: left - 8, y: y(value) + 4 }, tickLabel(value, scale)),
  ]);
  const timeAxis = ticks(from, to, width / 100, timeScale)
    .filter((time) => timeUnit !== "dumps" || Number.isInteger(time))
    .map((time) => svg("text", { x: x(time), y: bottom + 21 }, tickLabel(time, timeScale)));
  const marks = timeline.marks
    .filter(inSight)
    .map((time) => svg("path", { class: "mark", d: `M${x(time)},${top}V${bottom}` }));
  const detailed = samples.some(({ estimated }) => estimated)
    ? samples.filter(({ time, estimated }) => !estimated && inSight(time))
    : [];
  const notches = detailed.map(({ time }) => `M${x(time)},${bottom + 1}l3.5,6h-7z`).join("");

  const peak = sampleOf(timeline, timeline.peak);
  const peakSide = x(peak.time) > width / 2 ? "end" : "start";
  const showsPeak = inSight(peak.time) && bands.length === timeline.bands.length;
  const picture = svg(
    "svg",
    { class: "chart", width, height, role: "img", "aria-label": chartTitle(timeline) },
    valueAxis,
    svg(
      "svg",
      { x: left, width: right - left, viewBox: `${left} 0 ${right - left} ${height}` },
      areas,
    ),
    marks,
    timeAxis,
    svg("path", { class: "notches", d: notches }),
    svg(
      "text",
      { x: (left + right) / 2, y: height - 4 },
      timeUnit === "dumps"
        ? "dump"
        : timeScale.dimension === "time"
          ? "time"
          : `time (${timeUnit})`,
    ),
    showsPeak && [
      svg("circle", { class: "peak", cx: x(peak.time), cy: y(Number(peak.total)), r: 3 }),
      svg(
        "text",
        {
          class: `peak ${peakSide}`,
          x: x(peak.time),
          dx: peakSide === "end" ? -6 : 6,
          y: y(Number(peak.total)) - 7,
        },
        `peak ${amount(peak.total, timeline)}`,
      ),
    ],
  );
  return { picture, x, timeAt, top, bottom };
}
