import { type Object3D, Vector3 } from "three";
import type { Coordinate, DynamicsData, Triple } from "./data";
import {
  type Child,
  card,
  el,
  facts,
  fill,
  heading,
  note,
  stack,
  swatch,
  tile,
  tiles,
} from "./dom";
import { dot, grouped, lines } from "./drawing";
import { centerOf, cleaned, counted, matrix, num, short, vector } from "./format";
import { RobotView, fileFindings, inertialMark, loadUnits } from "./robot_parts";
import { type Column, Table, rowButton, table } from "./table";
import { colours } from "./theme";

const signs = { positive: "#2f6fde", negative: colours.orange };
const mostCouplings = 12;

function columnsOf({ coordinates, contact }: DynamicsData): Column<Coordinate>[] {
  const load = (label: string, key: "gravity_torque" | "inertia"): Column<Coordinate> => {
    const noise = 1e-13 * Math.max(0, ...coordinates.map((each) => Math.abs(each[key])));
    return {
      label,
      key: (each) => Math.abs(each[key]),
      cell: (each) => [
        cleaned(each[key], noise, "", "", 4),
        `\u00a0${loadUnits(each.slides)[key]}`,
      ],
    };
  };
  const columns: Column<Coordinate>[] = [
    { label: "Joint", words: true, key: ({ name }) => name, cell: ({ name }) => rowButton(name) },
    {
      label: "At",
      key: ({ position }) => position,
      cell: ({ position, slides }) => num(position, "", slides ? "m" : "rad", 4),
    },
    load("Holds", "gravity_torque"),
    load("Inertia", "inertia"),
  ];
  if (contact)
    columns.push({
      label: "Jacobian",
      key: ({ jacobian }) => Math.abs(jacobian ?? 0),
      cell: ({ jacobian }) => cleaned(jacobian ?? 0, 1e-14, "", "", 4),
    });
  return columns;
}

/** Mij / √(Mii Mjj), which has no unit and lies between −1 and 1. */
const coupling = (rows: number[][], i: number, j: number) =>
  rows[i][j] / (Math.sqrt(rows[i][i]) * Math.sqrt(rows[j][j]) || 1);

function matrixCard(
  { mass_matrix: rows, coordinates }: DynamicsData,
  pick: (index: number) => void,
) {
  const title = "Mass matrix";
  if (!rows)
    return {
      element: card(title, note("It is too large for this page, and is in --format json.")),
      show: () => {},
    };
  const count = rows.length;
  const canvas = el("canvas", {
    class: "heat",
    width: String(count),
    height: String(count),
    role: "img",
    "aria-label": title,
  });
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  for (let i = 0; i < count; i++) {
    for (let j = 0; j < count; j++) {
      const value = coupling(rows, i, j);
      Object.assign(pen, {
        globalAlpha: Math.min(1, Math.abs(value)),
        fillStyle: value < 0 ? signs.negative : signs.positive,
      });
      pen.fillRect(j, i, 1, 1);
    }
  }
  const band = el("div", { class: "band" });
  const cellAt = ({ offsetX, offsetY }: MouseEvent) =>
    [offsetY, offsetX].map((at) =>
      Math.max(0, Math.min(count - 1, Math.floor((count * at) / canvas.clientWidth))),
    );
  canvas.addEventListener("click", (event) => pick(cellAt(event)[0]));
  canvas.addEventListener("pointermove", (event) => {
    const [i, j] = cellAt(event);
    canvas.title = `${coordinates[i].name}, ${coordinates[j].name}: ${short(rows[i][j])}`;
  });
  const entries = el("div", { class: "entries" });
  const show = (i: number) => {
    Object.assign(band.style, { top: `${(100 * i) / count}%`, height: `${100 / count}%` });
    const felt = rows
      .map((_, j) => j)
      .filter((j) => j === i || Math.abs(coupling(rows, i, j)) > 1e-12);
    const strongest = felt
      .sort((a, b) => Math.abs(coupling(rows, i, b)) - Math.abs(coupling(rows, i, a)))
      .slice(0, mostCouplings);
    const unit = (j: number) =>
      ["kg·m²", "kg·m", "kg"][Number(coordinates[i].slides) + Number(coordinates[j].slides)];
    fill(
      entries,
      table(
        [`Row of ${coordinates[i].name}`, "Entry"],
        strongest.map((j) => [
          coordinates[j].name,
          num(rows[i][j], `mass_matrix.${i}.${j}`, unit(j), 5),
        ]),
      ),
      strongest.length < count &&
        note(
          felt.length > strongest.length
            ? "The weaker ones are in --format json."
            : "The others are 0.",
        ),
    );
  };
  show(0);
  const legend = note(
    "Each entry over √(Mii Mjj), with the joints in the file's order: ",
    swatch(signs.positive),
    "positive, ",
    swatch(signs.negative),
    "negative. Choose a row for its numbers.",
  );
  return {
    element: card(
      title,
      el("div", { class: "beside" }, el("div", { class: "heatmap" }, canvas, band), entries),
      legend,
    ),
    show,
  };
}

