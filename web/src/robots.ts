import { Box3, type Object3D, Vector3 } from "three";
import type { Link, Robot, RobotsData } from "./data";
import {
  type Child,
  badge,
  button,
  card,
  choice,
  el,
  fill,
  heading,
  note,
  swatch,
  table,
  tile,
  tiles,
  warning,
} from "./dom";
import {
  boundsOf,
  boxOutline,
  dot,
  grouped,
  posed,
  setOpacity,
  stageRemarks,
  staged,
  surface,
} from "./drawing";
import { counted, errorLimit, num, short, whole } from "./format";
import { colours } from "./theme";
import { Viewer } from "./viewer";

const verdicts: Record<string, string> = {
  impossible: "#ee5a5f",
  suspect: "#f5b53d",
  unchecked: colours.surface,
  ok: "#58c08a",
};

const sides = [
  { key: "declared", label: "Declared", colour: colours.declared, width: 2.5 },
  { key: "computed", label: "Computed", colour: colours.box, width: 1.5 },
] as const;

function comparison(link: Link): HTMLElement {
  type Values = NonNullable<Link["declared"]>;
  const row = (label: string, key: string, pick: (values: Values) => number | null) => [
    label,
    ...sides.map((side) => {
      const values = link[side.key];
      return num(values && pick(values), `${side.key}.${key}`, "", 6);
    }),
  ];
  const entries = [
    [0, 0],
    [1, 1],
    [2, 2],
    [0, 1],
    [0, 2],
    [1, 2],
  ];
  const boxes = sides.map(({ key }) => {
    const box = link[key]?.box;
    return box
      ? box.exists
        ? box.size.map((side) => short(side, 3)).join(" × ")
        : "no box has it"
      : "–";
  });
  return table(
    ["In the link's frame", ...sides.map(({ label, colour }) => [swatch(colour), label])],
    [
      row("Mass (kg)", "mass", (values) => values.mass),
      ...[0, 1, 2].map((i) =>
        row(`Centre ${"xyz"[i]} (m)`, `center_of_mass.${i}`, (values) => values.center_of_mass[i]),
      ),
      ...entries.map(([i, j]) =>
        row(
          `I${"xyz"[i]}${"xyz"[j]} (kg·m²)`,
          `inertia.${i}.${j}`,
          (values) => values.inertia[i][j],
        ),
      ),
      ["Inertia box (m)", ...boxes.map((text) => el("span", { class: "wraps" }, text))],
      [
        "Error limit",
        "–",
        errorLimit(link.computed?.relative_error ?? null, "computed.relative_error"),
      ],
    ],
  );
}

function linkDetails(link: Link): HTMLElement {
  const findings = link.findings.map(({ code, message }) =>
    el("p", {}, el("code", {}, code), message),
  );
  return card(
    [link.name, " ", badge(link.verdict)],
    note(`Line ${link.line}`),
    findings,
    comparison(link),
  );
}

