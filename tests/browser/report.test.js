import assert from "node:assert/strict";
import path from "node:path";
import { describe, it } from "node:test";
import {
  assertSameRows,
  click,
  figures,
  FIXTURES,
  frameWidths,
  goBack,
  inEachBrowser,
  json,
  navigate,
  openReport,
  press,
  reload,
  tableFigures,
  texts,
  visitEveryView,
  writeFiles,
} from "./harness.js";
import { SHOP_FILES } from "./profiles.js";

const TABS = "nav a";

writeFiles(SHOP_FILES);

describe("a Callgrind report", () => {
  inEachBrowser("has the figures of summary, by every grouping and event", async (t) => {
    const page = await openReport(t, ["callgrind.out"]);
    assert.deepEqual(await texts(page, TABS), ["Overview", "Tables", "Flame graph", "Source"]);
    assert.equal(await page.textContent(".tile[aria-current] .amount"), "1,000");
    await click(page, "#tab-table");
    for (const event of ["D1mr", "Ir"]) {
      await navigate(page, () => page.selectOption("#event", event));
      for (const by of ["file", "dir", "object", "function"]) {
        const { rows } = json("summary", "--inclusive", "--by", by, "callgrind.out");
        await click(page, `#by-${by}`);
        assertSameRows(
          await tableFigures(page, "self", "inclusive"),
          rows.map((row) => [
            by === "dir" ? row.dir : path.basename(row[by]),
            row.self[event],
            row.inclusive[event],
          ]),
        );
      }
    }
  });

  it("shows a derived ratio, with no share of the total", async (t) => {
    const page = await openReport(t, ["--derive", "Miss = D1mr / Dr", "callgrind.out"]);
    await click(page, "#tab-table");
    await navigate(page, () => page.selectOption("#event", "Miss"));
    assert.deepEqual(await tableFigures(page, "self"), [
      ["parse", 0.5],
      ["main", 0.1],
      ["render", 0.04],
    ]);
    assert.equal(await page.locator("tbody .share").count(), 0);
  });

  inEachBrowser("sorts, searches, and goes back", async (t) => {
    const page = await openReport(t, ["callgrind.out"]);
    const names = () => texts(page, "tbody .name");
    await click(page, "#tab-table");
    assert.deepEqual(await names(), ["parse", "render", "main"]);
    await click(page, "#sort-inclusive");
    assert.deepEqual(await names(), ["main", "render", "parse"]);
    await click(page, "#sort-name");
    assert.deepEqual(await names(), ["main", "parse", "render"]);
    await press(page, "Enter");
    assert.deepEqual(await names(), ["render", "parse", "main"]);
    await page.keyboard.type("/SHOP.C");
    assert.deepEqual(await names(), ["render", "main"]);
    await reload(page);
    assert.deepEqual(await names(), ["render", "main"]);
    await goBack(page);
    assert.deepEqual(await names(), ["main", "parse", "render"]);
  });

  it("marks a lower bound, and sorts it by the most that it can be", async (t) => {
    const call = (callee, cost) => `cfn=${callee}\ncalls=1 1\n1 ${cost}\n`;
    writeFiles({
      "cycle.out":
        `events: Ir\nfn=main\n1 10\n${call("f", 1001)}${call("other", 100)}fn=other\n1 100\n` +
        `fn=f\n1 1\n${call("g", 900)}fn=g\n1 1000\n${call("f", 500)}`,
    });
    const page = await openReport(t, ["cycle.out"]);
    await click(page, "#tab-table");
    await click(page, "#sort-inclusive");
    assert.deepEqual(await texts(page, "tbody .name"), ["main", "g", "f", "other"]);
    assert.deepEqual(await texts(page, "[data-key=inclusive] .amount"), [
      "1,111",
      "≥1,000",
      "≥1",
      "100",
    ]);
    await click(page, "a:text-is('f')");
    assert.deepEqual(await texts(page, "[data-key=inclusive] .amount"), ["≥1"]);
  });

  it("leads from a function to its callers, callees and source", async (t) => {
    const page = await openReport(t, ["callgrind.out"]);
    const calls = (heading) =>
      figures(page, `.card:has(h2:text("${heading}")) tbody tr`, ".amount");
    await click(page, "a:text-is('parse')");
    assert.deepEqual(await calls("Callers"), [
      ["render", 400],
      ["main", 200],
    ]);
    assert.deepEqual(await texts(page, "[data-key=calls]"), ["4", "1"]);
    await click(page, "a:text-is('render')");
    assert.deepEqual(await calls("Callees"), [["parse", 400]]);
    await click(page, "a:text('Whole file')");
    assert.deepEqual(await texts(page, "[data-arrival] > *"), [
      "300",
      "30.0%",
      "5",
      "\treturn parse(n) + 1;",
    ]);
    assert.deepEqual(await figures(page, ".line.call", ".amount"), [
      ["parse", 400],
      ["parse", 200],
      ["render", 700],
    ]);
    await goBack(page);
    assert.equal(await page.textContent(".title"), "render");
  });

  it("marks a call whose cost is part of another's", async (t) => {
    const calling = (callee, cost) => `cfn=${callee}\ncalls=1 1\n1 ${cost}\n`;
    writeFiles({
      nested: `events: Ir\nfn=main\n${calling("f", 30)}fn=f\n1 10\n${calling("f'2", 20)}fn=f'2\n1 20\n`,
    });
    const page = await openReport(t, ["nested"]);
    await click(page, "a:text-is('f')");
    const callers = ".card:has(h2:text('Callers')) td";
    assert.deepEqual(await texts(page, `${callers} :is(.name, .badge, .amount)`), [
      "main",
      "30",
      "f",
      "recursive",
      "20",
    ]);
  });

  it("adds folders up", async (t) => {
    const page = await openReport(t, ["callgrind.out"]);
    await click(page, "#tab-source");
    assert.deepEqual(await figures(page, ".row", ".amount"), [
      ["src/", 1000],
      ["text/", 600],
      ["parse.c", 600],
      ["shop.c", 400],
    ]);
  });

  inEachBrowser("has a flame graph that zooms, searches and turns over", async (t) => {
    const page = await openReport(t, ["callgrind.out"]);
    const whole = ["all 100", "main 100", "render 70", "parse 20", "parse 40"];
    await click(page, "#tab-flame");
    assert.match(await page.textContent(".notice"), /^Estimated/);
    assert.deepEqual(await frameWidths(page), whole);
    await page.fill("#search", "parse");
    assert.equal(await page.textContent("[role=status]"), "2 frames, 60.0% of the whole");
    await click(page, ".frame:text('render')");
    assert.deepEqual(await frameWidths(page), ["all 100", "main 100", "render 100", "parse 57"]);
    await goBack(page);
    assert.deepEqual(await frameWidths(page), whole);
    await click(page, "#bottom-up");
    assert.deepEqual((await frameWidths(page)).slice(1, 4), ["parse 60", "render 30", "main 10"]);
  });

  it("can be explored by keyboard", async (t) => {
    const page = await openReport(t, ["callgrind.out"]);
    await page.keyboard.press("Tab");
    await page.keyboard.press("Tab");
    await page.keyboard.press("Tab");
    await press(page, "Enter");
    await page.focus("#frame-0");
    for (const key of ["Down", "Down", "Right"]) await page.keyboard.press(`Arrow${key}`);
    assert.equal(await page.textContent(".readout .amount"), "Ir: 200 (20.0%)");
    await press(page, "Enter");
    assert.deepEqual(await frameWidths(page), ["all 100", "main 100", "parse 100"]);
    await press(page, "Escape");
    assert.equal(await page.locator(".frame").count(), 5);
  });
});

