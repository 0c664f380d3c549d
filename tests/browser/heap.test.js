// A heap has more than one moment.

import assert from "node:assert/strict";
import path from "node:path";
import { describe, it } from "node:test";
import {
  annotatedCosts,
  assertSameRows,
  chartPoint,
  choose,
  click,
  figures,
  FIXTURES,
  goTo,
  inEachBrowser,
  json,
  lineCosts,
  navigate,
  openBranches,
  openReport,
  press,
  reload,
  run,
  tableFigures,
  texts,
  writeFiles,
} from "./harness.js";
import { massif } from "./profiles.js";

const chosen = (page) => page.textContent("#selection option:checked");
function selfCosts(event, ...args) {
  const { rows } = json("summary", "--top", "0", ...args);
  return rows.map((row) => [row.function, row.self[event]]).filter(([, cost]) => cost);
}

async function selfFigures(page) {
  return (await tableFigures(page, "self")).filter(([, cost]) => cost);
}

describe("a program with a spike and a slow leak", () => {
  writeFiles({
    "leak.c": `#include <stdlib.h>
void *volatile kept;
void serve(int request)
{
	kept = malloc(1000 + request % 3);
}
`,
    "server.c": `#include <stdlib.h>
void serve(int request);
void *volatile table;
static void load(void)
{
	free(table = malloc(8 << 20));
}
int main(int argc, char **argv)
{
	for (int request = 0; request < 3000; request++) {
		if (request == atoi(argv[1]))
			load();
		serve(request);
	}
}
`,
  });
  run("cc", "-g", "-o", "server", "server.c", "leak.c");
  for (const [name, request] of Object.entries({ early: "0", midway: "1000" }))
    run(
      "valgrind",
      "-q",
      "--tool=massif",
      "--time-unit=B",
      `--massif-out-file=${name}`,
      "--detailed-freq=3",
      "./server",
      request,
    );

  for (const name of ["early", "midway"]) {
    inEachBrowser(`leads from Last to the leak's line, with the spike ${name}`, async (t) => {
      const page = await openReport(t, [name]);
      const { snapshot, files } = json("annotate", "--snapshot", "last", "--file", "leak.c", name);
      const named = new RegExp(`^Snapshot ${snapshot.number} \\(last`);
      await click(page, ".tile:has-text('Last')");
      await click(page, ".tree a:text-is('leak.c:5')");
      assert.deepEqual(await lineCosts(page), annotatedCosts(files[0], "bytes"));
      assert.match(await chosen(page), named);

      await click(page, "#tab-table");
      await reload(page);
      assert.match(await chosen(page), named);
      assertSameRows(await selfFigures(page), selfCosts("bytes", "--snapshot", "last", name));
      await click(page, "a:text-is('serve')");
      assert.deepEqual(await lineCosts(page), annotatedCosts(files[0], "bytes"));
      await click(page, "a:text('Find in flame graph')");
      assert.match(await chosen(page), named);
      assert.equal(await page.locator(".frame[title^='load']").count(), 0);
    });
  }

  it("has the tables of every detailed snapshot, also under --focus and --hide", async (t) => {
    const args = ["--focus", "serve|load", "--hide", "load", "midway"];
    const page = await openReport(t, args);
    const { detailed } = json("graph", "midway");
    const numbers = [...detailed.keys()].filter((number) => detailed[number]);
    assert.equal(await page.locator("#selection option").count(), numbers.length);
    for (const number of numbers.filter((_, at) => at % 5 === 0)) {
      await goTo(page, `table?snapshot=${number}`);
      assertSameRows(
        await selfFigures(page),
        selfCosts("bytes", "--snapshot", `${number}`, ...args),
      );
    }
  });

  it("compares any snapshot with the baseline's", async (t) => {
    const page = await openReport(t, ["--baseline", "early", "midway"]);
    const { rows } = json("diff", "--snapshot", "peak,last", "early", "midway");
    await goTo(page, "changes?snapshot=last");
    assertSameRows(
      await tableFigures(page, "change"),
      rows.filter((row) => row.change.bytes).map((row) => [row.function, row.change.bytes]),
    );
  });
});

