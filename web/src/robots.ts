import { Box3, Vector3 } from "three";
import type { Link, Robot, RobotsData } from "./data";
import {
  type Child,
  badge,
  card,
  choice,
  codes,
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
import { boundsOf, grouped, posed } from "./drawing";
import { bare, counted, upTo, whole } from "./format";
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
import type { Viewer } from "./viewer";

const verdicts = Object.keys(verdictColours);

const isFlagged = ({ verdict }: Link) => verdict === "impossible" || verdict === "suspect";

function sidesOf({ declared, computed, fix, inertial_source }: Link): Side[] {
  return [
    {
      key: "declared",
      label: { stated: "Declared", unused: "Declared", derived: "Derived", assumed: "Default" }[
        inertial_source
      ],
      colour: colours.declared,
      values: declared,
    },
    { key: "computed", label: "Computed", colour: colours.box, values: computed },
    ...(fix?.after
      ? [{ key: "", label: "After fix", colour: colours.orange, values: fix.after }]
      : []),
  ];
}

function computedNote({ computed, declared }: Link): Child {
  if (!computed) return note("Nothing is computed, for want of geometry that encloses a solid.");
  return note(
    `Computed is the geometry as a uniform solid of ${declared && declared.mass > 0 ? "the link's mass" : "an assumed density"}: `,
    badge(computed.status),
    computed.relative_error === null ? " with " : " with an error of ",
    upTo(computed.relative_error, "computed.relative_error"),
    ". ",
    codes(computed.findings),
  );
}

function fixNote(link: Link): Child {
  const { fix } = link;
  const outcome = fix?.after && [" It would then be ", badge(fix.verdict_after)];
  return el(
    "p",
    { class: "fix" },
    el("b", {}, "robot fix: "),
    fix ? `${fix.message}.` : "left as it is.",
    outcome,
  );
}

function linkDetails(link: Link, { fix }: Robot): HTMLElement {
  const origins = {
    stated: link.declared ? "" : " It has no inertial.",
    derived:
      " It states no inertial: the derived values are those that the format's own program takes from its geometry.",
    assumed: " Its file gives no mass, so its format's default stands in.",
    unused: " It never moves, and needs no inertial.",
  };
  const place = link.line > 0 && `Line ${link.line}${link.source && ` of ${link.source}`}.`;
  return card(
    [link.name, " ", badge(link.verdict)],
    note(place, origins[link.inertial_source]),
    findingLines(link.findings),
    fix && (link.fix || isFlagged(link)) && fixNote(link),
    (link.declared || link.computed || link.fix?.after) &&
      comparison("In the link's frame", sidesOf(link)),
    computedNote(link),
  );
}

/** Returns the view, and a function that singles out a link, or none. */
function auditView(robot: Robot) {
  const { links } = robot;
  const boxes = links.map((link) =>
    posed(inertialMark(link.declared, colours.declared, 1.2), link.pose),
  );
  const view = new RobotView(
    robot,
    (i) => verdictColours[links[i].verdict],
    robot.stage.instances.length > 0 ? new Box3() : boundsOf(grouped(...boxes)),
  );
  const { viewer } = view;
  const isHuge = boxes.map(
    (box) => boundsOf(box).getSize(new Vector3()).length() / 2 > 1.01 * view.radius,
  );
  const layerOf = (flagged: boolean) =>
    grouped(...boxes.filter((_, i) => isFlagged(links[i]) === flagged && !isHuge[i]));
  const [flagged, others, ofChosen] = [layerOf(true), layerOf(false), grouped()];
  const overview = grouped(flagged, others);
  viewer.world.add(overview, ofChosen);
  if (links.some(isFlagged))
    viewer.layer("Inertia boxes of flagged links", colours.declared, [flagged]);
  viewer.layer(
    links.some(isFlagged) ? "Of the others" : "Inertia boxes",
    colours.declared,
    [others],
    false,
  );
  viewer.remark(" Every joint is at rest, as the file gives it.");
  if (isHuge.includes(true))
    viewer.remark(" A box larger than the robot shows only when its link is chosen.");
  const singleOut = (link?: Link) => {
    const sides = link ? sidesOf(link).filter(({ values }) => values?.box) : [];
    overview.visible = !link;
    ofChosen.clear();
    if (link)
      posed(ofChosen, link.pose).add(
        grouped(
          ...sides.map(({ values, colour }, i) => inertialMark(values, colour, 3 - 0.75 * i)),
        ),
      );
    fill(
      viewer.bar,
      sides.length > 0 &&
        el(
          "div",
          { class: "controls" },
          "Inertia boxes:",
          sides.map(({ label, colour }) => el("span", {}, swatch(colour), label)),
        ),
    );
    view.show(link ? [links.indexOf(link)] : [], ofChosen);
  };
  return { view, singleOut };
}

const columns: Column<Link>[] = [
  {
    label: "Link",
    words: true,
    key: ({ name }) => name,
    cell: ({ name, findings }) => [
      rowButton(name),
      el("small", {}, findings.map(({ code }) => code).join(", ")),
    ],
  },
  {
    label: "Mass (kg)",
    key: ({ declared }) => declared?.mass ?? null,
    cell: ({ declared }) => bare(declared?.mass ?? null, "", "", 4),
  },
  {
    label: "Verdict",
    key: ({ verdict }) => -verdicts.indexOf(verdict),
    cell: ({ verdict }) => badge(verdict),
  },
];

function robotContent(robot: Robot): { content: Child; viewer: Viewer } {
  const { links, fix, counts } = robot;
  const details = el("div", {}, links.length > 0 && linkDetails(links[0], robot));
  const { view, singleOut } = auditView(robot);
  let chosen: Link | undefined;
  const choose = (link: Link) => {
    chosen = link === chosen ? undefined : link;
    list.choose(chosen);
    if (chosen) fill(details, linkDetails(chosen, robot));
    singleOut(chosen);
  };
  const list = new Table(columns, { rows: (order) => order(links), onChoose: choose, boxed: true });
  list.element.classList.add("short");
  view.onPick((index) => choose(links[index]));
  const content = [
    heading(
      robot.name || robot.file,
      null,
      `${robot.file}, ${counted(links.length + robot.unlisted, "link")}. `,
      fix && `robot fix would rewrite ${fix.rewritten > 0 ? whole(fix.rewritten) : "none"}. `,
      "Choose a link to see it alone, and again to see all.",
    ),
    tiles(verdicts.map((verdict) => tile(badge(verdict), whole(counts[verdict] ?? 0)))),
    fileFindings(robot.findings),
    robot.unlisted > 0 &&
      warning(`To keep this page small, the best ${whole(robot.unlisted)} links are not shown.`),
    el(
      "div",
      { class: "split even model" },
      stack(
        view.viewer.element,
        fix &&
          el(
            "div",
            { class: "later optional" },
            costsCard("What the fix would change at the joints", fix.costs, [
              "the file as it is",
              "the fixed file",
            ]),
          ),
      ),
      stack(card("Links, the worst first", list.element), details),
    ),
  ];
  return { content, viewer: view.viewer };
}

export function robotsPage({ robots, failures }: RobotsData): Child {
  const holder = stack();
  const rank = ({ links }: Robot) => verdicts.indexOf(links[0]?.verdict ?? "ok");
  robots.sort((a, b) => rank(a) - rank(b));
  let viewer: Viewer | undefined;
  const show = (index: number) => {
    viewer?.dispose();
    const view = robotContent(robots[index]);
    viewer = view.viewer;
    fill(holder, view.content);
  };
  if (robots.length > 0) show(0);
  const names = robots.map(({ file, links }) => `${file} (${links[0]?.verdict ?? "ok"})`);
  return [
    failures.map((message) => warning(message)),
    robots.length > 1 && choice("Robot", names, show).field,
    holder,
  ];
}
