import assert from "node:assert/strict";
import { it } from "node:test";
import { openReport, texts, writeFiles } from "./harness.js";

writeFiles({
  "xdebug.out": "events: Time_(10ns) Memory_(bytes)\nfl=a.php\nfn=main\n1 112500 1280\n",
});

// 1.125 ms and 1.25 KiB are exact halves, which C's printf rounds to the even digit.
it("shows times and sizes as the terminal does", async (t) => {
  const page = await openReport(t, ["xdebug.out"]);
  assert.deepEqual(await texts(page, ".tile .amount"), ["1.12 ms", "1.2 KiB"]);
  assert.equal(await page.getAttribute(".tile .amount", "title"), "112,500 × 10ns");
});
