// One function: its costs, its callers, its callees and its source.

import { callColumns, gaugeColumn, nameColumn, verdict } from "./columns.js";
import { append, html } from "./dom.js";
import { changeWords, digits, sizeOf } from "./figures.js";
import { functionSource } from "./function-source.js";
import { grid, growingGrid, restLabel, sortedBy } from "./grid.js";
import { card, costGauge, hint } from "./parts.js";
import { nameOf, placeAt, report, restCosts, rowOf, selection } from "./report.js";
import { chosenMetric, linkTo, numberSetting } from "./route.js";

const NEIGHBOURS_AT_ONCE = 12;

/**
 * @param {PlaceId} id
 * @param {"caller" | "callee"} role That of the neighbours.
 */
function neighbours(id, role) {
  const metric = chosenMetric();
  /** @type {[0 | 1, 0 | 1]} */
  const [other, own] = role === "caller" ? [0, 1] : [1, 0];
  const calls = selection.calls
    .filter((call) => call[own] === id)
    .sort((a, b) => (nameOf(a[other]) < nameOf(b[other]) ? -1 : 1));
  const rest = selection[`${role}Rests`].find(([owner]) => owner === id);
  /** @type {import("./grid.js").Column<Call>} */
  const cost = gaugeColumn("cost", selection.metrics[metric].name, metric, (call) => call[3]);
  /** @type {import("./grid.js").GridShape<Call>} */
  const shape = {
    columns: [
      nameColumn(
        "function",
        (call) => call[other],
        (call) => Boolean(call[4]) && "recursive",
      ),
      cost,
      ...callColumns(calls, (call) => call[2]),
    ],
    rest: rest && { label: restLabel(rest[1], role), row: [-1, -1, rest[3], restCosts(rest)] },
  };
  const table = growingGrid(role, sortedBy(calls, cost), shape, NEIGHBOURS_AT_ONCE);
  return card(
    role === "caller" ? "Callers" : "Callees",
    calls.length || rest ? table : hint("None."),
  );
}

/** @param {CostRow} row */
function functionCosts([id, self, inclusive, , , ceiling]) {
  const chosen = chosenMetric();
  const metrics = [...selection.metrics.keys()].filter(
    (metric) => metric === chosen || selection.metrics[metric].shown,
  );
  const eventName = (/** @type {number} */ metric) => selection.metrics[metric].name;
  /** @type {import("./grid.js").Column<number>[]} */
  const columns = [
    { key: "event", heading: "Event", text: eventName, cell: eventName },
    { key: "self", heading: "Self", cell: (metric) => costGauge(self, metric) },
  ];
  const changed = selection.diff?.tables.function?.rows.find(([place]) => place === id);
  if (changed) {
    const [, old, now, changes] = changed;
    const cell = (/** @type {number} */ metric) => {
      const words = changeWords(
        old[metric],
        now[metric],
        changes[metric],
        selection.metrics[metric],
      );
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
  return grid(metrics, { columns });
}

/** @param {HTMLElement} main */
export function showFunction(main) {
  const id = numberSetting("id", -1);
  if (!report.places[id]) return append(main, hint("This report has no such function."));
  const place = placeAt(id);
  const title = html("h2", { class: "title name" }, place.name);
  const row = rowOf("function", id);
  if (!row) return append(main, title, hint("It has no part in these costs."));
  const [, , inclusive, calls, cycle] = row;
  const details = [
    place.file,
    place.object,
    sizeOf(calls) > 0 && (calls === 1 ? "called once" : `called ${digits(calls)} times`),
    cycle > 0 && `in cycle ${cycle}: calls within a cycle are left out of its inclusive cost`,
    report.hasFlames && html("a", { href: linkTo("flame", { id }) }, "Find in flame graph"),
  ].filter(Boolean);
  append(
    main,
    title,
    html(
      "p",
      { class: "details" },
      details.map((detail) => html("span", {}, detail)),
    ),
    card(null, functionCosts(row)),
    inclusive && html("div", { class: "pair" }, neighbours(id, "caller"), neighbours(id, "callee")),
    functionSource(row),
  );
}
