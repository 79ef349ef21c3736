import { Box3 } from "three";
import type { BodyDiff, DiffData } from "./data";
import {
  type Child,
  badge,
  card,
  el,
  fill,
  findingLines,
  heading,
  note,
  stack,
  swatch,
  tile,
  tiles,
  warning,
} from "./dom";
import { boundsOf, grouped } from "./drawing";
import { counted, errorLimit, listed, num, percent, whole } from "./format";
import {
  RobotView,
  type Side,
  comparison,
  costsCard,
  fileFindings,
  inertialMark,
  verdictColours,
} from "./robot_parts";
import { type Column, Table, rowButton } from "./table";
import { colours } from "./theme";

const inks = [colours.declared, colours.box];

function outcomeOf({ links, agrees }: BodyDiff): string {
  if (agrees) return "agrees";
  return links[0].length === 0 ? "only in B" : links[1].length === 0 ? "only in A" : "differs";
}

const outcomeBadge = (body: BodyDiff) =>
  el("span", { class: `badge ${body.agrees ? "ok" : "failed"}` }, outcomeOf(body));

const sidesOf = ({ inertials }: BodyDiff): Side[] =>
  inertials.map((values, i) => ({ key: "", label: "AB"[i], colour: inks[i], values }));

const errorOf = ({ error }: BodyDiff) => (error === null ? "–" : errorLimit(error, ""));

function bodyDetails(body: BodyDiff): HTMLElement {
  const members = body.links.map(
    (names, i) =>
      names.length > 0 &&
      (names.length > 1 || names[0] !== body.name) &&
      `In ${"AB"[i]}: ${listed(names)}. `,
  );
  return card(
    [body.name, " ", outcomeBadge(body)],
    members.some(Boolean) && note(members),
    findingLines(body.causes),
    body.inertials.some(Boolean)
      ? comparison("In A's root frame", sidesOf(body))
      : note("It has no mass."),
  );
}

const columns: Column<BodyDiff>[] = [
  {
    label: "Body",
    words: true,
    key: ({ name }) => name,
    cell: ({ name, causes }) => [
      rowButton(name),
      el("small", {}, causes.map(({ code }) => code).join(", ")),
    ],
  },
  { label: "Difference", key: ({ error }) => error ?? Number.MAX_VALUE, cell: errorOf },
  { label: "Outcome", key: outcomeOf, cell: outcomeBadge },
];

export function diffPage(data: DiffData): Child {
  const { bodies, figure, sources, masses, count, differing } = data;
  const bodyOf = new Map(
    bodies.flatMap((body) => body.links[0].map((name) => [name, body] as const)),
  );
  const owners = figure.links.map(({ name }) => bodyOf.get(name));
  const marks = (body: BodyDiff, width: number) =>
    grouped(
      ...sidesOf(body).map(({ values, colour }, i) =>
        inertialMark(values, colour, width / (1 + i)),
      ),
    );
  const view = new RobotView(
    figure,
    (i) => verdictColours[!owners[i] ? "unchecked" : owners[i].agrees ? "ok" : "impossible"],
    figure.stage.instances.length > 0
      ? new Box3()
      : boundsOf(grouped(...bodies.map((body) => marks(body, 1)))),
  );
  const { viewer } = view;
  const ofChosen = grouped();
  viewer.world.add(ofChosen);
  viewer.remark(" This is A, with every joint at zero. Red links differ, and green ones agree.");
  if (figure.unlisted > 0)
    viewer.remark(` ${counted(figure.unlisted, "link is", "links are")} not drawn.`);
  const details = el("div", {}, bodies.length > 0 && bodyDetails(bodies[0]));
  let chosen: BodyDiff | undefined;
  const choose = (body?: BodyDiff) => {
    chosen = body === chosen ? undefined : body;
    list.choose(chosen);
    ofChosen.clear();
    if (chosen) {
      ofChosen.add(marks(chosen, 3));
      fill(details, bodyDetails(chosen));
    }
    fill(
      viewer.bar,
      chosen &&
        el(
          "div",
          { class: "controls" },
          "Inertia boxes:",
          inks.map((ink, i) => el("span", {}, swatch(ink), "AB"[i])),
        ),
    );
    view.show(
      owners.flatMap((owner, i) => (chosen && owner === chosen ? i : [])),
      ofChosen,
    );
  };
  const list = new Table(columns, {
    rows: (order) => order(bodies),
    onChoose: choose,
    boxed: true,
  });
  list.element.classList.add("short");
  view.onPick((link) => choose(owners[link]));
  const compared = bodies.find(({ error }) => error !== null);
  return [
    heading(
      differing > 0
        ? `${whole(differing)} of ${counted(count, "body", "bodies")} ${differing === 1 ? "differs" : "differ"}`
        : `${counted(count, "body agrees", "bodies agree")}`,
      badge(differing > 0 ? "failed" : "passed"),
      `A is ${sources[0]}, and B is ${sources[1]}. Choose a body to see it alone, and again to see all.`,
    ),
    tiles(
      masses.map((mass, i) => tile([swatch(inks[i]), `Mass of ${"AB"[i]}`], num(mass, "", "kg"))),
      compared &&
        tile(
          "Largest difference",
          errorOf(compared),
          compared.error !== 0 && `of ${compared.name}`,
        ),
      tile("Tolerance", percent(data.tolerance)),
    ),
    fileFindings(data.findings),
    count > bodies.length &&
      warning(
        `To keep this page small, the best ${whole(count - bodies.length)} bodies are not listed.`,
      ),
    el(
      "div",
      { class: "split even model" },
      stack(
        viewer.element,
        el(
          "div",
          { class: "later optional" },
          costsCard("What the joints would feel", data.costs, ["A", "B"]),
        ),
      ),
      stack(card("Bodies, the worst first", list.element), details),
    ),
  ];
}
