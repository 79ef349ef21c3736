// What the tests expect of an open page.
import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { eventually, scratch } from "./browser.js";

/** Indices into the hues of picture(). */
export const hue = { red: 0, orange: 1, green: 5, cyan: 6, blue: 7, violet: 9, magenta: 10 };

export const near = (actual, expected, tolerance = 1e-6) =>
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not ${expected}`);

export const expectSmallPage = () => assert.ok(statSync(scratch("page.html")).size < 10e6);

/** Of a canvas: a hash, the opaque share, and how many pixels are of each hue, in 30° steps, and where. */
export function picture(page, selector = ".frame canvas") {
  return page.evaluate(async (selector) => {
    for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame);
    const source = document.querySelector(selector);
    const pen = new OffscreenCanvas(source.width, source.height).getContext("2d");
    pen.drawImage(source, 0, 0);
    const { data } = pen.getImageData(0, 0, source.width, source.height);
    const seen = { hash: 0, opaque: 0, hues: Array(12).fill(0) };
    const sums = seen.hues.map(() => [0, 0]);
    for (let i = 0; i < data.length; i += 4) {
      const [r, g, b, alpha] = [data[i], data[i + 1], data[i + 2], data[i + 3]];
      seen.hash = (seen.hash * 31 + r + g + b + alpha) | 0;
      if (alpha < 250) continue;
      seen.opaque += 4 / data.length;
      if (Math.max(r, g, b) - Math.min(r, g, b) < 50) continue;
      const angle = Math.atan2(Math.sqrt(3) * (g - b), 2 * r - g - b);
      const step = (Math.round((angle * 6) / Math.PI) + 12) % 12;
      seen.hues[step]++;
      sums[step][0] += (i / 4) % source.width;
      sums[step][1] += i / 4 / source.width;
    }
    const middles = sums.map(([x, y], i) => ({ x: x / seen.hues[i], y: y / seen.hues[i] }));
    return { ...seen, middles };
  }, selector);
}

export async function expectNewPicture(page, action, selector) {
  const before = await picture(page, selector);
  await action();
  await eventually(async () =>
    assert.notEqual((await picture(page, selector)).hash, before.hash, String(action)),
  );
}

/** Each number within `scope` holds the JSON's value, and shows it rounded. Returns their keys. */
export async function expectNumbers(scope, json) {
  const shown = await scope
    .locator('data:not([data-key=""])')
    .evaluateAll((all) => all.map((e) => [e.dataset.key, Number(e.value), e.textContent]));
  for (const [key, value, text] of shown) {
    assert.equal(
      value + 0,
      key.split(".").reduce((object, name) => object[name], json),
      key,
    );
    const read = Number(text.replace(/[,%]/g, "")) / (text.endsWith("%") ? 100 : 1);
    const isLimit = key.endsWith("error");
    const isNoise = !isLimit && read === 0 && Math.abs(value) < 1e-13;
    assert.ok(isNoise || Math.abs(read - value) <= (isLimit ? 0.1 : 0.005) * Math.abs(value), key);
    if (isLimit) assert.ok(read >= value * (1 - 1e-15), key);
  }
  return shown.map(([key]) => key);
}

/** On a small phone, no number is broken, or reaches past anything that holds it. */
export async function expectNothingCut(page) {
  await page.setViewportSize({ width: 320, height: 700 });
  const cut = await page.evaluate(async () => {
    for (let i = 0; i < 4; i++) await new Promise(requestAnimationFrame);
    const isCut = (element) => {
      const text = new Range();
      text.selectNodeContents(element);
      const { left, right, height } = text.getBoundingClientRect();
      if (height > 1.9 * Number.parseFloat(getComputedStyle(element).fontSize)) return true;
      for (let around = element; around && height > 0; around = around.parentElement) {
        const box = around.getBoundingClientRect();
        if (box.width > 0 && (left < box.left - 1 || right > box.right + 1)) return true;
      }
      return false;
    };
    const all = [...document.querySelectorAll("data, .whole, code, .badge")];
    return [document.documentElement.scrollWidth, all.filter(isCut).map((e) => e.textContent)];
  });
  assert.deepEqual(cut, [320, []]);
}

export const dataOf = async (page) => JSON.parse(await page.locator("#data").textContent());

/** With plain spaces. */
export const textOf = async (locator) => (await locator.innerText()).replace(/\s+/g, " ");

export const tileOf = (page, label) =>
  textOf(page.locator(".tile", { has: page.getByText(label, { exact: true }) }));

export const cardOf = (page, title) =>
  page.locator(".card", { has: page.getByRole("heading", { name: title, level: 2 }) });

export const rowOf = (page, name) =>
  page.locator("tbody tr", { has: page.getByRole("button", { name, exact: true }) });

export const valuesOf = (scope) =>
  scope.locator("data").evaluateAll((all) => all.map((e) => Number(e.value)));
