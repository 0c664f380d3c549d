// The key of the band graph, which switches bands and curves, and has their values in one sample.

import { bandColour, bandName, curveSwatch } from "./band-chart.js";
import { html, refill } from "./dom.js";
import { amount, share } from "./figures.js";
import { amountText, whereabouts } from "./parts.js";
import { change, setting } from "./route.js";
import { sampleTitle } from "./snapshots.js";

/** Bands by their numbers, and curves by theirs after a "c". */
function switchedOff() {
  return setting("off")?.split(".") ?? [];
}

/**
 * @param {string} id
 * @param {string} colour
 * @param {import("./dom.js").Child[]} label
 */
function keyEntry(id, colour, label) {
  const others = switchedOff().filter((other) => other !== id);
  const isOn = !switchedOff().includes(id);
  const value = html("span", { class: "gauge" });
  const box = html("input", {
    id: `band-${id}`,
    type: "checkbox",
    checked: isOn,
    "--colour": colour,
    onchange: () => change({ off: (isOn ? [...others, id] : others).join(".") }),
  });
  return {
    isOn,
    value,
    row: html("label", {}, box, html("span", { class: "place" }, label), value),
  };
}

/** @param {Timeline} timeline */
export function bandKey(timeline) {
  const heading = html("p", { class: "hint", role: "status" });
  const total = html("span", { class: "gauge" });
  const bands = timeline.bands.map(({ place, spot }, band) =>
    keyEntry(`${band}`, bandColour(timeline, band), [
      bandName(timeline, band),
      whereabouts(place, spot, null),
    ]),
  );
  const curves = timeline.curves.map(({ name, isInScale }, curve) =>
    keyEntry(`c${curve}`, "var(--faint)", [
      html("span", { class: "name" }, name),
      curveSwatch(curve),
      !isInScale && html("span", { class: "where" }, "off the scale"),
    ]),
  );

  /**
   * @param {HTMLElement} holder
   * @param {Figure} value
   * @param {Figure} whole
   */
  function fill(holder, value, whole, mark = "") {
    const part = html("span", { class: "share" }, share(value, whole));
    refill(holder, amountText(value, timeline, mark + amount(value, timeline)), part);
  }

  /** @param {Sample} sample */
  function show(sample) {
    const isPast = (/** @type {[number, unknown]} */ [time]) => time <= sample.time;
    const mark = timeline.marks.findLast(isPast)?.[1];
    refill(heading, sampleTitle(timeline, sample), mark && `, after “${mark}”`);
    fill(total, sample.total, sample.total);
    bands.forEach(({ value }, band) =>
      fill(value, sample.values[band], sample.total, sample.estimated ? "≈ " : ""),
    );
    curves.forEach(({ value }, curve) =>
      fill(value, timeline.curves[curve].points.findLast(isPast)?.[1] ?? null, null),
    );
  }

  const rows = (/** @type {typeof bands} */ entries) => entries.map(({ row }) => row);
  const on = (/** @type {typeof bands} */ entries) =>
    entries.flatMap(({ isOn }, at) => (isOn ? [at] : []));
  const sum = html("div", { class: "total" }, html("span", { class: "name" }, "Total"), total);
  const key = html("div", { class: "key" }, heading, rows(curves), sum, rows(bands).reverse());
  return { key, show, drawn: { bands: on(bands), curves: on(curves) } };
}
