// A heap's allocation tree.

import { append, html } from "./dom.js";
import { sizeOf } from "./figures.js";
import { card, costGauge, placeLink, whereabouts } from "./parts.js";
import { childrenOf, selection } from "./report.js";
import { chosenMetric } from "./route.js";
import { tree } from "./tree.js";

const OPEN_SHARE = 0.1;
const MOST_OPEN_LEVELS = 6;

/** @param {HTMLElement} main */
export function showAllocations(main) {
  const nodes = selection.allocations;
  if (!nodes) return;
  const metric = chosenMetric();
  const sizeMetric = selection.metrics[metric].addsUp ? metric : selection.widthMetric;
  const size = (/** @type {number} */ node) => sizeOf(nodes[node][3][sizeMetric]);
  const children = childrenOf(nodes);
  /** @type {import("./tree.js").TreeShape} */
  const shape = {
    children: (node) => children[node].filter(size).sort((a, b) => size(b) - size(a)),
    label: (node) => [placeLink(nodes[node][1]), whereabouts(nodes[node][1], nodes[node][4])],
    figure: (node) => costGauge(nodes[node][3], metric),
    rest(node) {
      const costs = nodes[node]?.[5];
      if (!costs || !sizeOf(costs[sizeMetric])) return undefined;
      return { label: "smaller ones, not in this report", figure: costGauge(costs, metric) };
    },
    startsOpen: (node, depth) => depth < MOST_OPEN_LEVELS && size(node) >= OPEN_SHARE * size(0),
  };
  const hasCallers = nodes.some(([parent]) => parent > 0);
  const heading = [
    "Allocations",
    hasCallers && html("span", { class: "hint" }, "Under each function are its callers"),
  ];
  append(main, card(heading, tree(shape, [0])));
}
