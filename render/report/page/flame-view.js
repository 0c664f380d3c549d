// The flame graph, with zoom and search.

import { verdict } from "./columns.js";
import { append, html, refill } from "./dom.js";
import { amount, changeWords, share, sizeOf } from "./figures.js";
import { frameWeights, layOutFrames } from "./flame-layout.js";
import { flameSearch } from "./flame-search.js";
import { spelling } from "./names.js";
import { card, hint, placeLink, segments, settingButton, toolbar, whereabouts } from "./parts.js";
import { childrenOf, placeAt, selection } from "./report.js";
import { change, chosenMetric, numberSetting, setting } from "./route.js";

/** @typedef {import("./flame-layout.js").Box} Box */

const LEAST_PIXELS = 1.5;
const LETTER_PIXELS = 7;
const LEAST_LETTERS = 4;

/**
 * A number from 0 to 1 that follows a name, so that a function has one colour everywhere.
 * @param {string} name
 */
function shadeOf(name) {
  let hash = 0;
  for (let at = 0; at < name.length; at++) hash = Math.imul(hash ^ name.charCodeAt(at), 16777619);
  return (hash >>> 8) / 2 ** 24;
}

/**
 * @param {FlameNode} node
 * @param {number} metric
 * @param {Set<PlaceId>} libraries
 */
function frameColour([, place, , , , compared], metric, libraries) {
  if (!compared) {
    return { tone: libraries.has(place) ? "cool" : "warm", shade: shadeOf(placeAt(place).name) };
  }
  const [, old, now, changes] = compared;
  const greater = Math.max(sizeOf(now[metric]), sizeOf(old[metric]));
  const shade = Math.sqrt(Math.min(sizeOf(changes[metric]) / greater || 0, 1));
  return { tone: verdict(changes[metric]), shade };
}

/**
 * @param {FlameNode} node
 * @param {number} metric
 */
function frameFigures([, , , costs, , compared], metric) {
  const measure = selection.metrics[metric];
  const cost = `${measure.name}: ${amount(costs[metric], measure)}`;
  if (!compared) {
    const part = measure.addsUp && share(costs[metric], selection.totals[metric]);
    return cost + (part ? ` (${part})` : "");
  }
  const [isOfFunction, ...figures] = compared;
  const [old, now, difference] = figures.map((list) => list[metric]);
  if (old === null) return cost;
  const lead = isOfFunction ? `${cost}; in all its calls` : measure.name;
  const words = changeWords(old, now, difference, measure);
  return `${lead}: ${amount(old, measure)} → ${amount(now, measure)}, ${words}`;
}

/**
 * The box that an arrow key leads to.
 * @param {Box[]} boxes
 * @param {Box} from
 * @param {string} key
 */
function boxBeside(boxes, from, key) {
  const level = (/** @type {number} */ step) =>
    boxes.filter((box) => box.depth === from.depth + step);
  const middle = from.left + from.width / 2;
  switch (key) {
    case "ArrowLeft":
      return level(0).findLast((box) => box.left < from.left);
    case "ArrowRight":
      return level(0).find((box) => box.left > from.left);
    case "ArrowUp":
      return level(-1).findLast((box) => box.left < middle);
    case "ArrowDown":
      return level(1).find((box) => box.left === from.left);
  }
}

/**
 * @param {FlameNode[]} nodes
 * @param {number} pixels
 */
