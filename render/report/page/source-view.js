// The tree of folders, and one file of it.

import { append, html } from "./dom.js";
import { counted, digits, sizeOf } from "./figures.js";
import { restLabel } from "./grid.js";
import { listing, notableLines } from "./listing.js";
import { card, costGauge, fileLink, hint, stepper, toolbar, warningsOn } from "./parts.js";
import { childrenOf, report, restCosts, selection, sourceTexts } from "./report.js";
import { chosenMetric, linkTo, linkWith, numberSetting, setting } from "./route.js";
import { tree } from "./tree.js";

const MOST_JUMPS = 8;
const MOST_FILES_IN_SIGHT = 200;

/** @param {number} entry */
function pathOfEntry(entry) {
  const path = selection.folders[entry][2];
  return path === null ? null : report.strings[path];
}

/** For each entry, whether it is or holds a file whose text is here. */
function entriesWithText() {
  const found = selection.folders.map((_, entry) => sourceTexts.has(pathOfEntry(entry) ?? ""));
  for (let entry = found.length - 1; entry >= 0; entry--) {
    const [parent] = selection.folders[entry];
    if (found[entry] && parent >= 0) found[parent] = true;
  }
  return found;
}

function folderTree() {
  const { strings } = report;
  const { folders, folderRests } = selection;
  const metric = chosenMetric();
  const inner = childrenOf(folders);
  const rests = new Map(folderRests.map((rest) => [rest[0], rest]));
  const hasText = entriesWithText();
  const sign = report.kind === "coverage" && selection.metrics[metric].isRate ? 1 : -1;
  const size = (/** @type {number} */ entry) => sizeOf(folders[entry][3][metric]);
  const name = (/** @type {number} */ entry) => strings[folders[entry][1]];
  const ordered = (/** @type {number[]} */ entries) =>
    entries.toSorted((a, b) => sign * (size(a) - size(b)) || (name(a) < name(b) ? -1 : 1));

  /**
   * A folder that holds only a folder shares its row.
   * @param {number} entry
   */
  function chain(entry) {
    const links = [entry];
    while (
      inner[entry].length === 1 &&
      !rests.has(entry) &&
      pathOfEntry(inner[entry][0]) === null
    ) {
      entry = inner[entry][0];
      links.push(entry);
    }
    return { name: links.map(name).join(""), end: entry };
  }

  /** @param {number} entry */
  function label(entry) {
    const file = pathOfEntry(entry);
    const href = file !== null && fileLink(file);
    const kind = file === null ? "folder" : hasText[entry] ? "" : "textless";
    const traits = { class: `name ${kind}`, href, title: file ?? false };
    return [html(href ? "a" : "span", traits, chain(entry).name)];
  }

  /** @type {import("./tree.js").TreeShape["startsOpen"]} */
  function startsOpen(entry, depth) {
    if (!sourceTexts.size) return depth === 0 || folders.length <= MOST_FILES_IN_SIGHT;
    return hasText[entry] && (depth === 0 || sourceTexts.size <= MOST_FILES_IN_SIGHT);
  }

  return tree(
    {
      children: (entry) => ordered(inner[chain(entry).end]),
      figure: (entry) => costGauge(folders[entry][3], metric),
      label,
      rest(entry) {
        const rest = rests.get(entry < 0 ? entry : chain(entry).end);
        return (
          rest && { label: restLabel(rest[1], "entry"), figure: costGauge(restCosts(rest), metric) }
        );
      },
      startsOpen,
    },
    ordered(folders.flatMap(([parent], entry) => (parent < 0 ? [entry] : []))),
  );
}

/**
 * Links to the first of a file's notable lines, and buttons that step through them all.
 * @param {number[]} lines
 * @param {number} marked
 */
function jumpBar(lines, marked) {
  const isCoverage = report.kind === "coverage";
  const before = isCoverage ? lines.filter((line) => line < marked).length : 0;
  const current = lines.includes(marked) ? lines.indexOf(marked) : before - 0.5;
  const jumps = lines
    .slice(0, MOST_JUMPS)
    .map((line) => html("a", { class: "badge", href: linkWith({ line }) }, String(line)));
  const more = lines.length > MOST_JUMPS && ` and ${digits(lines.length - MOST_JUMPS)} more`;
  return html(
    "div",
    { class: "toolbar jumps" },
    stepper(lines.length, current, (index) => ({ line: lines[index] })),
    hint(isCoverage ? "Never ran, from line" : "Costliest lines", jumps, more),
  );
}

/**
 * @param {HTMLElement} main
 * @param {string} path
 * @param {string[]} text
 */
function showFile(main, path, text) {
  const costs = selection.folders.find((_, entry) => pathOfEntry(entry) === path)?.[3];
  const lines = selection.lines.filter(([file]) => report.strings[file] === path);
  const numbers = [...new Set([...text.map((_, at) => at + 1), ...lines.map(([, line]) => line)])];
  const notable = notableLines(lines);
  const marked = numberSetting("line", 0);
  append(
    main,
    toolbar(
      html("a", { href: linkTo("source") }, "← All files"),
      html("h2", { class: "name" }, path),
      html("a", { href: linkTo("table", { file: path }) }, "Functions"),
      costs && costGauge(costs, chosenMetric()),
    ),
    warningsOn(path),
    !lines.length && hint("No line of this file has any of these costs."),
    notable.length > 0 && jumpBar(notable, marked),
    card(null, listing({ path, lines, numbers: numbers.sort((a, b) => a - b), marked })),
    report.kind === "coverage" &&
      hint("Beside each line: how often it ran, and how many of its branches or instructions did."),
  );
}

/** @param {HTMLElement} main */
export function showSource(main) {
  const path = setting("file") ?? "";
  const text = sourceTexts.get(path);
  if (text) return showFile(main, path, text);
  const { name, addsUp } = selection.metrics[chosenMetric()];
  const figures = `${name}${addsUp ? " and its share of the total" : ""}, with subfolders`;
  append(
    main,
    card(["Files", html("span", { class: "hint" }, figures)], folderTree()),
    hint(
      sourceTexts.size
        ? `This report holds the text of ${counted(sourceTexts.size, "file")}.`
        : "This report holds no source text: only files under --src-root are embedded.",
    ),
  );
}
