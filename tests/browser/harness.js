// Makes reports with the proftool in BUILD_DIR, and opens them from disk in the browsers on PATH.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, it } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium, firefox } from "playwright-core";

export const SOURCE_DIR = fileURLToPath(new URL("../..", import.meta.url));
const PROFTOOL = path.resolve(SOURCE_DIR, process.env.BUILD_DIR ?? "build", "proftool");
export const FIXTURES = path.join(SOURCE_DIR, "tests/fixtures");
export const PHONE = { viewport: { width: 390, height: 800 } };

/** Neither is to look for updates, lists or a network. */
const BROWSERS = {
  Chromium: {
    programs: ["chromium", "chromium-browser", "google-chrome"],
    driver: chromium,
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
    ],
  },
  // An unpatched one, over WebDriver BiDi. package.json pins Playwright, since its later versions
  // send commands that Firefox ESR lacks.
  Firefox: {
    programs: ["firefox-esr", "firefox"],
    driver: firefox,
    channel: "moz-firefox",
    firefoxUserPrefs: {
      "app.normandy.enabled": false,
      "browser.region.network.url": "",
      "dom.push.connection.enabled": false,
      "network.captive-portal-service.enabled": false,
      "network.connectivity-service.enabled": false,
      "network.dns.disabled": true,
      "network.proxy.type": 0,
      "services.settings.server": "data:,#remote-settings-dummy/v1",
    },
  },
};

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "proftool-"));
const running = new Map();

async function browserNamed(name) {
  if (running.has(name)) return running.get(name);
  const { programs, driver, ...options } = BROWSERS[name];
  const executablePath = programs
    .flatMap((program) =>
      process.env.PATH.split(path.delimiter).map((at) => path.join(at, program)),
    )
    .find(fs.existsSync);
  assert.ok(executablePath, `these tests need ${programs[0]} on the PATH`);
  running.set(name, await driver.launch({ executablePath, ...options }));
  return running.get(name);
}

after(async () => {
  for (const browser of running.values()) await browser.close();
  fs.rmSync(folder, { recursive: true });
});

/** As `it`, which runs in Chromium alone. */
export function inEachBrowser(title, test) {
  for (const browser of Object.keys(BROWSERS))
    it(`${title} (${browser})`, (t) => test(Object.assign(t, { browser })));
}

/** Put files, given as { path: text }, where proftool runs. */
export function writeFiles(files) {
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), text);
  }
}

/** Run a program there, and give what it prints. */
export function run(program, ...args) {
  const options = { cwd: folder, encoding: "utf8", stdio: "pipe", maxBuffer: Infinity };
  return execFileSync(program, args, options);
}

export function proftool(...args) {
  return run(PROFTOOL, ...args);
}

export function json(...args) {
  return JSON.parse(proftool(...args, "--format", "json"));
}

export function pathOf(name) {
  return path.join(folder, name);
}

function drawn(page) {
  return page.waitForSelector("main:not([aria-busy])", { state: "attached" });
}

/** Open a page that is written already. The test fails on any console message, error or request. */
export async function openPage(test, name, options = {}) {
  const url = pathToFileURL(pathOf(name)).href;
  const browser = await browserNamed(test.browser ?? "Chromium");
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...options });
  const trouble = [];
  const isOwn = (address) => address.split("#")[0] === url || address.startsWith("data:");

  page.setDefaultTimeout(30_000);
  page.on("console", (message) => trouble.push(message.text()));
  page.on("pageerror", (error) => trouble.push(error.stack));
  page.on("request", (request) => isOwn(request.url()) || trouble.push(request.url()));
  test.after(async () => {
    await page.close();
    assert.deepEqual(trouble, []);
  });
  await page.goto(url);
  await drawn(page);
  return page;
}

/** The same for the report that `args` ask for. */
export function openReport(test, args, options = {}) {
  proftool("report", ...args, "-o", "report.html");
  return openPage(test, "report.html", options);
}

/** Do something that changes the URL, and wait until the page has drawn the result. */
export async function navigate(page, action) {
  await page.evaluate(() => {
    window.moved = new Promise((done) => addEventListener("hashchange", done, { once: true }));
  });
  await action();
  await page.evaluate(() => window.moved.then(() => true));
  await drawn(page);
}

export function goTo(page, fragment) {
  return navigate(page, () => page.evaluate((text) => (location.hash = text), fragment));
}

export function choose(page, menu, option) {
  return navigate(page, () => page.selectOption(menu, option));
}

export async function reload(page) {
  await page.reload();
  await drawn(page);
}

export function assertSameRows(got, want) {
  assert.ok(want.length > 0);
  assert.deepEqual(got.toSorted(), want.toSorted());
}

export function click(page, selector) {
  return navigate(page, () => page.locator(selector).first().click());
}

export function press(page, key) {
  return navigate(page, () => page.keyboard.press(key));
}

export function goBack(page) {
  return navigate(page, () => page.evaluate(() => history.back()));
}

export function texts(page, selector) {
  return page.locator(selector).allTextContents();
}

/** For each of `rows`, its name and the exact figure in each of its `cells`. */
export function figures(page, rows, ...cells) {
  return page
    .locator(rows)
    .evaluateAll(
      (elements, selectors) =>
        elements.map((row) => [
          row.querySelector(".name, .rest").textContent,
          ...selectors.map((cell) => parseFloat(row.querySelector(cell).title.replaceAll(",", ""))),
        ]),
      cells,
    );
}

/** The same for the rows of tables, by the keys of their columns. */
export function tableFigures(page, ...keys) {
  return figures(page, "tbody tr:has(.name)", ...keys.map((key) => `[data-key="${key}"] .amount`));
}

/** The width of each frame of the flame graph, in whole percent, as "name width". */
export function frameWidths(page) {
  return page.locator(".frame").evaluateAll((frames) =>
    frames.map((frame) => {
      const width = (100 * frame.offsetWidth) / frame.parentElement.offsetWidth;
      return `${frame.title.split("\n")[0]} ${Math.round(width)}`;
    }),
  );
}

/** Each line of the listings under `scope` that has a cost, as [number, cost]. */
export function lineCosts(page, scope = "main") {
  return page
    .locator(`${scope} [data-line]:has(.amount)`)
    .evaluateAll((lines) =>
      lines.map((line) => [
        Number(line.dataset.line),
        parseFloat(line.querySelector(".amount").title.replaceAll(",", "")),
      ]),
    );
}

/** The same of one of the files in the JSON of `annotate`. */
export function annotatedCosts({ lines }, event) {
  return lines.filter(({ self }) => self[event]).map(({ line, self }) => [line ?? 0, self[event]]);
}

/** Open every branch of the tree. */
export function openBranches(page) {
  return page.evaluate(() => {
    for (let closed; (closed = document.querySelector("[aria-expanded=false]"));) closed.click();
  });
}

/** Where on the screen the timeline has a time, given that of its ends. */
export async function chartPoint(page, time, [first, last]) {
  const { x, y, width } = await page.locator(".rule").first().boundingBox();
  return [x + (width * (time - first)) / (last - first), y - 30];
}

export async function visitEveryView(page, check) {
  for (const tab of (await texts(page, "nav a")).reverse()) {
    await click(page, `nav a:text-is('${tab}')`);
    await check(tab);
  }
}
