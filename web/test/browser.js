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
let browser;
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

/** Gives `check` the open page.html. Any error or request fails the test. */
export async function visit(check, { withoutWebGl, ...options } = {}) {
  browser ??= await launch();
  const context = await browser.newContext({
    viewport: { width: 1100, height: 800 },
    locale: "en-US",
    offline: true,
    ...options,
  });
  context.setDefaultTimeout(patience);
  const page = await context.newPage();
  const url = pathToFileURL(scratch("page.html")).href;
  const faults = [];
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(String(error)));
  page.on("request", (request) => request.url() !== url && faults.push(request.url()));
  if (withoutWebGl) {
    await page.addInitScript(() => {
      const { getContext } = HTMLCanvasElement.prototype;
      HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
        return kind.startsWith("webgl") ? null : getContext.call(this, kind, ...rest);
      };
    });
  }
  try {
    await page.goto(url);
    assert.deepEqual(faults, []);
    await check(page);
    assert.deepEqual(faults, []);
  } finally {
    await context.close();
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
