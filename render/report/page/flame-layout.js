// Where the frames of a flame graph go. The rule for widths is that of render/flame/layout.c.

import { sizeOf } from "./figures.js";

/** @typedef {{node: number, depth: number, left: number, width: number}} Box Fractions of 1. */

/**
 * A frame is as wide as its children and its own cost, which counts by its size, and against a
 * baseline by the greater of old and new. So savings and vanished code stay in sight.
 * @param {FlameNode[]} nodes
 * @param {number} metric
 */
export function frameWeights(nodes, metric) {
  const own = nodes.map(([, , , now, old]) => [Number(now[metric]), Number(old?.[metric] ?? 0)]);
  const weights = nodes.map(() => 0);
  for (let node = nodes.length - 1; node >= 0; node--) {
    const [parent, , , now, old] = nodes[node];
    weights[node] += Math.max(...own[node].map(sizeOf));
    if (parent < 0) continue;
    weights[parent] += weights[node];
    own[parent][0] -= Number(now[metric]);
    own[parent][1] -= Number(old?.[metric] ?? 0);
  }
  return weights;
}

/**
 * The boxes of `zoomed`, of its callers, and of all beneath it that are at least `least` wide.
 * A box comes after its parent, and after its wider siblings.
 * @param {FlameNode[]} nodes
 * @param {number[][]} children
 * @param {number[]} weights
 * @param {number} zoomed
 * @param {number} least
 */
export function layOutFrames(nodes, children, weights, zoomed, least) {
  const path = [];
  for (let node = zoomed; node >= 0; node = nodes[node][0]) path.push(node);
  /** @type {Box[]} */
  const boxes = path.reverse().map((node, depth) => ({ node, depth, left: 0, width: 1 }));

  for (let at = boxes.length - 1; at < boxes.length; at++) {
    let { left } = boxes[at];
    for (const node of children[boxes[at].node].toSorted((a, b) => weights[b] - weights[a])) {
      const width = weights[node] / weights[zoomed];
      if (!(width >= least)) break;
      boxes.push({ node, depth: boxes[at].depth + 1, left, width });
      left += width;
    }
  }
  return boxes;
}
