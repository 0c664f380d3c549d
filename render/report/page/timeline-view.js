// The band graph to explore, above the allocation tree of the snapshot that is chosen in it.

import { showAllocations } from "./allocations.js";
import { bandChart, chartTitle, wholeSpan } from "./band-chart.js";
import { bandKey } from "./band-key.js";
import { append, html, svg } from "./dom.js";
import { card, hint, settingButton } from "./parts.js";
import { report } from "./report.js";
import { change, numberSetting, setting } from "./route.js";
import { askedSample, nearest, sampleOf, sampleSetting, shownSample } from "./snapshots.js";

const LEAST_DRAG_PIXELS = 6;

/**
 * Let the pointer and the keys read, choose and zoom.
 * @param {Timeline} timeline
 * @param {ReturnType<typeof bandChart>} chart
 * @param {{from: number, to: number}} view
 * @param {(sample: Sample) => void} showValues
 */
function makeInteractive(timeline, chart, { from, to }, showValues) {
  const { picture, x, y, timeAt, top, bottom } = chart;
  const within = timeline.samples.filter(({ time }) => time >= from && time <= to);
  const samples = within.length ? within : timeline.samples;
  const upright = (/** @type {Sample | undefined} */ sample) =>
    sample && within.includes(sample) ? `M${x(sample.time)},${top}V${bottom}` : "";
  const cursor = svg("path", { class: "cursor" });
  const brush = svg("path", { class: "brush" });
  const pixelOf = (/** @type {PointerEvent} */ event) =>
    event.clientX - picture.getBoundingClientRect().left;
  const resting =
    sampleOf(numberSetting("at", -1)) ?? askedSample() ?? shownSample() ?? sampleOf(timeline.peak);
  let pointed = resting;
  /** @type {number | null} */
  let anchor = null;

  /** @param {Sample} sample */
  function point(sample) {
    pointed = sample;
    cursor.setAttribute("d", upright(sample));
    showValues(sample);
  }

  /**
   * Of samples with one time, the one whose total is nearest to the pointer.
   * @param {PointerEvent} event
   */
  function sampleUnder(event) {
    const time = timeAt(pixelOf(event));
    const height = event.clientY - picture.getBoundingClientRect().top;
    return nearest(samples, (one) => [one.time - time, y(Number(one.total)) - height]) ?? pointed;
  }

  /** @param {number} by */
  function step(by) {
    const ahead = samples.filter(({ snapshot }) => by * (snapshot - pointed.snapshot) > 0);
    point(ahead.at(by > 0 ? 0 : -1) ?? pointed);
  }

  function choose() {
    if (!timeline.isFlow) change({ ...sampleSetting(pointed), at: null });
  }

  /** @param {number[]} times */
  function zoom(...times) {
    const [start, end] = times.sort((a, b) => a - b).map((time) => Number(time.toPrecision(12)));
    if (start < end) change({ from: start, to: end, at: pointed.snapshot });
  }

  function endDrag() {
    anchor = null;
    brush.setAttribute("d", "");
  }

  picture.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    anchor = pixelOf(event);
    picture.setPointerCapture(event.pointerId);
    point(sampleUnder(event));
  });
  picture.addEventListener("pointermove", (event) => {
    const time = timeAt(pixelOf(event));
    point(sampleUnder(event));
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
  picture.addEventListener("pointerleave", () => point(resting));
  picture.addEventListener("keydown", (event) => {
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      ArrowLeft: () => step(-1),
      ArrowRight: () => step(1),
      Enter: choose,
      "+": () => zoom((from + pointed.time) / 2, (pointed.time + to) / 2),
      Escape: () => change({ from: null, to: null, at: pointed.snapshot }),
    };
    if (!actions[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    actions[event.key]?.();
  });
  picture.id = "chart";
  picture.tabIndex = 0;
  append(picture, svg("path", { class: "selected", d: upright(shownSample()) }), cursor, brush);
  point(resting);
}

/** @param {HTMLElement} main */
export function showTimeline(main) {
  const { timeline } = report;
  if (!timeline) return;
  const { samples } = timeline;
  const from = numberSetting("from", wholeSpan(timeline).from);
  const to = numberSetting("to", wholeSpan(timeline).to);
  const { key, show, drawn } = bandKey(timeline);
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
        : "Drag to zoom, and click to choose a snapshot; or use ←, →, +, Enter and Escape.",
      samples.some(({ estimated }) => estimated) &&
        " Every total is exact. Bands are estimated between the detailed snapshots, marked ▲.",
    ),
  );
  if (!timeline.isFlow) showAllocations(main);
  const width = plot.clientWidth;
  const height = Math.min(420, width * 0.8);
  const chart = bandChart(timeline, { width, height, from, to, ...drawn });
  makeInteractive(timeline, chart, { from, to }, show);
  plot.append(chart.picture);
}
