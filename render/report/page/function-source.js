// A function's own lines, in every file that its code came from.

import { html } from "./dom.js";
import { sizeOf } from "./figures.js";
import { listing } from "./listing.js";
import { card, costGauge, fileLink, hint, warningsOn } from "./parts.js";
import { nameOf, placeAt, report, selection, sourceTexts } from "./report.js";
import { chosenMetric, linkTo } from "./route.js";

const CONTEXT_LINES = 3;

/**
 * Those of `lines`, and those around them that have text.
 * @param {Line[]} lines
 * @param {number} lastWithText
 */
function numbersAround(lines, lastWithText) {
  const numbers = new Set(lines.map(([, line]) => line));
  for (const [, line] of lines) {
    const last = line ? Math.min(line + CONTEXT_LINES, lastWithText) : 0;
    for (let near = Math.max(line - CONTEXT_LINES, 1); near <= last; near++) numbers.add(near);
  }
  return [...numbers].sort((a, b) => a - b);
}

/**
 * @param {PlaceId} file
 * @param {Costs} costs Those of the function in that file.
 * @param {Line[]} peers All the function's lines.
 */
function fileCard(file, costs, peers) {
  const { file: path } = placeAt(file);
  const text = sourceTexts.get(path);
  const lines = peers.filter(([own]) => report.strings[own] === path);
  const line = lines.find(([, number]) => number > 0)?.[1] ?? null;
  const href = text ? linkTo("source", { file: path, line }) : fileLink(nameOf(file));
  return card(
    [
      html("span", { class: "name file" }, path || "No file is known"),
      costGauge(costs, chosenMetric()),
      html("a", { href }, text ? "Whole file" : "Its functions"),
    ],
    warningsOn(path),
    path && !text && hint("The text of this file is not in the report."),
    lines.length > 0 &&
      listing({ path, lines, peers, numbers: numbersAround(lines, text?.length ?? 0) }),
  );
}

/**
 * A card for each file: the costliest first, and of equals its own.
 * @param {CostRow} row
 */
export function functionSource([id, self]) {
  const metric = chosenMetric();
  const { file: home } = placeAt(id);
  const isOwn = (/** @type {Line} */ [, , place]) => place === id;
  const lines = [...selection.lines.filter(isOwn), ...selection.ownLines.filter(isOwn)];
  lines.sort((a, b) => a[1] - b[1]);
  const pieces = selection.contents.file?.filter(([, inner]) => inner === id) ?? [];
  const size = (/** @type {Content} */ [, , costs = self]) => sizeOf(costs[metric]);
  const isHome = (/** @type {Content} */ [file]) => Number(placeAt(file).file === home);
  if (!pieces.some(([file]) => placeAt(file).file))
    return hint("The profile names no file for it.");
  return pieces
    .sort((a, b) => size(b) - size(a) || isHome(b) - isHome(a))
    .map(([file, , costs = self]) => fileCard(file, costs, lines));
}
