// A plane cut through a hollow part: as a picture, and as the open face of the model.
import {
  Box3,
  BufferGeometry,
  CanvasTexture,
  DoubleSide,
  Float32BufferAttribute,
  type Material,
  Mesh,
  MeshBasicMaterial,
  Plane,
  SRGBColorSpace,
  Vector3,
} from "three";
import { type Cuts, type Geometry, type Makeup, type Shape, unpack } from "./data";
import { type Child, choice, el, fill, note, swatch } from "./dom";
import { buffersOf } from "./drawing";
import { num, percent, sides, thickness } from "./format";
import type { Viewer } from "./viewer";

const inks = { wall: "#2f6fde", infill: "#f5d49a" };
const longSide = 900;
const margin = 6;
/** Where a thin shell is cut: near to round fractions of its size, and off the faces that lie there. */
const shellDepths = Array.from({ length: 15 }, (_, i) => (i + 0.5013) / 15);

/** The two axes of the picture, to the right and upwards. */
const planeAxes = (axis: number) => [axis === 0 ? 1 : 0, axis === 2 ? 1 : 2];

interface Slice {
  axis: number;
  level: number;
  /** Absent for a thin shell. */
  fills?: Cuts["cuts"][number];
}

function boundsOf(faces: Geometry): Box3 {
  const bounds = new Box3().setFromArray(buffersOf(faces).attributes.position.array);
  for (const corner of [bounds.min, bounds.max])
    corner.multiplyScalar(faces.size).add(new Vector3(...faces.center));
  return bounds;
}

function slicesOf({ cuts }: Shape, bounds: Box3): Slice[] {
  if (cuts) {
    const all = cuts.cuts.map((fills) => ({
      axis: fills.axis,
      level: cuts.corner[fills.axis] + fills.depth * cuts.sizes[fills.axis],
      fills,
    }));
    return all.sort((a, b) => a.level - b.level);
  }
  return [0, 1, 2].flatMap((axis) => {
    const [low, high] = [bounds.min.getComponent(axis), bounds.max.getComponent(axis)];
    return high > low
      ? shellDepths.map((depth) => ({ axis, level: low + depth * (high - low) }))
      : [];
  });
}

/** Calls `visit` with the two ends of each triangle's line in the plane, in metres. */
function eachSegment(
  faces: Geometry,
  { axis, level }: Slice,
  visit: (ends: Vector3[]) => void,
): void {
  const { index, attributes } = buffersOf(faces);
  const [corners, center] = [index?.array ?? [], new Vector3(...faces.center)];
  const height = (corner: number) =>
    attributes.position.getComponent(corner, axis) * faces.size + faces.center[axis] - level;
  const point = (corner: number) => new Vector3().fromBufferAttribute(attributes.position, corner);
  for (let first = 0; first < corners.length; first += 3) {
    const ends = [];
    for (let i = 0; i < 3; i++) {
      const [a, b] = [corners[first + i], corners[first + ((i + 1) % 3)]];
      const [from, to] = [height(a), height(b)];
      if (from < 0 !== to < 0)
        ends.push(
          point(a)
            .lerp(point(b), from / (from - to))
            .multiplyScalar(faces.size)
            .add(center),
        );
    }
    if (ends.length === 2) visit(ends);
  }
}

/** One pixel for each row, so that no seam shows between them. */
function filled(
  { rows, steps }: Cuts,
  fills: Cuts["cuts"][number],
  hasInfill: boolean,
): HTMLCanvasElement {
  const canvas = Object.assign(el("canvas"), { width: longSide, height: rows });
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  pen.scale(longSide / steps, 1);
  const draw = (base64: string, ink: string) => {
    pen.fillStyle = ink;
    const runs = new Uint16Array(unpack(base64));
    for (let i = 0; i < runs.length; i += 3)
      pen.fillRect(runs[i + 1], runs[i], runs[i + 2] - runs[i + 1], 1);
  };
  draw(fills.solid, inks.wall);
  if (!hasInfill) pen.globalCompositeOperation = "destination-out";
  draw(fills.core, inks.infill);
  return canvas;
}

/** Draws to scale, and returns the box that the canvas covers. */
function drawSlice(
  canvas: HTMLCanvasElement,
  faces: Geometry,
  cuts: Cuts | null,
  makeup: Makeup,
  slice: Slice,
): Box3 {
  const [u, v] = planeAxes(slice.axis);
  const covered = boundsOf(faces).expandByScalar((makeup.shell ?? 0) / 2);
  const inner = covered.getSize(new Vector3()).toArray();
  const scale = longSide / Math.max(inner[u], inner[v]);
  const sizes = covered
    .expandByScalar(margin / scale)
    .getSize(new Vector3())
    .toArray();
  Object.assign(canvas, {
    width: Math.round(sizes[u] * scale),
    height: Math.round(sizes[v] * scale),
  });
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  const pixel = (point: Vector3): [number, number] => [
    (point.getComponent(u) - covered.min.getComponent(u)) * scale,
    (covered.max.getComponent(v) - point.getComponent(v)) * scale,
  ];
  if (cuts && slice.fills) {
    pen.setTransform(
      cuts.sizes[u] * scale,
      0,
      0,
      -cuts.sizes[v] * scale,
      ...pixel(new Vector3(...cuts.corner)),
    );
    pen.drawImage(filled(cuts, slice.fills, makeup.infill > 0), 0, 0, 1, 1);
    pen.resetTransform();
  }
  const lineWidth = makeup.shell === null ? 1.5 : Math.max(3, makeup.shell * scale);
  Object.assign(pen, { strokeStyle: inks.wall, lineWidth, lineCap: "round" });
  eachSegment(faces, slice, ([from, to]) => {
    pen.moveTo(...pixel(from));
    pen.lineTo(...pixel(to));
  });
  pen.stroke();
  return covered;
}

