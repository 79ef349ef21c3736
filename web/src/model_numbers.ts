import type { Makeup, ModelData, Part, Result } from "./data";
import { type Child, card, el, facts, swatch, tile, tiles } from "./dom";
import {
  bare,
  centerOf,
  counted,
  digitsFor,
  massRange,
  matrix,
  num,
  share,
  sides,
  upTo,
  vector,
  whole,
} from "./format";
import { densityText, hasManyDensities, modelName, modelNumbers } from "./makeup";
import type { PartRow } from "./parts";
import { table } from "./table";
import { colours } from "./theme";
import { has, limitBasis } from "./trust";
import { symbol } from "./units";

function shapeTiles(result: Result, makeup: Makeup): Child {
  const source = result.density_assumed
    ? "assumed: no material was given"
    : makeup.mass_given
      ? "follows from the given mass"
      : makeup.wall !== null && "of the material itself";
  return [
    tile("Mass model", modelName(makeup), [
      modelNumbers(makeup),
      has(result, "wall_fills_part") && "; the wall fills the part",
      makeup.print_settings && "; with the project's settings",
    ]),
    tile(
      hasManyDensities(makeup) ? "Mean density" : "Density",
      num(result.density, "density", "kg/m³", 5),
      source,
    ),
  ];
}

function assemblyTiles({ result, unlisted }: ModelData, leaves: PartRow[]): Child {
  const count = (test: (row: PartRow) => unknown) => leaves.filter(test).length;
  const isWeighed = ({ makeup }: PartRow) => makeup && (makeup.mass_given || !makeup.has_shape);
  const materials = [...new Set(leaves.flatMap(({ makeup }) => makeup?.material || []))];
  const assumed = count(({ part }) => part.density_assumed);
  const byDensity = leaves.filter(
    (row) => !row.makeup?.material && !isWeighed(row) && !row.part.density_assumed,
  );
  const densities = [
    ...new Set(byDensity.flatMap(({ part }) => (part.density ? densityText(part.density) : []))),
  ];
  const tally = (number: number, words: string) => number > 0 && `${whole(number)} ${words}`;
  const sources = [
    materials.length > 5 ? counted(materials.length, "material") : materials.join(", "),
    densities.length > 3 ? counted(densities.length, "density", "densities") : densities.join(", "),
    tally(count(isWeighed), "by mass"),
    tally(assumed, "at an assumed density"),
  ];
  const isWhole = unlisted.parts === 0;
  return [
    tile(
      "Made of",
      isWhole ? counted(leaves.length, "part") : `over ${whole(leaves.length)} parts`,
      isWhole && sources.filter(Boolean).join("; "),
    ),
    result.density !== null &&
      tile("Mean density", num(result.density, "density", "kg/m³", 5), "the mass over the volume"),
  ];
}

export function headlineTiles(data: ModelData, leaves: PartRow[]): HTMLElement {
  const { result, makeup } = data;
  const digits = digitsFor(result.relative_error);
  const range = result.mass_range;
  const isPartly = !makeup && leaves.some(({ part }) => !part.density_assumed);
  const remarks = [
    range && range[0] < range[1] && el("div", {}, massRange(range, digits)),
    result.density_assumed && `${isPartly ? "in part " : ""}at an assumed density`,
    makeup?.mass_given && "as given",
  ];
  const isHollow = makeup && (makeup.wall ?? makeup.shell) !== null;
  return tiles(
    tile("Mass", num(result.mass, "mass", "kg", makeup?.mass_given ? 7 : digits), remarks),
    makeup ? shapeTiles(result, makeup) : assemblyTiles(data, leaves),
    tile("Volume", num(result.volume, "volume", "m³", digits), isHollow && "of the material"),
    tile("Relative error", upTo(result.relative_error), limitBasis(result)),
  );
}

export function tensorCard({ result, about, axis, box, makeup }: ModelData): HTMLElement {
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
  const isMesh = result.triangles > 0 && !result.true_surfaces;
  return card(
    "Mass properties",
    facts(
      ["Centre of mass", centerOf(result)],
      ["Surface area", num(result.surface_area, "surface_area", "m²")],
      ["Size", sides(high.map((value, i) => value - low[i]))],
      box && ["Inertia box", sides(box.size)],
      makeup
        ? ["Unit of the file", result.units + (result.units_assumed ? " (assumed)" : "")]
        : result.units_assumed && ["Assumed", "metres for each mesh with no unit"],
      isMesh && ["Triangles", whole(result.triangles)],
      isMesh && ["Overlap test", result.overlap_test],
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

export function standInCard({ result }: ModelData): Child {
  const cardOf = (name: string, key: "hull" | "box", shape?: Part) =>
    shape &&
    card(
      name,
      facts(
        ["Mass", num(shape.mass, `${key}.mass`, "kg")],
        [
          "Volume",
          [
            num(shape.volume, `${key}.volume`, "m³"),
            ", ",
            share(shape.volume / result.volume),
            " of the model's",
          ],
        ],
        ["Centre of mass", centerOf(shape, `${key}.center_of_mass`)],
      ),
      el("h3", {}, `Inertia about its own centre of mass (${symbol("kg·m²")})`),
      matrix(shape.inertia, `${key}.inertia`),
    );
  return [cardOf("Convex hull", "hull", result.hull), cardOf("Bounding box", "box", result.box)];
}