describe("a heap report", () => {
  const keyFigures = (page) => figures(page, ".key label", ".amount");
  const treeFigures = (page) => figures(page, ".tree .row", ".amount");

  async function openTimeline(t) {
    const page = await openReport(t, ["massif.out"]);
    assert.deepEqual(await texts(page, ".tile .amount"), ["3.9 KiB", "900 B"]);
    await click(page, "#tab-timeline");
    const { x, y, width } = await page.locator(".rule").first().boundingBox();
    return { page, at: (time) => [x + (width * time) / 400, y - 30] };
  }

  it("shows the values of graph under the pointer", async (t) => {
    const { page, at } = await openTimeline(t);
    const { times, bands } = json("graph", "massif.out");
    for (const [sample, time] of times.entries()) {
      await page.mouse.move(...at(time));
      assertSameRows(
        await keyFigures(page),
        bands.map(({ name, values }) => [name, values[sample]]),
      );
      assert.equal((await page.textContent(".key")).includes("≈"), sample === 1);
    }
  });

  inEachBrowser("opens a snapshot's tree, and from there the source", async (t) => {
    const { page, at } = await openTimeline(t);
    assert.deepEqual((await treeFigures(page)).slice(0, 2), [
      ["all", 4000],
      ["parse", 3000],
    ]);
    await navigate(page, () => page.mouse.click(...at(300)));
    assert.deepEqual(await treeFigures(page), [
      ["all", 800],
      ["render", 600],
      ["main", 600],
      ["parse", 200],
      ["main", 200],
    ]);
    await page.keyboard.press("ArrowRight");
    await press(page, "Enter");
    assert.deepEqual((await treeFigures(page))[0], ["all", 900]);
    await click(page, ".tree a:text('parse.c:5')");
    assert.equal(await page.textContent("[data-arrival] code"), "\treturn n * 3;");
    await goBack(page);
    assert.deepEqual((await treeFigures(page))[0], ["all", 900]);
  });

  it("zooms on a drag, and switches bands off", async (t) => {
    const { page, at } = await openTimeline(t);
    const labels = () => texts(page, "#chart text");
    await page.mouse.move(...at(290));
    await page.mouse.down();
    await page.mouse.move(...at(390));
    await navigate(page, () => page.mouse.up());
    assert.ok((await labels()).includes("340 ms") && !(await labels()).includes("100 ms"));
    await goBack(page);
    assert.ok((await labels()).includes("peak 3.9 KiB"));
    await click(page, ".key label:has-text('parse') input");
    assert.equal(await page.locator(".band").count(), 1);
    assert.ok((await labels()).includes("1 KiB") && !(await labels()).includes("3 KiB"));
  });
});

