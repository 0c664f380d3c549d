// The band graph as a picture: axes, stacked bands, marks and the peak.

import { svg } from "./dom.js";
import { amount, tickLabel, ticks } from "./figures.js";
import { askedGroup } from "./groups.js";
import { nameText } from "./names.js";
import { placeAt } from "./report.js";
import { sampleOf } from "./snapshots.js";

/**
 * The titles of the axes whose times only count.
 * @type {Record<string, string | undefined>}
 */
const COUNTED = Object.assign(Object.create(null), { dumps: "dump", inputs: "input" });

const CHART_MARGIN = { left: 68, right: 14, top: 22, bottom: 42 };
const HALF_BAR = 0.42;
const LABEL_LETTER_PIXELS = 7;
const CURVE_DASHES = ["none", "6 3", "2 2", "8 3 2 3"];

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
  const place = placeAt(bands[band].place);
  return nameText(place, { title: place.name, ...traits });
}

/**
 * A short piece of a curve, for a key.
 * @param {number} curve
 */
export function curveSwatch(curve) {
  return svg("svg", { width: 22, height: 8 }, curveLine(curve, "M0,4H22"));
}

/**
 * @param {number} curve
 * @param {string} d
 */
function curveLine(curve, d) {
  const dashes = CURVE_DASHES[curve % CURVE_DASHES.length];
  return svg("path", { class: "curve", "stroke-dasharray": dashes, d });
}

/**
 * The time that a bar of a flow stands for.
 * @param {Timeline} timeline
 */
function barSpan({ samples, step }) {
  return step || Math.min(...samples.slice(1).map(({ time }, at) => time - samples[at].time));
}

/**
 * The whole of the time axis. A flow has a bar for each sample, which needs room on both sides.
 * @param {Timeline} timeline
 */
export function wholeSpan(timeline) {
  const { samples, isFlow } = timeline;
  const room = isFlow ? barSpan(timeline) / 2 : 0;
  const labelled = timeline.marks.filter(([, label]) => label).map(([time]) => time);
  return {
    from: Math.min(samples[0].time - room, ...labelled),
    to: Math.max(samples[samples.length - 1].time + room, ...labelled),
  };
}

