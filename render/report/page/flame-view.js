// The flame graph, with zoom and search.

import { verdict } from "./columns.js";
import { append, html, refill } from "./dom.js";
import { amount, changeWords, counted, percent, share, sizeOf } from "./figures.js";
import { frameWeights, layOutFrames } from "./flame-layout.js";
import { spelling } from "./names.js";
import {
  card,
  hint,
  placeLink,
  searchBox,
  searchTest,
  segments,
  settingButton,
  toolbar,
  whereabouts,
} from "./parts.js";
import { childrenOf, placeAt, report } from "./report.js";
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
function frameColour([, place, , now, old, changes], metric, libraries) {
  if (!old || !changes) {
    return { tone: libraries.has(place) ? "cool" : "warm", shade: shadeOf(placeAt(place).name) };
  }
  const greater = Math.max(sizeOf(now[metric]), sizeOf(old[metric]));
  const shade = Math.sqrt(Math.min(sizeOf(changes[metric]) / greater || 0, 1));
  return { tone: verdict(changes[metric]), shade };
}

/**
 * @param {FlameNode} node
 * @param {number} metric
 */
function frameFigures([, , , now, old, changes], metric) {
  const measure = report.metrics[metric];
  const cost = amount(now[metric], measure);
  if (!old || !changes) {
    const part = measure.addsUp && share(now[metric], report.totals[metric]);
    return `${measure.name}: ${cost}${part ? ` (${part})` : ""}`;
  }
  if (old[metric] === null) return `${measure.name}: ${cost}`;
  const difference = changeWords(old[metric], now[metric], changes[metric], measure);
  return `${measure.name}: ${amount(old[metric], measure)} → ${cost}, ${difference}`;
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
 * How many frames match, and how much of the whole lies in or beneath them.
 * @param {FlameNode[]} nodes
 * @param {number[]} weights
 * @param {boolean[]} matches
 */
function matchSummary(nodes, weights, matches) {
  const covered = [...matches];
  let width = 0;
  nodes.forEach(([parent], node) => {
    if (covered[parent]) covered[node] = true;
    else if (matches[node]) width += weights[node];
  });
  const count = counted(matches.filter(Boolean).length, "frame");
  return width ? `${count}, ${percent(width / weights[0])} of the whole` : "Nothing matches";
}

/**
 * @param {FlameNode[]} nodes
 * @param {number} pixels
 */
function flameGraph(nodes, pixels) {
  const metric = chosenMetric();
  const widthMetric = report.metrics[metric].addsUp ? metric : report.widthMetric;
  const weights = frameWeights(nodes, widthMetric);
  const wanted = numberSetting("zoom", 0);
  const zoomed = weights[wanted] > 0 ? wanted : 0;
  const boxes = layOutFrames(nodes, childrenOf(nodes), weights, zoomed, LEAST_PIXELS / pixels);
  const libraries = new Set(report.flames?.libraries);
  const readout = html("div", { class: "readout" });
  const found = html("span", { class: "hint", role: "status" });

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
      class: `frame ${node || report.diff ? tone : ""}${node < zoomed ? " above" : ""}`,
      tabindex: node === zoomed ? 0 : -1,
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
  const traits = { class: "flame", "--levels": levels, onpointerleave: () => describe(zoomed) };
  const graph = html("div", traits, frames);

  function highlight() {
    const test = searchTest();
    const matches = nodes.map(([, place], node) => node > 0 && Boolean(test?.(place)));
    graph.classList.toggle("searching", test !== null);
    boxes.forEach(({ node }, at) => frames[at].classList.toggle("match", matches[node]));
    refill(found, test && matchSummary(nodes, weights, matches));
  }

  describe(zoomed);
  highlight();
  return { graph, readout, found, highlight, zoomed, widthMetric };
}

/** @param {HTMLElement} main */
export function showFlame(main) {
  if (!report.flames) return;
  const { topDown, bottomUp, estimate, libraries } = report.flames;
  const reversed = setting("reverse") !== null;
  const flame = flameGraph((reversed && bottomUp) || topDown, main.clientWidth);
  const widths = report.metrics[flame.widthMetric].name;
  append(
    main,
    toolbar(
      bottomUp &&
        segments([
          settingButton("top-down", "Top down", { reverse: null, zoom: null }, !reversed),
          settingButton("bottom-up", "Bottom up", { reverse: 1, zoom: null }, reversed),
        ]),
      searchBox(flame.highlight),
      flame.found,
      flame.zoomed > 0 && settingButton("unzoom", "Reset zoom", { zoom: null }),
    ),
    estimate && html("p", { class: "notice" }, `Estimated: ${estimate}.`),
    card(null, flame.readout, flame.graph),
    hint(
      report.diff
        ? `Red got worse and blue better. Width is the greater of the old and new ${widths}.`
        : `Width is ${widths}.`,
      libraries.length > 0 && " The program is in warm colours, and libraries in cool ones.",
      " Click a frame to zoom, or use the arrow keys, Enter and Escape.",
    ),
  );
}
