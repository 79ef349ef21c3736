// The parts of an assembly, or of a mesh with --parts, and what each adds to the whole.
import { Vector3 } from "three";
import { cutView } from "./cut";
import type { Body, Makeup, ModelData, Part } from "./data";
import { type Child, badge, card, checkbox, choice, el, facts, fill, note, swatch } from "./dom";
import { bare, centerOf, counted, matrix, num, percent, share } from "./format";
import { madeOf } from "./makeup";
import { type Column, type Order, Table, rowButton, table } from "./table";
import { colours, paint } from "./theme";
import { symbol } from "./units";

export interface PartRow {
  part: Part;
  /** Where it stands in the JSON. */
  key: string;
  /** The names of the groups around it, and then its own. */
  path: string[];
  /** The groups of the stage that draw it. */
  first: number;
  count: number;
  makeup: Makeup | null;
  inner: PartRow[];
}

export function partTree({ result, components }: ModelData): PartRow[] {
  let next = 0;
  const rowsOf = (parts: Part[] | undefined, key: string, path: string[]): PartRow[] =>
    (parts ?? []).map((part, i) => {
      const { first_leaf = i, leaves = 1, makeup = null } = components[next++] ?? {};
      const own = [...path, part.name ?? `Part ${i + 1}`];
      const inner = rowsOf(part.parts, `${key}.${i}.parts`, own);
      return {
        part,
        key: `${key}.${i}`,
        path: own,
        first: first_leaf,
        count: leaves,
        makeup,
        inner,
      };
    });
  return rowsOf(result.parts, "parts", []);
}

const flattened = (rows: PartRow[], order: Order<PartRow>): PartRow[] =>
  order(rows).flatMap((row) => [row, ...flattened(row.inner, order)]);

export const leavesOf = (tree: PartRow[]) =>
  flattened(tree, (rows) => rows).filter((row) => row.inner.length === 0);

export const holds = (row: PartRow | undefined, group: number) =>
  row !== undefined && group >= row.first && group < row.first + row.count;

/** The innermost one that a group of the stage belongs to. */
export function partAt(rows: PartRow[], group: number): PartRow | undefined {
  const row = rows.find((other) => holds(other, group));
  return row && (partAt(row.inner, group) ?? row);
}

/** Lines through one point, about which the shares are taken. */
interface Axes {
  name: string;
  labels: string[];
  point: Vector3;
  directions: Vector3[];
}

function axesOf({ result, about, axis }: ModelData): Axes[] {
  const center = new Vector3(...result.center_of_mass);
  const point = about ? new Vector3(...about) : center;
  const upright = {
    labels: ["Ixx", "Iyy", "Izz"],
    directions: [0, 1, 2].map((i) => new Vector3().setComponent(i, 1)),
  };
  const principal = [0, 1, 2].map((i) =>
    new Vector3().fromArray(result.principal_axes.map((row) => row[i])),
  );
  return [
    axis && {
      name: "the axis that was asked for",
      labels: ["Moment"],
      point,
      directions: [new Vector3(...axis).normalize()],
    },
    about && { name: "x, y, z through the point that was asked for", point, ...upright },
    { name: "x, y, z through the centre of mass", point: center, ...upright },
    {
      name: "the principal axes",
      labels: ["I₁", "I₂", "I₃"],
      point: center,
      directions: principal,
    },
  ].filter((axes) => axes !== null);
}

/** The two terms of the parallel-axis theorem: nᵀIn about its own centre, and m d². */
function momentTerms(body: Body, point: Vector3, n: Vector3): [own: number, offset: number] {
  const turned = new Vector3().fromArray(body.inertia.map((row) => n.dot(new Vector3(...row))));
  return [
    n.dot(turned),
    body.mass * new Vector3(...body.center_of_mass).sub(point).cross(n).lengthSq(),
  ];
}

const signOf = (part: Part) => (part.subtract ? -1 : 1);

function momentShare(part: Part, all: Body, { point, directions }: Axes, i: number): number | null {
  const [its, total] = [part, all].map((body) =>
    momentTerms(body, point, directions[i]).reduce((a, b) => a + b),
  );
  return total > 0 ? (signOf(part) * its) / total : null;
}

function shareCell(value: number | null): Child {
  const cell = el("span", { class: "share" }, share(value));
  cell.style.setProperty("--share", `${100 * Math.min(1, Math.max(0, value ?? 0))}%`);
  return cell;
}

function colourOf(row: PartRow): string {
  const leaves = leavesOf([row]).slice(0, 6);
  const each = leaves.map(({ part, first }) => (part.subtract ? colours.hollow : paint(first)));
  return `conic-gradient(${each.map((colour, i) => `${colour} 0 ${(100 * (i + 1)) / each.length}%`)})`;
}