describe("a coverage report", () => {
  it("has the figures of summary, least covered first", async (t) => {
    const page = await openReport(t, ["shop.info"]);
    const { rows } = json("summary", "--by", "file", "shop.info");
    assert.equal(await page.textContent(".tile[aria-current] .amount"), "80.0%");
    await click(page, "#tab-table");
    await click(page, "#by-file");
    assert.deepEqual(await texts(page, "tbody .name"), ["parse.c", "shop.c"]);
    assertSameRows(
      await tableFigures(page, "self", "self.Executed"),
      rows.map(({ file, self }) => [path.basename(file), self.Coverage, self.Executed]),
    );
  });

  it("marks the lines that never ran, and gives folders a ratio of sums", async (t) => {
    const page = await openReport(t, ["shop.info"]);
    await click(page, "#tab-source");
    assert.deepEqual(await figures(page, ".row", ".amount"), [
      ["src/", 0.8],
      ["text/", 0.5],
      ["parse.c", 0.5],
      ["shop.c", 1],
    ]);
    await click(page, "a:text('parse.c')");
    assert.deepEqual(await texts(page, ".missed > *"), ["never", "", "4", "\t\treturn 0;"]);
    assert.deepEqual(await texts(page, ".partial > span"), ["5", "1/2"]);
  });

  it("marks the lines of which only some instructions ran", async (t) => {
    const events = ["DebugInfo", "Executed", "Instructions", "InstructionsRun"];
    const rules = events.map((name) => `# libprof: event ${name} union\n`).join("");
    writeFiles({
      partly: `# callgrind format\n${rules}events: ${events.join(" ")}\nfl=src/shop.c\nfn=main\n10 1 1 4 4\n12 1 1 9 2\n`,
    });
    const page = await openReport(t, ["partly"]);
    await click(page, "a:text-is('shop.c')");
    assert.deepEqual(await texts(page, ".partial > :is(.remark, .number)"), ["2/9", "12"]);
  });
});

