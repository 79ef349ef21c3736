import type { CrossCheck } from "./data";
import { type Child, el } from "./dom";
import { symbol, unitSize } from "./units";

export function short(value: number, digits = 7): string {
  const rounded = Number(value.toPrecision(digits));
  const size = Math.abs(rounded);
  const plain = size === 0 || (size >= 1e-3 && size < 1e7);
  return plain ? String(rounded) : rounded.toExponential().replace("e+", "e");
}

export const whole = (count: number) => count.toLocaleString("en-US");

export const counted = (count: number, noun: string) =>
  `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;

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

/** A limit stays one when it is rounded. */
export function limit(value: number | null, key = "", percent = false): Child {
  if (value === null) return "–";
  const near = Number(value.toPrecision(2));
  const up = near >= value ? near : near + 10 ** (Math.floor(Math.log10(value)) - 1);
  return exact(value, percent ? `${short(100 * up, 2)}%` : short(up, 2), key);
}

/** As a percentage, unless it is only rounding. */
export const errorLimit = (value: number | null, key = "relative_error"): Child =>
  limit(value, key, value !== null && value >= 1e-6);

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

/** An inertia tensor. */
export function matrix(rows: number[][], key = ""): HTMLElement {
  const cells = rows.map((row, i) =>
    row.map((v, j) => bare(v, key && `${key}.${i}.${j}`, "kg·m²")),
  );
  return el("div", { class: "matrix" }, cells);
}

export function agreement(check: CrossCheck): string {
  return check.agrees === null ? "too few samples to tell" : check.agrees ? "agrees" : "disagrees";
}
