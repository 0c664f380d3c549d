// Curves, marks, threads and labels.

import assert from "node:assert/strict";
import path from "node:path";
import { it } from "node:test";
import {
  assertSameRows,
  chartPoint,
  choose,
  click,
  figures,
  FIXTURES,
  goTo,
  inEachBrowser,
  json,
  openReport,
  tableFigures,
  texts,
  writeFiles,
} from "./harness.js";

const fixture = (name) => path.join(FIXTURES, name);
const costsOf = (event, ...args) =>
  json("summary", "--top", "0", ...args)
    .rows.map(({ self }) => self[event])
    .filter(Boolean);

async function selfCosts(page) {
  return (await tableFigures(page, "self")).map(([, cost]) => cost).filter(Boolean);
}

inEachBrowser("draws the curves of graph, and reads them out", async (t) => {
  const file = fixture("collectors/heaptrack.shop.zst");
  const page = await openReport(t, [file]);
  const { curves, times } = json("graph", file);
  const time = times[times.length >> 1];
  await click(page, "#tab-timeline");
  assert.equal(await page.locator("#chart .curve").count(), curves.length);
  await page.mouse.move(...(await chartPoint(page, time, [times[0], times.at(-1)])));
  assertSameRows(
    await figures(page, ".key label:has(.curve)", ".amount"),
    curves.map((curve) => [
      curve.name,
      curve.values[curve.times.findLastIndex((at) => at <= time)],
    ]),
  );
  await click(page, "#band-c0");
  assert.equal(await page.locator("#chart .curve").count(), curves.length - 1);
});

it("has the marks of graph, and its bands with their callers", async (t) => {
  const file = fixture("collectors/visits-hi.eventlog.zst");
  const page = await openReport(t, [file]);
  const labels = json("graph", file).marks.map(({ label }) => label);
  await click(page, ".tile:has-text('Last')");
  assert.deepEqual(await texts(page, ".mark-label"), labels);
  assert.ok((await page.textContent(".key .hint")).endsWith(`after “${labels.at(-1)}”`));
  assertSameRows(
    await page.locator(".key label .name").evaluateAll((all) => all.map(({ title }) => title)),
    json("graph", file).bands.map(({ name }) => name.replace(/ \(\S+:\d+.*\)$/, "")),
  );
});

inEachBrowser("has the costs of each label, and confines the views to one", async (t) => {
  const file = fixture("collectors/tenants.cpu.pb.gz");
  const page = await openReport(t, [file]);
  const { rows } = json("summary", "--by", "label:tenant", file);
  await click(page, "#tab-groups");
  assert.deepEqual(
    await figures(page, ".card:has(th:text-is('tenant')) tbody tr", ".amount"),
    rows.map(({ label, self }) => [label ?? "(no label)", self.cpu]),
  );
  await click(page, "a:text-is('north')");
  assert.deepEqual(await selfCosts(page), costsOf("cpu", "--label", "tenant=north", file));
  await click(page, "#tab-flame");
  assert.equal(await page.textContent("#selection option:checked"), "tenant north");
  assert.match(await page.textContent(".readout .amount"), /^cpu: 200.00 ms/);
});

it("does the same for threads and processes", async (t) => {
  const thread = (pid, number, cost) =>
    `# callgrind format\npid: ${pid}\nthread: ${number}\nevents: Ir\nfn=main\n1 ${cost}\nfn=work${number}\n1 ${2 * cost}\n`;
  const files = {
    "t.7-01": thread(7, 1, 10),
    "t.7-02": thread(7, 2, 200),
    "t.8-01": thread(8, 1, 3000),
  };
  const args = Object.keys(files);
  writeFiles(files);
  const page = await openReport(t, args);
  await click(page, "#tab-groups");
  assert.deepEqual(await selfCosts(page), [
    ...costsOf("Ir", "--by", "pid", ...args),
    ...costsOf("Ir", "--by", "thread", ...args),
  ]);
  await click(page, "a:text-is('1 of pid 7')");
  assert.deepEqual(await selfCosts(page), costsOf("Ir", "--pid", "7", "--thread", "1", ...args));
  await choose(page, "#selection", { label: "Process 7" });
  assert.deepEqual(await selfCosts(page), costsOf("Ir", "--pid", "7", ...args));
  await choose(page, "#selection", { index: 0 });
  assert.deepEqual(await selfCosts(page), costsOf("Ir", ...args));
});

it("names the run of a series that it shows, and offers the others", async (t) => {
  const runs = { "run-1": 10, "run-2": 300, "run-3": 20 };
  const args = ["--series", ...Object.keys(runs)];
  for (const [name, cost] of Object.entries(runs))
    writeFiles({
      [name]: `events: Ir\nfn=main\n1 5\ncfn=f\ncalls=1 1\n1 ${cost}\nfn=f\n1 ${cost}\n`,
    });
  const page = await openReport(t, args);
  await click(page, "#tab-table");
  assert.match(await page.textContent(".selection"), /from run-2/);
  await choose(page, "#selection", { index: 2 });
  assert.match(await page.textContent(".selection"), /from run-3/);
  assert.deepEqual(await selfCosts(page), costsOf("Ir", "--snapshot", "last", ...args));
  await goTo(page, "table?snapshot=first");
  assert.deepEqual(await selfCosts(page), costsOf("Ir", "--snapshot", "first", ...args));
});

it("has a bar for each step of perf's samples", async (t) => {
  const file = fixture("samples/script.perf");
  const page = await openReport(t, [file]);
  const { times, time_step: step, bands } = json("graph", file);
  const ends = [times[0] - step / 2, times.at(-1) + step / 2];
  await click(page, "#tab-timeline");
  for (const at of [0, times.length - 1]) {
    await page.mouse.move(...(await chartPoint(page, times[at], ends)));
    assertSameRows(
      await figures(page, ".key label", ".amount"),
      bands.map(({ name, values }) => [name, values[at]]),
    );
  }
  assert.match(await page.textContent(".key .hint"), /^From \S+ \w+ to /);
});
