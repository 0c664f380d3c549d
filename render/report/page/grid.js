// Tables of rows: plain ones, and long ones that sort, search and grow on demand.

import { html, refill } from "./dom.js";
import { compareSizes, counted, digits } from "./figures.js";
import { hint, searchBox, searchTest } from "./parts.js";
import { change, setting } from "./route.js";

const ROWS_AT_ONCE = 100;

/**
 * @template Row
 * @typedef {object} Column
 * @property {string} key Names it in the URL.
 * @property {string} heading
 * @property {(row: Row) => import("./dom.js").Child | import("./dom.js").Child[]} cell
 * @property {(row: Row) => Figure} [figure] What it sorts by, unless it holds text.
 * @property {(row: Row) => string} [text]
 * @property {boolean} [leastFirst]
 * @property {boolean} [minor] Left out on a narrow screen.
 */

/**
 * Rows with no value come last, whichever the direction.
 * @template Row
 * @param {Row[]} rows
 * @param {Column<Row>} column
 */
export function sortedBy(rows, { figure, text, leastFirst }, reversed = false) {
  const sign = Boolean(text || leastFirst) === reversed ? -1 : 1;
  if (text) return rows.toSorted((a, b) => sign * text(a).localeCompare(text(b), "en"));
  return rows.toSorted((a, b) => {
    const [x, y] = [figure?.(a) ?? null, figure?.(b) ?? null];
    if (x === null || y === null) return Number(x === null) - Number(y === null);
    return sign * compareSizes(x, y);
  });
}

/** @param {Column<any>} column */
function columnClass(column) {
  return `${column.text ? "text" : "figure"}${column.minor ? " minor" : ""}`;
}

/** @param {Column<any>} column */
function plainHeading(column) {
  return html("th", { class: columnClass(column), scope: "col" }, column.heading);
}

/**
 * @template Row
 * @param {Row[]} rows
 * @param {Column<Row>[]} columns
 */
export function grid(rows, columns, heading = plainHeading) {
  /** @param {Row} row */
  const cells = (row) =>
    columns.map((column) =>
      html("td", { class: columnClass(column), "data-key": column.key }, column.cell(row)),
    );
  const head = html("thead", {}, html("tr", {}, columns.map(heading)));
  const body = rows.map((row) => html("tr", {}, cells(row)));
  return html("div", { class: "grid" }, html("table", {}, head, html("tbody", {}, body)));
}

/**
 * A grid that shows its first rows, and more on request.
 * @template Row
 * @param {Row[]} rows
 * @param {Column<Row>[]} columns
 */
export function growingGrid(rows, columns, limit = ROWS_AT_ONCE, heading = plainHeading) {
  const holder = html("div");
  const more = html("button", {}, "Show more");
  function draw() {
    const status = `${digits(limit)} of ${counted(rows.length, "row")} `;
    refill(holder, grid(rows.slice(0, limit), columns, heading));
    if (rows.length > limit) holder.append(hint(status, more));
  }
  more.addEventListener("click", () => {
    limit = 2 * limit + ROWS_AT_ONCE;
    draw();
    more.focus({ preventScroll: true });
  });
  draw();
  return holder;
}

/**
 * A grid in the order that the URL asks for, and the box that searches it.
 * @template {[PlaceId, ...unknown[]]} Row
 * @param {Row[]} rows
 * @param {Column<Row>[]} columns
 * @param {string} usualKey The column to sort by at first.
 */
export function sortingGrid(rows, columns, usualKey) {
  const keyed = (/** @type {string | null} */ key) => columns.find((column) => column.key === key);
  const chosen = keyed(setting("sort")) ?? keyed(usualKey) ?? columns[0];
  const reversed = setting("reverse") !== null;
  const ordered = sortedBy(rows, chosen, reversed);
  const table = html("div");

  /** @param {Column<Row>} column */
  function heading(column) {
    const cell = plainHeading(column);
    const rising = Boolean(column.text || column.leastFirst) !== reversed;
    const reverse = column === chosen && !reversed ? 1 : null;
    const onclick = () => change({ sort: column.key, reverse });
    refill(cell, html("button", { id: `sort-${column.key}`, onclick }, column.heading));
    if (column === chosen) cell.ariaSort = rising ? "ascending" : "descending";
    return cell;
  }

  function draw() {
    const test = searchTest();
    const found = test ? ordered.filter((row) => test(row[0])) : ordered;
    refill(table, growingGrid(found, columns, ROWS_AT_ONCE, heading));
    if (!found.length) table.append(hint(test ? "Nothing matches." : "There are no rows."));
  }

  draw();
  return { table, search: searchBox(draw) };
}
