// Tables of rows: plain ones, and long ones that sort, search and grow on demand.

import { html, refill } from "./dom.js";
import { compareSizes, counted, digits } from "./figures.js";
import { hint, searchBox, searchTest } from "./parts.js";
import { change, keep, kept, setting } from "./route.js";

const ROWS_AT_ONCE = 100;
const ALPHABET = new Intl.Collator("en");

/**
 * @template Row
 * @typedef {object} Column
 * @property {string} key Names it in the URL.
 * @property {string} heading
 * @property {(row: Row) => import("./dom.js").Child | import("./dom.js").Child[]} cell
 * @property {(row: Row) => Figure} [figure] What it sorts by, unless it holds text.
 * @property {(row: Row) => Figure} [tie] Of rows with equal figures, the greatest in this leads.
 * @property {(row: Row) => string} [text]
 * @property {boolean} [leastFirst]
 * @property {boolean} [minor] Left out on a narrow screen.
 */

/**
 * @template Row
 * @typedef {object} GridShape
 * @property {Column<Row>[]} columns The first has the names.
 * @property {{label: string, row: Row}} [rest] The sum of the rows that are not in the report.
 * @property {(column: Column<Row>) => HTMLElement} [heading]
 */

/**
 * Rows with no value come last, whichever the direction. Equal ones keep their order.
 * @template Row
 * @param {Row[]} rows
 * @param {Column<Row>} column
 */
export function sortedBy(rows, { figure, tie, text, leastFirst }, reversed = false) {
  const sign = Boolean(text || leastFirst) === reversed ? -1 : 1;
  if (text) return rows.toSorted((a, b) => sign * ALPHABET.compare(text(a), text(b)));
  const figured = rows.map((row) => ({ row, value: figure?.(row) ?? null }));
  figured.sort(({ row: a, value: x }, { row: b, value: y }) => {
    if (x === null || y === null) return Number(x === null) - Number(y === null);
    return sign * compareSizes(x, y) || (tie ? compareSizes(tie(b) ?? 0, tie(a) ?? 0) : 0);
  });
  return figured.map(({ row }) => row);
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
 * @param {GridShape<Row>} shape
 */
export function grid(rows, { columns, rest, heading = plainHeading }) {
  /**
   * @param {Row} row
   * @param {Node} [label] In the stead of its name.
   */
  function tableRow(row, label) {
    const cells = columns.map((column, at) =>
      html(
        "td",
        { class: columnClass(column), "data-key": column.key },
        label && !at ? label : column.cell(row),
      ),
    );
    return html("tr", {}, cells);
  }

  const head = html("thead", {}, html("tr", {}, columns.map(heading)));
  const body = rows.map((row) => tableRow(row));
  const foot = rest && tableRow(rest.row, html("span", { class: "rest" }, rest.label));
  const table = html("table", {}, head, html("tbody", {}, body), foot && html("tfoot", {}, foot));
  return html("div", { class: "grid" }, table);
}

/**
 * A grid that shows its first rows, and more on request.
 * @template Row
 * @param {string} name Tells it from the others of its view.
 * @param {Row[]} rows
 * @param {GridShape<Row>} shape
 */
export function growingGrid(name, rows, shape, atFirst = ROWS_AT_ONCE) {
  const holder = html("div");
  const more = html("button", {}, "Show more");
  const limit = () => kept(name) ?? atFirst;
  function draw() {
    const status = `${digits(limit())} of ${counted(rows.length, "row")} `;
    refill(holder, grid(rows.slice(0, limit()), shape));
    if (rows.length > limit()) holder.append(hint(status, more));
  }
  more.addEventListener("click", () => {
    keep(name, 2 * limit() + ROWS_AT_ONCE);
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
 * @param {GridShape<Row>} shape
 * @param {string} usualKey The column to sort by at first.
 */
export function sortingGrid(rows, shape, usualKey) {
  const { columns } = shape;
  const keyed = (/** @type {string | null} */ key) => columns.find((column) => column.key === key);
  const chosen = keyed(setting("sort")) ?? keyed(usualKey) ?? columns[0];
  const reversed = setting("reverse") !== null;
  const ordered = sortedBy(rows, chosen, reversed);
  const table = html("div");

  /** @param {Column<Row>} column */
  function heading(column) {
    const cell = plainHeading(column);
    if (!column.figure && !column.text) return cell;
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
    refill(table, growingGrid("rows", found, { ...shape, heading }));
    if (!found.length) table.append(hint(test ? "Nothing matches." : "There are no rows."));
  }

  draw();
  return { table, search: searchBox(draw) };
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function restLabel(count, noun) {
  return `${counted(count, `smaller ${noun}`)}, not in this report`;
}
