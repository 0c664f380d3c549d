// Costs by process, thread and label, from which to confine the other views to one of them.

import { append, html } from "./dom.js";
import { growingGrid, restLabel, sortedBy } from "./grid.js";
import { divisionName, groupName, groupSetting, heldGroups } from "./groups.js";
import { card, gauge, hint } from "./parts.js";
import { firstSelection, report, restCosts } from "./report.js";
import { chosenMetric, linkTo } from "./route.js";

const GROUPS_AT_ONCE = 20;

export function groupsTab() {
  const kinds = report.divisions.map(({ by }) => (by === "label" ? "labels" : "threads"));
  return [...new Set(kinds)].join(", ").replace(/^./, (first) => first.toUpperCase());
}

/**
 * @param {Division} division
 * @param {number} index
 */
function divisionCard(division, index) {
  const metric = chosenMetric();
  const measure = firstSelection.metrics[metric];

  /** @param {DivisionRow} row */
  function nameCell(row) {
    const href = row.selection >= 0 && linkTo("table", { only: groupSetting(division, row) });
    const name = html(href ? "a" : "span", { class: "name", href }, groupName(division, row));
    return html("span", { class: "place" }, name);
  }

  /** @type {import("./grid.js").Column<DivisionRow>[]} */
  const columns = [
    { key: "name", heading: divisionName(division), text: (row) => row.name, cell: nameCell },
    {
      key: "self",
      heading: measure.name,
      figure: (row) => row.costs[metric],
      cell: (row) => gauge(row.costs[metric], measure, firstSelection.totals[metric]),
    },
  ];
  const [rest] = division.rests.map((sums) => ({
    label: restLabel(sums[1], "row"),
    row: { ...division.rows[0], costs: restCosts(sums) },
  }));
  const rows = sortedBy(division.rows, columns[1]);
  return card(null, growingGrid(`division-${index}`, rows, { columns, rest }, GROUPS_AT_ONCE));
}

/** @param {HTMLElement} main */
export function showGroups(main) {
  append(
    main,
    report.divisions.map(divisionCard),
    hint(
      heldGroups.length > 0 && "A link confines the tables, flame graph and source to its row. ",
      "--pid, --thread and --label make a report of any one.",
    ),
  );
}