/** Returns what to call for each new slice. */
function cutOpen(viewer: Viewer, materials: Material[], canvas: HTMLCanvasElement) {
  const plane = new Plane();
  const paint = new MeshBasicMaterial({ side: DoubleSide, alphaTest: 0.3 });
  const face = new Mesh(new BufferGeometry().setIndex([0, 1, 2, 2, 1, 3]), paint);
  face.geometry.setAttribute("uv", new Float32BufferAttribute([0, 0, 1, 0, 0, 1, 1, 1], 2));
  face.frustumCulled = false;
  viewer.world.add(face);
  viewer.toggle([swatch(inks.wall), "Cut open"], true, (on) => {
    face.visible = on;
    for (const material of materials) material.clippingPlanes = on ? [plane] : [];
  });
  return ({ axis, level }: Slice, covered: Box3) => {
    const [u, v] = planeAxes(axis);
    const sizes = covered.getSize(new Vector3());
    face.position.copy(covered.min).setComponent(axis, level);
    const corners = [0, 1, 2, 3].flatMap((i) =>
      new Vector3()
        .setComponent(u, (i & 1) * sizes.getComponent(u))
        .setComponent(v, (i >> 1) * sizes.getComponent(v))
        .toArray(),
    );
    face.geometry.setAttribute("position", new Float32BufferAttribute(corners, 3));
    paint.map?.dispose();
    paint.map = Object.assign(new CanvasTexture(canvas), {
      colorSpace: SRGBColorSpace,
      anisotropy: 4,
    });
    // What lies towards the first view is cut away.
    viewer.world.updateMatrix();
    plane
      .setFromNormalAndCoplanarPoint(
        new Vector3().setComponent(axis, axis === 1 ? 1 : -1),
        face.position,
      )
      .applyMatrix4(viewer.world.matrix);
    viewer.draw();
  };
}

/** Nothing unless the shape is hollow. With `model`, that is cut open too. */
export function cutView(
  shape: Shape,
  makeup: Makeup,
  model?: { viewer: Viewer; materials: Material[] },
): Child {
  const { faces, cuts } = shape;
  if (!faces || (!cuts && makeup.shell === null)) return;
  const bounds = boundsOf(faces);
  const sizes = bounds.getSize(new Vector3()).toArray();
  const all = slicesOf(shape, bounds);
  // An upright cut along the longer side shows both wall and skins, so it comes first.
  const axes = (sizes[0] >= sizes[1] ? [1, 0, 2] : [0, 1, 2]).filter((axis) =>
    all.some((slice) => slice.axis === axis),
  );
  const canvas = el("canvas", {
    class: "cut",
    role: "img",
    "aria-label": "A cut through the part",
  });
  const slider = el("input", { type: "range", min: "0", "aria-label": "Place of the cut" });
  const caption = note();
  const showOnModel = model && cutOpen(model.viewer, model.materials, canvas);
  let slices: Slice[] = [];
  const show = () => {
    const slice = slices[slider.valueAsNumber];
    const covered = drawSlice(canvas, faces, cuts, makeup, slice);
    showOnModel?.(slice, covered);
    const [u, v] = planeAxes(slice.axis);
    const isWidened =
      makeup.shell !== null && (makeup.shell * longSide) / Math.max(sizes[u], sizes[v]) < 3;
    fill(
      caption,
      `At ${"xyz"[slice.axis]} = `,
      num(slice.level, "", "m", 4),
      `, with ${"xyz"[u]} to the right and ${"xyz"[v]} up: ${sides([sizes[u], sizes[v]])}.`,
      isWidened && " The sheet is drawn thicker than it is.",
    );
  };
  const turn = (index: number) => {
    slices = all.filter(({ axis }) => axis === axes[index]);
    Object.assign(slider, { max: String(slices.length - 1), value: String(slices.length >> 1) });
    show();
  };
  slider.addEventListener("input", show);
  turn(0);
  const key = (ink: string, text: string) => el("span", {}, swatch(ink), text);
  const legend =
    makeup.shell !== null
      ? key(inks.wall, `The sheet, ${thickness(makeup.shell)}`)
      : [
          key(inks.wall, makeup.skin ? "Wall and skins" : "Wall"),
          makeup.infill > 0 && key(inks.infill, `Infill, ${percent(makeup.infill)}`),
        ];
  const across = choice(
    "Across",
    axes.map((axis) => "xyz"[axis]),
    turn,
  );
  return [canvas, el("div", { class: "controls" }, across.field, slider, legend), caption];
}
