// What is on show lives in the URL's fragment, as in "#table?by=file&q=alloc".

import { metricNamed, selection } from "./report.js";

/** @typedef {Record<string, string | number | null>} Settings Null removes one. */

/** The settings that go with the reader from view to view. */
const CARRIED = ["event", "snapshot", "dump", "only"];

export function currentRoute() {
  const [view, query] = location.hash.slice(1).split("?");
  return { view: view || "overview", settings: new URLSearchParams(query) };
}

/** @param {string} name */
export function setting(name) {
  return currentRoute().settings.get(name);
}

/**
 * @template {number | null} T
 * @param {string} name
 * @param {T} fallback
 */
export function numberSetting(name, fallback) {
  const value = parseFloat(setting(name) ?? "");
  return Number.isFinite(value) ? value : fallback;
}

/** The index of the metric that all views show. */
export function chosenMetric() {
  const index = metricNamed(setting("event"));
  return index < 0 ? selection.firstMetric : index;
}

/**
 * @param {string} view
 * @param {Settings} settings
 */
function fragment(view, settings) {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(settings)) {
    if (value !== null && value !== "") query.set(name, String(value));
  }
  return `#${view}?${query}`.replace(/\?$/, "");
}

/**
 * A link to a view, which keeps only the chosen metric and costs.
 * @param {string} view
 * @param {Settings} settings
 */
export function linkTo(view, settings = {}) {
  const carried = Object.fromEntries(CARRIED.map((name) => [name, setting(name)]));
  return fragment(view, { ...carried, ...settings });
}

/** @param {Settings} changes */
export function linkWith(changes) {
  const { view, settings } = currentRoute();
  return fragment(view, { ...Object.fromEntries(settings), ...changes });
}

/**
 * Show this view with other settings, as a step that the back button undoes.
 * @param {Settings} changes
 */
export function change(changes) {
  location.hash = linkWith(changes);
}

/**
 * Record what a view has already redrawn by itself, with no step in the history.
 * @param {Settings} changes
 */
export function remember(changes) {
  history.replaceState(history.state, "", linkWith(changes));
}

/**
 * What `keep` was given at this step of the history.
 * @param {string} key
 */
export function kept(key) {
  return history.state?.[key];
}

/**
 * Hold on to what is too small a matter for the URL, for the back button and a reload.
 * @param {string} key
 * @param {unknown} value
 */
export function keep(key, value) {
  history.replaceState({ ...history.state, [key]: value }, "");
}
