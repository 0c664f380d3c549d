// Links, filters, notes and the history.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { describe, it } from "node:test";
import {
  assertSameRows,
  choose,
  click,
  FIXTURES,
  goBack,
  goTo,
  inEachBrowser,
  json,
  openPage,
  openReport,
  pathOf,
  press,
  proftool,
  reload,
  run,
  tableFigures,
  texts,
  writeFiles,
} from "./harness.js";
import { SHOP_FILES } from "./profiles.js";

const calling = (callee, cost) => `cfn=${callee}\ncalls=1 1\n1 ${cost}\n`;
const names = (page) => texts(page, "tbody .name");

writeFiles(SHOP_FILES);

describe("a link", () => {
  writeFiles({
    alike:
      `events: Ir\nob=lib.so.2\nfl=src/core2/b.c\nfn=dl_main\n1 30\nfl=src/core/deep/c.c\nfn=deep\n1 5\n` +
      `ob=lib.so\nfl=src/core/a.c\nfn=main\n1 10\n${calling("tiny", 1)}fn=tiny\n1 1\nfn=idle\n1 100000\n`,
  });

  inEachBrowser("leads to just what it names", async (t) => {
    const page = await openReport(t, ["alike"]);
    const { rows } = json("summary", "--top", "0", "alike");
    await goTo(page, "table?by=dir");
    assert.match(await page.textContent("main"), /files directly in it/);
    await click(page, "a:text-is('src/core')");
    const { self } = json("summary", "--by", "dir", "alike").rows.find(
      ({ dir }) => dir === "src/core",
    );
    assert.deepEqual(await tableFigures(page, "self"), [["a.c", self.Ir]]);
    await click(page, "#by-object");
    await click(page, "a:text-is('lib.so')");
    assert.deepEqual(
      await names(page),
      rows.filter(({ object }) => object === "lib.so").map((row) => row.function),
    );
    await click(page, "a:text-is('main')");
    await click(page, "a:text('Find in flame graph')");
    await click(page, "#next");
    assert.deepEqual(await texts(page, ".frame.match"), ["main"]);
    assert.match(await page.textContent("[role=status]"), /^1 frame,/);
    await click(page, "#tab-source");
    assert.match(await page.textContent(".card h2"), /with subfolders/);
  });

  it("or a search steps to a frame that is too small to see", async (t) => {
    const page = await openReport(t, ["alike"]);
    await click(page, "#tab-flame");
    await page.fill("#search", "main");
    assert.equal(await page.locator(".frame.match").count(), 0);
    for (const name of ["dl_main", "main", "dl_main"]) {
      const { inclusive } = json("summary", "--inclusive", "alike").rows.find(
        (row) => row.function === name,
      );
      await press(page, "Enter");
      assert.equal(await page.textContent(".frame[data-arrival]"), name);
      assert.match(await page.textContent(".readout .amount"), new RegExp(`^Ir: ${inclusive.Ir} `));
    }
  });
});

describe("a table", () => {
  it("has tied rows in the order of summary", async (t) => {
    const costs = ["b", "Z", "a", "_c", "B"].map(
      (name) => `fn=${name}\n1 5 ${name.charCodeAt(0)}\n`,
    );
    const file = (name, lines) =>
      `SF:${name}\n${lines.map((line) => `DA:${line},1\n`).join("")}end_of_record\n`;
    writeFiles({
      tied: `events: Ir Dr\n${costs.join("")}`,
      "tied.info": file("a.c", [1]) + file("b.c", [1, 2]),
    });
    for (const [by, name] of [
      ["function", "tied"],
      ["file", "tied.info"],
    ]) {
      const page = await openReport(t, [name]);
      await goTo(page, `table?by=${by}`);
      assert.deepEqual(
        await names(page),
        json("summary", "--by", by, name).rows.map((row) => row[by]),
      );
    }
  });

  it("of a ratio leaves out tiny rows, as --where does", async (t) => {
    const args = ["--derive", "Miss = D1mr / Dr", "--show", "Miss", "callgrind.out"];
    const page = await openReport(t, args);
    const { rows } = json("summary", "--where", "Dr >= 50", ...args);
    await click(page, "#tab-table");
    await choose(page, "#where", "Dr");
    await page.fill("#least", "50");
    await press(page, "Enter");
    assert.deepEqual(
      await tableFigures(page, "self"),
      rows.map((row) => [row.function, row.self.Miss]),
    );
    assert.match(await page.textContent("main"), /1 row left out/);
  });
});

