// The band graph to explore, its key, and the allocation tree of one snapshot.

import { bandChart, bandColour, bandName, chartTitle, sampleOf, wholeSpan } from "./band-chart.js";
import { append, html, refill, svg } from "./dom.js";
import { amount, digits, share, sizeOf } from "./figures.js";
import { amountText, card, gauge, hint, placeLink, settingButton, whereabouts } from "./parts.js";
import { childrenOf, report } from "./report.js";
import { change, numberSetting, setting } from "./route.js";
import { tree } from "./tree.js";

const LEAST_DRAG_PIXELS = 6;
const OPEN_SHARE = 0.1;
const MOST_OPEN_LEVELS = 6;

/**
 * @param {Sample[]} samples Not empty.
 * @param {number} time
 */
function nearestSample(samples, time) {
  return samples.reduce((a, b) => (Math.abs(b.time - time) < Math.abs(a.time - time) ? b : a));
}

/**
 * @param {Timeline} timeline
 * @param {Sample} sample
 */
function sampleTitle(timeline, sample) {
  if (timeline.timeUnit === "dumps") return `Dump ${sample.time}`;
  return `Snapshot ${sample.snapshot}, at ${digits(sample.time)} ${timeline.timeUnit}`;
}

/**
 * @param {Timeline} timeline
 * @param {Sample} sample
 */
function allocationTree(timeline, sample) {
  const nodes = sample.tree;
  if (!nodes) return null;
  const children = childrenOf(nodes);
  const [, , , whole] = nodes[0];
  /** @type {import("./tree.js").TreeShape} */
  const shape = {
    children: (node) =>
      children[node].toSorted((a, b) => sizeOf(nodes[b][3]) - sizeOf(nodes[a][3])),
    label: (node) => [placeLink(nodes[node][1]), whereabouts(nodes[node][1], nodes[node][4])],
    figure: (node) =>
      gauge(nodes[node][3], { unit: timeline.unit, scale: timeline.scale, addsUp: true }, whole),
    footnote: (node) => nodes[node][2] && "smaller ones folded away",
    startsOpen: (node, depth) =>
      depth < MOST_OPEN_LEVELS && sizeOf(nodes[node][3]) >= OPEN_SHARE * sizeOf(whole),
  };
  return card(
    [
      sampleTitle(timeline, sample),
      nodes.some(([parent]) => parent > 0) &&
        html("span", { class: "hint" }, "Under each function are its callers"),
    ],
    tree(shape, [0]),
  );
}

/**
 * The bands from the top down, each with its switch and its value in the sample on show.
 * @param {Timeline} timeline
 * @param {number[]} off
 */
function bandKey(timeline, off) {
  const heading = html("p", { class: "hint", role: "status" });
  const total = html("span", { class: "gauge" });
  const values = timeline.bands.map(() => html("span", { class: "gauge" }));
  const entries = timeline.bands.map(({ place }, band) => {
    const isOn = !off.includes(band);
    const others = off.filter((other) => other !== band);
    const box = html("input", {
      id: `band-${band}`,
      type: "checkbox",
      checked: isOn,
      "--colour": bandColour(timeline, band),
      onchange: () => change({ off: (isOn ? [...off, band] : others).join(".") }),
    });
    return html(
      "label",
      {},
      box,
      html(
        "span",
        { class: "place" },
        bandName(timeline, band),
        html("span", { class: "where" }, place),
      ),
      values[band],
    );
  });

  /**
   * @param {HTMLElement} holder
   * @param {Figure} value
   * @param {Sample} sample
   */
  function fill(holder, value, sample) {
    const part = html("span", { class: "share" }, share(value, sample.total));
    const mark = sample.estimated && holder !== total ? "≈ " : "";
    refill(holder, amountText(value, timeline, mark + amount(value, timeline)), part);
  }

  /** @param {Sample} sample */
  function show(sample) {
    refill(heading, sampleTitle(timeline, sample));
    fill(total, sample.total, sample);
    values.forEach((holder, band) => fill(holder, sample.values[band], sample));
  }

  const sum = html("div", { class: "total" }, html("span", { class: "name" }, "Total"), total);
  return { key: html("div", { class: "key" }, heading, sum, entries.reverse()), show };
}

/**
 * Let the pointer and the keys read, choose and zoom.
 * @param {Timeline} timeline
 * @param {ReturnType<typeof bandChart>} chart
 * @param {{from: number, to: number, selected: Sample}} view
 * @param {(sample: Sample) => void} showValues
 */
