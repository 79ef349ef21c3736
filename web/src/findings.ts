// A mesh's findings, and their marks on the model.
import { Box3, Group, type Object3D, Vector3 } from "three";
import type { Mark, MeshFinding, ModelData, Stage } from "./data";
import { type Child, button, card, el, fill, note, swatch } from "./dom";
import { boundsOutline, dot, grouped, marked, posed } from "./drawing";
import { counted, sides, vector, whole } from "./format";
import { colours } from "./theme";
import type { Viewer } from "./viewer";

const kinds: Record<string, { label: string; colour: string; isOurs?: boolean }> = {
  holes: { label: "Caps that inertia added", colour: "#f43f5e", isOurs: true },
  flipped_faces: { label: "Flipped faces", colour: "#a855f7" },
  inside_out: { label: "Inside out", colour: "#d946ef" },
  overlap: { label: "Overlaps", colour: colours.orange },
};

/** Of the place that is looked at, among the others of its finding. */
const here = colours.axes[2];

const colourOf = ({ code, places }: MeshFinding) =>
  kinds[code]?.colour ?? (places.length > 0 ? "#0d9488" : colours.grey);

interface Painted {
  object: Object3D;
  isOf: (finding: MeshFinding) => boolean;
}

function paintMarks(viewer: Viewer, stage: Stage): Painted[] {
  return Object.entries(kinds).flatMap(([code, { label, colour, isOurs }]) => {
    const drawn = new Map<Mark, Object3D>();
    const painted = stage.instances.flatMap(({ shape, pose }) => {
      const { marks } = stage.shapes[shape];
      const mark = marks.find((other) => other.code === code);
      if (!mark) return [];
      const object = drawn.get(mark) ?? marked(mark, colour, isOurs);
      drawn.set(mark, object);
      // The finding of an assembly begins with the name of the part.
      const isOf = (finding: MeshFinding) =>
        finding.code === code && finding.message.endsWith(mark.message);
      return [{ object: posed(grouped(object.clone()), pose), isOf }];
    });
    if (painted.length === 0) return [];
    const layer = grouped(...painted.map(({ object }) => object));
    viewer.world.add(layer);
    viewer.layer(
      label,
      isOurs ? `repeating-linear-gradient(45deg, ${colour} 0 2px, ${colour}30 0 4px)` : colour,
      [layer],
    );
    return painted;
  });
}

const boxOf = (finding: MeshFinding, place: number) =>
  new Box3().setFromArray(finding.places[place].flat());

function ringAt(
  finding: MeshFinding,
  place: number,
  size: number,
  colour = colourOf(finding),
): Object3D {
  const ring = dot(colour, size, "ring");
  boxOf(finding, place).getCenter(ring.position);
  return ring;
}

/** Near each axis, and a little to the side, so that what lies around a place keeps its depth. */
const viewpoints = [2, 1, 0].flatMap((axis) =>
  [1, -1].map((sign) => new Vector3(0.35, -0.45, 0.4).setComponent(axis, sign).normalize()),
);

/** From where it looks large, and the model is least in the way. */
function lookAtPlace(viewer: Viewer, place: Box3, model: Box3, surfaces: Object3D): void {
  const length = model.getSize(new Vector3()).length();
  const { x, y, z } = place.getSize(new Vector3());
  const size = Math.hypot(x, y, z);
  const center = place.getCenter(new Vector3());
  const radius = size > 0 ? Math.min(Math.max(size, length / 100), 0.6 * length) : length / 4;
  const scores = viewpoints.map((from) => {
    const area = Math.abs(from.x) * y * z + Math.abs(from.y) * x * z + Math.abs(from.z) * x * y;
    const outside = center.clone().addScaledVector(from, radius / 20);
    const isNearSide = from.dot(center) > from.dot(model.getCenter(new Vector3()));
    return (
      ((area || 1) * (isNearSide ? 1.1 : 1)) / (viewer.isInTheWay(surfaces, outside, from) ? 5 : 1)
    );
  });
  viewer.lookAt(center, radius, viewpoints[scores.indexOf(Math.max(...scores))]);
}

function placeText(finding: MeshFinding, place: number): Child {
  const { places, count, code } = finding;
  const box = boxOf(finding, place);
  const size = Math.max(...box.getSize(new Vector3()).toArray());
  return [
    el("b", {}, swatch(here), code),
    ` ${place + 1} of ${count !== null && count > places.length ? `the largest ${places.length}, of ${whole(count)}` : places.length}: `,
    size > 0 && `${sides([size])} across, `,
    "at ",
    vector(box.getCenter(new Vector3()).toArray(), "", "m", 4),
  ];
}

/** `others` are hidden while one finding is shown alone. */
export function findingsCard(
  { result, stage, unlisted }: ModelData,
  viewer: Viewer,
  surfaces: Object3D,
  others: Object3D,
): Child {
  const { findings } = result;
  if (findings.length === 0) return;
  const model = new Box3().setFromArray(result.bounds.flat());
  const painted = paintMarks(viewer, stage);
  const overview = grouped(
    ...findings.flatMap((finding) => (finding.places.length > 0 ? ringAt(finding, 0, 22) : [])),
  );
  const closeUp = new Group();
  viewer.world.add(overview, closeUp);
  const position = el("span", { role: "status" });
  let [chosen, place]: [MeshFinding | undefined, number] = [undefined, 0];
  const step = (by: number) => {
    if (!chosen) return;
    const finding = chosen;
    place = (place + by + finding.places.length) % finding.places.length;
    closeUp
      .clear()
      .add(
        boundsOutline(boxOf(finding, place), here),
        ...finding.places.map((_, i) =>
          i === place ? ringAt(finding, i, 30, here) : ringAt(finding, i, 12),
        ),
      );
    fill(position, placeText(finding, place));
    lookAtPlace(viewer, boxOf(finding, place), model, surfaces);
  };
  const choose = (finding?: MeshFinding) => {
    [chosen, place] = [finding === chosen ? undefined : finding, 0];
    overview.visible = others.visible = !chosen;
    for (const { object, isOf } of painted) object.visible = !chosen || isOf(chosen);
    items.forEach(
      (item, i) =>
        item.hasAttribute("aria-pressed") &&
        item.setAttribute("aria-pressed", String(findings[i] === chosen)),
    );
    closeUp.clear();
    const steps = chosen &&
      chosen.places.length > 1 && [
        button("Previous", () => step(-1)),
        button("Next", () => step(1)),
      ];
    fill(
      viewer.bar,
      chosen &&
        el(
          "div",
          { class: "controls stepper" },
          position,
          steps,
          button("Show all", () => choose()),
        ),
    );
    if (!chosen) return viewer.reset();
    step(0);
    viewer.reveal();
  };
  const items = findings.map((finding) => {
    const { code, message, places } = finding;
    const words = [el("b", {}, swatch(colourOf(finding)), code), el("span", {}, message)];
    if (places.length === 0) return el("div", { class: "item" }, words);
    const offer = places.length > 1 ? `Step through ${places.length} places` : "Show on the model";
    return button([words, el("em", {}, offer)], () => choose(finding), {
      class: "item",
      "aria-pressed": "false",
    });
  });
  return card(
    "Findings",
    el(
      "ul",
      { class: "items" },
      items.map((item) => el("li", {}, item)),
    ),
    unlisted.findings > 0 &&
      note(`${counted(unlisted.findings, "more is", "more are")} only in --format json.`),
  );
}
