// Costs, and changes since the baseline, by function, file, directory or object.

import { amountColumn, callColumns, changeColumns, costColumns } from "./columns.js";
import { append } from "./dom.js";
import { sortingGrid } from "./grid.js";
import { card, groupingChoice, hint, settingButton, toolbar } from "./parts.js";
import { report } from "./report.js";
import { chosenMetric, setting } from "./route.js";

/**
 * The self costs in the other metrics: all of them, or those that coverage is made of.
 * @param {number} chosen
 * @param {boolean} all
 * @returns {import("./grid.js").Column<CostRow>[]}
 */
function otherMetricColumns(chosen, all) {
  return report.metrics.flatMap(({ name, shown }, metric) => {
    if (metric === chosen || !(all || (shown && report.kind === "coverage"))) return [];
    return { ...amountColumn(`self.${name}`, name, metric, (row) => row[1]), minor: !all };
  });
}

/** @param {HTMLElement} main */
export function showTable(main) {
  const { by, buttons } = groupingChoice(report.tables);
  const costs = report.tables[by] ?? { rows: [], inclusiveEstimated: false };
  const metric = chosenMetric();
  const all = setting("all") !== null;
  const columns = [
    ...costColumns(by, costs, metric),
    ...callColumns(costs.rows, (row) => row[3]),
    ...otherMetricColumns(metric, all),
  ];
  const { table, search } = sortingGrid(costs.rows, columns, "self");
  const toggle = settingButton("all", "All events", { all: all ? null : 1 }, all);
  append(main, toolbar(buttons, search, report.metrics.length > 1 && toggle), card(null, table));
}

/** @param {HTMLElement} main */
export function showChanges(main) {
  const tables = report.diff?.tables ?? {};
  const { by, buttons } = groupingChoice(tables);
  const rows = tables[by] ?? [];
  const { table, search } = sortingGrid(rows, changeColumns(by, rows, chosenMetric()), "change");
  append(
    main,
    toolbar(buttons, search),
    card(null, table),
    hint("These are the self costs that differ from the baseline's."),
  );
}
