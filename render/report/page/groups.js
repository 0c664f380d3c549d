// Naming processes, threads and labels, and finding the one that the URL confines the costs to.

import { report } from "./report.js";
import { setting } from "./route.js";

/** @param {Division} division */
export function divisionName({ by, key }) {
  return key ?? (by === "pid" ? "Process" : "Thread");
}

/**
 * @param {Division} division
 * @param {DivisionRow} row
 */
export function groupName({ by }, { pid, thread, name }) {
  if (by === "label") return name;
  const numbers = by === "pid" ? [pid] : [thread, pid && `pid ${pid}`];
  const number = numbers[0] ? numbers.filter(Boolean).join(" of ") : "(unknown)";
  return name ? `${name}: ${number}` : number;
}

/**
 * The value of the setting "only" that asks for it.
 * @param {Division} division
 * @param {DivisionRow} row
 */
export function groupSetting({ by, key }, { pid, thread, name }) {
  if (by === "label") return `label:${key}:${name}`;
  return by === "pid" ? `pid:${pid}` : `thread:${pid}:${thread}`;
}

/** Those that the report has a selection for. */
export const heldGroups = report.divisions.flatMap((division) =>
  division.rows
    .filter(({ selection }) => selection >= 0)
    .map((row) => ({
      title: `${divisionName(division)} ${groupName(division, row)}`,
      only: groupSetting(division, row),
      index: row.selection,
    }))
    .sort((a, b) => a.index - b.index),
);

export function askedGroup() {
  return heldGroups.find(({ only }) => only === setting("only"));
}