function contactMark(point: Triple, normal: Triple, length: number): Object3D {
  const tip = new Vector3(...normal).setLength(length);
  const mark = grouped(
    dot(colours.axes[0], 12),
    lines([0, 0, 0, ...tip.toArray()], colours.axes[0], 3),
  );
  mark.position.fromArray(point);
  return mark;
}

export function dynamicsPage(data: DynamicsData): Child {
  const { coordinates, contact, whole, figure } = data;
  const view = new RobotView(figure, () => colours.surface);
  const { viewer } = view;
  const layer = (label: string, colour: string, object: Object3D, shown = true) => {
    viewer.world.add(object);
    viewer.layer(label, colour, [object], shown);
  };
  if (whole.mass > 0) {
    const center = dot(colours.center);
    center.position.fromArray(whole.center_of_mass);
    layer("Centre of mass", colours.center, center);
    layer("Inertia box", colours.box, inertialMark(whole, colours.box, 1.5), false);
  }
  if (contact)
    layer(
      "Contact and its normal",
      colours.axes[0],
      contactMark(contact.point, contact.normal, view.radius / 3 || 1),
    );
  if (figure.unlisted > 0)
    viewer.remark(` ${counted(figure.unlisted, "link is", "links are")} not drawn.`);
  let chosen: Coordinate | undefined;
  const choose = (coordinate?: Coordinate) => {
    chosen = coordinate === chosen ? undefined : coordinate;
    list.choose(chosen);
    view.fadeAllBut(chosen && chosen.link !== null ? [chosen.link] : []);
    if (chosen) masses?.show(coordinates.indexOf(chosen));
  };
  const list = new Table(columnsOf(data), {
    rows: (order) => order(coordinates),
    onChoose: choose,
    boxed: true,
  });
  const masses =
    coordinates.length > 0 ? matrixCard(data, (index) => choose(coordinates[index])) : undefined;
  view.onPick((link) => choose(coordinates.find((each) => each.link === link)));
  const turning = coordinates.filter(({ slides, free }) => !slides && !free);
  const hardest = turning.sort(
    (a, b) => Math.abs(b.gravity_torque) - Math.abs(a.gravity_torque),
  )[0];
  const moved = coordinates.filter(({ position }) => position !== 0).length;
  return [
    heading(
      data.name || data.file,
      null,
      `${data.file}, ${counted(coordinates.length, "coordinate")}`,
      coordinates.length > 0 && (moved > 0 ? `, ${moved} of them not at zero` : ", all at zero"),
      ".",
    ),
    tiles(
      tile("Mass", num(whole.mass, "mass", "kg")),
      hardest &&
        tile(
          "Largest holding torque",
          num(Math.abs(hardest.gravity_torque), "", "N·m", 4),
          hardest.gravity_torque !== 0 && `at ${hardest.name}`,
        ),
      contact &&
        tile(
          "Effective mass",
          contact.effective_mass === null
            ? contact.immovable
              ? "infinite"
              : "none"
            : num(contact.effective_mass, "contact.effective_mass", "kg", 5),
          [`at ${contact.link}, along `, vector(contact.normal, "", "", 3)],
        ),
    ),
    fileFindings(data.findings),
    el(
      "div",
      { class: "split even model" },
      stack(
        viewer.element,
        el(
          "div",
          { class: "later" },
          card(
            "The whole robot, in this pose",
            facts(["Centre of mass", centerOf(whole)]),
            el("h3", {}, "Inertia about the centre of mass (kg·m², Ixy = −∫xy dm)"),
            matrix(whole.inertia, "inertia"),
          ),
        ),
      ),
      stack(
        masses
          ? card(
              "Joints",
              list.element,
              note(
                "A joint holds this pose against 9.81 m/s² along −z. Its inertia is its entry on the mass matrix's diagonal, without armature.",
                coordinates.some(({ free }) => free) &&
                  " The loads of a floating base are those that would keep it still.",
              ),
            )
          : card("Joints", note("No joint moves.")),
        masses?.element,
      ),
    ),
  ];
}
