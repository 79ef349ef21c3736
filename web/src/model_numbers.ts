import type { ModelData, Part, Result } from "./data";
import { type Child, card, el, facts, note, swatch, table, tile, tiles } from "./dom";
import { bare, bareVector, errorLimit, matrix, num, sides, vector, whole } from "./format";
import { colours } from "./theme";
import { symbol } from "./units";

export function headlineTiles(result: Result): HTMLElement {
  const proved = result.status !== "estimated" && result.overlap_test === "exact";
  const basis = result.status === "estimated" ? "a 99% estimate" : "if the rays missed no overlap";
  return tiles(
    tile("Mass", num(result.mass, "mass", "kg"), result.density_assumed && "at an assumed density"),
    tile("Volume", num(result.volume, "volume", "m³"), `${whole(result.triangles)} triangles`),
    tile(
      "Density",
      num(result.density, "density", "kg/m³"),
      result.density_assumed && "assumed: no material was given",
    ),
    tile("Relative error", ["≤ ", errorLimit(result.relative_error)], proved ? "proved" : basis),
  );
}

export function tensorCard({ result, about, axis, box }: ModelData): HTMLElement {
  const [low, high] = result.bounds;
  const principal = result.principal_moments.map((moment, i) => [
    [swatch(colours.axes[i]), `I${"₁₂₃"[i]}`],
    bare(moment, `principal_moments.${i}`, "kg·m²"),
    el(
      "span",
      { class: "wraps" },
      `(${result.principal_axes.map((row) => Number(row[i].toFixed(4))).join(", ")})`,
    ),
  ]);
  return card(
    "Mass properties",
    facts(
      ["Centre of mass", vector(result.center_of_mass, "center_of_mass", "m")],
      ["Surface area", num(result.surface_area, "surface_area", "m²")],
      ["Size", sides(high.map((value, i) => value - low[i]))],
      box && ["Inertia box", sides(box.size)],
      ["Unit of the file", result.units + (result.units_assumed ? " (assumed)" : "")],
      ["Overlap test", result.overlap_test],
      axis && [
        "Moment about axis",
        [
          num(result.moment_about_axis ?? null, "moment_about_axis", "kg·m²"),
          " along ",
          vector(axis),
        ],
      ],
    ),
    el("h3", {}, `Inertia about the centre of mass (${symbol("kg·m²")}, Ixy = −∫xy dm)`),
    matrix(result.inertia, "inertia"),
    about &&
      result.inertia_about && [
        el("h3", {}, "Inertia about ", vector(about, "", "m")),
        matrix(result.inertia_about, "inertia_about"),
      ],
    table(["Principal", `Moment (${symbol("kg·m²")})`, "Axis"], principal),
  );
}

function partRows(parts: Part[], key: string, depth: number): Child[][] {
  return parts.flatMap((part, i) => [
    bodyRow("\u2003".repeat(depth) + (part.name ?? `Part ${i + 1}`), part, `${key}.${i}`),
    ...partRows(part.parts ?? [], `${key}.${i}.parts`, depth + 1),
  ]);
}

function bodyRow(name: string, part: Part, key: string): Child[] {
  return [
    name + (part.subtract ? " (subtracted)" : ""),
    bare(part.mass, `${key}.mass`, "kg"),
    bare(part.volume, `${key}.volume`, "m³"),
    bareVector(part.center_of_mass, `${key}.center_of_mass`, "m", 4),
    bareVector(
      part.inertia.map((row, i) => row[i]),
      "",
      "kg·m²",
      4,
    ),
  ];
}

export function partsCard({ result, unlisted }: ModelData): Child {
  const rows = partRows(result.parts ?? [], "parts", 0);
  if (result.hull) rows.push(bodyRow("Convex hull", result.hull, "hull"));
  if (result.box) rows.push(bodyRow("Bounding box", result.box, "box"));
  const header = [
    "Name",
    `Mass (${symbol("kg")})`,
    `Volume (${symbol("m³")})`,
    `Centre of mass (${symbol("m")})`,
    `Ixx, Iyy, Izz (${symbol("kg·m²")})`,
  ];
  const rest =
    unlisted > 0 && note(`${whole(unlisted)} more parts or findings are only in --format json.`);
  return (
    rows.length > 0 && card(result.parts ? "Parts" : "Simpler shapes", table(header, rows), rest)
  );
}
