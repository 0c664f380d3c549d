// Names that fit. Cutting off its end would leave little of a C++ name but its namespace.

import { html } from "./dom.js";

/** @typedef {{whole: string, label: string, brief: string, own: string}} Spellings */

/** No row has room for more. */
const MOST_LETTERS = 200;

/** Not those in a listing, which scrolls, and whose far lines are not to be laid out. */
const NAMES_IN_ROWS = ":is(.place, .swatches) > .name:not(.fitted)";

/** @type {WeakMap<Element, Spellings>} */
const spellingsOf = new WeakMap();

/**
 * The fullest spelling of at most so many `letters`, or else the shortest.
 * @param {Spellings} spellings
 * @param {number} letters
 */
export function spelling({ whole, label, brief, own }, letters) {
  return [whole, label, brief].find((name) => name.length <= letters) ?? own;
}

/**
 * A name that `fitNames` may shorten. It is a link if it has an href.
 * @param {Spellings} spellings
 * @param {import("./dom.js").Traits} traits
 */
export function nameText(spellings, traits) {
  const text = spelling(spellings, MOST_LETTERS);
  const element = html(traits.href ? "a" : "span", { class: "name", ...traits }, text);
  spellingsOf.set(element, spellings);
  return element;
}

/**
 * All are measured before any is changed, so that the page is laid out only once. Until it is
 * "fitted", a name gives way to the small print beside it.
 * @param {Element[]} names
 */
function shortenCutNames(names) {
  const shares = names.map((name) => {
    const lines = Number(getComputedStyle(name).getPropertyValue("--name-lines")) || 1;
    return (lines * name.clientWidth) / name.scrollWidth;
  });
  names.forEach((name, at) => {
    const spellings = spellingsOf.get(name);
    const text = name.firstChild;
    name.classList.add("fitted");
    if (!spellings || !(text instanceof Text) || !(shares[at] < 1)) return;
    text.data = spelling(spellings, shares[at] * text.length);
  });
}

/**
 * From now on, shorten the names that are put into `root` and prove too long.
 * @param {Element} root
 */
export function fitNames(root) {
  const observer = new MutationObserver((changes) => {
    const added = changes.flatMap((change) => [...change.addedNodes]);
    const elements = added.filter((node) => node instanceof Element);
    shortenCutNames(elements.flatMap((element) => [...element.querySelectorAll(NAMES_IN_ROWS)]));
  });
  observer.observe(root, { childList: true, subtree: true });
}
