// The report's data, and ways to look things up in it.

/**
 * One of the parts that render/report/packing.c puts into the page.
 * @param {string} id
 */
async function readPart(id) {
  const { type, text } = /** @type {HTMLScriptElement} */ (document.getElementById(id));
  if (type === "application/json") return JSON.parse(text);
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  const { readable, writable } = new DecompressionStream("deflate");
  const writer = writable.getWriter();
  const [part] = await Promise.all([
    new Response(readable).json(),
    writer.write(bytes),
    writer.close(),
  ]);
  return part;
}

/** @type {Map<string, Promise<object>>} */
const partsRead = new Map();

/**
 * @param {number} index In report.selections.
 * @param {PartName[]} parts Those that are needed besides the tables.
 * @returns {Promise<CostSelection>}
 */
export async function readSelection(index, parts) {
  const ids = ["tables", ...parts].map((part) => `${part}-${index}`);
  for (const id of ids) if (!partsRead.has(id)) partsRead.set(id, readPart(id));
  return Object.assign({}, ...(await Promise.all(ids.map((id) => partsRead.get(id)))));
}

/** @type {[Report, CostSelection]} */
export const [report, firstSelection] = await Promise.all([
  readPart("report"),
  readSelection(0, []),
]);

/** The costs on show. */
export let selection = firstSelection;

/** @param {CostSelection} chosen */
export function showSelection(chosen) {
  selection = chosen;
}

/**
 * A function, file, folder or object. `whole` is its name as people see it, the label is that
 * shortened, the brief one more so, and `own` has no scopes. The ending is enough of its file or
 * object to tell that from the others.
 * @param {PlaceId} id
 */
export function placeAt(id) {
  const [file, object, ending, name, whole = name, label = whole, brief = label, own = brief] =
    report.places[id].map((string) => report.strings[string]);
  return { id, name, whole, label, brief, own, file, object, ending };
}

/** @typedef {ReturnType<typeof placeAt>} Place */

/** @param {PlaceId} id */
export function nameOf(id) {
  return report.strings[report.places[id][3]];
}

/** @type {WeakMap<CostRow[], Map<PlaceId, CostRow>>} */
const rowsByPlace = new WeakMap();

/**
 * @param {Grouping} by
 * @param {PlaceId} id
 */
export function rowOf(by, id) {
  const rows = selection.tables[by]?.rows ?? [];
  if (!rowsByPlace.has(rows)) rowsByPlace.set(rows, new Map(rows.map((row) => [row[0], row])));
  return rowsByPlace.get(rows)?.get(id);
}

/**
 * @param {Rest} rest
 * @returns {Costs}
 */
export function restCosts([owner, , sums]) {
  if (!sums) return rowOf("function", owner)?.[2] ?? [];
  let next = 0;
  return selection.metrics.map(({ addsUp }) => (addsUp ? sums[next++] : null));
}

/**
 * -1 if there is none.
 * @param {string | null} name
 */
export function metricNamed(name) {
  return selection.metrics.findIndex((metric) => metric.name === name);
}

export const sourceTexts = new Map(
  report.sources.map(([path, text]) => [report.strings[path], text]),
);

/**
 * The indexes of each node's children, in a list whose nodes start with their parent's index.
 * @param {readonly [number, ...unknown[]][]} nodes
 */
export function childrenOf(nodes) {
  const children = nodes.map(() => /** @type {number[]} */ ([]));
  nodes.forEach(([parent], index) => children[parent]?.push(index));
  return children;
}
