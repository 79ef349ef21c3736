// The bodies of one model: all in their places, and the page of the chosen one.
import { Box3, Sphere } from "three";
import type { BodiesData, PlacedBody, Stage } from "./data";
import {
  type Child,
  badge,
  card,
  el,
  field,
  fileHeading,
  fill,
  note,
  swatch,
  warning,
} from "./dom";
import { boundsOf, dot, grouped, posed, singleOut, stageRemarks, staged, surface } from "./drawing";
import { filterBox, outcomeTiles, searchFor } from "./filters";
import { bare, counted, digitsFor, errorLimit, whole } from "./format";
import { modelPage } from "./model";
import { type Column, Table, rowButton } from "./table";
import { colours, paint } from "./theme";
import { symbol } from "./units";
import { Viewer } from "./viewer";

/** Past this many bodies, their centres would hide them. */
const mostCenters = 30;

function columnsOf({ bodies, counts }: BodiesData): Column<PlacedBody>[] {
  const outcomes = Object.keys(counts);
  const nameCell = (body: PlacedBody) =>
    el(
      "div",
      { class: "named" },
      swatch(body.summary ? paint(bodies.indexOf(body)) : "none"),
      rowButton(body.name),
      el("small", {}, body.summary?.findings.join(", ") ?? body.failures),
    );
  return [
    { label: "Body", words: true, key: ({ name }) => name, cell: nameCell },
    {
      label: "Outcome",
      words: true,
      key: ({ outcome }) => outcomes.indexOf(outcome),
      cell: ({ outcome }) => badge(outcome),
    },
    {
      label: "Error up to",
      key: ({ summary }) => (summary ? (summary.relative_error ?? Number.MAX_VALUE) : null),
      cell: ({ summary }) => (summary ? errorLimit(summary.relative_error) : "–"),
    },
    {
      label: `Mass (${symbol("kg")})`,
      key: ({ summary }) => summary?.mass ?? null,
      cell: ({ summary }) =>
        summary
          ? bare(summary.mass, "mass", "kg", Math.min(5, digitsFor(summary.relative_error)))
          : "–",
    },
  ];
}

/** What draws one body, as if it were all that there is. */
function stageOf(stage: Stage, { first_group: first, groups }: PlacedBody): Stage {
  const own = <Item extends { group: number }>(items: Item[]) =>
    items
      .filter(({ group }) => group >= first && group < first + groups)
      .map((item) => ({ ...item, group: item.group - first }));
  const [instances, points] = [own(stage.instances), own(stage.points)];
  const used = [...new Set(instances.map(({ shape }) => shape))];
  return {
    shapes: used.map((shape) => stage.shapes[shape]),
    instances: instances.map((each) => ({ ...each, shape: used.indexOf(each.shape) })),
    points,
    simplified: stage.simplified,
    left_out: groups - instances.length - points.length,
  };
}

function overviewOf({ bodies, stage }: BodiesData) {
  const materials = bodies.map((_, i) => surface(paint(i)));
  const drawn = staged(
    stage,
    bodies.flatMap(({ groups }, i) => Array(groups).fill(materials[i])),
  );
  const groups = bodies.map(({ first_group: first, groups, pose }) =>
    posed(grouped(...drawn.slice(first, first + groups)), pose),
  );
  const extents = groups.map(boundsOf);
  const all = extents.reduce((sum, extent) => sum.union(extent), new Box3());
  const viewer = new Viewer(all);
  const centers = bodies.flatMap(({ summary, pose }) =>
    summary
      ? posed(grouped(posed(dot(colours.center, 9), [...summary.center_of_mass, 1, 0, 0, 0])), pose)
      : [],
  );
  viewer.world.add(grouped(...groups), grouped(...centers));
  viewer.layer("Centres of mass", colours.center, centers, bodies.length <= mostCenters);
  viewer.remark(` Click a body to choose it.${stageRemarks(stage)}`);
  if (bodies.some(({ summary }) => !summary)) viewer.remark(" A body that failed is not drawn.");
  /** Goes nearer to one that would be lost among the others. */
  const show = (index: number) => {
    singleOut(materials, (i) => i === index);
    const { center, radius } = (extents[index] ?? all).getBoundingSphere(new Sphere());
    if (radius > 0 && radius < all.getBoundingSphere(new Sphere()).radius / 20)
      viewer.lookAt(center, 5 * radius);
    else viewer.reset();
  };
  return { viewer, groups, show };
}

export function bodiesPage(data: BodiesData): Child {
  const { file, bodies, counts, stage } = data;
  const { viewer, groups, show } = overviewOf(data);
  const details = el("div", { class: "stack optional body" });
  let chosen: PlacedBody | undefined;
  let own: Viewer | undefined;
  const choose = (body: PlacedBody) => {
    chosen = body === chosen ? undefined : body;
    table.choose(chosen);
    show(chosen ? bodies.indexOf(chosen) : -1);
    own?.dispose();
    const page = chosen?.model && modelPage({ ...chosen.model, stage: stageOf(stage, chosen) });
    own = page?.viewer;
    fill(
      details,
      chosen?.failures.map((message) => warning(message)),
      page?.content,
      chosen?.summary &&
        !page &&
        note("Its details were left out to keep this page small. They are in --format json."),
    );
  };
  const outcomes = outcomeTiles(counts, () => table.refresh());
  const search = filterBox("search", "Names, findings", () => table.refresh());
  const table = new Table(columnsOf(data), {
    rows: (order) => {
      const isFound = searchFor(search);
      const passes = ({ name, outcome, summary }: PlacedBody) =>
        outcomes.passes([outcome]) &&
        isFound([name, ...(summary?.findings ?? [])].join("\n").toLowerCase());
      return order(bodies.filter(passes));
    },
    onChoose: choose,
    boxed: true,
  });
  viewer.onPick(groups, (index) => choose(bodies[index]));
  const total = Object.values(counts).reduce((sum, count) => sum + count, 0);
  const assumed = bodies.filter(({ summary }) => summary?.density_assumed).length;
  return [
    fileHeading(
      file,
      null,
      `${counted(total, "body", "bodies")}. `,
      assumed > 0 &&
        `The density of ${assumed === total ? "each" : whole(assumed)}${total > bodies.length ? " that are listed" : ""} is assumed. `,
      "Choose one, and its values appear below, in its own frame.",
    ),
    outcomes.element,
    total > bodies.length &&
      warning(
        `To keep this page small, the best ${whole(total - bodies.length)} are neither listed nor drawn. --format csv has them all.`,
      ),
    el(
      "div",
      { class: "split even" },
      viewer.element,
      card("Bodies, the worst first", field("Search", search), table.element),
    ),
    details,
  ];
}
