// Lines of source, with their costs or their coverage beside them.

import { append, html, whenInSight } from "./dom.js";
import { amount, digits, share, sizeOf } from "./figures.js";
import { amountText, placeLink } from "./parts.js";
import { report } from "./report.js";
import { chosenMetric, linkTo } from "./route.js";
import { colouredCode, tokenLines } from "./syntax.js";

/** So that a huge file opens at once, its far lines are made in blocks as they come into sight. */
const LINES_AT_ONCE = 3000;
const LINES_IN_BLOCK = 200;

/**
 * The figure of a recorded event; undefined if the report has none of that name.
 * @param {Costs} costs
 * @param {string} name
 */
function figureNamed(costs, name) {
  return costs[report.metrics.findIndex((metric) => metric.name === name)];
}

/** @typedef {{tone: string, heat: number, figure: Node | string, remark: string}} Margin */

/**
 * @param {Costs} costs
 * @returns {Margin}
 */
function coverageMargin(costs) {
  const [lines, ran, count, branches, taken, instructions, run] = [
    "DebugInfo",
    "Executed",
    "ExecCount",
    "Branches",
    "BranchesTaken",
    "Instructions",
    "InstructionsRun",
  ].map((name) => figureNamed(costs, name) ?? 0);
  const ranInPart = sizeOf(ran) > 0 && sizeOf(run) < sizeOf(instructions);
  const [part, whole] = ranInPart && !sizeOf(branches) ? [run, instructions] : [taken, branches];
  const remark = sizeOf(whole) ? `${digits(part)}/${digits(whole)}` : "";
  if (!sizeOf(lines)) return { tone: "", heat: 0, figure: "", remark };
  if (!sizeOf(ran)) return { tone: "missed", heat: 0, figure: "never", remark };
  const tone = sizeOf(part) < sizeOf(whole) ? "partial" : "ran";
  return { tone, heat: 0, figure: sizeOf(count) ? digits(count) : "ran", remark };
}

/**
 * @param {SourceFile} file
 * @param {number} metric
 * @returns {(costs: Costs) => Margin}
 */
function costMargins(file, metric) {
  const measure = report.metrics[metric];
  const hottest = file.costs.reduce((most, [, self]) => Math.max(most, sizeOf(self[metric])), 0);
  return (costs) => {
    const cost = costs[metric];
    if (!sizeOf(cost)) return { tone: "", heat: 0, figure: "", remark: "" };
    const remark = measure.addsUp ? share(cost, report.totals[metric]) : "";
    return { tone: "", heat: sizeOf(cost) / hottest, figure: amountText(cost, measure), remark };
  };
}

/**
 * A call, set in below the line that makes it.
 * @param {SourceFile["calls"][number]} call
 * @param {string} code
 * @param {number} metric
 */
function callLine([, callee, count, costs], code, metric) {
  const measure = report.metrics[metric];
  return html(
    "div",
    { class: "line call" },
    html("span", { class: "cost" }, amountText(costs[metric], measure)),
    html(
      "span",
      { class: "remark" },
      measure.addsUp && share(costs[metric], report.totals[metric]),
    ),
    html("span", { class: "number" }),
    html(
      "code",
      {},
      `${/^\s*/.exec(code)}↳ `,
      placeLink(callee),
      sizeOf(count) > 0 && ` × ${digits(count)}`,
    ),
  );
}

/**
 * The lines that a reader would look at first: the costliest, or those that never ran.
 * @param {SourceFile} file
 */
export function notableLines(file) {
  const metric = chosenMetric();
  if (report.kind === "coverage") {
    const missed = file.costs.map(([, costs]) => coverageMargin(costs).tone === "missed");
    return file.costs.filter((_, at) => missed[at] && !missed[at - 1]).map(([line]) => line);
  }
  return file.costs
    .filter(([, self]) => sizeOf(self[metric]))
    .sort((a, b) => sizeOf(b[1][metric]) - sizeOf(a[1][metric]))
    .map(([line]) => line);
}

/**
 * @param {SourceFile} file
 * @param {{first?: number, last?: number, marked?: number}} range
 */
export function listing(file, { first = 1, last = Infinity, marked }) {
  const metric = chosenMetric();
  const path = report.strings[file.path];
  const { text } = file;
  const tokens = tokenLines(path, text);
  const marginOf = report.kind === "coverage" ? coverageMargin : costMargins(file, metric);
  const selfCosts = new Map(file.costs.map(([line, costs]) => [line, costs]));
  const calls = Map.groupBy(
    file.calls.filter(([, , , costs]) => costs[metric] !== 0),
    ([line]) => line,
  );
  const widest = amount(report.totals[metric], report.metrics[metric]).length;
  const lines = html("div", { class: "lines", "--cost-width": `${Math.max(widest, 10)}ch` });
  const link = linkTo("source", { file: path });

  /** @param {number} line */
  function lineAndCalls(line) {
    const costs = selfCosts.get(line);
    const margin = costs && marginOf(costs);
    const traits = {
      class: `line ${margin?.tone ?? ""}`,
      "data-line": line,
      "data-arrival": line === marked,
      "--heat": margin?.heat,
    };
    return [
      html(
        "div",
        traits,
        html("span", { class: "cost" }, margin?.figure),
        html("span", { class: "remark" }, margin?.remark),
        html("a", { class: "number", href: `${link}&line=${line}`, tabindex: -1 }, String(line)),
        colouredCode(tokens[line - 1]),
      ),
      ...(calls.get(line) ?? []).map((call) => callLine(call, text[line - 1], metric)),
    ];
  }

  const end = Math.min(last, text.length) + 1;
  for (let start = Math.max(first, 1); start < end; start += LINES_IN_BLOCK) {
    const numbers = Array.from(
      { length: Math.min(LINES_IN_BLOCK, end - start) },
      (_, at) => start + at,
    );
    const block = lines.appendChild(html("div", { class: "block", "--lines": numbers.length }));
    const fill = () => append(block, numbers.flatMap(lineAndCalls));
    if (Math.abs(start - (marked || first)) < LINES_AT_ONCE) fill();
    else whenInSight(block, fill);
  }
  return html("div", { class: "listing", tabindex: 0, role: "region", "aria-label": path }, lines);
}
