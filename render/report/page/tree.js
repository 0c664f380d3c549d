// A tree whose branches open and close. A branch is made when it is first opened.

import { append, html } from "./dom.js";
import { keep, kept } from "./route.js";

/**
 * @typedef {object} TreeShape
 * @property {(node: number) => number[]} children
 * @property {(node: number) => import("./dom.js").Child[]} label
 * @property {(node: number) => import("./dom.js").Child} figure
 * @property {(node: number, depth: number) => boolean} startsOpen
 * @property {(node: number) => RestRow | undefined} rest Follows a node's children; -1, the roots.
 */

/**
 * @typedef {object} RestRow The sum of the nodes that are not in the report.
 * @property {string} label
 * @property {import("./dom.js").Child} figure
 */

/**
 * @param {number} depth
 * @param {import("./dom.js").Child[]} label
 * @param {import("./dom.js").Child} figure
 */
function treeRow(depth, label, figure) {
  const place = html("span", { class: "place", "--depth": depth }, label);
  return html("div", { class: "row" }, place, figure);
}

/**
 * @param {RestRow | undefined} rest
 * @param {number} depth
 */
function restBranch(rest, depth) {
  if (!rest) return null;
  const label = [html("span", { class: "twisty" }), html("span", { class: "rest" }, rest.label)];
  return html("li", {}, treeRow(depth, label, rest.figure));
}

/**
 * @param {TreeShape} shape
 * @param {number} node
 * @param {number} depth
 * @returns {HTMLElement}
 */
function branch(shape, node, depth) {
  const children = shape.children(node);
  const rest = shape.rest(node);
  const toggle = html("button", { class: "twisty", "aria-label": "Open or close" });
  const inner = html("ul");

  /** @param {boolean} open */
  function setOpen(open) {
    toggle.ariaExpanded = String(open);
    inner.hidden = !open;
    if (!open || inner.firstChild) return;
    append(
      inner,
      children.map((child) => branch(shape, child, depth + 1)),
      restBranch(rest, depth + 1),
    );
  }

  const opens = children.length > 0 || Boolean(rest);
  const label = [opens ? toggle : html("span", { class: "twisty" }), ...shape.label(node)];
  toggle.addEventListener("click", () => {
    keep("branches", { ...kept("branches"), [node]: inner.hidden });
    setOpen(Boolean(inner.hidden));
  });
  setOpen(opens && (kept("branches")?.[node] ?? shape.startsOpen(node, depth)));
  return html("li", {}, treeRow(depth, label, shape.figure(node)), inner);
}

/**
 * A view has at most one.
 * @param {TreeShape} shape
 * @param {number[]} roots
 */
export function tree(shape, roots) {
  return html(
    "ul",
    { class: "tree" },
    roots.map((root) => branch(shape, root, 0)),
    restBranch(shape.rest(-1), 0),
  );
}
