// The frame of the page: its header, and the view that the URL names.

import { showAllocations } from "./allocations.js";
import { showBands } from "./bands-view.js";
import { append, html, refill } from "./dom.js";
import { showFlame } from "./flame-view.js";
import { showFunction } from "./function-view.js";
import { groupsTab, showGroups } from "./groups-view.js";
import { fitNames } from "./names.js";
import { showOverview } from "./overview.js";
import { hint, remarksOn } from "./parts.js";
import { firstSelection, readSelection, report, showSelection } from "./report.js";
import { change, chosenMetric, currentRoute, keep, kept, linkTo, setting } from "./route.js";
import { selectionBar } from "./selection-bar.js";
import { chosenSelection } from "./snapshots.js";
import { showSource } from "./source-view.js";
import { openedPlace, showChanges, showTable } from "./table-view.js";
import { themeButton } from "./theme.js";
import { showTimeline } from "./timeline-view.js";

/**
 * @typedef {object} View
 * @property {string} name
 * @property {string} [tab]
 * @property {(main: HTMLElement) => void} show
 * @property {unknown} present
 * @property {() => PartName[]} [needs]
 * @property {boolean} [ofWholeRun] So that it has no selection to name at its top.
 */

/** @type {View[]} */
const VIEWS = [
  { name: "overview", tab: "Overview", show: showOverview, present: true, ofWholeRun: true },
  { name: "changes", tab: "Changes", show: showChanges, present: firstSelection.diff },
  {
    name: "timeline",
    tab: "Timeline",
    show: showTimeline,
    present: report.timeline,
    ofWholeRun: report.timeline?.isFlow,
  },
  { name: "bands", tab: "Bands", show: showBands, present: report.sites, ofWholeRun: true },
  {
    name: "groups",
    tab: groupsTab(),
    show: showGroups,
    present: report.divisions.length,
    ofWholeRun: true,
  },
  {
    name: "allocations",
    tab: "Allocations",
    show: showAllocations,
    present: firstSelection.allocations && (!report.timeline || report.timeline.isFlow),
  },
  {
    name: "table",
    tab: "Tables",
    show: showTable,
    present: true,
    needs: () => (openedPlace() ? ["calls"] : []),
  },
  {
    name: "flame",
    tab: "Flame graph",
    show: showFlame,
    present: report.hasFlames,
    needs: () => ["flames"],
  },
  {
    name: "source",
    tab: "Source",
    show: showSource,
    present: firstSelection.folders.length || report.sources.length,
    needs: () => (setting("file") ? ["lines"] : []),
  },
  { name: "function", show: showFunction, present: true, needs: () => ["calls", "lines"] },
];
const views = VIEWS.filter((view) => view.present);

/** The settings that say what a view is of. With any other changed, it stays as it was left. */
const SUBJECT_SETTINGS = ["id", "file", "dir", "object", "line", "match"];

const pageHeader = /** @type {HTMLElement} */ (document.querySelector("header"));
const pageBody = /** @type {HTMLElement} */ (document.querySelector("main"));
const tabs = html("nav", { "aria-label": "Views" });
const metricMenu = html(
  "select",
  { id: "event", "aria-label": "Event", onchange: () => change({ event: metricMenu.value }) },
  firstSelection.metrics.map(({ name, description }) =>
    html("option", { value: name, title: description || false }, name),
  ),
);

let shown = { subject: "", selection: 0, state: null };

/** @param {string} current */
function drawTabs(current) {
  const links = views.map(({ name, tab }) => {
    const traits = { id: `tab-${name}`, href: linkTo(name), "aria-current": name === current };
    return tab && html("a", traits, tab);
  });
  refill(tabs, links);
}

/**
 * A new step in the history begins as the one before it was left, if it is about the same thing.
 * @param {string} subject
 * @param {number} selection
 */
function inheritState(subject, selection) {
  if (history.state || subject !== shown.subject) return;
  if (selection === shown.selection) history.replaceState(shown.state, "");
  keep("position", scrollY);
}

/** @param {View} view */
function drawView(view) {
  document.title = [view.tab, report.title].filter(Boolean).join(" · ");
  metricMenu.selectedIndex = chosenMetric();
  drawTabs(view.name);
  refill(pageBody, !view.ofWholeRun && selectionBar(true));
  view.show(pageBody);
  append(
    pageBody,
    remarksOn(view.name).map((text) => hint(text)),
  );
}

async function drawPage() {
  const { hash } = location;
  const view = views.find(({ name }) => name === currentRoute().view) ?? views[0];
  const subject = JSON.stringify([view.name, ...SUBJECT_SETTINGS.map(setting)]);
  const index = chosenSelection();

  inheritState(subject, index);
  pageBody.ariaBusy = "true";
  const costs = await readSelection(index, view.needs?.() ?? []);
  if (hash !== location.hash) return;

  const focused = document.activeElement?.id ?? "";
  showSelection(costs);
  drawView(view);
  // Names are fitted meanwhile, which can change the height of the page.
  await Promise.resolve();
  scrollTo(0, kept("position") ?? 0);
  if (kept("position") === undefined)
    pageBody.querySelector("[data-arrival]")?.scrollIntoView({ block: "center" });
  if (shown.subject) (document.getElementById(focused) ?? pageBody).focus({ preventScroll: true });
  keep("position", scrollY);
  shown = { subject, selection: index, state: history.state };
  pageBody.ariaBusy = null;
}

/** So that the back button returns to the same spot, in a view that is drawn anew. */
function keepPosition() {
  // A scroll can end after a link has made a new step, which has no state until it is drawn.
  if (pageBody.ariaBusy || !history.state) return;
  keep("position", scrollY);
  shown.state = history.state;
}

function redrawOnNewWidth() {
  let width = innerWidth;
  addEventListener("resize", () => {
    if (innerWidth === width) return;
    width = innerWidth;
    drawPage();
  });
}

/**
 * The element with the key's data-shortcut gets the focus, and a button is pressed too.
 * @param {KeyboardEvent} event
 */
function useShortcut(event) {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.target instanceof HTMLInputElement || event.target instanceof HTMLSelectElement) return;
  const control = pageBody.querySelector(`[data-shortcut="${CSS.escape(event.key)}"]`);
  if (!(control instanceof HTMLElement)) return;
  event.preventDefault();
  control.focus();
  if (control instanceof HTMLButtonElement) control.click();
}

append(
  pageHeader,
  html("h1", { title: report.title }, report.title),
  tabs,
  html(
    "div",
    { class: "controls" },
    firstSelection.metrics.length > 1 && metricMenu,
    themeButton(),
  ),
);
document.body.append(html("footer", {}, `Made by proftool ${report.version}`));
history.scrollRestoration = "manual";
addEventListener("hashchange", drawPage);
addEventListener("scrollend", keepPosition);
addEventListener("click", keepPosition, { capture: true });
addEventListener("keydown", useShortcut);
redrawOnNewWidth();
fitNames(pageBody);
drawPage();
