import { Box3, Group, type Material, type Object3D, Vector3 } from "three";
import { blocksCard } from "./blocks";
import { convergenceCard } from "./convergence";
import { cutView } from "./cut";
import type { ModelData } from "./data";
import { type Child, badge, card, el, fileHeading, heading, stack } from "./dom";
import {
  boxOutline,
  dot,
  grouped,
  meshOf,
  posed,
  principalAxes,
  singleOut,
  stageRemarks,
  staged,
  surface,
} from "./drawing";
import { findingsCard } from "./findings";
import { headlineTiles, standInCard, tensorCard } from "./model_numbers";
import { type PartRow, holds, leavesOf, partAt, partTree, partsView } from "./parts";
import { colours, paint } from "./theme";
import { doubtNotice, statusSentence } from "./trust";
import { Viewer } from "./viewer";

/** The centre of mass, the axes and the box. The last two would crowd a view that shows more. */
function addMassMarks(viewer: Viewer, { box, result }: ModelData, isPlain: boolean): Object3D {
  if (!box) return new Group();
  const length = new Box3().setFromArray(result.bounds.flat()).getSize(new Vector3()).length();
  const layers: [string, string, Object3D, boolean][] = [
    ["Centre of mass", colours.center, posed(dot(colours.center), box.pose), true],
    [
      "Principal axes",
      `conic-gradient(${colours.axes})`,
      principalAxes(box, Math.max(length, ...box.size) / 2 || 1),
      isPlain,
    ],
    ["Inertia box", colours.box, boxOutline(box, colours.box, 1.5), isPlain],
  ];
  for (const [label, colour, object, shown] of layers) viewer.layer(label, colour, [object], shown);
  const all = grouped(...layers.map((layer) => layer[2]));
  viewer.world.add(all);
  return all;
}

/** A group and a material for each part, or one of each. `all` has those of the file's own faces too. */
function addSurfaces(
  viewer: Viewer,
  { stage, makeup }: ModelData,
): { groups: Object3D[]; materials: Material[]; all: Material[]; whole: Object3D } {
  const count = Math.max(0, ...[...stage.instances, ...stage.points].map(({ group }) => group)) + 1;
  const own = Array.from({ length: count }, (_, i) => surface(makeup ? colours.surface : paint(i)));
  const asGiven = staged(stage, own);
  const whole = grouped(...asGiven);
  viewer.world.add(whole);
  const parts = makeup ? (stage.shapes[0]?.parts ?? []) : [];
  if (parts.length < 2) return { groups: asGiven, materials: own, all: own, whole };
  const materials = parts.map((_, i) => surface(paint(i)));
  const groups = parts.map((faces, i) => (faces ? meshOf(faces, materials[i]) : new Group()));
  const split = grouped(...groups);
  viewer.world.add(split);
  viewer.toggle("The parts as weighed", true, (on) => {
    [split.visible, whole.visible] = [on, !on];
  });
  return { groups, materials, all: [...materials, ...own], whole };
}

export function modelPage(data: ModelData): { content: Child; viewer: Viewer } {
  const { result, stage, box, makeup } = data;
  const tree = partTree(data);
  const leaves = leavesOf(tree);
  const isPlain =
    tree.length < 2 &&
    makeup !== null &&
    (makeup.wall ?? makeup.shell) === null &&
    result.findings.every(({ places }) => places.length === 0);
  const bounds = new Box3().setFromArray(result.bounds.flat());
  if (box && (isPlain || stage.instances.length === 0))
    bounds.expandByObject(boxOutline(box, colours.box));
  const viewer = new Viewer(bounds);
  const { groups, materials, all, whole } = addSurfaces(viewer, data);
  const findings = findingsCard(data, viewer, whole, addMassMarks(viewer, data, isPlain));
  const cut =
    makeup &&
    stage.shapes.length > 0 &&
    cutView(stage.shapes[0], makeup, { viewer, materials: all });

  let [chosen, opacity]: [PartRow | undefined, number] = [undefined, 1];
  const ring = dot(colours.axes[2], 22, "ring");
  viewer.world.add(ring);
  const repaint = () => {
    singleOut(all, (i) => i < materials.length && holds(chosen, i), opacity);
    ring.visible = chosen !== undefined;
    if (chosen) ring.position.fromArray(chosen.part.center_of_mass);
    viewer.draw();
  };
  viewer.toggle("See through", false, (on) => {
    opacity = on ? 0.35 : 1;
    repaint();
  });
  const parts =
    tree.length === 0
      ? undefined
      : partsView(data, tree, (row) => {
          chosen = row;
          repaint();
          if (row) viewer.reveal();
        });
  if (parts) {
    viewer.onPick(groups, (group) => parts.choose(partAt(tree, group)));
    viewer.remark(" Click a part to choose it.");
  }
  viewer.remark(stageRemarks(stage));

  const failed = result.cross_check?.agrees === false;
  const content = [
    (result.body === undefined ? fileHeading : heading)(
      result.body ?? result.file,
      [failed && badge("check failed"), badge(result.status)],
      statusSentence(data, leaves),
    ),
    headlineTiles(data, leaves),
    doubtNotice(data, leaves),
    el(
      "div",
      { class: parts ? "split even model" : "split model" },
      stack(viewer.element, parts?.details, el("div", { class: "later" }, convergenceCard(data))),
      stack(
        parts?.element,
        cut && card("A cut through it", cut),
        findings,
        tensorCard(data),
        standInCard(data),
        blocksCard(data.blocks),
      ),
    ),
  ];
  return { content, viewer };
}
