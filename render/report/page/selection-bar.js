// Which costs a view shows, what to know about them, and the menu that chooses others.

import { html } from "./dom.js";
import { amount } from "./figures.js";
import { askedGroup, heldGroups } from "./groups.js";
import { hint, remarksOn } from "./parts.js";
import { report, selection } from "./report.js";
import { change } from "./route.js";
import {
  askedSample,
  chosenSelection,
  sampleName,
  sampleOf,
  sampleSetting,
  sampleTime,
  shownSample,
} from "./snapshots.js";

/**
 * @param {Timeline} timeline
 * @param {Report["selections"][number]} entry
 */
function selectionName(timeline, { snapshot, isMixed }) {
  if (snapshot < 0) return "The whole run";
  const sample = sampleOf(snapshot);
  const roles = [
    snapshot === timeline.peak && "peak",
    snapshot === timeline.beforeExit && snapshot !== timeline.last && "before exit",
    snapshot === timeline.last && (snapshot === timeline.end ? "last" : "last detailed"),
    isMixed && "with the run's totals",
  ].filter(Boolean);
  const role = roles.length ? ` (${roles.join(", ")})` : "";
  return `${sampleName(sample)}${role}: ${amount(sample.total, timeline)}`;
}

/** @param {Timeline} timeline */
function snapshotMenu(timeline) {
  const chosen = chosenSelection();
  const rank = (/** @type {number} */ index) =>
    report.selections[index].isMixed ? -1 : report.selections[index].snapshot;
  const order = [...report.selections.keys()].sort((a, b) => rank(a) - rank(b));

  function onchange() {
    const index = Number(menu.value);
    const sample = rank(index) < 0 ? undefined : sampleOf(rank(index));
    // Nodes are numbered anew in each selection.
    change({ ...sampleSetting(sample), zoom: null, match: null, at: null });
  }

  const menu = html(
    "select",
    { id: "selection", "aria-label": "Snapshot", onchange },
    order.map((index) =>
      html(
        "option",
        { value: index, selected: index === chosen },
        selectionName(timeline, report.selections[index]),
      ),
    ),
  );
  const sample = shownSample();
  const when = sample && sampleTime(timeline, sample);
  return [menu, when && hint(when)];
}

function groupMenu() {
  const onchange = () => change({ only: menu.value, zoom: null, match: null });
  const menu = html(
    "select",
    { id: "selection", "aria-label": "Thread or label", onchange },
    html("option", { value: "" }, "The whole profile"),
    heldGroups.map((group) =>
      html("option", { value: group.only, selected: group === askedGroup() }, group.title),
    ),
  );
  return menu;
}

function substitution() {
  const asked = askedSample();
  if (!asked || asked === shownSample() || shownSample()?.estimated) return null;
  const lack = asked.estimated ? "detailed" : "in this report";
  const text = `${sampleName(asked)} is not ${lack}, so this is the nearest that is.`;
  return html("p", { class: "notice", role: "status" }, text);
}

/** @param {boolean} withNotes */
export function selectionBar(withNotes) {
  const { timeline } = report;
  const parts = [
    timeline && report.kind !== "coverage" && !timeline.isFlow && snapshotMenu(timeline),
    heldGroups.length > 0 && groupMenu(),
    substitution(),
    ...selection.captions.map((text) => hint(text)),
    ...(withNotes ? remarksOn(null, "note").map((text) => hint(text)) : []),
  ]
    .flat()
    .filter(Boolean);
  return parts.length > 0 && html("div", { class: "toolbar selection" }, parts);
}
