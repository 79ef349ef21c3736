/** For each SI unit that is shown as another: that one's symbol, and its size in the SI unit. */
export type ShownUnits = Record<string, [symbol: string, size: number]>;

let shown: ShownUnits = {};

export function setUnits(units: ShownUnits | undefined): void {
  shown = units ?? {};
}

export const symbol = (si: string) => shown[si]?.[0] ?? si;

export const unitSize = (si: string) => shown[si]?.[1] ?? 1;
