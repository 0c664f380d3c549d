// A row for every band, also for those that the graph has put together as OTHER.

import { bandColour } from "./band-chart.js";
import { append, html, svg } from "./dom.js";
import { signedAmount, sizeOf } from "./figures.js";
import { sortingGrid } from "./grid.js";
import { nameText } from "./names.js";
import { amountText, card, hint, toolbar, whereabouts } from "./parts.js";
import { nameOf, placeAt, report } from "./report.js";
import { linkTo } from "./route.js";
import { sampleNear, sampleSetting } from "./snapshots.js";

/** @typedef {[PlaceId, Site]} SiteRow */

const SPARKLINE_BASE = 36;
const SPARKLINE_WIDTH = 100;

/**
 * Those that grow come first, the fastest at the top.
 * @param {Sites} sites
 * @returns {SiteRow[]}
 */
export function siteRows({ rows }) {
  const growth = (/** @type {Site} */ site) => (site.grows ? Number(site.growth) : 0);
  return rows
    .toSorted((a, b) => growth(b) - growth(a) || sizeOf(b.most) - sizeOf(a.most))
    .map((site) => [site.place, site]);
}

/**
 * @param {Timeline} timeline
 * @param {number[]} times
 * @param {Site} site
 */
function sparkline(timeline, times, site) {
  const duration = times[times.length - 1] - times[0] || 1;
  const points = [...site.sparkline].map((digit, at) => [
    ((SPARKLINE_WIDTH * (times[at] - times[0])) / duration).toFixed(1),
    SPARKLINE_BASE - parseInt(digit, SPARKLINE_BASE),
  ]);
  const traits = {
    class: "sparkline",
    viewBox: `0 0 ${SPARKLINE_WIDTH} ${SPARKLINE_BASE}`,
    preserveAspectRatio: "none",
    "aria-hidden": "true",
    "--colour": site.band >= 0 && bandColour(timeline, site.band),
  };
  const floor = `0,${SPARKLINE_BASE} ${points.join(" ")} ${SPARKLINE_WIDTH},${SPARKLINE_BASE}`;
  return svg(
    "svg",
    traits,
    svg("polygon", { points: floor }),
    svg("polyline", { points: points.join(" ") }),
  );
}

/**
 * Its links lead to the end of the run if it grows, and otherwise to where it is greatest.
 * @param {Timeline} timeline
 * @param {Site} site
 */
function siteName(timeline, { function: id, place, spot, band, grows, greatest, last }) {
  const end = sizeOf(last) ? timeline.last : timeline.beforeExit;
  const sample = sampleNear(timeline, grows ? end : greatest);
  const settings = timeline.isFlow ? {} : sampleSetting(sample);
  const href = id >= 0 && linkTo("function", { ...settings, id });
  const isInOther = id >= 0 && timeline.bands[band]?.function < 0;
  return html(
    "span",
    { class: "place" },
    nameText(placeAt(place), { href, title: nameOf(place) }),
    isInOther && html("span", { class: "badge minor" }, "in OTHER"),
    whereabouts(place, spot, settings),
  );
}

/**
 * @param {Timeline} timeline
 * @param {Sites} sites
 * @returns {import("./grid.js").Column<SiteRow>[]}
 */
export function siteColumns(timeline, { times }) {
  /** @type {(key: "most" | "last" | "sum", heading: string) => import("./grid.js").Column<SiteRow>} */
  const sizeColumn = (key, heading) => ({
    key,
    heading,
    minor: key === "most",
    figure: ([, site]) => site[key],
    cell: ([, site]) => amountText(site[key], timeline),
  });
  /** @type {import("./grid.js").Column<SiteRow>[]} */
  const [name, course, growth] = [
    {
      key: "name",
      heading: "Band",
      text: ([place]) => nameOf(place),
      cell: ([, site]) => siteName(timeline, site),
    },
    { key: "course", heading: "Over time", cell: ([, site]) => sparkline(timeline, times, site) },
    {
      key: "growth",
      heading: "Growth",
      figure: ([, site]) => (site.grows ? site.growth : 0),
      cell: ([, site]) =>
        html(
          "span",
          { class: `gauge ${site.grows ? "worse" : "zero"}` },
          site.trend !== null &&
            sizeOf(site.growth) > 0 &&
            amountText(site.growth, timeline, signedAmount(site.growth, timeline)),
          html("span", { class: "trend" }, site.trend),
        ),
    },
  ];
  if (timeline.isFlow)
    return [name, course, sizeColumn("sum", "In all"), sizeColumn("most", "Most")];
  return [name, course, growth, sizeColumn("most", "Most"), sizeColumn("last", "Last")];
}

/** @param {HTMLElement} main */
export function showBands(main) {
  const { timeline, sites } = report;
  if (!timeline || !sites) return;
  const columns = siteColumns(timeline, sites);
  const { table, search } = sortingGrid(siteRows(sites), { columns }, columns[2].key);
  append(
    main,
    toolbar(search),
    card(null, table),
    !timeline.isFlow &&
      hint("Growth is the lasting rise in a band's memory, without spikes and single steps."),
    sites.advice.map((text) => hint(text)),
  );
}