describe("the bands of a heap", () => {
  const steady = Object.fromEntries(
    Array.from({ length: 30 }, (_, n) => [`table${n} (t.c:${n + 1})`, 100_000 + 1000 * n]),
  );
  const sitesAt = (time) => ({
    ...steady,
    "leak (t.c:40)": 2000 * time,
    "spike (t.c:41)": time === 5 ? 9e6 : 0,
  });
  writeFiles({
    "t.c": "code\n".repeat(50),
    sites: massif(Array.from({ length: 40 }, (_, time) => ({ time, sites: sitesAt(time) }))),
  });

  inEachBrowser("lead the overview if they grow", async (t) => {
    const page = await openReport(t, ["sites"]);
    const growing = json("summary", "--growth", "sites").rows.filter(
      (row) => row.trend === "growing",
    );
    const rows = ".card:has(h2:has-text('What grows')) tbody tr";
    assert.match(await page.textContent(".card h2"), /^What grows/);
    assertSameRows(
      await figures(page, rows, "[data-key=growth] .amount", "[data-key=last] .amount"),
      growing.map((row) => [row.function, row.growth, row.self.bytes]),
    );
    await click(page, `${rows} a.where`);
    assert.deepEqual(
      await lineCosts(page, ".block:has([data-arrival])").then((all) => all.at(-1)),
      [40, 78_000],
    );
  });

  it("each have a row with a sparkline, also those in OTHER", async (t) => {
    const page = await openReport(t, ["sites"]);
    const { bands } = json("graph", "--top", "0", "sites");
    const drawn = json("graph", "sites").bands.map(({ name }) => name);
    await click(page, "#tab-bands");
    assertSameRows(
      await tableFigures(page, "most", "last"),
      bands.map(({ name, values, last }) => [name, Math.max(...values), last]),
    );
    assertSameRows(
      await texts(page, ".trend"),
      bands.map(({ trend }) => trend),
    );
    assertSameRows(
      await texts(page, "tr:has(.badge) .name"),
      bands.map(({ name }) => name).filter((name) => !drawn.includes(name)),
    );
    await page.fill("#search", "spike");
    const points = (await page.getAttribute("polyline", "points")).split(" ");
    const heights = points.map((point) => Number(point.split(",")[1]));
    assert.equal(heights.indexOf(Math.min(...heights)), 5);
  });

  it("fill the height after a zoom, which keeps the keyboard's cursor", async (t) => {
    const page = await openReport(t, ["sites"]);
    await goTo(page, "timeline?from=5.9&to=39");
    await page.focus("#chart");
    for (let step = 0; step < 20; step++) await page.keyboard.press("ArrowRight");
    await press(page, "+");
    assert.match(await page.textContent(".key .hint"), /^Snapshot 25,/);
    await page.keyboard.press("ArrowRight");
    assert.match(await page.textContent(".key .hint"), /^Snapshot 26,/);

    // The spike of 9 MB is just outside, and a tenth of it is in sight.
    await goTo(page, "timeline?from=5.9&to=20");
    const labels = await texts(page, "#chart text.end");
    assert.equal(labels.at(-1), "4 MiB");
  });
});

