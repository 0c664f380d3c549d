// Making elements. Strings only ever become text nodes and attributes, never markup.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * "on..." adds a listener, and "--name" sets a style property, which the page's security policy
 * would not allow in an attribute. False and undefined leave an attribute out.
 * @typedef {Record<string, string | number | boolean | undefined | ((event: any) => void)>} Traits
 */

/**
 * @param {Element} parent
 * @param {(Child | Child[])[]} children
 */
export function append(parent, ...children) {
  for (const child of children.flat()) if (child) parent.append(child);
}

/**
 * @param {Element} parent
 * @param {(Child | Child[])[]} children
 */
export function refill(parent, ...children) {
  parent.replaceChildren();
  append(parent, ...children);
}

/**
 * @template {HTMLElement | SVGElement} T
 * @param {T} element
 * @param {Traits} traits
 * @param {(Child | Child[])[]} children
 */
function furnish(element, traits, children) {
  for (const [name, value] of Object.entries(traits)) {
    if (value === false || value === undefined) continue;
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else element.setAttribute(name, String(value));
  }
  append(element, ...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Traits} traits
 * @param {(Child | Child[])[]} children
 */
export function html(tag, traits = {}, ...children) {
  return furnish(document.createElement(tag), traits, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Traits} traits
 * @param {(Child | Child[])[]} children
 */
export function svg(tag, traits = {}, ...children) {
  return furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), traits, children);
}

/**
 * @param {Element} element
 * @param {() => void} action Done once.
 */
export function whenInSight(element, action) {
  const observer = new IntersectionObserver((entries) => {
    if (!entries.some((entry) => entry.isIntersecting)) return;
    observer.disconnect();
    action();
  });
  observer.observe(element);
}
