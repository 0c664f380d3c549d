// The small pieces that views are made of. A control with an id keeps the focus across a redraw.

import { html } from "./dom.js";
import { amount, digits, share, sizeOf } from "./figures.js";
import { nameText } from "./names.js";
import { placeAt, report, rowOf, selection, sourceTexts } from "./report.js";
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
 * What the library had to say about one view, or with null about them all.
 * @param {string | null} view
 * @param {Remark["kind"]} [kind]
 */
export function remarksOn(view, kind) {
  return report.remarks
    .filter((remark) => remark.view === view && (!kind || remark.kind === kind))
    .map(({ text }) => text);
}

/** @param {string} text */
export function warning(text) {
  return html("p", { class: "notice warning" }, text);
}

/** @param {string} path */
export function warningsOn(path) {
  return report.remarks.filter(({ file }) => file === path).map(({ text }) => warning(text));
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
 * The buttons that step through some finds, and where among them the reader is.
 * @param {number} count
 * @param {number} current Between two it has a half, and before the first it is -0.5.
 * @param {(index: number) => import("./route.js").Settings} settingsOf
 */
export function stepper(count, current, settingsOf) {
  /** @type {(id: string, label: string, index: number) => HTMLElement} */
  function button(id, label, index) {
    const onclick = () => change(settingsOf((index + count) % count));
    return html(
      "button",
      { id, title: `${label}  ( ${id[0]} )`, "data-shortcut": id[0], onclick },
      label,
    );
  }
  return [
    segments([
      button("previous", "Previous", Math.ceil(current) - 1),
      button("next", "Next", Math.floor(current) + 1),
    ]),
    Number.isInteger(current) &&
      html("span", { class: "hint step" }, `${digits(current + 1)} of ${digits(count)}`),
  ];
}

/**
 * The chosen one of `tables`, and the buttons that choose another.
 * @param {Partial<Record<Grouping, unknown>>} tables
 */
export function groupingChoice(tables) {
  const all = /** @type {Grouping[]} */ (Object.keys(tables));
  const by = all.find((name) => name === setting("by")) ?? all[0];
  const cleared = { q: null, file: null, dir: null, object: null };
  const buttons = all.map((name) =>
    settingButton(`by-${name}`, GROUPING_NAMES[name], { ...cleared, by: name }, name === by),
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
    "data-shortcut": "/",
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
 * A link to a file's text, or else to the functions that have code in it.
 * @param {string} file
 */
export function fileLink(file) {
  return linkTo(sourceTexts.has(file) ? "source" : "table", { file });
}

/**
 * Where a click on a place leads, if anywhere: to its own page, or to what it holds.
 * @param {Place} place
 * @param {Grouping} by
 */
function destination({ id, name }, by) {
  if (by === "function") return Boolean(rowOf(by, id)) && linkTo("function", { id });
  if (by === "file") return fileLink(name);
  return linkTo("table", by === "dir" ? { by: "file", dir: name } : { object: name });
}

/**
 * @param {PlaceId} id
 * @param {Grouping} by
 */
export function placeLink(id, by = "function") {
  const place = placeAt(id);
  const base = baseName(place.name);
  const spellings =
    by === "file" || by === "object" ? { whole: base, label: base, brief: base, own: base } : place;
  return nameText(spellings, { href: destination(place, by), title: place.name });
}

/**
 * In small print: a spot in a function, or else its file, or else its object.
 * @param {PlaceId} id
 * @param {Spot} spot
 * @param {import("./route.js").Settings | null} settings For the link to the line; null for none.
 */
export function whereabouts(id, [inFile, line] = [-1, 0], settings = {}) {
  const { file, object, ending } = placeAt(inFile < 0 ? id : inFile);
  const hasLine = inFile >= 0 && line > 0;
  const links = settings !== null && hasLine && sourceTexts.has(file);
  const href = links && linkTo("source", { ...settings, file, line });
  const text = ending + (hasLine ? `:${line}` : "");
  return html(href ? "a" : "span", { class: "where", href, title: file || object }, text);
}

/**
 * The folder of a file or object, in small print.
 * @param {PlaceId} id
 */
export function folderOf(id) {
  const { name } = placeAt(id);
  const folder = name.slice(0, name.length - baseName(name).length);
  return html("span", { class: "where path", title: name }, html("bdi", {}, folder));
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
  const measure = selection.metrics[metric];
  const mayBeMore = measure.addsUp && Number(ceiling[metric]) > Number(costs[metric]);
  return gauge(costs[metric], measure, selection.totals[metric], mayBeMore ? "≥" : "");
}
