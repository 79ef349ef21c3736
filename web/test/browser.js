// Runs the program, and opens its pages from their files in headless Chromium.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const inProject = (name) => fileURLToPath(new URL(`../../${name}`, import.meta.url));
const program = process.env.INERTIA ?? inProject("build/inertia");
const folder = mkdtempSync(join(tmpdir(), "inertia-pages-"));
const url = pathToFileURL(join(folder, "page.html")).href;
const faults = [];
let browser;
let tab;
/** In milliseconds. It only ends a test that hangs: none may fail for a slow machine. */
const patience = 180_000;

export const scratch = (name) => join(folder, name);

export function write(name, content) {
  writeFileSync(scratch(name), content);
  return name;
}

export const run = (args, input) =>
  spawnSync(program, args, { cwd: folder, input, encoding: "utf8", maxBuffer: 1 << 28 });

/** Writes page.html, sees that nothing else differs from a run without, and returns the JSON. */
export function report(...args) {
  rmSync(scratch("page.html"), { force: true });
  const plain = run([...args, "--format", "json"]);
  const { stdout, stderr, status } = run([...args, "--format", "json", "--report", "page.html"]);
  assert.deepEqual([stderr, status, stdout], [plain.stderr, plain.status, plain.stdout]);
  return stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

function launch() {
  const onPath = process.env.PATH.split(delimiter).map((dir) => join(dir, "chromium"));
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath.find(existsSync),
    timeout: patience,
    args: [
      "--disable-gpu-watchdog",
      "--disable-quic",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      "--use-angle=swiftshader",
      "--enable-unsafe-swiftshader",
    ],
  });
}

/** One tab serves all the tests, since each new one starts a process. */
async function openTab() {
  browser = await launch();
  const permissions = ["clipboard-read", "clipboard-write"];
  const page = await browser.newPage({ locale: "en-US", offline: true, permissions });
  page.setDefaultTimeout(patience);
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(String(error)));
  page.on(
    "request",
    (request) => request.url().split("?")[0] !== url && faults.push(request.url()),
  );
  await page.addInitScript(() => {
    if (location.search !== "?without-webgl") return;
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
      return kind.startsWith("webgl") ? null : getContext.call(this, kind, ...rest);
    };
  });
  return page;
}

/** Gives `check` the open page.html. Any error or request fails the test. */
export async function visit(check, { withoutWebGl = false, colorScheme = "light" } = {}) {
  tab ??= await openTab();
  await tab.setViewportSize({ width: 1100, height: 800 });
  await tab.emulateMedia({ colorScheme });
  await tab.mouse.move(0, 0);
  faults.length = 0;
  try {
    await tab.goto(withoutWebGl ? `${url}?without-webgl` : url);
    assert.deepEqual(faults, []);
    await check(tab);
    assert.deepEqual(faults, []);
  } finally {
    await tab.goto("about:blank");
  }
}

/** Repeats `check` until it passes, for an event that reaches the page in its own time. */
export async function eventually(check) {
  const deadline = Date.now() + patience;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

export async function finish() {
  await browser?.close();
  rmSync(folder, { recursive: true });
}
