import type { Convergence, ModelData } from "./data";
import { card, choice, el, fill, note } from "./dom";
import { agreement, limit, whole } from "./format";
import { type Chart, Plot } from "./plot";
import { colours } from "./theme";

const quantities = ["Volume", "Mass", "Ixx", "Iyy", "Izz"];

function chartOf({ integral, steps }: Convergence, quantity: number): Chart {
  const percent = (errors: number) =>
    steps.map(
      ({ value, error }) =>
        100 * ((value[quantity] + errors * error[quantity]) / integral[quantity] - 1),
    );
  const colour = colours.axes[2];
  return {
    title: `${quantities[quantity]}: the Monte Carlo estimate against the integral`,
    xLabel: "Grids of rays",
    yLabel: "Off the integral (%)",
    counts: true,
    x: steps.map((step) => step.grids),
    curves: [
      { label: "+2 standard errors", colour, values: percent(2), look: "band" },
      { label: "−2", colour, values: percent(-2), look: "band" },
      { label: "Estimate", colour, values: percent(0), look: "dots" },
      { label: "Integral", colour: colours.orange, values: steps.map(() => 0), look: "dashed" },
    ],
  };
}

export function convergenceCard({ result, stage }: ModelData): HTMLElement {
  const title = "Monte Carlo cross-check";
  const check = result.cross_check;
  if (!check)
    return card(
      title,
      note(result.triangles > 0 ? "It was not run." : "No part has a mesh to sample."),
    );
  const summary = el(
    "p",
    { class: check.agrees === false ? "warning" : "" },
    el("b", {}, `The estimate ${check.agrees === null ? "has " : ""}${agreement(check)}`),
    `: ${whole(check.samples)} samples, relative standard error `,
    limit(check.standard_error, "cross_check.standard_error"),
    ".",
  );
  const sampled = stage.shapes.flatMap(({ name, convergence }) =>
    convergence ? [{ name, convergence }] : [],
  );
  if (sampled.length === 0) return card(title, summary);

  const plot = new Plot();
  const caption = note();
  const show = () => {
    const { name, convergence } = sampled[part.select.selectedIndex];
    plot.show(chartOf(convergence, quantity.select.selectedIndex));
    const grids = convergence.steps[convergence.steps.length - 1].grids;
    fill(
      caption,
      name !== result.file && `Of ${name} alone. `,
      `The running mean of ${grids} independent grids of about ${whole(Math.round(convergence.samples / grids))} samples each.`,
    );
  };
  const quantity = choice("Quantity", quantities, show);
  const part = choice(
    "Part",
    sampled.map(({ name }) => name),
    show,
  );
  show();
  const controls = el(
    "div",
    { class: "controls" },
    quantity.field,
    sampled.length > 1 && part.field,
  );
  return card(title, summary, controls, plot.element, caption);
}