describe("a report against a baseline", () => {
  it("has the figures of diff", async (t) => {
    const page = await openReport(t, ["--baseline", "callgrind.out", "callgrind.slow"]);
    const { rows } = json("diff", "callgrind.out", "callgrind.slow");
    assert.equal(await page.textContent(".tile[aria-current] .worse"), "+1,000 (+100.0%)");
    await click(page, "#tab-changes");
    const got = await tableFigures(page, "old", "new", "change");
    assert.deepEqual(got[0], ["render", 300, 1300, 1000]);
    assertSameRows(
      got,
      rows
        .filter((row) => row.status !== "same")
        .map((row) => [row.function, row.old.Ir, row.new.Ir, row.change.Ir]),
    );
    await click(page, "a:text-is('render')");
    assert.deepEqual(await texts(page, "td[data-key=change]"), [
      "+1,000 (+333.3%)",
      "no change",
      "no change",
    ]);
  });

  it("takes a snapshot of each heap, and says which", async (t) => {
    const page = await openReport(t, [
      "--snapshot",
      "0,3",
      "--baseline",
      "massif.out",
      "massif.out",
    ]);
    await click(page, "#tab-changes");
    assert.deepEqual(await tableFigures(page, "old", "new"), [
      ["render", 100, 600],
      ["parse", 100, 200],
    ]);
    assert.match(await page.textContent("#selection option:checked"), /^Snapshot 3:/);
    assert.match(await page.textContent(".selection"), /Baseline: Snapshot 0, /);
  });

  it("gives the change of a rate in points, and has one flame graph without calls", async (t) => {
    const flat = (misses) => `events: Ir I1mr\nfl=a.c\nfn=f\n1 200 ${misses}\n`;
    writeFiles({ old: flat(8), new: flat(10) });
    const page = await openReport(t, ["--show", "I1MissRate", "--baseline", "old", "new"]);
    assert.deepEqual(await texts(page, ".tile[aria-current] > *"), [
      "I1MissRate",
      "5.00%",
      "+1.00 pt",
    ]);
    await click(page, "#tab-flame");
    assert.equal(await page.locator("#bottom-up").count(), 0);
  });

  it("colours frames by their change, and keeps vanished ones in sight", async (t) => {
    writeFiles({
      old: "main;a 10\nmain;gone 40\nmain;same 20\n",
      new: "main;a 40\nmain;same 20\n",
    });
    const page = await openReport(t, ["--baseline", "old", "new"]);
    await click(page, "#tab-flame");
    assertSameRows(await frameWidths(page), ["all 100", "main 100", "a 40", "gone 40", "same 20"]);
    assert.deepEqual(await texts(page, ".frame.worse"), ["a"]);
    assert.deepEqual(await texts(page, ".frame.better"), ["all", "main", "gone"]);
  });
});

