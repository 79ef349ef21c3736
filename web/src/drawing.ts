// The things that stand in a viewer.
import {
  Box3,
  BoxGeometry,
  BufferAttribute,
  BufferGeometry,
  CanvasTexture,
  DecrementWrapStencilOp,
  DoubleSide,
  EdgesGeometry,
  Group,
  IncrementWrapStencilOp,
  type Material,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  NotEqualStencilFunc,
  type Object3D,
  Points,
  PointsMaterial,
  SRGBColorSpace,
  type StencilOp,
  Vector3,
  ZeroStencilOp,
} from "three";
import { LineMaterial } from "three/addons/lines/LineMaterial.js";
import { LineSegments2 } from "three/addons/lines/LineSegments2.js";
import { LineSegmentsGeometry } from "three/addons/lines/LineSegmentsGeometry.js";
import { type Geometry, type InertiaBox, type Mark, type Stage, unpack } from "./data";
import { colours } from "./theme";

/** What is drawn over the model, however deep within it. */
const onTop = { depthTest: false, depthWrite: false, transparent: true };
const order = { count: 1, mark: 2, line: 3, dot: 4 };

export function posed<T extends Object3D>(object: T, pose: ArrayLike<number>): T {
  object.position.set(pose[0], pose[1], pose[2]);
  object.quaternion.set(pose[4], pose[5], pose[6], pose[3]);
  return object;
}

export function grouped(...children: Object3D[]): Group {
  const group = new Group();
  for (const child of children) group.add(child);
  return group;
}

const buffers = new WeakMap<Geometry, BufferGeometry>();

export function buffersOf(geometry: Geometry): BufferGeometry {
  const known = buffers.get(geometry);
  if (known) return known;
  const made = new BufferGeometry();
  made.setAttribute("position", new BufferAttribute(new Float32Array(unpack(geometry.points)), 3));
  made.setIndex(new BufferAttribute(new Uint32Array(unpack(geometry.corners)), 1));
  buffers.set(geometry, made);
  return made;
}

function sized<T extends Object3D>(object: T, geometry: Geometry): T {
  object.position.fromArray(geometry.center);
  object.scale.setScalar(geometry.size);
  return object;
}

export const meshOf = (geometry: Geometry, material: Material) =>
  sized(new Mesh(buffersOf(geometry), material), geometry);

export const surface = (color: string) =>
  new MeshLambertMaterial({ color, flatShading: true, side: DoubleSide, forceSinglePass: true });

export function setOpacity(material: Material, opacity: number): void {
  if (material.opacity === opacity) return;
  Object.assign(material, { opacity, transparent: opacity < 1, depthWrite: opacity === 1 });
  material.needsUpdate = true;
}

/** Fades all but the chosen ones, if there are any. */
export function singleOut(
  materials: Material[],
  isChosen: (index: number) => boolean,
  rest = 1,
): void {
  const any = materials.some((_, i) => isChosen(i));
  materials.forEach((material, i) => setOpacity(material, !any ? rest : isChosen(i) ? 1 : 0.13));
}

export function lines(ends: ArrayLike<number>, color: string, linewidth = 2): LineSegments2 {
  const geometry = new LineSegmentsGeometry().setPositions(Float32Array.from(ends));
  const object = new LineSegments2(geometry, new LineMaterial({ color, linewidth, ...onTop }));
  object.renderOrder = order.line;
  return object;
}

function disc(filled: boolean): CanvasTexture {
  const canvas = Object.assign(document.createElement("canvas"), { width: 64, height: 64 });
  const pen = canvas.getContext("2d");
  if (pen) {
    Object.assign(pen, { lineWidth: 8, fillStyle: "#fff", strokeStyle: filled ? "#222" : "#fff" });
    pen.arc(32, 32, 26, 0, 2 * Math.PI);
    if (filled) pen.fill();
    pen.stroke();
  }
  return Object.assign(new CanvasTexture(canvas), { colorSpace: SRGBColorSpace });
}

const textures = { dot: disc(true), ring: disc(false) };
const origin = new BufferGeometry().setFromPoints([new Vector3()]);

/** Of the same size at any distance. */
export function dot(color: string, size = 14, look: "dot" | "ring" = "dot"): Points {
  const map = textures[look];
  const point = new Points(
    origin,
    new PointsMaterial({ color, size, map, sizeAttenuation: false, ...onTop }),
  );
  point.renderOrder = order.dot;
  return point;
}

const cubeEdges = new EdgesGeometry(new BoxGeometry()).attributes.position.array;

export function boxOutline(box: InertiaBox, colour: string, width = 2): Object3D {
  const longest = Math.max(...box.size) || 1;
  const ends = Array.from(cubeEdges, (value, i) => (value * box.size[i % 3]) / longest);
  const outline = posed(lines(ends, colour, width), box.pose);
  outline.scale.setScalar(longest);
  return outline;
}

