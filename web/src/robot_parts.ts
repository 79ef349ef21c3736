// What the pages of an audit, a diff and the dynamics share.
import { Box3, Group, type Object3D, Vector3 } from "three";
import type { Figure, Finding, Inertial, JointCost, LoadChange } from "./data";
import { type Child, card, el, findingLines, note, swatch } from "./dom";
import {
  boundsOf,
  boxOutline,
  dot,
  grouped,
  posed,
  singleOut,
  stageRemarks,
  staged,
  surface,
} from "./drawing";
import { bare, centerNoise, cleaned, num, percent, sides, tensorNoise } from "./format";
import { type Column, Table, table } from "./table";
import { Viewer } from "./viewer";

export const verdictColours: Record<string, string> = {
  impossible: "#ee5a5f",
  suspect: "#f5b53d",
  unchecked: "#a9b6c9",
  ok: "#8cc7a5",
};

const radiusOf = (bounds: Box3) => bounds.getSize(new Vector3()).length() / 2;

/** A robot in one pose. A link with no geometry has only its place. */
export class RobotView {
  readonly viewer: Viewer;
  readonly radius: number;
  private readonly materials;
  private readonly bodies: Object3D[];
  private readonly extents: Box3[];

  /** `frame` is taken into the view where there is no geometry at all. */
  constructor({ links, stage }: Figure, colourOf: (link: number) => string, frame = new Box3()) {
    this.materials = links.map((_, i) => surface(colourOf(i)));
    this.bodies = staged(stage, this.materials).map((group, i) => posed(group, links[i].pose));
    this.extents = links.map(({ pose }, i) => {
      const bounds = boundsOf(this.bodies[i]);
      return bounds.isEmpty() ? bounds.expandByPoint(new Vector3().fromArray(pose)) : bounds;
    });
    const all = this.extents.reduce((sum, bounds) => sum.union(bounds), new Box3());
    if (stage.instances.length === 0) {
      all.union(frame);
      this.bodies.forEach((body, i) => body.add(dot(colourOf(i), 10)));
    }
    this.radius = radiusOf(all);
    this.viewer = new Viewer(all);
    this.viewer.world.add(grouped(...this.bodies));
    this.viewer.remark(
      stage.instances.length === 0
        ? " No geometry could be drawn, so each link is a dot."
        : stageRemarks(stage),
    );
  }

  onPick(action: (link: number) => void): void {
    this.viewer.onPick(this.bodies, action);
  }

  fadeAllBut(links: number[]): void {
    singleOut(this.materials, (i) => links.includes(i));
    this.viewer.draw();
  }

  /** Goes to these links and what is drawn for them, or back for none. */
  show(links: number[], drawn: Object3D = new Group()): void {
    this.fadeAllBut(links);
    const extent = links.reduce((sum, link) => sum.union(this.extents[link]), new Box3());
    const more = boundsOf(drawn);
    if (extent.isEmpty()) extent.copy(more);
    if (extent.isEmpty()) {
      this.viewer.reset();
      return;
    }
    const own = radiusOf(extent) || this.radius / 4 || 1;
    // A wrong box can be a thousand times the robot's size.
    const reach = Math.min(radiusOf(more.union(extent)), 40 * own);
    this.viewer.lookAt(
      (reach < 40 * own ? more : extent).getCenter(new Vector3()),
      1.15 * Math.max(own, reach),
    );
    this.viewer.reveal();
  }
}

/** The inertia box, with a dot at its centre. */
export function inertialMark(
  values: Inertial | null | undefined,
  colour: string,
  width: number,
): Object3D {
  const box = values?.box;
  return box
    ? grouped(boxOutline(box, colour, width), posed(dot(colour, 3 * width + 4), box.pose))
    : new Group();
}

export interface Side {
  /** Where its numbers stand in the JSON. */
  key: string;
  label: string;
  colour: string;
  values: Inertial | null;
}

const tensorEntries = [
  [0, 0],
  [1, 1],
  [2, 2],
  [0, 1],
  [0, 2],
  [1, 2],
];