describe("against a baseline", () => {
  it("the changes are those of the chosen event", async (t) => {
    writeFiles({
      old: "events: Ir Dr\nfn=f\n1 5 5\nfn=g\n1 5 5\n",
      new: "events: Ir Dr\nfn=f\n1 9 5\nfn=g\n1 5 2\n",
    });
    const page = await openReport(t, ["--baseline", "old", "new"]);
    const { rows } = json("diff", "--show", "Ir,Dr", "old", "new");
    for (const event of ["Ir", "Dr"]) {
      await goTo(page, `changes?event=${event}`);
      assertSameRows(
        await tableFigures(page, "change"),
        rows.filter((row) => row.change[event]).map((row) => [row.function, row.change[event]]),
      );
    }
  });

  inEachBrowser("a guessed frame has the sign of its function's change", async (t) => {
    const graph = (a, b) =>
      `events: Ir\nfn=main\n${calling("a", a)}${calling("b", b)}fn=a\n${calling("leaf", a)}` +
      `fn=b\n${calling("leaf", b)}fn=leaf\n1 ${a + b}\n`;
    writeFiles({ old: graph(100, 900), new: graph(600, 200) });
    const page = await openReport(t, ["--baseline", "old", "new"]);
    const { rows } = json("diff", "--inclusive", "old", "new");
    await click(page, "#tab-flame");
    assert.equal(await page.locator(".frame[title^=leaf]").count(), 2);
    for (const { function: name, change } of rows) {
      for (const frame of await page.locator(`.frame:text-is('${name}')`).all()) {
        assert.match(await frame.getAttribute("class"), change.Ir > 0 ? /worse/ : /better/);
        assert.ok((await frame.getAttribute("title")).includes(`${change.Ir} (`));
      }
    }
  });
});

describe("a note of the commands", () => {
  it("on a second process is above every view of the costs", async (t) => {
    writeFiles({
      "massif.out.7": SHOP_FILES["massif.out"],
      "massif.out.8": SHOP_FILES["massif.out"],
    });
    const page = await openReport(t, ["massif.out.7", "massif.out.8"]);
    const { pid } = json("summary", "massif.out.7", "massif.out.8").snapshot;
    const note = new RegExp(`greatest of 2 heaps, pid ${pid} `);
    assert.match(await page.textContent(".notice"), note);
    await click(page, "#tab-table");
    assert.match(await page.textContent(".selection"), note);
  });

  it("on indirect bytes is above the allocations", async (t) => {
    const whole = fs.readFileSync(path.join(FIXTURES, "collectors/leaks.xml"), "utf8");
    const errors = whole.split(/(?=<error>)|(?<=<\/error>)/);
    writeFiles({
      "direct.xml": errors.filter((error) => !error.includes("Leak_IndirectlyLost")).join(""),
    });
    const page = await openReport(t, ["direct.xml"]);
    const { indirect } = json("summary", path.join(FIXTURES, "collectors/leaks.xml")).totals;
    await click(page, "#tab-allocations");
    assert.match(
      await page.textContent(".selection"),
      new RegExp(` ${indirect} indirectly lost bytes`),
    );
  });

  it("on a source that is newer than the profile is above that file alone", async (t) => {
    writeFiles({ stale: SHOP_FILES["callgrind.out"] });
    fs.utimesSync(pathOf("stale"), 2000, 2000);
    fs.utimesSync(pathOf("src/text/parse.c"), 1000, 1000);
    const page = await openReport(t, ["stale"]);
    await click(page, "a:text-is('render')");
    assert.match(await page.textContent(".card .warning"), /shop.c is newer than the profile/);
    await click(page, "a:text('Whole file')");
    assert.equal(await page.locator(".warning").count(), 1);
    await goTo(page, "source?file=src/text/parse.c");
    assert.equal(await page.locator(".warning").count(), 0);
  });
});