export function boundsOutline(bounds: Box3, colour: string): Object3D {
  const pose = [...bounds.getCenter(new Vector3()).toArray(), 1, 0, 0, 0];
  return boxOutline(
    { pose, size: bounds.getSize(new Vector3()).toArray(), exists: true },
    colour,
    2,
  );
}

export function principalAxes(box: InertiaBox, reach: number): Object3D {
  const axes = colours.axes.map((colour, axis) => {
    const length = (0.65 * box.size[axis]) / reach + 0.22;
    const end = [0, 1, 2].map((i) => (i === axis ? length : 0));
    return lines([...end.map((value) => -value), ...end], colour);
  });
  const group = posed(grouped(...axes), box.pose);
  group.scale.setScalar(reach);
  return group;
}

/** The ends of the edges that only one face has. */
function rimOf({ index, attributes: { position } }: BufferGeometry): number[] {
  const corners = index?.array ?? [];
  const alone = new Set<number>();
  for (let i = 0; i < corners.length; i++) {
    const [a, b] = [corners[i], corners[i % 3 === 2 ? i - 2 : i + 1]];
    const edge = Math.min(a, b) * position.count + Math.max(a, b);
    if (!alone.delete(edge)) alone.add(edge);
  }
  const ends = [...alone].flatMap((edge) => [
    Math.floor(edge / position.count),
    edge % position.count,
  ]);
  return ends.flatMap((end) => [position.getX(end), position.getY(end), position.getZ(end)]);
}

function stripe(material: Material): void {
  material.onBeforeCompile = (shader) => {
    const width = (10 * Math.min(devicePixelRatio, 2)).toFixed(1);
    shader.fragmentShader = shader.fragmentShader.replace(
      "#include <color_fragment>",
      `diffuseColor.a *= fract((gl_FragCoord.x + gl_FragCoord.y) / ${width}) < 0.5 ? 1.5 : 0.3;`,
    );
  };
}

/** Stripes tell faces that are not in the file. */
export function marked(mark: Mark, color: string, striped = false): Object3D {
  const { faces, except } = mark;
  if (!faces) return new Group();
  const flat = { ...onTop, side: DoubleSide, forceSinglePass: true };
  const paint = new MeshBasicMaterial({ ...flat, color, opacity: 0.55 });
  if (striped) stripe(paint);
  const painted = Object.assign(meshOf(faces, paint), { renderOrder: order.mark });
  const group = grouped(painted);
  if (except) {
    // A pixel is painted where more of the faces cover it than of their exempt pieces.
    const counter = (geometry: Geometry, stencilZPass: StencilOp) => {
      const material = new MeshBasicMaterial({
        ...flat,
        colorWrite: false,
        stencilWrite: true,
        stencilZPass,
      });
      return Object.assign(meshOf(geometry, material), { renderOrder: order.count });
    };
    group.add(counter(faces, IncrementWrapStencilOp), counter(except, DecrementWrapStencilOp));
    paint.setValues({
      stencilWrite: true,
      stencilFunc: NotEqualStencilFunc,
      stencilZPass: ZeroStencilOp,
    });
  } else {
    // An outline shows even where the faces are smaller than a pixel.
    const rim = rimOf(buffersOf(faces));
    if (rim.length > 0) group.add(sized(lines(rim, color), faces));
  }
  return group;
}

/** A group for each body or link, with its shapes in its own material. */
export function staged(stage: Stage, materials: MeshLambertMaterial[]): Group[] {
  const groups = materials.map(() => new Group());
  const hollow = new MeshBasicMaterial({ ...onTop, color: colours.hollow, opacity: 0.35 });
  hollow.side = DoubleSide;
  for (const { shape, pose, group, subtracted } of stage.instances) {
    const { faces } = stage.shapes[shape];
    if (!faces) continue;
    groups[group].add(posed(grouped(meshOf(faces, subtracted ? hollow : materials[group])), pose));
  }
  for (const { box, group } of stage.points) {
    if (!box) continue;
    const colour = materials[group].color.getStyle();
    groups[group].add(posed(dot(colour, 12), box.pose), boxOutline(box, colour, 1.5));
  }
  return groups;
}

/** In the units of the data, whatever a viewer has made of the object's parents. */
export function boundsOf(object: Object3D): Box3 {
  const { parent } = object;
  object.parent = null;
  const bounds = new Box3().setFromObject(object);
  object.parent = parent;
  return bounds;
}

export function stageRemarks(stage: Stage): string {
  const simplified = stage.simplified
    ? " Simplified for display; the numbers are of the whole mesh."
    : "";
  return simplified + (stage.left_out > 0 ? ` ${stage.left_out} more shapes are not drawn.` : "");
}
