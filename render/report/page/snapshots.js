// Naming the samples of the timeline, and finding the one whose costs the URL asks for.

import { digits, tickLabel } from "./figures.js";
import { askedGroup } from "./groups.js";
import { report } from "./report.js";
import { setting } from "./route.js";

/** Dumps go by the numbers of their files, which need not start from 0. */
const SAMPLE_NOUN = report.timeline?.timeUnit === "dumps" ? "dump" : "snapshot";

const samplesBySnapshot = new Map(report.timeline?.samples.map((one) => [one.snapshot, one]));

/**
 * Undefined only for a snapshot that no landmark or selection is of.
 * @param {number} snapshot
 */
export function sampleOf(snapshot) {
  return /** @type {Sample} */ (samplesBySnapshot.get(snapshot));
}

/** @param {Sample} sample */
function numberOf(sample) {
  return SAMPLE_NOUN === "dump" ? sample.time : sample.snapshot;
}

/** @param {Sample} sample */
export function sampleName(sample) {
  return `${SAMPLE_NOUN === "dump" ? "Dump" : "Snapshot"} ${numberOf(sample)}`;
}

/**
 * @param {Timeline} timeline
 * @param {Sample} sample
 */
export function sampleTime({ timeUnit }, sample) {
  if (sample.input) return `from ${sample.input}`;
  return SAMPLE_NOUN !== "dump" && `at ${digits(sample.time)} ${timeUnit}`;
}

/**
 * @param {Timeline} timeline
 * @param {Sample} sample
 */
export function sampleTitle(timeline, sample) {
  const { step, timeScale } = timeline;
  if (!step) return [sampleName(sample), sampleTime(timeline, sample)].filter(Boolean).join(", ");
  const ends = [sample.time - step / 2, sample.time + step / 2];
  return `From ${ends.map((time) => tickLabel(Number(time.toFixed(12)), timeScale)).join(" to ")}`;
}

/**
 * The setting that asks for a sample, or for none.
 * @param {Sample} [sample]
 */
export function sampleSetting(sample) {
  return { snapshot: null, [SAMPLE_NOUN]: sample ? numberOf(sample) : null };
}

/**
 * The first of `items` whose `distances` are least, of which the first counts most.
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => [number, number]} distances
 * @returns {Item | undefined}
 */
export function nearest(items, distances) {
  const measured = items.map((item) => ({ item, by: distances(item).map(Math.abs) }));
  return measured.sort((a, b) => a.by[0] - b.by[0] || a.by[1] - b.by[1])[0]?.item;
}

/**
 * @param {Timeline} timeline
 * @param {number} snapshot
 */
export function sampleNear({ samples }, snapshot) {
  return sampleOf(snapshot) ?? nearest(samples, (sample) => [sample.snapshot - snapshot, 0]);
}

/** The sample that the URL names, in the words of `--snapshot` or by its number. */
export function askedSample() {
  const { timeline } = report;
  if (!timeline || timeline.isFlow) return undefined;
  const { peak, last, beforeExit, samples } = timeline;
  const first = samples.find((sample) => !sample.estimated)?.snapshot;
  const words = new Map(Object.entries({ peak, first, last, "before-exit": beforeExit }));
  const named = words.get(setting("snapshot") ?? "");
  if (named !== undefined) return sampleOf(named);
  const number = parseFloat(setting(SAMPLE_NOUN) ?? "");
  return isNaN(number) ? undefined : nearest(samples, (sample) => [numberOf(sample) - number, 0]);
}

/** The index of the selection to show: of the group or sample asked for, or the nearest. */
export function chosenSelection() {
  const asked = askedSample();
  if (!asked) return askedGroup()?.index ?? 0;
  const held = [...report.selections.keys()].filter((index) => {
    const { snapshot, isMixed } = report.selections[index];
    const sample = samplesBySnapshot.get(snapshot);
    return sample && !isMixed && (sample === asked || !sample.estimated);
  });
  const found = nearest(held, (index) => {
    const { time, snapshot } = sampleOf(report.selections[index].snapshot);
    return [time - asked.time, snapshot - asked.snapshot];
  });
  return found ?? 0;
}

/** That of the costs on show, if they are of one. */
export function shownSample() {
  return samplesBySnapshot.get(report.selections[chosenSelection()].snapshot);
}