describe("the snapshots of a heap", () => {
  const at = (time, bytes, detailed) => ({ time, sites: { "f (a.c:1)": bytes }, detailed });
  writeFiles({
    ties: massif([at(0, 100), at(5, 500), at(5, 900), at(9, 800), at(10, 790, false)]),
  });

  inEachBrowser("stay apart if they have one time", async (t) => {
    const page = await openReport(t, ["--snapshot", "0", "ties"]);
    const { totals } = json("graph", "ties");
    const root = async () => (await figures(page, ".tree .row", ".amount"))[0][1];
    await click(page, "#tab-timeline");
    const [x, low] = await chartPoint(page, 5, [0, 10]);
    await navigate(page, () => page.mouse.click(x, low - 300));
    assert.equal(await root(), totals[2]);
    await navigate(page, () => page.mouse.click(x, low));
    assert.equal(await root(), totals[1]);
    await page.keyboard.press("ArrowRight");
    await press(page, "Enter");
    assert.equal(await root(), totals[2]);
  });

  it("are stood in for by the nearest that is detailed, which is said", async (t) => {
    const page = await openReport(t, ["ties"]);
    const { number } = json("summary", "--snapshot", "last", "ties").snapshot;
    await click(page, ".tile:has-text('Last')");
    assert.match(await chosen(page), new RegExp(`^Snapshot ${number} `));
    assert.match(await page.textContent(".selection .notice"), /^Snapshot 4 is not detailed/);
    await choose(page, "#selection", { index: 0 });
    assert.equal(await page.locator(".notice").count(), 0);
    assert.match(page.url(), /#timeline\?snapshot=0$/);
  });

  it("include the peak, the last and before-exit when there is no room for all", async (t) => {
    const size = (time) => (time === 333 ? 900 : time < 590 ? 300 + (time >> 2) : 4 * (610 - time));
    const sitesAt = (time) =>
      Object.fromEntries(
        Array.from({ length: 300 }, (_, n) => [`f${n} (a.c:${n + 1})`, size(time) + n]),
      );
    writeFiles({
      long: massif(Array.from({ length: 600 }, (_, time) => ({ time, sites: sitesAt(time) }))),
    });
    const page = await openReport(t, ["--snapshot", "7", "long"]);
    const held = await page.locator("#selection option").count();
    assert.ok(held > 50 && held < 600);
    assert.match(await page.textContent("dl"), new RegExp(`here for ${held} of the 600 detailed`));
    for (const [tile, which] of [
      ["Peak", "peak"],
      ["Before exit", "before-exit"],
      ["Last", "last"],
    ]) {
      const { totals } = json("summary", "--snapshot", which, "long");
      await goTo(page, "overview");
      await click(page, `.tile:has-text('${tile}')`);
      assert.deepEqual((await figures(page, ".tree .row", ".amount"))[0], ["all", totals.bytes]);
    }
  });

  it("go by one number if they are gperftools' dumps", async (t) => {
    const dump = (live, all) =>
      `heap profile: 1: ${live} [ 2: ${all}] @ heapprofile\n 1: ${live} [ 2: ${all}] @ 0x11 0x22\n\nMAPPED_LIBRARIES:\n`;
    const dumps = {
      "run.0001.heap": dump(10, 10),
      "run.0002.heap": dump(90, 100),
      "run.0003.heap": dump(40, 200),
    };
    writeFiles(dumps);
    const page = await openReport(t, Object.keys(dumps));
    const { totals } = json("summary", "--snapshot", "last", ...Object.keys(dumps));
    assert.deepEqual((await texts(page, ".tile .remark")).slice(0, 2), ["Dump 2", "Dump 3"]);
    assert.doesNotMatch(await page.textContent("main"), /snapshot \d/i);
    await click(page, ".tile:has-text('Last')");
    assert.match(page.url(), /\?dump=3$/);
    assert.doesNotMatch(await page.textContent("main"), /snapshot \d/i);
    assert.deepEqual((await figures(page, ".tree .row", ".amount"))[0], [
      "all",
      totals.inuse_space,
    ]);
  });
});

describe("a heap with no timeline", () => {
  for (const name of ["leaks.xml", "dhat.json"]) {
    it(`has the allocation tree, with lines: ${name}`, async (t) => {
      const file = path.join(FIXTURES, "collectors", name);
      const page = await openReport(t, [file]);
      const { event } = json("summary", file);
      const { rows } = json("tree", "--bottom-up", "--threshold", "0", "--depth", "0", file);
      await click(page, "#tab-allocations");
      await openBranches(page);
      const costs = await figures(page, ".tree .row", ".amount");
      const places = await texts(page, ".tree .where");
      assertSameRows(
        costs
          .map(([, cost], row) => [cost, places[row]])
          .filter(([, place]) => /:\d+$/.test(place)),
        rows
          .filter((row) => row.line && row.costs[event])
          .map((row) => [row.costs[event], `${path.basename(row.file)}:${row.line}`]),
      );
    });
  }
});
