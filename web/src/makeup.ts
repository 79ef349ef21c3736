// Words for where a shape's mass comes from, and how it lies.
import type { Makeup, Part } from "./data";
import { listed, percent, short, thickness } from "./format";
import { symbol, unitSize } from "./units";

export const densityText = (density: number) =>
  `${short(density / unitSize("kg/m³"), 4)}\u00a0${symbol("kg/m³")}`;

export function modelName(makeup: Makeup): string {
  if (!makeup.has_shape) return "No shape";
  if (makeup.shell !== null) return "Thin shell";
  if (makeup.wall !== null) return makeup.skin ? "Printed part" : "Thick wall";
  if (makeup.density_field) return "Density field";
  return makeup.part_densities.length > 0 ? "Densities by name" : "Uniform solid";
}

/** Empty for a uniform solid. */
export function modelNumbers(makeup: Makeup): string {
  const { shell, wall, skin, infill, part_densities, build_direction: direction } = makeup;
  if (shell !== null) return `sheet ${thickness(shell)} thick`;
  if (wall === null) {
    const named = part_densities.map(([name, density]) => `${name} at ${densityText(density)}`);
    if (named.length > 0)
      return listed(named) + (makeup.mass_given || makeup.scaled ? ", as ratios" : "");
    return makeup.density_field ? "density varies with place" : "";
  }
  const isUpright = direction[0] === 0 && direction[1] === 0 && direction[2] > 0;
  return [
    `wall ${thickness(wall)}`,
    skin && `top ${thickness(skin[0])}, bottom ${thickness(skin[1])}`,
    infill > 0 ? `infill ${percent(infill)}` : "no infill",
    skin && !isUpright && `built along (${direction.map((value) => short(value, 3)).join(", ")})`,
  ]
    .filter(Boolean)
    .join(", ");
}

/** Whether a result's `density` is a mean over several. */
export const hasManyDensities = (makeup: Makeup) =>
  makeup.density_field || makeup.part_densities.length > 0;

/** "steel, 7850 kg/m³, wall 1 mm, no infill" */
export function madeOf(part: Part, makeup: Makeup): string {
  const density = part.density && !hasManyDensities(makeup) && densityText(part.density);
  const source =
    makeup.mass_given || !makeup.has_shape ? ["mass given"] : [makeup.material, density];
  return [
    ...source,
    !makeup.has_shape && "no shape",
    part.density_assumed && "assumed",
    modelNumbers(makeup),
    makeup.scaled && "scaled to a given total",
  ]
    .filter(Boolean)
    .join(", ");
}
