// What fits on a phone, and on a desktop.

import assert from "node:assert/strict";
import path from "node:path";
import { it } from "node:test";
import {
  click,
  FIXTURES,
  inEachBrowser,
  json,
  openBranches,
  openReport,
  PHONE,
  texts,
  visitEveryView,
  writeFiles,
} from "./harness.js";

/** The texts of those that end in an ellipsis, or beyond the screen. */
function cutTexts(page, selector) {
  return page
    .locator(selector)
    .evaluateAll((all) =>
      all
        .filter(
          (one) =>
            one.scrollWidth > one.clientWidth + 1 || one.getBoundingClientRect().right > innerWidth,
        )
        .map((one) => one.textContent),
    );
}

const callers = Array.from(
  { length: 30 },
  (_, n) =>
    `${" ".repeat(n + 1)}n${n < 29 ? 1 : 0}: 5000000 0x${n + 1}: handle_incoming_request_${n} (connection_manager.c:${1000 + n})`,
);
writeFiles({
  deep: `desc: (none)\ncmd: ./server\ntime_unit: ms\nsnapshot=0\ntime=0\nmem_heap_B=5000000\nmem_heap_extra_B=0\nmem_stacks_B=0\nheap_tree=detailed\nn1: 5000000 (heap allocation functions)\n${callers.join("\n")}\n`,
});

inEachBrowser("keeps the names and lines of a deep tree whole on a phone", async (t) => {
  const page = await openReport(t, ["deep"], PHONE);
  const { rows } = json("tree", "--depth", "0", "deep");
  await click(page, "#tab-allocations");
  await openBranches(page);
  assert.deepEqual(
    (await texts(page, ".row .name")).slice(1),
    rows.map((row) => row.function),
  );
  assert.deepEqual(
    (await texts(page, ".row .where")).slice(1),
    rows.map(({ file, line }) => `${file}:${line}`),
  );
  assert.deepEqual(await cutTexts(page, ".row :is(.name, .where, .amount)"), []);
  const { width } = await page.locator(".row .name").last().boundingBox();
  assert.ok(width > 150);
});

it("cuts nothing that has room on a desktop", async (t) => {
  const name =
    "storage::Index<Key, Value>::rebalance(storage::Node<Key, Value>*, unsigned long, bool)";
  const command = "./server --config /etc/server/production.conf --threads 4";
  writeFiles({ roomy: `cmd: ${command}\nevents: Ir\nfl=src/storage/index.cpp\nfn=${name}\n1 5\n` });
  const page = await openReport(t, ["roomy"]);
  await visitEveryView(page, async () =>
    assert.deepEqual(await cutTexts(page, "h1, .place > *, .tile > *"), []),
  );
  await click(page, "#tab-table");
  assert.deepEqual(
    await texts(page, "tbody .name"),
    json("summary", "roomy").rows.map((row) => row.function),
  );
});

for (const name of [
  "cases/massif-stl-leak.out",
  "cases/massif-cut-in-tree.out",
  "cases/hp-spaces-in-name.hp",
  "cases/callgrind-two-parts.out",
  "cases/cachegrind-diff-lambdas.out",
  "cases/xdebug-recursion.out",
  "collectors/tenants.cpu.pb.gz",
  "samples/census.eventlog",
]) {
  it(`fits a phone in every view: ${name}`, async (t) => {
    const viewport = { width: 360, height: 700 };
    const page = await openReport(t, [path.join(FIXTURES, name)], { viewport });
    await visitEveryView(page, async (tab) => {
      const width = await page.evaluate(() => document.documentElement.scrollWidth);
      assert.ok(width <= viewport.width, `${tab} is ${width} pixels wide`);
      assert.deepEqual(await cutTexts(page, ".grid"), []);
      assert.doesNotMatch(await page.textContent("main"), /NaN|undefined|Infinity/);
    });
  });
}