/** Inertials side by side. */
export function comparison(corner: string, all: Side[]): HTMLElement {
  const row = (label: string, cell: (values: Inertial, key: (name: string) => string) => Child) => [
    label,
    ...all.map(({ key, values }) =>
      values ? cell(values, (name) => key && `${key}.${name}`) : "–",
    ),
  ];
  const element = table(
    [corner, ...all.map(({ label, colour }) => [swatch(colour), label])],
    [
      row("Mass (kg)", ({ mass }, key) => bare(mass, key("mass"), "", 5)),
      ...[0, 1, 2].map((i) =>
        row(`Centre ${"xyz"[i]} (m)`, (values, key) =>
          cleaned(values.center_of_mass[i], centerNoise(values), key(`center_of_mass.${i}`), "", 5),
        ),
      ),
      ...tensorEntries.map(([i, j]) =>
        row(`I${"xyz"[i]}${"xyz"[j]} (kg·m²)`, ({ inertia }, key) =>
          cleaned(inertia[i][j], tensorNoise(inertia, i, j), key(`inertia.${i}.${j}`), "", 5),
        ),
      ),
      row("Inertia box", ({ box }) =>
        el("span", { class: "wraps" }, box?.exists ? sides(box.size) : "no box has it"),
      ),
    ],
  );
  element.classList.add("comparison");
  return element;
}

export const loadUnits = (slides: boolean) =>
  slides ? { gravity_torque: "N", inertia: "kg" } : { gravity_torque: "N·m", inertia: "kg·m²" };

function relativeChange({ change, before, after }: LoadChange): number {
  return change === 0 ? 0 : change / Math.max(before, after);
}

/** `names` say which inertials are before the change, and which after it. */
export function costsCard(
  title: string,
  byJoint: Record<string, JointCost>,
  names: [string, string],
): Child {
  const costs = Object.entries(byJoint).map(([joint, cost]) => ({ joint, ...cost }));
  const felt = costs.filter(
    ({ gravity_torque, inertia }) => gravity_torque.change > 0 || inertia.change > 0,
  );
  if (costs.length === 0) return;
  if (felt.length === 0)
    return card(
      title,
      note("No joint's gravity torque or inertia changed at the poses that were tried."),
    );
  const column = (label: string, key: "gravity_torque" | "inertia"): Column<JointCost> => ({
    label,
    key: (cost) => relativeChange(cost[key]),
    cell: (cost) => {
      const { change, before, after, link } = cost[key];
      const unit = loadUnits(cost.slides)[key];
      if (change === 0) return "no change";
      const remark = [
        "largest ",
        cleaned(before, 1e-13 * after, "", "", 3),
        " → ",
        cleaned(after, 1e-13 * before, "", "", 3),
        link && `; most from ${link}`,
      ];
      return [
        "up to ",
        num(change, "", unit, 3),
        ` (${percent(relativeChange(cost[key]), 2)})`,
        el("small", {}, remark),
      ];
    },
  });
  const worst = ({ gravity_torque, inertia }: JointCost) =>
    Math.max(relativeChange(gravity_torque), relativeChange(inertia));
  felt.sort((a, b) => worst(b) - worst(a));
  const columns: Column<JointCost & { joint: string }>[] = [
    {
      label: "Joint",
      words: true,
      key: ({ joint }) => joint,
      cell: ({ joint }) => joint,
    },
    column("Change in gravity load", "gravity_torque"),
    column("Change in inertia", "inertia"),
  ];
  const list = new Table(columns, { rows: (order) => order(felt), boxed: true });
  list.element.classList.add("costs");
  return card(
    title,
    list.element,
    note(
      `Over sampled poses within the joints' limits. The arrow runs from ${names[0]} to ${names[1]}, and the percentage is of the larger.`,
      felt.length < costs.length && " The other joints feel no change.",
    ),
  );
}

export const fileFindings = (findings: Finding[]): Child =>
  findings.length > 0 && el("div", { class: "warning notes" }, findingLines(findings));