/** @param {Timeline} timeline */
export function chartTitle({ event, isFlow, step, timeScale }) {
  const whose = askedGroup() ? ", of the whole profile" : "";
  const span = step ? tickLabel(step, timeScale) : "dump";
  return `${event === "bytes" ? "Memory" : event} ${isFlow ? `in each ${span}` : "over time"}${whose}`;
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
 * The greatest height of a line between two times, where it may be on its way to a point.
 * @param {[time: number, height: number][]} points
 * @param {number[]} ends
 */
function highestBetween(points, [from, to]) {
  const heights = points.flatMap(([time, height], at) => {
    const [nextTime, nextHeight] = points[at + 1] ?? [time, height];
    const crossings = [from, to]
      .filter((end) => time < end && end < nextTime)
      .map((end) => height + ((end - time) / (nextTime - time)) * (nextHeight - height));
    return time >= from && time <= to ? [height, ...crossings] : crossings;
  });
  return heights.reduce((most, height) => Math.max(most, height), 0);
}

/**
 * A line for each mark. Its label stands on top, where there is room before the next.
 * @param {[x: number, label: string][]} marks
 * @param {{top: number, bottom: number, right: number}} plot
 */
function markLines(marks, { top, bottom, right }) {
  return marks.flatMap(([x, label], at) => {
    const letters = Math.floor(((marks[at + 1]?.[0] ?? right) - x) / LABEL_LETTER_PIXELS) - 1;
    const text = label.length <= letters ? label : letters > 3 && `${label.slice(0, letters)}…`;
    return [
      svg("path", { class: "mark", d: `M${x},${top}V${bottom}` }),
      text && svg("text", { class: "start mark-label", x, y: top - 5 }, text),
    ];
  });
}

/**
 * @typedef {object} ChartView
 * @property {number} width
 * @property {number} height
 * @property {number} from
 * @property {number} to
 * @property {number[]} bands Those to draw.
 * @property {number[]} curves Likewise.
 */

/**
 * @param {Timeline} timeline
 * @param {ChartView} view
 */
export function bandChart(timeline, { width, height, from, to, bands, curves }) {
  const { samples, scale, timeUnit, timeScale, isFlow } = timeline;
  const { left, top } = CHART_MARGIN;
  const [right, bottom] = [width - CHART_MARGIN.right, height - CHART_MARGIN.bottom];
  const inSight = (/** @type {number} */ time) => time >= from && time <= to;
  const halfBar = isFlow ? barSpan(timeline) * (timeline.step ? 0.5 : HALF_BAR) : 0;

  // The samples just outside the window carry the bands to its edges.
  const drawn = samples.filter(({ time }, at) =>
    isFlow
      ? time + halfBar > from && time - halfBar < to
      : (samples[at + 1]?.time ?? to) >= from && (samples[at - 1]?.time ?? from) <= to,
  );
  const heights = drawn.map((sample) => stacked(sample, bands));
  /** @type {[number, number][][]} */
  const outlines = [
    drawn.map(({ time }, at) => [time, heights[at][bands.length]]),
    ...curves.map((curve) =>
      timeline.curves[curve].points.map(
        ([time, value]) => /** @type {[number, number]} */ ([time, Number(value)]),
      ),
    ),
  ];
  const highest = outlines
    .filter((_, at) => !at || !bands.length || timeline.curves[curves[at - 1]].isInScale)
    .map((points) => highestBetween(points, [from - halfBar, to + halfBar]));
  const ceiling = (timeline.marks.length ? 1.1 : 1.04) * Math.max(1, ...highest);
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
    const boxes = drawn.map(({ time }, at) => {
      const [low, high] = heights[at].slice(level);
      const [start, end] = [time - halfBar, time + halfBar];
      return `M${point(start, low)} ${point(start, high)} ${point(end, high)} ${point(end, low)}z`;
    });
    return boxes.join("");
  }

  const areas = bands.map((band, level) =>
    svg("path", {
      class: "band",
      "--colour": bandColour(timeline, band),
      d: drawn.length > 0 && (isFlow ? bars(level) : area(level)),
    }),
  );

  const valueAxis = ticks(0, ceiling, Math.min(height / 55, ceiling), scale).flatMap((value) => [
    svg("path", { class: "rule", d: `M${left},${y(value)}H${right}` }),
    svg("text", { class: "end", x: left - 8, y: y(value) + 4 }, tickLabel(value, scale)),
  ]);
  const timeAxis = ticks(from, to, width / 100, timeScale)
    .filter((time) => !(timeUnit in COUNTED) || Number.isInteger(time))
    .map((time) => svg("text", { x: x(time), y: bottom + 21 }, tickLabel(time, timeScale)));
  const lines = curves.map((curve, at) =>
    curveLine(curve, `M${outlines[at + 1].map(([time, value]) => point(time, value)).join(" ")}`),
  );
  const marks = markLines(
    timeline.marks.filter(([time]) => inSight(time)).map(([time, label]) => [x(time), label]),
    { top, bottom, right },
  );
  const detailed = samples.some(({ estimated }) => estimated)
    ? samples.filter(({ time, estimated }) => !estimated && inSight(time))
    : [];
  const notches = detailed.map(({ time }) => `M${x(time)},${bottom + 1}l3.5,6h-7z`).join("");

  const peak = sampleOf(timeline.peak);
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
      lines,
    ),
    marks,
    timeAxis,
    svg("path", { class: "notches", d: notches }),
    svg(
      "text",
      { x: (left + right) / 2, y: height - 4 },
      COUNTED[timeUnit] ?? (timeScale.dimension === "time" ? "time" : `time (${timeUnit})`),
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
  return { picture, x, y, timeAt, top, bottom };
}