describe("going back and reloading", () => {
  const files = Array.from(
    { length: 400 },
    (_, n) => `fl=top/d${n % 40}/f${n}.c\nfn=f${n}\n1 ${n + 1}\n`,
  );
  writeFiles({ many: `events: Ir\n${files.join("")}` });

  async function assertRestored(page, link, rows) {
    const state = async () => [
      await page.locator(rows).count(),
      await page.evaluate(() => Math.round(scrollY)),
    ];
    await page.locator(link).scrollIntoViewIfNeeded();
    const before = await state();
    assert.ok(before[1] > 0);
    await click(page, link);
    await goBack(page);
    assert.deepEqual(await state(), before);
    await reload(page);
    assert.deepEqual(await state(), before);
  }

  inEachBrowser("restore more rows, open folders and the scroll position", async (t) => {
    const page = await openReport(t, ["many"]);
    await click(page, "#tab-table");
    await page.click("text=Show more");
    await assertRestored(page, "a:text-is('f150')", "tbody tr");
    await click(page, "#tab-source");
    await page.click(".row:has-text('d0/') .twisty");
    await assertRestored(page, "a:text-is('f0.c')", ".row:visible");
  });

  it("restore the branches of a snapshot, which a change of the chart keeps too", async (t) => {
    const page = await openReport(t, ["massif.out"], { viewport: { width: 1280, height: 500 } });
    const rows = () => texts(page, ".row:visible .name");
    await click(page, "#tab-timeline");
    await page.click(".row:has-text('parse') .twisty");
    await click(page, "#band-0");
    assert.deepEqual(await rows(), ["all", "parse", "render", "main"]);
    await assertRestored(page, ".tree a:text-is('main'):visible", ".row:visible");
  });
});

describe("a run for coverage", () => {
  const branches = Array.from({ length: 12 }, (_, n) => `\tif (argc == ${n + 2})\n\t\targc++;\n`);
  writeFiles({
    "gaps.c": `int main(int argc, char **argv)\n{\n${branches.join("")}\treturn 0;\n}\n`,
  });
  run("cc", "-g", "-o", "gaps", "gaps.c");
  proftool("record", "--tool", "coverage", "-o", "run", "--", "./gaps");

  inEachBrowser("becomes a page in one step, which steps through all that never ran", async (t) => {
    proftool("coverage", "run", "-o", "coverage.html");
    const page = await openPage(t, "coverage.html");
    const [{ lines }] = json("coverage", "--annotate", "run").files;
    const missed = lines
      .filter(({ self }) => self.DebugInfo && !self.Executed)
      .map(({ line }) => line);
    const { Coverage } = json("coverage", "run").totals;
    assert.equal(
      await page.textContent(".tile[aria-current] .amount"),
      `${(100 * Coverage).toFixed(1)}%`,
    );
    await click(page, "a:text-is('gaps.c')");
    assert.equal(missed.length, 12);
    assert.match(await page.textContent(".jumps"), /and 4 more$/);
    await click(page, "#previous");
    for (const line of missed) {
      await press(page, "n");
      assert.equal(await page.getAttribute(".missed[data-arrival]", "data-line"), `${line}`);
    }
  });

  it("says in its own report that its shares are not coverage", async (t) => {
    const page = await openReport(t, ["run"]);
    await click(page, "#tab-source");
    assert.match(await page.textContent(".selection"), /not coverage.*proftool coverage -o/);
  });
});
