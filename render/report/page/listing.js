// Lines of source, with their costs or their coverage beside them.

import { append, html, whenInSight } from "./dom.js";
import { amount, digits, share, sizeOf } from "./figures.js";
import { amountText, placeLink } from "./parts.js";
import { metricNamed, report, selection, sourceTexts } from "./report.js";
import { chosenMetric, linkTo } from "./route.js";
import { colouredCode, tokenLines } from "./syntax.js";

/** So that a huge file opens at once, its far lines are made in blocks as they come into sight. */
const LINES_AT_ONCE = 3000;
const LINES_IN_BLOCK = 200;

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
  ].map((name) => costs[metricNamed(name)] ?? 0);
  const ranInPart = sizeOf(ran) > 0 && sizeOf(run) < sizeOf(instructions);
  const [part, whole] = ranInPart && !sizeOf(branches) ? [run, instructions] : [taken, branches];
  const remark = sizeOf(whole) ? `${digits(part)}/${digits(whole)}` : "";
  if (!sizeOf(lines)) return { tone: "", heat: 0, figure: "", remark };
  if (!sizeOf(ran)) return { tone: "missed", heat: 0, figure: "never", remark };
  const tone = sizeOf(part) < sizeOf(whole) ? "partial" : "ran";
  return { tone, heat: 0, figure: sizeOf(count) ? digits(count) : "ran", remark };
}

/**
 * @param {Line[]} lines Those that a line's heat is measured against.
 * @param {number} metric
 * @returns {(costs: Costs) => Margin}
 */
function costMargins(lines, metric) {
  const measure = selection.metrics[metric];
  const hottest = lines.reduce((most, [, , , self]) => Math.max(most, sizeOf(self[metric])), 0);
  return (costs) => {
    const cost = costs[metric];
    if (!sizeOf(cost)) return { tone: "", heat: 0, figure: "", remark: "" };
    const remark = measure.addsUp ? share(cost, selection.totals[metric]) : "";
    return { tone: "", heat: sizeOf(cost) / hottest, figure: amountText(cost, measure), remark };
  };
}

/**
 * A call, set in below the line that makes it.
 * @param {LineCall} call
 * @param {string} code
 * @param {number} metric
 */
function callLine([callee, count, costs], code, metric) {
  const measure = selection.metrics[metric];
  return html(
    "div",
    { class: "line call" },
    html("span", { class: "cost" }, amountText(costs[metric], measure)),
    html(
      "span",
      { class: "remark" },
      measure.addsUp && share(costs[metric], selection.totals[metric]),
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
 * The lines that a reader would look at first: the costliest, or where each stretch that never ran
 * begins.
 * @param {Line[]} lines
 */
export function notableLines(lines) {
  const metric = chosenMetric();
  const numbered = lines.filter(([, line]) => line > 0);
  if (report.kind === "coverage") {
    const missed = numbered.map(([, , , costs]) => coverageMargin(costs).tone === "missed");
    return numbered.filter((_, at) => missed[at] && !missed[at - 1]).map(([, line]) => line);
  }
  return numbered
    .filter(([, , , self]) => sizeOf(self[metric]))
    .sort((a, b) => sizeOf(b[3][metric]) - sizeOf(a[3][metric]))
    .map(([, line]) => line);
}

/**
 * @typedef {object} Excerpt
 * @property {string} path
 * @property {Line[]} lines Those that have figures.
 * @property {number[]} numbers Those to show, in order.
 * @property {Line[]} [peers] Those that heat is measured against, if they are more.
 * @property {number} [marked]
 */

/** @param {Excerpt} excerpt */
export function listing({ path, lines, numbers, peers = lines, marked }) {
  const metric = chosenMetric();
  const text = sourceTexts.get(path) ?? [];
  const tokens = tokenLines(path, text);
  const marginOf = report.kind === "coverage" ? coverageMargin : costMargins(peers, metric);
  const byNumber = new Map(lines.map((line) => [line[1], line]));
  const callsOf = (/** @type {number} */ line) =>
    byNumber.get(line)?.[4].filter(([, , costs]) => costs[metric] !== 0) ?? [];
  const widest = amount(selection.totals[metric], selection.metrics[metric]).length;
  const rows = html("div", { class: "lines", "--cost-width": `${Math.max(widest, 10)}ch` });
  const link = linkTo("source", { file: path });

  /** @param {number} at In the numbers. */
  function lineAndCalls(at) {
    const line = numbers[at];
    const costs = byNumber.get(line)?.[3];
    const margin = costs && marginOf(costs);
    const traits = {
      class: `line ${margin?.tone ?? ""}${text.length && line > numbers[at - 1] + 1 ? " resumed" : ""}`,
      "data-line": line,
      "data-arrival": line > 0 && line === marked,
      "--heat": margin?.heat,
    };
    const href = line > 0 && text.length > 0 && `${link}&line=${line}`;
    return [
      html(
        "div",
        traits,
        html("span", { class: "cost" }, margin?.figure),
        html("span", { class: "remark" }, margin?.remark),
        html(href ? "a" : "span", { class: "number", href, tabindex: -1 }, line > 0 && `${line}`),
        line
          ? colouredCode(tokens[line - 1] ?? [])
          : html("code", { class: "comment" }, "(no line)"),
      ),
      ...callsOf(line).map((call) => callLine(call, text[line - 1] ?? "", metric)),
    ];
  }

  const arrival = Math.max(numbers.indexOf(marked ?? 0), 0);
  for (let start = 0; start < numbers.length; start += LINES_IN_BLOCK) {
    const own = numbers.slice(start, start + LINES_IN_BLOCK);
    const height = own.length + own.flatMap(callsOf).length;
    const block = rows.appendChild(html("div", { class: "block", "--lines": height }));
    const fill = () => append(block, ...own.map((_, at) => lineAndCalls(start + at)));
    if (Math.abs(start - arrival) < LINES_AT_ONCE) fill();
    else whenInSight(block, fill);
  }
  return html("div", { class: "listing", tabindex: 0, role: "region", "aria-label": path }, rows);
}
