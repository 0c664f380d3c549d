// A function has its own lines, and a large profile all its functions.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { describe, it } from "node:test";
import {
  annotatedCosts,
  assertSameRows,
  click,
  figures,
  goTo,
  inEachBrowser,
  json,
  lineCosts,
  openPage,
  openReport,
  pathOf,
  proftool,
  run,
  SOURCE_DIR,
  tableFigures,
  texts,
  writeFiles,
} from "./harness.js";

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

async function openFunction(page, name) {
  await goTo(page, `table?${new URLSearchParams({ q: name })}`);
  await click(page, `tbody a[title=${JSON.stringify(name)}]`);
}

describe("a template that is used with three types, at -O2", () => {
  writeFiles({
    "mix.h": `template <class T> static inline T mix(T value, int at)
{
	return value * 3 + at / 7 + (value > 100 ? -value : 1);
}
`,
    "total.cpp": `#include "mix.h"
#include <vector>
template <class T> __attribute__((noinline)) T total(const std::vector<T> &values)
{
	T sum = 0;
	for (unsigned at = 0; at < values.size(); at++)
		sum += mix(values[at], at);
	return sum;
}
int main(int argc, char **)
{
	return 0 > total(std::vector<int>(90000, argc)) + total(std::vector<double>(700, argc)) +
			   total(std::vector<long>(5, argc));
}
`,
  });
  run("c++", "-g", "-O2", "-o", "total", "total.cpp");
  run("valgrind", "-q", "--tool=callgrind", "--callgrind-out-file=total.out", "./total");
  const names = json("summary", "--top", "0", "total.out").rows.map((row) => row.function);

  inEachBrowser("gives each its own lines, in every file that they came from", async (t) => {
    const page = await openReport(t, ["total.out"]);
    for (const type of ["int", "double", "long"]) {
      const { files } = json("annotate", "--function", `total<${type}>`, "total.out");
      await openFunction(
        page,
        names.find((name) => name.includes(`total<${type}>`)),
      );
      assert.ok(files.length >= 3);
      assertSameRows(
        await figures(page, ".card > h2:has(.file)", ".amount"),
        files.map(({ file, self }) => [file, self.Ir]),
      );
      for (const file of files) {
        const card = `.card:has(.file:text-is('${file.file}'))`;
        assert.deepEqual(await lineCosts(page, card), annotatedCosts(file, "Ir"));
      }
    }
  });

  it("adds them up in the whole file", async (t) => {
    const page = await openReport(t, ["total.out"]);
    const [file] = json("annotate", "--file", "mix.h", "total.out").files;
    await click(page, "a:text-is('mix.h')");
    assert.deepEqual(await lineCosts(page), annotatedCosts(file, "Ir"));
  });

  it("leads from a header whose text is not there to the code that came from it", async (t) => {
    const page = await openReport(t, ["total.out"]);
    const [{ self }] = json("annotate", "--file", "/stl_vector.h$", "total.out").files;
    await goTo(page, "table?by=file");
    await click(page, "a:text-is('stl_vector.h')");
    const rows = await tableFigures(page, "self");
    assert.ok(rows.some(([name]) => name.includes("total<int>")));
    assert.equal(sum(rows.map(([, cost]) => cost)), self.Ir);
  });
});

describe("the report of 100 MB of Callgrind's output", () => {
  run(path.join(SOURCE_DIR, "bench/make-big"), "callgrind", "100", "big.out");
  proftool("report", "big.out", "-o", "big.html");
  const { rows, totals } = json("summary", "--top", "0", "big.out");

  inEachBrowser("holds every function in 15 MB", async (t) => {
    const page = await openPage(t, "big.html");
    assert.ok(fs.statSync(pathOf("big.html")).size < 15e6);
    await click(page, "#tab-table");
    await page.click("text=Show more");
    assert.deepEqual(
      (await tableFigures(page, "self")).map(([, cost]) => cost),
      rows.slice(0, 300).map(({ self }) => self.Ir),
    );
    assert.match(
      await page.textContent(".card .hint"),
      new RegExp(` of ${rows.length.toLocaleString("en")} rows`),
    );
  });

  it("holds every call of 0.01%, and the sum of the others", async (t) => {
    const page = await openPage(t, "big.html");
    const names = [0, 263, 5000, rows.length - 1].map((rank) => rows[rank].function);
    const patterns = names.flatMap((name) => [
      "--function",
      `^${name.replace(/[()*+.[]/g, "\\$&")}$`,
    ]);
    const branches = json("tree", ...patterns, "--threshold", "0", "--top", "0", "big.out").rows;
    let rests = 0;
    for (const name of names) {
      const after = branches.slice(
        branches.findIndex((row) => row.depth === 1 && row.function === name) + 1,
      );
      const end = after.findIndex((row) => row.depth === 1);
      await openFunction(page, name);
      while (await page.locator("text=Show more").count()) await page.click("text=Show more");
      for (const [relation, heading] of [
        ["caller", "Callers"],
        ["callee", "Callees"],
      ]) {
        const calls = after
          .slice(0, end < 0 ? undefined : end)
          .filter((row) => row.relation === relation)
          .map(({ costs }) => costs.Ir);
        const card = `.card:has(h2:text-is('${heading}'))`;
        const costsIn = async (part) =>
          (await figures(page, `${card} ${part} tr`, ".amount")).map(([, cost]) => cost);
        const [listed, rest] = [await costsIn("tbody"), await costsIn("tfoot")];
        const isGreat = (cost) => cost >= totals.Ir / 10_000;
        assert.deepEqual(listed.filter(isGreat), calls.filter(isGreat));
        assert.equal(sum([...listed, ...rest]), sum(calls));
        rests += rest.length;
      }
    }
    assert.ok(rests > 0);
  });
});

it("gives what it has no room for a row with its sum", async (t) => {
  const events = Array.from({ length: 400 }, (_, n) => `e${n}`);
  const profile = (factor) =>
    `events: ${events.join(" ")}\n` +
    Array.from(
      { length: 4000 },
      (_, n) => `fl=src/${n}.c\nfn=f${n}\n1${` ${factor * (n + 1)}`.repeat(400)}\n`,
    ).join("");
  writeFiles({ wide: profile(1), wider: profile(3) });
  const page = await openReport(t, ["--show", "e0", "--baseline", "wide", "wider"]);
  const costs = json("summary", "--top", "0", "--show", "e0", "wider").rows.map(
    ({ self }) => self.e0,
  );

  async function assertRest(selector, part) {
    const [[label, cost]] = await figures(page, selector, ".amount");
    const count = parseInt(label.replace(",", ""));
    assert.equal(cost, part * sum(costs.slice(-count)));
  }

  await click(page, "#tab-table");
  await assertRest("tfoot tr", 1);
  await click(page, "#tab-source");
  await assertRest(".row:has(.rest)", 1);
  await click(page, "#tab-changes");
  await assertRest("tfoot tr", 2 / 3);
  assert.match((await texts(page, ".rest"))[0], /^[\d,]+ smaller changes, not in this report$/);
});
