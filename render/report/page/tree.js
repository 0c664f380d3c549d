// A tree whose branches open and close. A branch is made when it is first opened.

import { append, html } from "./dom.js";

/**
 * @typedef {object} TreeShape
 * @property {(node: number) => number[]} children
 * @property {(node: number) => import("./dom.js").Child[]} label
 * @property {(node: number) => import("./dom.js").Child} figure
 * @property {(node: number, depth: number) => boolean} startsOpen
 * @property {(node: number) => string | false} [footnote] Follows a node's children.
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
 * @param {TreeShape} shape
 * @param {number} node
 * @param {number} depth
 * @returns {HTMLElement}
 */
function branch(shape, node, depth) {
  const children = shape.children(node);
  const footnote = shape.footnote?.(node);
  const toggle = html("button", { class: "twisty", "aria-label": "Open or close" });
  const inner = html("ul");

  /** @param {boolean} open */
  function setOpen(open) {
    toggle.ariaExpanded = String(open);
    inner.hidden = !open;
    if (!open || inner.firstChild) return;
    const note = [html("span", { class: "twisty" }), html("span", { class: "where" }, footnote)];
    append(
      inner,
      children.map((child) => branch(shape, child, depth + 1)),
      footnote && html("li", {}, treeRow(depth + 1, note, null)),
    );
  }

  const opens = children.length > 0 || Boolean(footnote);
  const label = [opens ? toggle : html("span", { class: "twisty" }), ...shape.label(node)];
  toggle.addEventListener("click", () => setOpen(inner.hidden));
  setOpen(opens && shape.startsOpen(node, depth));
  return html("li", {}, treeRow(depth, label, shape.figure(node)), inner);
}

/**
 * @param {TreeShape} shape
 * @param {number[]} roots
 */
export function tree(shape, roots) {
  return html(
    "ul",
    { class: "tree" },
    roots.map((root) => branch(shape, root, 0)),
  );
}
