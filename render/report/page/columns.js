// The columns of the tables of costs and of changes.

import { html } from "./dom.js";
import { digits, growth, signedAmount, sizeOf } from "./figures.js";
import {
  amountText,
  bar,
  costGauge,
  folderOf,
  GROUPING_NAMES,
  placeLink,
  whereabouts,
} from "./parts.js";
import { metricNamed, nameOf, report, selection } from "./report.js";

/** @template Row @typedef {import("./grid.js").Column<Row>} Column */

/**
 * @template Row
 * @param {Grouping} by
 * @param {(row: Row) => PlaceId} placeOf
 * @param {(row: Row) => string | false} [badgeOf]
 * @returns {Column<Row>}
 */
export function nameColumn(by, placeOf, badgeOf) {
  return {
    key: "name",
    heading: GROUPING_NAMES[by],
    text: (row) => nameOf(placeOf(row)),
    cell(row) {
      const badge = badgeOf?.(row);
      return html(
        "span",
        { class: "place" },
        placeLink(placeOf(row), by),
        badge && html("span", { class: "badge" }, badge),
        by === "function" ? whereabouts(placeOf(row)) : by !== "dir" && folderOf(placeOf(row)),
      );
    },
  };
}

/**
 * @template Row
 * @param {string} key
 * @param {string} heading
 * @param {number} metric
 * @param {(row: Row) => Costs} costsOf
 * @returns {Column<Row>}
 */
export function gaugeColumn(key, heading, metric, costsOf) {
  const leastFirst = report.kind === "coverage" && selection.metrics[metric].isRate;
  const lines = metricNamed("DebugInfo");
  return {
    key,
    heading,
    leastFirst,
    tie: leastFirst ? (row) => costsOf(row)[lines] : undefined,
    figure: (row) => costsOf(row)[metric],
    cell: (row) => costGauge(costsOf(row), metric),
  };
}

/**
 * @template Row
 * @param {string} key
 * @param {string} heading
 * @param {number} metric
 * @param {(row: Row) => Costs} costsOf
 * @returns {Column<Row>}
 */
export function amountColumn(key, heading, metric, costsOf) {
  return {
    ...gaugeColumn(key, heading, metric, costsOf),
    cell: (row) => amountText(costsOf(row)[metric], selection.metrics[metric]),
  };
}

/**
 * A column of call counts, unless there are none.
 * @template Row
 * @param {Row[]} rows
 * @param {(row: Row) => Figure} figure
 * @returns {Column<Row>[]}
 */
export function callColumns(rows, figure) {
  const cell = (/** @type {Row} */ row) => (sizeOf(figure(row)) ? digits(figure(row)) : "");
  return rows.some(cell) ? [{ key: "calls", heading: "Calls", minor: true, figure, cell }] : [];
}

/**
 * @param {Grouping} by
 * @param {CostTable} table
 * @param {number} metric
 * @returns {Column<CostRow>[]} The name, the self cost, and the inclusive cost if there is one.
 */
export function costColumns(by, table, metric) {
  const { name, addsUp } = selection.metrics[metric];
  const hasInclusive = Boolean(table.rows[0]?.[2]);
  const inclusive = table.inclusiveEstimated ? "Inclusive (estimated)" : "Inclusive";
  /** @type {Column<CostRow>[]} */
  const columns = [
    nameColumn(
      by,
      ([place]) => place,
      ([, , , , cycle]) => cycle > 0 && `cycle ${cycle}`,
    ),
    gaugeColumn("self", hasInclusive ? `Self ${name}` : name, metric, (row) => row[1]),
  ];
  if (hasInclusive) {
    // A lower bound is ranked by its ceiling, so that it stays in sight. A ratio has none.
    columns.push({
      ...gaugeColumn("inclusive", inclusive, metric, (row) => (addsUp && row[5]) || (row[2] ?? [])),
      tie: (row) => row[2]?.[metric] ?? null,
      cell: (row) => row[2] && costGauge(row[2], metric, row[5]),
    });
  }
  return columns;
}

/**
 * "worse", "better" or "": more is worse, but for coverage.
 * @param {Figure} difference
 */
export function verdict(difference) {
  if (!sizeOf(difference)) return "";
  return Number(difference) > 0 === (report.kind === "coverage") ? "better" : "worse";
}

/**
 * Those that changed in `metric`. Gaining or losing a value is a change too.
 * @param {ChangeRow[]} rows
 * @param {number} metric
 */
export function changedRows(rows, metric) {
  return rows.filter(
    ([, old, now, changes]) =>
      sizeOf(changes[metric]) || (old[metric] === null) !== (now[metric] === null),
  );
}

/**
 * @param {Grouping} by
 * @param {ChangeRow[]} rows
 * @param {number} metric
 * @returns {Column<ChangeRow>[]} The name and the change come first.
 */
export function changeColumns(by, rows, metric) {
  const measure = selection.metrics[metric];
  const greatest = rows.reduce((most, row) => Math.max(most, sizeOf(row[3][metric])), 0);

  /** @param {ChangeRow} row */
  function changeCell([, old, now, changes]) {
    const difference = changes[metric];
    return html(
      "span",
      { class: `gauge ${verdict(difference)}` },
      amountText(difference, measure, signedAmount(difference, measure)),
      !measure.isRate &&
        html("span", { class: "share" }, growth(old[metric], now[metric], difference)),
      bar(sizeOf(difference) / greatest, verdict(difference)),
    );
  }

  return [
    nameColumn(by, ([place]) => place),
    { key: "change", heading: "Change", figure: (row) => row[3][metric], cell: changeCell },
    { ...amountColumn("old", "Old", metric, (row) => row[1]), minor: true },
    { ...amountColumn("new", "New", metric, (row) => row[2]), minor: true },
  ];
}
