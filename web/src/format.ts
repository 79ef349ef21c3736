import type { Body, CrossCheck } from "./data";
import { type Child, el } from "./dom";
import { symbol, unitSize } from "./units";

export function short(value: number, digits = 7): string {
  const rounded = Number(value.toPrecision(digits));
  const size = Math.abs(rounded);
  const plain = size === 0 || (size >= 1e-3 && size < 1e7);
  return plain ? String(rounded) : rounded.toExponential().replace("e+", "e");
}

export const whole = (count: number) => count.toLocaleString("en-US");

export const counted = (count: number, noun: string, plural = `${noun}s`) =>
  `${whole(count)} ${count === 1 ? noun : plural}`;

/** Shows `text`, and keeps every digit for the tooltip. `key` is the number's name in the JSON. */
function exact(value: number, text: string, key: string): HTMLElement {
  return el("data", { value: String(value), title: String(value), "data-key": key }, text);
}

/** A value in the SI unit `unit`, converted as the page asks, without the symbol. */
export function bare(value: number | null, key = "", unit = "", digits = 7): Child {
  if (value === null) return "–";
  const shown = value / unitSize(unit);
  return exact(shown, short(shown, digits), key);
}

const after = (unit: string) => unit && `\u00a0${symbol(unit)}`;

export function num(value: number | null, key = "", unit = "", digits = 7): Child {
  return value === null ? "–" : [bare(value, key, unit, digits), after(unit)];
}

/** The sides of a box, in metres. */
export const sides = (lengths: number[]) =>
  lengths.map((length) => short(length / unitSize("m"), 4)).join(" × ") + after("m");

/** A thickness, in millimetres unless the page has a unit of its own or it is large. */
export const thickness = (metres: number) =>
  symbol("m") === "m" && metres < 0.1 ? `${short(1000 * metres, 4)}\u00a0mm` : sides([metres]);

export function percent(fraction: number, digits = 3): string {
  const value = 100 * fraction;
  const isPlain = value === 0 || (Math.abs(value) >= 1e-4 && Math.abs(value) < 1e9);
  return `${isPlain ? value.toLocaleString("en-US", { maximumSignificantDigits: digits }) : short(value, digits)}%`;
}

/** A part of a whole, to a tenth of a per cent. */
export function share(fraction: number | null, key = ""): Child {
  if (fraction === null) return "–";
  const isTiny = fraction !== 0 && Math.abs(fraction) < 5e-4;
  const tiny = fraction > 0 ? "<0.1%" : "-0.0%";
  const text = Math.abs(fraction) > 10 ? percent(fraction) : `${(100 * fraction).toFixed(1)}%`;
  return exact(fraction, isTiny ? tiny : text, key);
}

/** A limit stays one when it is rounded. */
export function limit(value: number | null, key = "", asPercent = false): Child {
  if (value === null) return "–";
  const near = Number(value.toPrecision(2));
  const up = near >= value ? near : near + 10 ** (Math.floor(Math.log10(value)) - 1);
  return exact(value, asPercent ? percent(up, 2) : short(up, 2), key);
}

/** As a percentage, unless it is only rounding. JSON has null for one that is infinite. */
export const errorLimit = (value: number | null, key = "relative_error"): Child =>
  value === null ? "no limit" : limit(value, key, value >= 1e-6);

export const upTo = (value: number | null, key = "relative_error"): Child => [
  value !== null && "up to ",
  errorLimit(value, key),
];

/** Those that a value with this error deserves. */
export const digitsFor = (error: number | null) =>
  Math.min(7, Math.max(3, Math.ceil(-Math.log10(error ?? 1)) + 1));

export const massRange = ([low, high]: number[], digits: number): Child => [
  bare(low, "mass_range.0", "kg", digits + 1),
  " to ",
  num(high, "mass_range.1", "kg", digits + 1),
];

/** "a, b and c" */
export const listed = (words: string[]) =>
  words.length < 2 ? words.join("") : `${words.slice(0, -1).join(", ")} and ${words.at(-1)}`;

/** Shows as 0 what is within `noise` of it. */
export function cleaned(value: number, noise: number, key = "", unit = "", digits = 7): Child {
  return Math.abs(value) <= noise
    ? exact(value / unitSize(unit), "0", key)
    : bare(value, key, unit, digits);
}

/** What rounding leaves of a zero, as a fraction of the body's own size. */
const roundingNoise = 1e-13;

export const tensorNoise = (rows: number[][], i: number, j: number) =>
  roundingNoise * Math.sqrt(Math.abs(rows[i][i])) * Math.sqrt(Math.abs(rows[j][j]));

export function centerNoise({ mass, inertia }: Body): number {
  const gyration = Math.sqrt((inertia[0][0] + inertia[1][1] + inertia[2][2]) / 2 / mass);
  return Number.isFinite(gyration) ? roundingNoise * gyration : 0;
}

export function centerOf(body: Body, key = "center_of_mass", digits = 7): Child {
  const items = body.center_of_mass.map((value, i) => [
    i > 0 && ", ",
    cleaned(value, centerNoise(body), key && `${key}.${i}`, "m", digits),
  ]);
  return ["(", items, ")", after("m")];
}

export function bareVector(values: ArrayLike<number>, key = "", unit = "", digits = 7): Child {
  const items = Array.from(values, (v, i) => [
    i > 0 && ", ",
    bare(v, key && `${key}.${i}`, unit, digits),
  ]);
  return ["(", items, ")"];
}

export function vector(values: ArrayLike<number>, key = "", unit = "", digits = 7): Child {
  return [bareVector(values, key, unit, digits), after(unit)];
}

/** An inertia tensor. Its type shrinks to fit. */
export function matrix(rows: number[][], key = ""): HTMLElement {
  const cells = rows.map((row, i) =>
    row.map((v, j) => cleaned(v, tensorNoise(rows, i, j), key && `${key}.${i}.${j}`, "kg·m²")),
  );
  const grid = el("div", {}, cells);
  const longest = Math.max(...Array.from(grid.children, (cell) => cell.textContent?.length ?? 0));
  grid.style.setProperty("--letters", String(3 * longest + 3));
  return el("div", { class: "matrix" }, grid);
}

export function agreement(check: CrossCheck): string {
  return check.agrees === null ? "too few samples to tell" : check.agrees ? "agrees" : "disagrees";
}