function describe({ part, makeup, count }: PartRow): string {
  const what = makeup ? madeOf(part, makeup) : count > 1 && counted(count, "part");
  const status = part.status !== "exact" && part.status;
  return [part.subtract && "subtracted", what, status].filter(Boolean).join(", ");
}

function columnsOf(all: Body, axes: Axes, inGroups: boolean): Column<PartRow>[] {
  const name = (row: PartRow) => (inGroups ? row.path.slice(-1) : row.path).join(" › ");
  const nameCell = (row: PartRow) => {
    const cell = el(
      "div",
      { class: "named" },
      swatch(colourOf(row)),
      rowButton(name(row)),
      el("small", {}, describe(row)),
    );
    if (inGroups) cell.style.marginLeft = `${12 * Math.min(row.path.length - 1, 4)}px`;
    return cell;
  };
  const shareColumn = (label: string, key: (row: PartRow) => number | null) => ({
    label,
    key,
    cell: (row: PartRow) => shareCell(key(row)),
  });
  return [
    { label: "Part", words: true, key: name, cell: nameCell },
    {
      label: `Mass (${symbol("kg")})`,
      key: ({ part }) => signOf(part) * part.mass,
      cell: ({ part, key }) => [part.subtract && "-", bare(part.mass, `${key}.mass`, "kg", 4)],
    },
    shareColumn("Share", ({ part }) => (signOf(part) * part.mass) / all.mass),
    ...axes.labels.map((label, i) =>
      shareColumn(label, ({ part }) => momentShare(part, all, axes, i)),
    ),
  ];
}

function partDetails(data: ModelData, row: PartRow, axes: Axes): HTMLElement {
  const { part, key, makeup } = row;
  const terms = axes.directions.map((direction, i) => {
    const [own, offset] = momentTerms(part, axes.point, direction);
    const amount = (value: number) => bare(signOf(part) * value, "", "kg·m²", 4);
    return [axes.labels[i], amount(own), amount(offset), amount(own + offset)];
  });
  const instance = data.stage.instances.find(({ group }) => group === row.first);
  const cut = makeup && instance && cutView(data.stage.shapes[instance.shape], makeup);
  return card(
    [row.path.join(" › "), " ", part.status && badge(part.status)],
    note(describe(row)),
    facts(
      part.file !== undefined && ["File", part.file],
      ["Mass", num(part.mass, `${key}.mass`, "kg")],
      part.volume > 0 && ["Volume", num(part.volume, `${key}.volume`, "m³")],
      ["Centre of mass", centerOf(part, `${key}.center_of_mass`, 5)],
    ),
    el("h3", {}, `What it adds about ${axes.name} (${symbol("kg·m²")})`),
    table(["Axis", "About its own centre", "Mass × distance²", "In all"], terms),
    el(
      "h3",
      {},
      `Inertia about its own centre of mass, in the axes of the whole (${symbol("kg·m²")})`,
    ),
    matrix(part.inertia, `${key}.inertia`),
    cut && [el("h3", {}, "A cut, in its own axes"), cut],
  );
}

/** `onChoose` hears of each choice, whether it was made here or through `choose`. */
export function partsView(data: ModelData, tree: PartRow[], onChoose: (row?: PartRow) => void) {
  const { result, unlisted } = data;
  const choices = axesOf(data);
  const [holder, details] = [el("div"), el("div", { class: "optional" })];
  let [axes, inGroups] = [choices[0], true];
  let chosen: PartRow | undefined;
  let list: Table<PartRow>;
  const choose = (row?: PartRow) => {
    chosen = row === chosen ? undefined : row;
    show();
    onChoose(chosen);
  };
  const show = () => {
    list.choose(chosen);
    fill(details, chosen && partDetails(data, chosen, axes));
  };
  const build = () => {
    const rows = (order: Order<PartRow>) =>
      inGroups ? flattened(tree, order) : order(leavesOf(tree));
    list = new Table(columnsOf(result, axes, inGroups), { rows, onChoose: choose, boxed: true });
    fill(holder, list.element);
    show();
  };
  build();
  const about = choice(
    "Moments about",
    choices.map(({ name }) => name),
    (index) => {
      axes = choices[index];
      build();
    },
  );
  const groups =
    tree.some((row) => row.inner.length > 0) &&
    checkbox("In groups", true, (on) => {
      inGroups = on;
      build();
    });
  const sum = tree.reduce((total, { part }) => total + signOf(part) * part.mass, 0) / result.mass;
  const element = card(
    "Parts, and their shares of the whole",
    el("div", { class: "controls" }, about.field, groups),
    holder,
    note(
      "A share of a moment includes the part's mass times its squared distance from the axis.",
      unlisted.parts > 0
        ? ` ${counted(unlisted.parts, "more part is", "more parts are")} only in --format json.`
        : Math.abs(sum - 1) > 5e-4 &&
            ` Each part was weighed on its own, and their masses add up to ${percent(sum, 4)} of the whole's.`,
    ),
  );
  return { element, details, choose };
}
