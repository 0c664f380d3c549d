// The small pieces that views are made of. A control with an id keeps the focus across a redraw.

import { html } from "./dom.js";
import { amount, digits, share, sizeOf } from "./figures.js";
import { nameText } from "./names.js";
import { functionRows, placeAt, report, sourceFiles } from "./report.js";
import { change, linkTo, remember, setting } from "./route.js";

/** @typedef {import("./dom.js").Child} Child */
/** @typedef {import("./report.js").Place} Place */

/** @type {Record<Grouping, string>} */
export const GROUPING_NAMES = {
  function: "Function",
  file: "File",
  dir: "Directory",
  object: "Object",
};

/**
 * @param {Child | Child[]} heading
 * @param {(Child | Child[])[]} children
 */
export function card(heading, ...children) {
  return html("section", { class: "card" }, heading && html("h2", {}, heading), ...children);
}

/** @param {(Child | Child[])[]} children */
export function toolbar(...children) {
  return html("div", { class: "toolbar" }, ...children);
}

/** @param {(Child | Child[])[]} children */
export function hint(...children) {
  return html("p", { class: "hint" }, ...children);
}

/**
 * @param {string} id
 * @param {string} label
 * @param {import("./route.js").Settings} changes
 * @param {boolean} [pressed]
 */
export function settingButton(id, label, changes, pressed) {
  const state = pressed === undefined ? undefined : String(pressed);
  return html("button", { id, "aria-pressed": state, onclick: () => change(changes) }, label);
}

/** @param {HTMLElement[]} buttons */
export function segments(buttons) {
  return html("div", { class: "segments", role: "group" }, buttons);
}

/**
 * The chosen one of `tables`, and the buttons that choose another.
 * @param {Partial<Record<Grouping, unknown>>} tables
 */
export function groupingChoice(tables) {
  const all = /** @type {Grouping[]} */ (Object.keys(tables));
  const by = all.find((name) => name === setting("by")) ?? all[0];
  const buttons = all.map((name) =>
    settingButton(`by-${name}`, GROUPING_NAMES[name], { by: name, q: null }, name === by),
  );
  return { by, buttons: segments(buttons) };
}

/** @param {() => void} redraw */
export function searchBox(redraw) {
  const box = html("input", {
    id: "search",
    type: "search",
    placeholder: "Search  ( / )",
    "aria-label": "Search",
    spellcheck: "false",
    value: setting("q") ?? "",
    oninput() {
      remember({ q: box.value });
      redraw();
    },
  });
  return box;
}

/**
 * Whether a place's name, file or object holds what is being searched for; null if nothing is.
 * @returns {((id: PlaceId) => boolean) | null}
 */
export function searchTest() {
  const wanted = setting("q")?.trim().toLowerCase();
  if (!wanted) return null;
  return (id) => report.places[id].some((at) => report.strings[at].toLowerCase().includes(wanted));
}

/** @param {string} path */
function baseName(path) {
  return path.slice(path.lastIndexOf("/") + 1);
}

/**
 * Where a click on a place leads, if anywhere: to its own page, or to what it holds.
 * @param {Place} place
 * @param {Grouping} by
 */
function destination(place, by) {
  if (by === "function") return functionRows.has(place.id) && linkTo("function", { id: place.id });
  if (sourceFiles.has(place.file)) return linkTo("source", { file: place.file });
  const inner = by === "dir" ? "file" : "function";
  const q = by === "dir" ? place.name : place.file || place.object;
  return inner in report.tables && q !== "" && linkTo("table", { by: inner, q });
}

/**
 * @param {PlaceId} id
 * @param {Grouping} by
 */
export function placeLink(id, by = "function") {
  const place = placeAt(id);
  const href = destination(place, by);
  const base = baseName(place.name);
  const spellings =
    by === "file" || by === "object" ? { label: base, brief: base, own: base } : place;
  return nameText(spellings, { href, title: place.name });
}

/**
 * A function's file, or else its object, in small print.
 * @param {PlaceId} id
 */
export function whereabouts(id, line = 0) {
  const { file, object, ending } = placeAt(id);
  const href = line > 0 && sourceFiles.has(file) && linkTo("source", { file, line });
  const text = ending + (file && line ? `:${line}` : "");
  return html(href ? "a" : "span", { class: "where", href, title: file || object }, text);
}

/**
 * The folder of a file or object, in small print.
 * @param {PlaceId} id
 */
export function folderOf(id) {
  const { name, label } = placeAt(id);
  const folder = label.slice(0, label.length - baseName(label).length);
  return html("span", { class: "where", title: name }, folder);
}

/**
 * An amount, with every digit in its tooltip.
 * @param {Figure} figure
 * @param {import("./figures.js").Measure} measure
 */
export function amountText(figure, measure, text = amount(figure, measure)) {
  const title = `${digits(figure)} ${measure.unit.replace(/^\d/, "× $&")}`.trim();
  return html("span", { class: sizeOf(figure) ? "amount" : "amount zero", title }, text);
}

/**
 * @param {number} fraction
 * @param {string} tone
 */
export function bar(fraction, tone = "") {
  return html("span", { class: `bar ${tone}`, "--part": Math.min(fraction || 0, 1) });
}

/**
 * An amount with its share of `whole` and a bar, as far as those have a meaning.
 * @param {Figure} figure
 * @param {import("./figures.js").Measure} measure
 * @param {Figure} whole
 * @param {string} mark What stands before the amount.
 */
export function gauge(figure, measure, whole, mark = "") {
  const tone = report.kind === "coverage" ? "covered" : "";
  return html(
    "span",
    { class: "gauge" },
    amountText(figure, measure, mark + amount(figure, measure)),
    measure.isRate && bar(sizeOf(figure), figure === null ? "" : tone),
    measure.addsUp && [
      html("span", { class: "share" }, sizeOf(figure) ? share(figure, whole) : ""),
      bar(sizeOf(figure) / sizeOf(whole)),
    ],
  );
}

/**
 * @param {Costs} costs
 * @param {number} metric
 * @param {Costs} ceiling The most that the costs can be.
 */
export function costGauge(costs, metric, ceiling = costs) {
  const measure = report.metrics[metric];
  const mayBeMore = measure.addsUp && Number(ceiling[metric]) > Number(costs[metric]);
  return gauge(costs[metric], measure, report.totals[metric], mayBeMore ? "≥" : "");
}
