// The report's data, and ways to look things up in it.

/** @type {Report} */
export const report = JSON.parse(document.querySelector("#data")?.textContent ?? "");

/**
 * A function, file, folder or object. The label is the name shortened, the brief one more so,
 * and `own` has no scopes. The ending is enough of its file or object to tell that from the others.
 * @param {PlaceId} id
 */
export function placeAt(id) {
  const [name, label, brief, own, file, object, ending] = report.places[id].map(
    (string) => report.strings[string],
  );
  return { id, name, label, brief, own, file, object, ending };
}

/** @typedef {ReturnType<typeof placeAt>} Place */

export const functionRows = new Map(report.tables.function?.rows.map((row) => [row[0], row]));

export const sourceFiles = new Map(report.sources.map((file) => [report.strings[file.path], file]));

/**
 * The indexes of each node's children, in a list whose nodes start with their parent's index.
 * @param {readonly [number, ...unknown[]][]} nodes
 */
export function childrenOf(nodes) {
  const children = nodes.map(() => /** @type {number[]} */ ([]));
  nodes.forEach(([parent], index) => children[parent]?.push(index));
  return children;
}
