// Makes reports with the proftool in BUILD_DIR, and opens them from disk in the Chromium on PATH.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, before } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const SOURCE_DIR = fileURLToPath(new URL("../..", import.meta.url));
const PROFTOOL = path.resolve(SOURCE_DIR, process.env.BUILD_DIR ?? "build", "proftool");
const BROWSER_NAMES = ["chromium", "chromium-browser", "google-chrome"];
const OFFLINE_FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "proftool-"));
let browser;

before(async () => {
  const executablePath = BROWSER_NAMES.flatMap((name) =>
    process.env.PATH.split(path.delimiter).map((directory) => path.join(directory, name)),
  ).find(fs.existsSync);
  assert.ok(executablePath, "these tests need chromium on the PATH");
  browser = await chromium.launch({ executablePath, args: OFFLINE_FLAGS });
});

after(async () => {
  await browser?.close();
  fs.rmSync(folder, { recursive: true });
});

/** Put files, given as { path: text }, where proftool runs. */
export function writeFiles(files) {
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), text);
  }
}

function proftool(...args) {
  return execFileSync(PROFTOOL, args, { cwd: folder, encoding: "utf8", stdio: "pipe" });
}

export function json(...args) {
  return JSON.parse(proftool(...args, "--format", "json"));
}

/** Open the report that `args` ask for. The test fails on any console message, error or request. */
export async function openReport(test, args, options = {}) {
  const file = path.join(folder, "report.html");
  const url = pathToFileURL(file).href;
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...options });
  const trouble = [];

  proftool("report", ...args, "-o", file);
  page.setDefaultTimeout(15_000);
  page.on("console", (message) => trouble.push(message.text()));
  page.on("pageerror", (error) => trouble.push(error.stack));
  page.on("request", (request) => request.url() === url || trouble.push(request.url()));
  test.after(async () => {
    await page.close();
    assert.deepEqual(trouble, []);
  });
  await page.goto(url);
  return page;
}

/** Do something that changes the URL, and wait until the page has drawn the result. */
export async function navigate(page, action) {
  await page.evaluate(() => {
    window.drawn = new Promise((done) => addEventListener("hashchange", done, { once: true }));
  });
  await action();
  await page.evaluate(() => window.drawn.then(() => true));
}

export function click(page, selector) {
  return navigate(page, () => page.locator(selector).first().click());
}

export function press(page, key) {
  return navigate(page, () => page.keyboard.press(key));
}

export function goBack(page) {
  return navigate(page, () => page.goBack());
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
          row.querySelector(".name").textContent,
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
