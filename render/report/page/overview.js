// The first view: the totals, what to beware of, and the few rows that matter most.

import {
  bandChart,
  bandColour,
  bandName,
  chartTitle,
  curveSwatch,
  wholeSpan,
} from "./band-chart.js";
import { siteColumns, siteRows } from "./bands-view.js";
import { changeColumns, changedRows, costColumns, verdict } from "./columns.js";
import { append, html } from "./dom.js";
import { changeWords, counted, sizeOf } from "./figures.js";
import { grid, sortedBy } from "./grid.js";
import { amountText, card, hint, remarksOn, warning } from "./parts.js";
import { report, selection } from "./report.js";
import { chosenMetric, linkTo, linkWith } from "./route.js";
import { selectionBar } from "./selection-bar.js";
import { sampleName, sampleOf, sampleSetting } from "./snapshots.js";

const LEADING_ROWS = 8;
const LEADING_WARNINGS = 3;

/**
 * @param {string} label
 * @param {Node} figure
 * @param {Node | string} remark
 * @param {import("./dom.js").Traits} traits
 */
function tile(label, figure, remark, traits) {
  return html(
    "a",
    { class: "tile", ...traits },
    html("span", { class: "label" }, label),
    figure,
    html("span", { class: "remark" }, remark),
  );
}

/** @param {number} metric */
function totalTile(metric) {
  const measure = selection.metrics[metric];
  const [, ...changes] = selection.diff?.totals ?? [];
  const [old, now, difference] = changes.map((costs) => costs[metric]);
  /** @type {Node | string} */
  let remark = measure.description;
  if (selection.diff && difference !== null) {
    const words = changeWords(old, now, difference, measure);
    remark = html("span", { class: verdict(difference) }, words);
  }
  return tile(measure.name, amountText(selection.totals[metric], measure), remark, {
    href: linkWith({ event: measure.name }),
    title: measure.description || false,
    "aria-current": metric === chosenMetric(),
  });
}

/** @param {Timeline} timeline */
function heapTiles(timeline) {
  const { peak, beforeExit, last, end } = timeline;
  const landmarks = {
    Peak: peak,
    ...(beforeExit < last && { "Before exit": beforeExit }),
    Last: end,
  };
  return Object.entries(landmarks).map(([label, snapshot]) => {
    const sample = sampleOf(snapshot);
    const remark = sampleName(sample) + (sample.estimated ? ", not detailed" : "");
    const href = linkTo("timeline", sampleSetting(sample));
    return tile(label, amountText(sample.total, timeline), remark, { href });
  });
}

/** @param {HTMLElement[]} all */
function tiles(all) {
  return html("div", { class: "tiles" }, all);
}

function totalTiles() {
  const chosen = chosenMetric();
  const metrics = [...selection.metrics.keys()].filter(
    (metric) => metric === chosen || selection.metrics[metric].shown,
  );
  return tiles(metrics.map(totalTile));
}

/**
 * The bands that grow, and those that may.
 * @param {Timeline} timeline
 * @param {Sites} sites
 */
function growthCard(timeline, sites) {
  const all = siteRows(sites);
  const unsure = all.filter(([, { trend }]) => trend === "unsure");
  const rows = [...all.filter(([, { grows }]) => grows), ...unsure];
  const columns = siteColumns(timeline, sites);
  return card(
    ["What grows", html("a", { href: linkTo("bands") }, `See all ${counted(all.length, "band")}`)],
    rows.length > 0 && grid(rows.slice(0, LEADING_ROWS), { columns }),
    rows.length > LEADING_ROWS && hint(`And ${rows.length - LEADING_ROWS} more.`),
    sites.advice.map((text) => html("p", { class: "advice" }, text)),
  );
}

/**
 * @template Row
 * @param {string} heading
 * @param {string} href
 * @param {Row[]} rows
 * @param {import("./grid.js").Column<Row>[]} columns The second one ranks the rows.
 */
function leaders(heading, href, rows, columns) {
  const ranking = columns[1];
  const leading = sortedBy(rows, ranking)
    .slice(0, LEADING_ROWS)
    .filter((row) => ranking.leastFirst || sizeOf(ranking.figure?.(row)));
  const table = leading.length ? grid(leading, { columns }) : hint("None.");
  return card([heading, html("a", { href }, "See all")], table);
}

/** @param {"function" | "file"} by */
function costLeaders(by) {
  const table = selection.tables[by];
  if (!table) return null;
  const columns = costColumns(by, table, chosenMetric()).slice(0, 2);
  const least = report.kind === "coverage" && columns[1].leastFirst;
  const heading = `${least ? "Least covered" : "Top"} ${by}s`;
  return leaders(heading, linkTo("table", { by }), table.rows, columns);
}

function changeLeaders() {
  const [by, table] = Object.entries(selection.diff?.tables ?? {})[0] ?? [];
  if (!table) return null;
  const rows = changedRows(table.rows, chosenMetric());
  const columns = changeColumns(/** @type {Grouping} */ (by), rows, chosenMetric());
  return leaders("Greatest changes", linkTo("changes"), rows, columns);
}

/**
 * @param {HTMLElement} main
 * @param {Timeline} timeline
 */
function appendSmallTimeline(main, timeline) {
  const { bands } = timeline;
  const href = linkTo("timeline");
  const plot = html("a", { class: "plot", href, tabindex: -1 });
  const names = [...bands.keys()]
    .reverse()
    .map((band) => bandName(timeline, band, { "--colour": bandColour(timeline, band) }));
  const lines = timeline.curves.map(({ name }, curve) =>
    html("span", { class: "where" }, curveSwatch(curve), ` ${name}`),
  );
  const heading = [chartTitle(timeline), html("a", { href }, "Explore")];
  main.append(card(heading, plot, html("div", { class: "swatches" }, lines, names)));
  const size = { width: plot.clientWidth, height: 240 };
  const drawn = { bands: [...bands.keys()], curves: [...timeline.curves.keys()] };
  plot.append(bandChart(timeline, { ...size, ...wholeSpan(timeline), ...drawn }).picture);
}

function warnings() {
  const all = remarksOn(null, "warning").map(warning);
  const rest = all.splice(LEADING_WARNINGS);
  const summary = html("summary", { class: "hint" }, counted(rest.length, "more warning"));
  return [...all, rest.length > 0 && html("details", {}, summary, rest)];
}

function facts() {
  const folded = report.remarks
    .filter(({ kind }) => kind === "omission")
    .map(({ text }) => ["Left out", text]);
  const entries = [...report.facts, ...folded].flatMap(([label, text], at, all) => [
    label !== all[at - 1]?.[0] && html("dt", {}, label),
    html("dd", {}, text),
  ]);
  return card("About this profile", html("dl", {}, entries));
}

/** @param {HTMLElement} main */
export function showOverview(main) {
  const { timeline, sites } = report;
  const notes = remarksOn(null, "note").map((text) => html("p", { class: "notice" }, text));
  const costs = [
    selectionBar(false),
    (!timeline || timeline.isFlow || selection.metrics.length > 1 || selection.diff) &&
      totalTiles(),
    changeLeaders(),
  ];
  append(main, warnings(), notes);
  if (timeline && sites && !timeline.isFlow) {
    append(main, tiles(heapTiles(timeline)), growthCard(timeline, sites));
    appendSmallTimeline(main, timeline);
    append(main, costs);
  } else {
    append(main, costs);
    if (timeline) appendSmallTimeline(main, timeline);
  }
  append(
    main,
    html("div", { class: "pair" }, costLeaders("function"), costLeaders("file")),
    facts(),
  );
}
