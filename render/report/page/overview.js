// The first view: the totals, what to beware of, and the few rows that matter most.

import { bandChart, bandColour, bandName, chartTitle, sampleOf, wholeSpan } from "./band-chart.js";
import { changeColumns, costColumns, verdict } from "./columns.js";
import { append, html } from "./dom.js";
import { changeWords, counted, sizeOf } from "./figures.js";
import { grid, sortedBy } from "./grid.js";
import { amountText, card, hint } from "./parts.js";
import { report } from "./report.js";
import { chosenMetric, linkTo, linkWith } from "./route.js";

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
  const measure = report.metrics[metric];
  const [old, now, difference] = report.diff?.totals.map((costs) => costs[metric]) ?? [];
  /** @type {Node | string} */
  let remark = measure.description;
  if (report.diff && difference !== null) {
    const words = changeWords(old, now, difference, measure);
    remark = html("span", { class: verdict(difference) }, words);
  }
  return tile(measure.name, amountText(report.totals[metric], measure), remark, {
    href: linkWith({ event: measure.name }),
    title: measure.description || false,
    "aria-current": metric === chosenMetric(),
  });
}

/** @param {Timeline} timeline */
function heapTiles(timeline) {
  const { samples } = timeline;
  return Object.entries({
    Peak: sampleOf(timeline, timeline.peak),
    Last: samples[samples.length - 1],
  }).map(([label, { total, snapshot }]) =>
    tile(label, amountText(total, timeline), `snapshot ${snapshot}`, {
      href: linkTo("timeline", { snapshot }),
    }),
  );
}

function tiles() {
  const chosen = chosenMetric();
  const metrics = [...report.metrics.keys()].filter(
    (metric) => metric === chosen || report.metrics[metric].shown,
  );
  const heap = report.kind === "heap" && report.timeline;
  const onlyHeap = heap && report.metrics.length === 1 && !report.diff;
  return html(
    "div",
    { class: "tiles" },
    heap && heapTiles(heap),
    !onlyHeap && metrics.map(totalTile),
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
  const table = leading.length ? grid(leading, columns) : hint("None.");
  return card([heading, html("a", { href }, "See all")], table);
}

/** @param {"function" | "file"} by */
function costLeaders(by) {
  const table = report.tables[by];
  if (!table) return null;
  const columns = costColumns(by, table, chosenMetric()).slice(0, 2);
  const least = report.kind === "coverage" && columns[1].leastFirst;
  const heading = `${least ? "Least covered" : "Top"} ${by}s`;
  return leaders(heading, linkTo("table", { by }), table.rows, columns);
}

function changeLeaders() {
  const [by, rows] = Object.entries(report.diff?.tables ?? {})[0] ?? [];
  if (!rows) return null;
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
  const heading = [chartTitle(timeline), html("a", { href }, "Explore")];
  main.append(card(heading, plot, html("div", { class: "swatches" }, names)));
  const size = { width: plot.clientWidth, height: 240 };
  plot.append(
    bandChart(timeline, { ...size, ...wholeSpan(timeline), bands: [...bands.keys()] }).picture,
  );
}

function warnings() {
  const all = report.warnings.map((text) => html("p", { class: "notice warning" }, text));
  const rest = all.splice(LEADING_WARNINGS);
  const summary = html("summary", { class: "hint" }, counted(rest.length, "more warning"));
  return [...all, rest.length > 0 && html("details", {}, summary, rest)];
}

function facts() {
  const folded = report.folded.map(([, text]) => ["Folded away", text]);
  const entries = [...report.facts, ...folded].flatMap(([label, text], at, all) => [
    label !== all[at - 1]?.[0] && html("dt", {}, label),
    html("dd", {}, text),
  ]);
  return card("About this profile", html("dl", {}, entries));
}

/** @param {HTMLElement} main */
export function showOverview(main) {
  append(main, warnings(), tiles(), changeLeaders());
  if (report.timeline) appendSmallTimeline(main, report.timeline);
  append(
    main,
    report.notes.map((note) => hint(note)),
    html("div", { class: "pair" }, costLeaders("function"), costLeaders("file")),
    facts(),
  );
}
