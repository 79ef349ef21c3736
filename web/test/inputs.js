// Meshes for the tests, as the text of OBJ files.

export const boxFaces = [
  [0, 2, 3, 1],
  [4, 5, 7, 6],
  [0, 1, 5, 4],
  [2, 6, 7, 3],
  [0, 4, 6, 2],
  [1, 3, 7, 5],
];

/** `change` may alter the list of faces: -z, +z, -y, +y, -x, +x. */
export function box(low, high, change = (faces) => faces) {
  const corner = (i) => [0, 1, 2].map((axis) => ((i >> axis) & 1 ? high : low)[axis]);
  const vertices = [0, 1, 2, 3, 4, 5, 6, 7].map((i) => `v ${corner(i).join(" ")}\n`);
  const faces = change(boxFaces).map((face) => `f ${face.map((i) => i - 8).join(" ")}\n`);
  return [...vertices, ...faces].join("");
}

export const withoutTop = (faces) => faces.filter((_, i) => i !== 1);

export const withFrontFlipped = (faces) =>
  faces.map((face, i) => (i === 2 ? [...face].reverse() : face));

/** A box with no top, a box with a flipped face, and two boxes that overlap. */
export const damaged =
  box([0, 0, 0], [0.1, 0.2, 0.1], withoutTop) +
  box([0.2, 0, 0], [0.3, 0.1, 0.15], withFrontFlipped) +
  box([0.4, 0, 0], [0.55, 0.15, 0.1]) +
  box([0.5, 0.05, 0.05], [0.6, 0.2, 0.2]);

export const brick = box([1, 2, 3], [1.1, 2.2, 3.4]);

export const markup = "<img src=x onerror=alert(1)><!--<script>";

/** Three faces about one corner, which could be closed in many ways. */
export const corner = box([0, 0, 0], [0.1, 0.1, 0.1], (faces) => [faces[0], faces[2], faces[4]]);
