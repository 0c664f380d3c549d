// Finding frames in the flame graph, by some text or by their function, and stepping through them.

import { html, refill } from "./dom.js";
import { counted, percent } from "./figures.js";
import { searchBox, searchTest, settingButton, stepper } from "./parts.js";
import { placeAt, report } from "./report.js";
import { numberSetting } from "./route.js";

/** A step zooms in until the match has this much of the width. */
const LEAST_WIDTH_OF_MATCH = 0.2;

/**
 * How many frames match, and how much of the whole lies in or beneath them.
 * @param {FlameNode[]} nodes
 * @param {number[]} weights
 * @param {Set<number>} matches
 */
function matchSummary(nodes, weights, matches) {
  const covered = new Set(matches);
  let width = 0;
  nodes.forEach(([parent], node) => {
    if (covered.has(parent)) covered.add(node);
    else if (matches.has(node)) width += weights[node];
  });
  if (width)
    return `${counted(matches.size, "frame")}, ${percent(width / weights[0])} of the whole`;
  return nodes.some(([, , cut]) => cut)
    ? "Nothing large enough to draw matches"
    : "Nothing matches";
}

/**
 * @param {FlameNode[]} nodes
 * @param {number[]} weights
 * @param {number} match
 */
function zoomFor(nodes, weights, match) {
  let zoom = match;
  while (zoom > 0 && weights[match] >= LEAST_WIDTH_OF_MATCH * weights[nodes[zoom][0]])
    zoom = nodes[zoom][0];
  return zoom || null;
}

/**
 * The controls, which call `highlight` with the matching nodes, or with null if none is sought.
 * @param {FlameNode[]} nodes
 * @param {number[]} weights
 * @param {(matches: Set<number> | null) => void} highlight
 */
export function flameSearch(nodes, weights, highlight) {
  const id = numberSetting("id", -1);
  const sought = report.places[id] && placeAt(id);
  const found = html("span", { class: "hint", role: "status" });
  const steps = html("div", { class: "steps" });

  function search() {
    const test = sought ? (/** @type {PlaceId} */ place) => place === id : searchTest();
    const matches = [...nodes.keys()]
      .filter((node) => node > 0 && weights[node] > 0 && test?.(nodes[node][1]))
      .sort((a, b) => weights[b] - weights[a]);
    const current = matches.indexOf(numberSetting("match", -1));
    const settingsOf = (/** @type {number} */ index) => ({
      match: matches[index],
      zoom: zoomFor(nodes, weights, matches[index]),
    });
    highlight(test && new Set(matches));
    refill(found, test && matchSummary(nodes, weights, new Set(matches)));
    refill(
      steps,
      matches.length > 0 && stepper(matches.length, current < 0 ? -0.5 : current, settingsOf),
    );
  }

  search();
  if (sought) {
    const clear = settingButton("sought", `${sought.brief} ✕`, { id: null, match: null }, true);
    return [clear, steps, found];
  }
  const box = searchBox(search);
  box.addEventListener("keydown", ({ key, shiftKey }) => {
    if (key === "Enter") document.getElementById(shiftKey ? "previous" : "next")?.click();
  });
  return [box, steps, found];
}
