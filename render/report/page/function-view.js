// One function: its costs, its callers, its callees and its source.

import { callColumns, gaugeColumn, nameColumn, verdict } from "./columns.js";
import { append, html } from "./dom.js";
import { changeWords, digits, sizeOf } from "./figures.js";
import { grid, growingGrid, sortedBy } from "./grid.js";
import { listing } from "./listing.js";
import { card, costGauge, hint } from "./parts.js";
import { functionRows, placeAt, report, sourceFiles } from "./report.js";
import { chosenMetric, linkTo, numberSetting } from "./route.js";

const NEIGHBOURS_AT_ONCE = 12;
const CONTEXT_LINES = 3;

/**
 * @param {string} heading
 * @param {Call[]} calls
 * @param {(call: Call) => PlaceId} otherEnd
 */
function neighbours(heading, calls, otherEnd) {
  const metric = chosenMetric();
  /** @type {import("./grid.js").Column<Call>} */
  const cost = gaugeColumn("cost", report.metrics[metric].name, metric, (call) => call[3]);
  const columns = [
    nameColumn("function", otherEnd, (call) => call[4] && "recursive"),
    cost,
    ...callColumns(calls, (call) => call[2]),
  ];
  const table = growingGrid(sortedBy(calls, cost), columns, NEIGHBOURS_AT_ONCE);
  return card(heading, calls.length ? table : hint("None in this report."));
}

/** @param {CostRow} row */
function functionCosts([id, self, inclusive, , , ceiling]) {
  const chosen = chosenMetric();
  const metrics = [...report.metrics.keys()].filter(
    (metric) => metric === chosen || report.metrics[metric].shown,
  );
  const nameOf = (/** @type {number} */ metric) => report.metrics[metric].name;
  /** @type {import("./grid.js").Column<number>[]} */
  const columns = [
    { key: "event", heading: "Event", text: nameOf, cell: nameOf },
    { key: "self", heading: "Self", cell: (metric) => costGauge(self, metric) },
  ];
  const changed = report.diff?.tables.function?.find(([place]) => place === id);
  if (changed) {
    const [, old, now, changes] = changed;
    const cell = (/** @type {number} */ metric) => {
      const words = changeWords(old[metric], now[metric], changes[metric], report.metrics[metric]);
      return html("span", { class: verdict(changes[metric]) }, words);
    };
    columns.push({ key: "change", heading: "Change in self", minor: true, cell });
  }
  if (inclusive) {
    columns.push({
      key: "inclusive",
      heading: "Inclusive",
      cell: (metric) => costGauge(inclusive, metric, ceiling),
    });
  }
  return grid(metrics, columns);
}

/** @param {import("./report.js").Place} place */
function functionSource(place) {
  const file = sourceFiles.get(place.file);
  const lines = file?.costs.filter(([line, , id]) => line > 0 && id === place.id) ?? [];
  if (!file || !lines.length) return hint("The source of this function is not in the report.");
  const [[first], [last]] = [lines[0], lines[lines.length - 1]];
  const href = linkTo("source", { file: place.file, line: first });
  return card(
    ["Source", html("a", { href }, "Whole file")],
    listing(file, { first: first - CONTEXT_LINES, last: last + CONTEXT_LINES }),
  );
}

/** @param {HTMLElement} main */
export function showFunction(main) {
  const row = functionRows.get(numberSetting("id", -1));
  if (!row) return append(main, hint("This report has no such function."));
  const [id, , inclusive, calls, cycle] = row;
  const place = placeAt(id);
  const details = [
    place.file,
    place.object,
    sizeOf(calls) > 0 && (calls === 1 ? "called once" : `called ${digits(calls)} times`),
    cycle > 0 && `in cycle ${cycle}: calls within a cycle are left out of its inclusive cost`,
    report.flames && html("a", { href: linkTo("flame", { q: place.name }) }, "Find in flame graph"),
  ].filter(Boolean);
  const callers = report.calls.filter((call) => call[1] === id);
  const callees = report.calls.filter((call) => call[0] === id);
  append(
    main,
    html("h2", { class: "title name" }, place.name),
    html(
      "p",
      { class: "details" },
      details.map((detail) => html("span", {}, detail)),
    ),
    card(null, functionCosts(row)),
    inclusive &&
      html(
        "div",
        { class: "pair" },
        neighbours("Callers", callers, (call) => call[0]),
        neighbours("Callees", callees, (call) => call[1]),
      ),
    functionSource(place),
  );
}
