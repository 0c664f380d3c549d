// The frame of the page: its header, and the view that the URL names.

import { append, html, refill } from "./dom.js";
import { showFlame } from "./flame-view.js";
import { showFunction } from "./function-view.js";
import { fitNames } from "./names.js";
import { showOverview } from "./overview.js";
import { hint } from "./parts.js";
import { report } from "./report.js";
import { change, chosenMetric, currentRoute, linkTo, setting } from "./route.js";
import { showSource } from "./source-view.js";
import { showChanges, showTable } from "./table-view.js";
import { themeButton } from "./theme.js";
import { showTimeline } from "./timeline-view.js";

const VIEWS = [
  { name: "overview", tab: "Overview", show: showOverview, present: true },
  { name: "changes", tab: "Changes", show: showChanges, present: report.diff },
  { name: "timeline", tab: "Timeline", show: showTimeline, present: report.timeline },
  { name: "table", tab: "Tables", show: showTable, present: true },
  { name: "flame", tab: "Flame graph", show: showFlame, present: report.flames },
  { name: "source", tab: "Source", show: showSource, present: report.folders.length },
  { name: "function", show: showFunction, present: true },
].filter((view) => view.present);

const pageHeader = /** @type {HTMLElement} */ (document.querySelector("header"));
const pageBody = /** @type {HTMLElement} */ (document.querySelector("main"));
const tabs = html("nav", { "aria-label": "Views" });
const metricMenu = html(
  "select",
  { id: "event", "aria-label": "Event", onchange: () => change({ event: metricMenu.value }) },
  report.metrics.map(({ name, description }) =>
    html("option", { value: name, title: description || false }, name),
  ),
);

/** What is on show: a change of anything else keeps the scroll position and the focus. */
let shownSubject = "";

/** @param {string} current */
function drawTabs(current) {
  const links = VIEWS.map(({ name, tab }) => {
    const traits = { id: `tab-${name}`, href: linkTo(name), "aria-current": name === current };
    return tab && html("a", traits, tab);
  });
  refill(tabs, links);
}

/**
 * Which costs a view shows, and what it leaves out. The overview says both in its own places.
 * @param {string} view
 */
function smallPrint(view) {
  const notes = view === "overview" || view === "timeline" ? [] : report.notes;
  const folds = report.folded.filter(([where]) => where === view).map(([, text]) => text);
  return [...notes, ...folds].map((text) => hint(text));
}

function drawPage() {
  const view = VIEWS.find(({ name }) => name === currentRoute().view) ?? VIEWS[0];
  const subject = JSON.stringify([view.name, ...["id", "file", "line"].map(setting)]);
  const focused = document.activeElement?.id ?? "";
  const position = history.state?.position ?? (subject === shownSubject ? scrollY : null);

  document.title = [view.tab, report.title].filter(Boolean).join(" · ");
  metricMenu.selectedIndex = chosenMetric();
  drawTabs(view.name);
  refill(pageBody);
  view.show(pageBody);
  append(pageBody, smallPrint(view.name));

  scrollTo(0, position ?? 0);
  if (position === null)
    pageBody.querySelector("[data-arrival]")?.scrollIntoView({ block: "center" });
  if (shownSubject) (document.getElementById(focused) ?? pageBody).focus({ preventScroll: true });
  shownSubject = subject;
}

/** So that the back button returns to the same spot, in a view that is drawn anew. */
function keepPosition() {
  history.replaceState({ position: scrollY }, "");
}

function redrawOnNewWidth() {
  let width = innerWidth;
  addEventListener("resize", () => {
    if (innerWidth === width) return;
    width = innerWidth;
    drawPage();
  });
}

/** @param {KeyboardEvent} event */
function focusSearch(event) {
  const box = document.getElementById("search");
  if (event.key !== "/" || !box || event.target === box) return;
  event.preventDefault();
  box.focus();
}

append(
  pageHeader,
  html("h1", { title: report.title }, report.title),
  tabs,
  html("div", { class: "controls" }, report.metrics.length > 1 && metricMenu, themeButton()),
);
document.body.append(html("footer", {}, `Made by proftool ${report.version}`));
history.scrollRestoration = "manual";
addEventListener("hashchange", drawPage);
addEventListener("scrollend", keepPosition);
addEventListener("keydown", focusSearch);
redrawOnNewWidth();
fitNames(pageBody);
drawPage();
