// Costs, and changes since the baseline, by function, file, directory or object.

import { amountColumn, callColumns, changeColumns, changedRows, costColumns } from "./columns.js";
import { append, html } from "./dom.js";
import { counted } from "./figures.js";
import { restLabel, sortingGrid } from "./grid.js";
import {
  card,
  costGauge,
  GROUPING_NAMES,
  groupingChoice,
  hint,
  settingButton,
  toolbar,
} from "./parts.js";
import { metricNamed, nameOf, report, restCosts, rowOf, selection } from "./report.js";
import { change, chosenMetric, linkWith, numberSetting, setting } from "./route.js";

const OWN_FILES_ONLY =
  "A directory's figures are those of the files directly in it. Source has them with its subfolders.";

/**
 * The self costs in the other metrics: all of them, or those that coverage is made of.
 * @param {number} chosen
 * @param {boolean} all
 * @returns {import("./grid.js").Column<CostRow>[]}
 */
function otherMetricColumns(chosen, all) {
  return selection.metrics.flatMap(({ name, shown }, metric) => {
    if (metric === chosen || !(all || (shown && report.kind === "coverage"))) return [];
    return { ...amountColumn(`self.${name}`, name, metric, (row) => row[1]), minor: !all };
  });
}

/** The file, directory or object whose contents the table is to be confined to, if any. */
export function openedPlace() {
  /** @type {Grouping[]} */
  const outers = setting("by") === "file" ? ["dir"] : ["file", "object"];
  const by = outers.find((outer) => setting(outer) !== null);
  return by && { by, name: setting(by) ?? "" };
}

/**
 * The rows that lie in a place. One that lies there only in part has the self costs of that part.
 * @param {CostRow[]} rows
 * @param {{by: Grouping, name: string}} place
 * @returns {CostRow[]}
 */
function rowsWithin(rows, { by, name }) {
  const contents = selection.contents[by]?.filter(([outer]) => nameOf(outer) === name);
  const parts = new Map(contents?.map(([, inner, self]) => [inner, self]));
  return rows
    .filter(([place]) => parts.has(place))
    .map(([place, self, ...others]) => [place, parts.get(place) ?? self, ...others]);
}

/** @param {{by: Grouping, name: string}} place */
function openedHeading({ by, name }) {
  const id = selection.contents[by]?.find(([outer]) => nameOf(outer) === name)?.[0];
  const row = rowOf(by, id ?? -1);
  return toolbar(
    html("a", { href: linkWith({ by, [by]: null, q: null }) }, `← ${GROUPING_NAMES[by]}`),
    html("h2", { class: "name" }, name),
    row && costGauge(row[1], chosenMetric()),
  );
}

/**
 * The greatest ratios are often those of tiny rows. This leaves them out, as `--where` does.
 * @param {CostRow[]} rows
 */
function leastAmountFilter(rows) {
  const named = metricNamed(setting("where"));
  const metric = named < 0 ? selection.widthMetric : named;
  const least = numberSetting("least", null);
  const onchange = () => change({ where: menu.value, least: box.value });
  const menu = html(
    "select",
    { id: "where", "aria-label": "Event to filter by", onchange },
    selection.metrics.map(
      ({ name, addsUp }, at) => addsUp && html("option", { selected: at === metric }, name),
    ),
  );
  const traits = { id: "least", type: "number", min: 0, "aria-label": "Least self cost", onchange };
  const box = html("input", { ...traits, value: least ?? "", placeholder: "0" });
  const left = least === null ? rows : rows.filter((row) => Number(row[1][metric]) >= least);
  const controls = toolbar(
    html("span", { class: "hint" }, "Only rows with"),
    menu,
    "≥",
    box,
    left.length < rows.length && hint(`${counted(rows.length - left.length, "row")} left out`),
  );
  return { rows: left, controls };
}

/**
 * @param {Grouping} by
 * @param {CostTable} table
 * @returns {import("./grid.js").GridShape<CostRow>["rest"]}
 */
function restOfTable(by, { rests: [rest] }) {
  const noun = GROUPING_NAMES[by].toLowerCase();
  return rest && { label: restLabel(rest[1], noun), row: [-1, restCosts(rest), null, 0, 0] };
}

/** @param {HTMLElement} main */
export function showTable(main) {
  const { by, buttons } = groupingChoice(selection.tables);
  const costs = selection.tables[by] ?? { rows: [], rests: [], inclusiveEstimated: false };
  const metric = chosenMetric();
  const all = setting("all") !== null;
  const opened = openedPlace();
  const within = opened ? rowsWithin(costs.rows, opened) : costs.rows;
  const filter = selection.metrics[metric].addsUp ? null : leastAmountFilter(within);
  const columns = [
    ...costColumns(by, costs, metric),
    ...callColumns(costs.rows, (row) => row[3]),
    ...otherMetricColumns(metric, all),
  ];
  const rest = restOfTable(by, costs);
  const shape = { columns, rest: opened ? undefined : rest };
  const { table, search } = sortingGrid(filter?.rows ?? within, shape, "self");
  const toggle = settingButton("all", "All events", { all: all ? null : 1 }, all);
  append(
    main,
    toolbar(buttons, search, selection.metrics.length > 1 && toggle),
    filter?.controls,
    opened && openedHeading(opened),
    (by === "dir" || opened?.by === "dir") && hint(OWN_FILES_ONLY),
    opened?.by === "file" &&
      hint("Self costs are those in this file, with inlined code. The rest is of whole functions."),
    card(null, table),
    opened && rest && hint(`It may also hold some of ${rest.label}.`),
  );
}

/** @param {HTMLElement} main */
export function showChanges(main) {
  const tables = selection.diff?.tables ?? {};
  const { by, buttons } = groupingChoice(tables);
  const metric = chosenMetric();
  const rows = changedRows(tables[by]?.rows ?? [], metric);
  const row = tables[by]?.rest;
  const shape = {
    columns: changeColumns(by, rows, metric),
    rest: row && { label: restLabel(row[0], "change"), row },
  };
  const { table, search } = sortingGrid(rows, shape, "change");
  append(
    main,
    toolbar(buttons, search),
    by === "dir" && hint(OWN_FILES_ONLY),
    card(null, table),
    hint(
      `These are the self costs whose ${selection.metrics[metric].name} differs from the baseline's.`,
    ),
  );
}