function flameGraph(nodes, pixels) {
  const metric = chosenMetric();
  const widthMetric = selection.metrics[metric].addsUp ? metric : selection.widthMetric;
  const weights = frameWeights(nodes, widthMetric);
  const wanted = numberSetting("zoom", 0);
  const zoomed = weights[wanted] > 0 ? wanted : 0;
  const boxes = layOutFrames(nodes, childrenOf(nodes), weights, zoomed, LEAST_PIXELS / pixels);
  const libraries = new Set(selection.flames?.libraries);
  const readout = html("div", { class: "readout" });
  const arrival = numberSetting("match", -1);
  const resting = boxes.some(({ node }) => node === arrival) ? arrival : zoomed;

  /** @param {number} node */
  function describe(node) {
    const [, place, cut] = nodes[node];
    const metrics = [...new Set([widthMetric, metric])];
    refill(
      readout,
      html("span", { class: "place" }, placeLink(place), whereabouts(place)),
      metrics.map((shown) => html("span", { class: "amount" }, frameFigures(nodes[node], shown))),
      cut && html("span", { class: "where" }, "smaller frames folded away"),
    );
  }

  /** @param {Box} box */
  function frame(box) {
    const { node, depth, left, width } = box;
    const place = placeAt(nodes[node][1]);
    const { tone, shade } = frameColour(nodes[node], metric, libraries);
    const traits = {
      id: `frame-${node}`,
      class: `frame ${node || selection.diff ? tone : ""}${node < zoomed ? " above" : ""}`,
      "data-arrival": node === arrival,
      tabindex: node === resting ? 0 : -1,
      title: `${place.name}\n${frameFigures(nodes[node], metric)}`,
      "--left": left,
      "--width": width,
      "--depth": depth,
      "--shade": shade,
      onclick: () => change({ zoom: node || null }),
      onpointerenter: () => describe(node),
      onfocus: () => describe(node),
      onkeydown(/** @type {KeyboardEvent} */ event) {
        if (event.key === "Escape") change({ zoom: null });
        if (!event.key.startsWith("Arrow") || event.altKey) return;
        event.preventDefault();
        document.getElementById(`frame-${boxBeside(boxes, box, event.key)?.node}`)?.focus();
      },
    };
    const letters = (width * pixels) / LETTER_PIXELS;
    return html("button", traits, letters >= LEAST_LETTERS && spelling(place, letters));
  }

  const frames = boxes.map(frame);
  const levels = boxes[boxes.length - 1].depth + 1;
  const traits = { class: "flame", "--levels": levels, onpointerleave: () => describe(resting) };
  const graph = html("div", traits, frames);

  /** @param {Set<number> | null} matches */
  function highlight(matches) {
    graph.classList.toggle("searching", matches !== null);
    boxes.forEach(({ node }, at) =>
      frames[at].classList.toggle("match", Boolean(matches?.has(node))),
    );
  }

  describe(resting);
  return { graph, readout, search: flameSearch(nodes, weights, highlight), zoomed, widthMetric };
}

/** @param {HTMLElement} main */
export function showFlame(main) {
  if (!selection.flames) return append(main, hint("These costs have no calls."));
  const { topDown, bottomUp, estimate, libraries } = selection.flames;
  const reversed = setting("reverse") !== null;
  const nodes = (reversed && bottomUp) || topDown;
  const flame = flameGraph(nodes, main.clientWidth);
  const afresh = { zoom: null, match: null };
  const widths = selection.metrics[flame.widthMetric].name;
  append(
    main,
    toolbar(
      bottomUp &&
        segments([
          settingButton("top-down", "Top down", { ...afresh, reverse: null }, !reversed),
          settingButton("bottom-up", "Bottom up", { ...afresh, reverse: 1 }, reversed),
        ]),
      flame.search,
      flame.zoomed > 0 && settingButton("unzoom", "Reset zoom", { zoom: null }),
    ),
    estimate && html("p", { class: "notice" }, `Estimated: ${estimate}.`),
    card(null, flame.readout, flame.graph),
    hint(
      selection.diff
        ? `Red got worse and blue better. Width is the greater of the old and new ${widths}.`
        : `Width is ${widths}.`,
      nodes.some((node) => node[5]?.[0]) &&
        " A frame's colour is the exact change in its function's inclusive cost.",
      libraries.length > 0 && " The program is in warm colours, and libraries in cool ones.",
      " Click a frame to zoom, or use the arrow keys, Enter and Escape.",
    ),
    nodes.some(([, , cut]) => cut) &&
      hint("The smallest frames are left out; those that lead to them include their costs."),
  );
}