/** Returns the viewer, and a function that singles out a link, or none for -1. */
function robotViewer({ links, stage }: Robot, picked: (link: number) => void) {
  const materials = links.map((link) => surface(verdicts[link.verdict]));
  const bodies = staged(stage, materials).map((group, i) => posed(group, links[i].pose));
  const boxes = sides.map(({ key, colour, width }) =>
    links.map((link): Object3D => {
      const box = link[key]?.box;
      const parts = box
        ? [boxOutline(box, colour, width), posed(dot(colour, 4 * width + 2), box.pose)]
        : [];
      return posed(grouped(...parts), link.pose);
    }),
  );
  // A wrong box can be a thousand times the robot's size, so boxes count only without geometry.
  const extents = links.map((link, i) => {
    const bounds = boundsOf(bodies[i]);
    return bounds.isEmpty() ? bounds.expandByPoint(new Vector3().fromArray(link.pose)) : bounds;
  });
  const all = extents.reduce((sum, bounds) => sum.union(bounds), new Box3());
  if (stage.instances.length === 0) all.union(boundsOf(grouped(...boxes[0])));
  const viewer = new Viewer(all);
  viewer.world.add(grouped(...bodies));
  sides.forEach(({ label, colour }, side) => {
    const layer = grouped(...boxes[side]);
    viewer.world.add(layer);
    viewer.layer(`${label} inertia box`, colour, [layer]);
  });
  viewer.remark(` Every joint is at zero.${stageRemarks(stage)}`);
  const radius = (bounds: Box3) => bounds.getSize(new Vector3()).length() / 2;
  const isHuge = boxes[0].map((box) => radius(boundsOf(box)) > 3 * radius(all));
  isHuge.forEach((huge, i) => {
    boxes[0][i].visible = !huge;
  });
  if (isHuge.includes(true))
    viewer.remark(" A box far larger than the robot shows only with its link.");
  viewer.onPick(bodies, picked);
  const singleOut = (link: number) => {
    materials.forEach((material, i) => {
      setOpacity(material, link < 0 || link === i ? 1 : 0.15);
      for (const side of boxes) side[i].visible = link < 0 || link === i;
      if (link < 0 && isHuge[i]) boxes[0][i].visible = false;
    });
    if (link < 0) return viewer.reset();
    const own = radius(extents[link]) || radius(all) / 4 || 1;
    const declared = Math.min(radius(boundsOf(boxes[0][link])), 40 * own);
    viewer.lookAt(extents[link].getCenter(new Vector3()), 1.2 * Math.max(own, declared));
    viewer.reveal();
  };
  return { viewer, singleOut };
}

function robotView(robot: Robot): { content: Child; viewer: Viewer } {
  const { links } = robot;
  const details = el("div");
  let chosen = -1;
  const choose = (link: number) => {
    chosen = link === chosen ? -1 : link;
    items.forEach((item, i) => item.setAttribute("aria-pressed", String(i === chosen)));
    if (chosen >= 0) fill(details, linkDetails(links[chosen]));
    singleOut(chosen);
  };
  const { viewer, singleOut } = robotViewer(robot, choose);
  const items = links.map((link, i) => {
    const codes = el("span", {}, link.findings.map(({ code }) => code).join(", "));
    return button([badge(link.verdict), el("b", {}, link.name), codes], () => choose(i), {
      class: "item line",
      "aria-pressed": "false",
    });
  });
  if (links.length > 0) fill(details, linkDetails(links[0]));
  const list = card(
    "Links, the worst first",
    el(
      "ul",
      { class: "items" },
      items.map((item) => el("li", {}, item)),
    ),
  );
  const count = (verdict: string) => links.filter((link) => link.verdict === verdict).length;
  const content = [
    heading(
      robot.name || robot.file,
      null,
      `${robot.file}, ${counted(links.length + robot.unlisted, "link")}. Choose a link to see it alone, and again to see all.`,
    ),
    tiles(Object.keys(verdicts).map((verdict) => tile(badge(verdict), whole(count(verdict))))),
    robot.unlisted > 0 &&
      warning(
        `To keep this page small, the best ${whole(robot.unlisted)} links are neither counted nor shown.`,
      ),
    el("div", { class: "split" }, viewer.element, el("div", { class: "stack" }, list, details)),
  ];
  return { content, viewer };
}

export function robotsPage({ robots, failures }: RobotsData): Child {
  const holder = el("div", { class: "stack" });
  let viewer: Viewer | undefined;
  const show = (index: number) => {
    viewer?.dispose();
    const view = robotView(robots[index]);
    viewer = view.viewer;
    fill(holder, view.content);
  };
  show(0);
  const names = robots.map(({ file, links }) => `${file} (${links[0]?.verdict ?? "ok"})`);
  return [
    failures.map((message) => warning(message)),
    robots.length > 1 && choice("Robot", names, show).field,
    holder,
  ];
}