describe("any report", () => {
  inEachBrowser("shows markup in names and source as text", async (t) => {
    const markup = `</script><!--<img src=x><b>"&amp;`;
    writeFiles({
      "<b>.c": `${markup}\n`,
      markup: `cmd: ${markup}\nevents: <b>\nfl=<b>.c\nfn=main\ncfn=${markup}\ncalls=1 1\n1 5\nfn=${markup}\n1 5\n`,
    });
    const page = await openReport(t, ["markup"]);
    assert.equal(await page.textContent("h1"), markup);
    await visitEveryView(page, async (tab) => {
      assert.equal(await page.locator("img, b").count(), 0);
      assert.ok((await page.textContent("main")).includes(tab === "Source" ? "<b>.c" : markup));
    });
    await click(page, "tbody a");
    assert.equal(await page.textContent(".title"), markup);
    assert.equal(await page.textContent("[data-line='1'] code"), markup);
  });

  it("allows no script or style but its own", async (t) => {
    const page = await openReport(t, ["callgrind.out"]);
    const policy = await page.getAttribute("meta[http-equiv]", "content");
    assert.match(policy, /^default-src 'none'; script-src 'sha256-\S+'; style-src 'sha256-\S+';/);
  });

  it("keeps and sorts integers past 2^53 exactly", async (t) => {
    writeFiles({ huge: "a 4000000000000000001\nb 4000000000000000002\n" });
    const page = await openReport(t, ["huge"]);
    assert.deepEqual(await texts(page, ".amount"), [
      "8,000,000,000,000,000,003",
      "4,000,000,000,000,000,002",
      "4,000,000,000,000,000,001",
    ]);
  });

  it("words amounts as the text reports do", async (t) => {
    const page = await openReport(t, [path.join(FIXTURES, "collectors/go-cpu.pb.gz")]);
    assert.equal(await page.textContent(".tile[aria-current] .amount"), "990.00 ms");
    writeFiles({
      "nearly.hp":
        'JOB "x"\nDATE "y"\nSAMPLE_UNIT "seconds"\nVALUE_UNIT "bytes"\nBEGIN_SAMPLE 0\nf 1048575\nEND_SAMPLE 0\n',
    });
    assert.equal(
      await (await openReport(t, ["nearly.hp"])).textContent(".tile .amount"),
      "1.0 MiB",
    );
  });

  it("drops a name's scopes, and not its end, where room is short", async (t) => {
    writeFiles({
      scoped:
        "events: Ir\nfn=engine::storage::persistent::secondary::index::Tree::rebalance_after_removal\n1 5\n",
    });
    const page = await openReport(t, ["scoped"]);
    assert.match(await page.textContent("tbody .name"), /^engine::/);
    await page.setViewportSize({ width: 320, height: 700 });
    await page.waitForSelector("tbody .name:text-is('rebalance_after_removal')");
  });

  it("shows warnings, and more rows on request", async (t) => {
    const functions = Array.from({ length: 30_000 }, (_, n) => `fn=f${n}\n1 ${n + 1}\n`);
    writeFiles({ many: `events: Ir\nfl=a.c\n${functions.join("")}fn=(7)\n1 1\n` });
    const page = await openReport(t, ["many"]);
    assert.match(await page.textContent(".warning"), /^many:/);
    await click(page, "#tab-table");
    await page.click("text=Show more");
    const rows = await tableFigures(page, "self");
    assert.deepEqual(
      [rows[0], rows[299]],
      [
        ["f29999", 30_000],
        ["f29700", 29_701],
      ],
    );
  });

  it("opens a long file at a line, and makes the rest as it comes into sight", async (t) => {
    const lines = Array.from({ length: 20_000 }, (_, n) => `line ${n + 1}\n`);
    writeFiles({ "long.c": lines.join(""), long: "events: Ir\nfl=long.c\nfn=f\n15000 7\n" });
    const page = await openReport(t, ["long"]);
    await click(page, "a:text-is('long.c')");
    await click(page, ".badge");
    const { y } = await page.locator("[data-arrival]:has-text('line 15000')").boundingBox();
    assert.ok(y > 0 && y < page.viewportSize().height);
    assert.equal(await page.locator("[data-line='20000']").count(), 0);
    await page.locator("footer").scrollIntoViewIfNeeded();
    assert.equal(await page.textContent("[data-line='20000'] code"), "line 20000");
  });

  it("follows the system's colours until told otherwise", async (t) => {
    const page = await openReport(t, ["callgrind.out"], { colorScheme: "dark" });
    const red = () =>
      page.evaluate(() => /\d+/.exec(getComputedStyle(document.body).backgroundColor)[0]);
    assert.ok((await red()) < 50);
    await page.click("#theme");
    assert.ok((await red()) > 200);
  });

  it("survives a link that names nothing in it", async (t) => {
    const page = await openReport(t, ["massif.out"]);
    for (const hash of [
      "nothing",
      "function?id=999",
      "flame?zoom=-3",
      "flame?zoom=0.5",
      "timeline?from=9&to=1&snapshot=77&off=x",
      "table?by=constructor&sort=x&event=x",
      "source?file=%",
      "table?file=x&snapshot=x&only=x",
      "flame?id=999&match=999",
      "timeline?at=99&snapshot=constructor",
    ]) {
      await navigate(page, () => page.evaluate((text) => (location.hash = text), hash));
      assert.notEqual(await page.textContent("main"), "");
    }
  });
});
