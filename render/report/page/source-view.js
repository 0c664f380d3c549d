// The tree of folders, and one file of it.

import { append, html } from "./dom.js";
import { counted, sizeOf } from "./figures.js";
import { listing, notableLines } from "./listing.js";
import { card, costGauge, hint, toolbar } from "./parts.js";
import { childrenOf, report, sourceFiles } from "./report.js";
import { chosenMetric, linkTo, linkWith, numberSetting, setting } from "./route.js";
import { tree } from "./tree.js";

const MOST_JUMPS = 8;
const MOST_FILES_IN_SIGHT = 200;

/** @param {number} entry */
function pathOfEntry(entry) {
  const path = report.folders[entry][2];
  return path === null ? null : report.strings[path];
}

/** For each entry, whether it is or holds a file whose text is here. */
function entriesWithText() {
  const found = report.folders.map((_, entry) => sourceFiles.has(pathOfEntry(entry) ?? ""));
  for (let entry = found.length - 1; entry >= 0; entry--) {
    const [parent] = report.folders[entry];
    if (found[entry] && parent >= 0) found[parent] = true;
  }
  return found;
}

function folderTree() {
  const { folders, strings } = report;
  const metric = chosenMetric();
  const inner = childrenOf(folders);
  const hasText = entriesWithText();
  const sign = report.kind === "coverage" && report.metrics[metric].isRate ? 1 : -1;
  const size = (/** @type {number} */ entry) => sizeOf(folders[entry][3][metric]);
  const ordered = (/** @type {number[]} */ entries) =>
    entries.toSorted((a, b) => sign * (size(a) - size(b)));

  /**
   * A folder that holds only a folder shares its row.
   * @param {number} entry
   */
  function chain(entry) {
    const links = [entry];
    while (inner[entry].length === 1 && pathOfEntry(inner[entry][0]) === null) {
      entry = inner[entry][0];
      links.push(entry);
    }
    return { name: links.map((link) => strings[folders[link][1]]).join(""), end: entry };
  }

  /** @param {number} entry */
  function label(entry) {
    const file = pathOfEntry(entry);
    const href = file !== null && hasText[entry] && linkTo("source", { file });
    const traits = { class: file === null ? "name folder" : "name", href, title: file ?? false };
    return [html(href ? "a" : "span", traits, chain(entry).name)];
  }

  /** @type {import("./tree.js").TreeShape["startsOpen"]} */
  function startsOpen(entry, depth) {
    if (!sourceFiles.size) return depth === 0 || folders.length <= MOST_FILES_IN_SIGHT;
    return hasText[entry] && (depth === 0 || sourceFiles.size <= MOST_FILES_IN_SIGHT);
  }

  return tree(
    {
      children: (entry) => ordered(inner[chain(entry).end]),
      figure: (entry) => costGauge(folders[entry][3], metric),
      label,
      startsOpen,
    },
    ordered(folders.flatMap(([parent], entry) => (parent < 0 ? [entry] : []))),
  );
}

/**
 * @param {HTMLElement} main
 * @param {SourceFile} file
 */
function showFile(main, file) {
  const isCoverage = report.kind === "coverage";
  const costs = report.folders.find(([, , path]) => path === file.path)?.[3];
  const jumps = notableLines(file)
    .slice(0, MOST_JUMPS)
    .map((line) => html("a", { class: "badge", href: linkWith({ line }) }, String(line)));
  append(
    main,
    toolbar(
      html("a", { href: linkTo("source") }, "← All files"),
      html("h2", { class: "name" }, report.strings[file.path]),
      costs && costGauge(costs, chosenMetric()),
    ),
    jumps.length > 0 && hint(isCoverage ? "Never ran, from line" : "Costliest lines", jumps),
    card(null, listing(file, { marked: numberSetting("line", 0) })),
    isCoverage &&
      hint("Beside each line: how often it ran, and how many of its branches or instructions did."),
  );
}

/** @param {HTMLElement} main */
export function showSource(main) {
  const file = sourceFiles.get(setting("file") ?? "");
  if (file) return showFile(main, file);
  append(
    main,
    card("Files", folderTree()),
    hint(
      sourceFiles.size
        ? `This report holds the text of ${counted(sourceFiles.size, "file")}.`
        : "This report holds no source text: only files under --src-root are embedded.",
    ),
  );
}
