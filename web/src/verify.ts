import type { Verification, VerifyData } from "./data";
import { type Child, badge, card, el, heading, note } from "./dom";
import { agreement, counted, limit, num, whole } from "./format";
import { Plot } from "./plot";
import { table } from "./table";
import { colours } from "./theme";

/** Where an error of zero is drawn, which a logarithmic axis has no place for. */
const floor = 1e-17;

const isExtrapolated = (shape: Verification) => shape.refinements.length > 1;

const outcome = (shape: Verification) => badge(shape.passed ? "passed" : "failed");

function finestError(name: string, { refinements }: Verification): Child {
  const last = refinements.length - 1;
  return limit(refinements[last].error, `shapes.${name}.refinements.${last}.error`);
}

function shapeCard(name: string, shape: Verification): HTMLElement {
  const meshes = shape.refinements;
  const onlyThins = meshes.every((mesh) => mesh.triangles === meshes[0].triangles);
  const level = (label: string, colour: string, value: number) => ({
    label,
    colour,
    values: meshes.map(() => Math.max(value, floor)),
    look: "dashed" as const,
  });
  const plot = new Plot().show({
    title: `${name}: the error of each mesh, and of their limit`,
    xLabel: onlyThins ? "Mesh" : "Triangles",
    yLabel: "Relative error",
    logX: !onlyThins,
    counts: onlyThins,
    logY: true,
    height: 200,
    x: meshes.map((mesh, i) => (onlyThins ? i + 1 : mesh.triangles)),
    curves: [
      {
        label: "Error",
        colour: colours.axes[2],
        values: meshes.map((mesh) => Math.max(mesh.error, floor)),
        look: "dots",
      },
      level("Tolerance", colours.grey, shape.tolerance),
      level("Extrapolated", colours.orange, shape.error),
    ],
  });
  const summary = note(
    `The ${onlyThins ? "thinnest" : "finest"} mesh is off by `,
    finestError(name, shape),
    `. Extrapolated from all ${meshes.length}, the error is `,
    limit(shape.error, `shapes.${name}.error`),
    ".",
    [shape, ...meshes].some(({ error }) => error < floor) && ` An error of 0 is drawn at ${floor}.`,
  );
  return card([name, " ", outcome(shape)], summary, plot.element);
}

export function verifyPage({ result }: VerifyData): Child {
  const shapes = Object.entries(result.shapes).sort(
    ([, a], [, b]) => Number(a.passed) - Number(b.passed),
  );
  const passed = shapes.filter(([, shape]) => shape.passed).length;
  const curved = shapes.filter(([, shape]) => isExtrapolated(shape));
  const rows = shapes.map(([name, shape]) => [
    name,
    outcome(shape),
    finestError(name, shape),
    isExtrapolated(shape) ? limit(shape.error, `shapes.${name}.error`) : "–",
    num(shape.tolerance, `shapes.${name}.tolerance`),
    num(shape.order, `shapes.${name}.order`, "", 3),
    agreement(shape.cross_check),
  ]);
  const header = [
    "Shape",
    "Outcome",
    "Error of the last mesh",
    "Extrapolated error",
    "Tolerance",
    "Order",
    "Cross-check",
  ];
  return [
    heading(
      "Integrals against closed forms",
      badge(passed < shapes.length ? "failed" : "passed"),
      `${passed} of ${counted(shapes.length, "shape")} passed.`,
      curved.length > 0 &&
        ` No mesh is exactly a curved or thin shape, so for ${whole(curved.length)} of them the tolerance is for a value that is extrapolated from ever finer meshes.`,
    ),
    card("Results", table(header, rows)),
    el(
      "div",
      { class: "cards" },
      curved.map(([name, shape]) => shapeCard(name, shape)),
    ),
  ];
}
