// The bodies of one model: all in their places, and the page of the chosen one.
import { Box3 } from "three";
import type { BodiesData } from "./data";
import { type Child, badge, card, el, fill, heading, note, stack, swatch, warning } from "./dom";
import { boundsOf, dot, grouped, posed, singleOut, staged, surface } from "./drawing";
import { bare, counted, digitsFor, errorLimit, listed, whole } from "./format";
import { modelPage } from "./model";
import { type Column, Table, rowButton } from "./table";
import { colours, paint } from "./theme";
import { symbol } from "./units";
import { Viewer } from "./viewer";

type Body = BodiesData["bodies"][number];

const outcomes = ["failed", "check failed", "estimated", "repaired", "exact"];

const outcomeOf = ({ model }: Body) =>
  !model
    ? "failed"
    : model.result.cross_check?.agrees === false
      ? "check failed"
      : model.result.status;

function columnsOf(bodies: Body[]): Column<Body>[] {
  const nameCell = (body: Body) =>
    el(
      "div",
      { class: "named" },
      swatch(body.model ? paint(bodies.indexOf(body)) : "none"),
      rowButton(body.name),
      el(
        "small",
        {},
        body.error?.message ??
          [...new Set(body.model?.result.findings.map(({ code }) => code))].join(", "),
      ),
    );
  return [
    { label: "Body", words: true, key: ({ name }) => name, cell: nameCell },
    {
      label: "Outcome",
      words: true,
      key: (body) => outcomes.indexOf(outcomeOf(body)),
      cell: (body) => badge(outcomeOf(body)),
    },
    {
      label: "Error up to",
      key: ({ model }) => (model ? (model.result.relative_error ?? Number.MAX_VALUE) : null),
      cell: ({ model }) => (model ? errorLimit(model.result.relative_error, "") : "–"),
    },
    {
      label: `Mass (${symbol("kg")})`,
      key: ({ model }) => model?.result.mass ?? null,
      cell: ({ model }) =>
        bare(
          model?.result.mass ?? null,
          "",
          "kg",
          Math.min(5, digitsFor(model?.result.relative_error ?? null)),
        ),
    },
  ];
}

function overviewOf(bodies: Body[]) {
  const materials = bodies.map((_, i) => surface(paint(i)));
  const groups = bodies.map(({ model, pose }, i) => {
    if (!model) return grouped();
    const count = model.stage.instances.length + model.stage.points.length + model.stage.left_out;
    return posed(grouped(...staged(model.stage, Array(count).fill(materials[i]))), pose);
  });
  const viewer = new Viewer(groups.reduce((sum, group) => sum.union(boundsOf(group)), new Box3()));
  const centers = bodies.flatMap(({ model, pose }) =>
    model?.box ? posed(grouped(posed(dot(colours.center, 9), model.box.pose)), pose) : [],
  );
  viewer.world.add(grouped(...groups), grouped(...centers));
  viewer.layer("Centres of mass", colours.center, centers, bodies.length <= 30);
  viewer.remark(" Click a body to choose it.");
  if (bodies.some(({ model }) => !model)) viewer.remark(" A body that failed is not drawn.");
  return { viewer, groups, materials };
}

export function bodiesPage({ file, bodies }: BodiesData): Child {
  const { viewer, groups, materials } = overviewOf(bodies);
  const details = stack(note("Choose a body for all its values, in its own frame."));
  let chosen: Body | undefined;
  let own: Viewer | undefined;
  const choose = (body: Body) => {
    chosen = body === chosen ? undefined : body;
    table.choose(chosen);
    singleOut(materials, (i) => bodies[i] === chosen);
    viewer.draw();
    own?.dispose();
    const page = chosen?.model && modelPage(chosen.model);
    own = page?.viewer;
    fill(
      details,
      page
        ? [page.content, note("These values are in the body's own frame.")]
        : chosen?.error && warning(chosen.error.message),
    );
  };
  const rank = (body: Body) => outcomes.indexOf(outcomeOf(body));
  const worstFirst = [...bodies].sort((a, b) => rank(a) - rank(b));
  const table = new Table(columnsOf(bodies), {
    rows: (order) => order(worstFirst),
    onChoose: choose,
    boxed: true,
  });
  viewer.onPick(groups, (index) => choose(bodies[index]));
  const tally = outcomes.flatMap((outcome) => {
    const count = bodies.filter((body) => outcomeOf(body) === outcome).length;
    return count > 0 ? `${whole(count)} ${outcome}` : [];
  });
  const assumed = bodies.filter(({ model }) => model?.result.density_assumed).length;
  return [
    heading(
      file,
      null,
      `${counted(bodies.length, "body", "bodies")}: ${listed(tally)}.`,
      assumed > 0 && ` The density of ${whole(assumed)} is assumed.`,
    ),
    el(
      "div",
      { class: "split even bodies" },
      viewer.element,
      card("Bodies, the worst first", table.element),
    ),
    details,
  ];
}