function makeInteractive(timeline, chart, { from, to, selected }, showValues) {
  const { picture, x, timeAt, top, bottom } = chart;
  const within = timeline.samples.filter(({ time }) => time >= from && time <= to);
  const samples = within.length ? within : timeline.samples;
  const upright = (/** @type {Sample} */ sample) =>
    within.includes(sample) ? `M${x(sample.time)},${top}V${bottom}` : "";
  const cursor = svg("path", { class: "cursor" });
  const brush = svg("path", { class: "brush" });
  const pixelOf = (/** @type {PointerEvent} */ event) =>
    event.clientX - picture.getBoundingClientRect().left;
  let pointed = selected;
  /** @type {number | null} */
  let anchor = null;

  /** @param {Sample} sample */
  function point(sample) {
    pointed = sample;
    cursor.setAttribute("d", upright(sample));
    showValues(sample);
  }

  function choose() {
    const detailed = timeline.samples.filter((sample) => sample.tree);
    if (detailed.length) change({ snapshot: nearestSample(detailed, pointed.time).snapshot });
  }

  /** @param {number[]} times */
  function zoom(...times) {
    const [start, end] = times.sort((a, b) => a - b).map((time) => Number(time.toPrecision(8)));
    if (start < end) change({ from: start, to: end });
  }

  function endDrag() {
    anchor = null;
    brush.setAttribute("d", "");
  }

  picture.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    anchor = pixelOf(event);
    picture.setPointerCapture(event.pointerId);
    point(nearestSample(samples, timeAt(anchor)));
  });
  picture.addEventListener("pointermove", (event) => {
    const time = timeAt(pixelOf(event));
    point(nearestSample(samples, time));
    if (anchor === null) return;
    brush.setAttribute(
      "d",
      `M${x(timeAt(anchor))},${top}H${x(time)}V${bottom}H${x(timeAt(anchor))}`,
    );
  });
  picture.addEventListener("pointerup", (event) => {
    if (anchor === null) return;
    if (Math.abs(pixelOf(event) - anchor) < LEAST_DRAG_PIXELS) choose();
    else zoom(timeAt(anchor), timeAt(pixelOf(event)));
    endDrag();
  });
  picture.addEventListener("pointercancel", endDrag);
  picture.addEventListener("pointerleave", () => point(selected));
  picture.addEventListener("keydown", (event) => {
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      ArrowLeft: () => point(samples[samples.indexOf(pointed) - 1] ?? samples[0]),
      ArrowRight: () => point(samples[samples.indexOf(pointed) + 1] ?? pointed),
      Enter: choose,
      "+": () => zoom((from + pointed.time) / 2, (pointed.time + to) / 2),
      Escape: () => change({ from: null, to: null }),
    };
    if (!actions[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    actions[event.key]?.();
  });
  picture.id = "chart";
  picture.tabIndex = 0;
  append(picture, svg("path", { class: "selected", d: upright(selected) }), cursor, brush);
  point(selected);
}

/** @param {HTMLElement} main */
export function showTimeline(main) {
  const { timeline } = report;
  if (!timeline) return;
  const { samples } = timeline;
  const off = (setting("off")?.split(".") ?? []).map(Number);
  const from = numberSetting("from", wholeSpan(timeline).from);
  const to = numberSetting("to", wholeSpan(timeline).to);
  const selected = sampleOf(timeline, numberSetting("snapshot", timeline.chosen));
  const { key, show } = bandKey(timeline, off);
  const plot = html("div", { class: "plot" });
  const unzoom = settingButton("unzoom", "Reset zoom", { from: null, to: null });

  append(
    main,
    card(
      [chartTitle(timeline), setting("from") !== null && unzoom],
      html("div", { class: "timeline" }, plot, key),
    ),
    hint(
      timeline.isFlow
        ? "Drag to zoom, or use ←, →, + and Escape."
        : "Drag to zoom, and click for a snapshot's tree; or use ←, →, +, Enter and Escape.",
      samples.some(({ estimated }) => estimated) &&
        " Every total is exact. Bands are estimated between the detailed snapshots, marked ▲.",
    ),
    allocationTree(timeline, selected),
  );
  const width = plot.clientWidth;
  const bands = [...timeline.bands.keys()].filter((band) => !off.includes(band));
  const chart = bandChart(timeline, { width, height: Math.min(420, width * 0.8), from, to, bands });
  makeInteractive(timeline, chart, { from, to, selected }, show);
  plot.append(chart.picture);
}
