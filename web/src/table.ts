import type { Row, TableData } from "./data";
import {
  type Child,
  badge,
  button,
  choice,
  el,
  facts,
  field,
  fill,
  heading,
  note,
  scroller,
  tableRow,
  tile,
  tiles,
  warning,
} from "./dom";
import { bare, counted, errorLimit, matrix, vector, whole } from "./format";
import { symbol, unitSize } from "./units";

const rowsPerPage = 100;
const statuses = ["exact", "repaired", "estimated", "failed"];

/** Each with what it sorts by. A row without a value comes last either way. */
const columns: [label: string, key: (row: Row) => string | number | null, unit?: string][] = [
  ["File", (row) => row[0]],
  ["Status", (row) => statuses.indexOf(row[1])],
  ["Error limit", (row) => row[2]],
  ["Mass", (row) => row[3], "kg"],
  ["Volume", (row) => row[4], "m³"],
  ["Triangles", (row) => row[5]],
  ["Findings", (row) => row[6].join() || null],
];

function sorted(rows: Row[], column: number, sign: number): Row[] {
  const keyed = rows.map((row) => ({ row, key: columns[column][1](row) }));
  keyed.sort(({ key: a }, { key: b }) => {
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    return a < b ? -sign : a > b ? sign : 0;
  });
  return keyed.map(({ row }) => row);
}

function detailsOf(row: Row): Child {
  if (!row[8])
    return note("The details were left out to keep this page small. They are in --format json.");
  const [messages, center, inertia] = row[8];
  return [
    messages.map((message) => el("p", {}, message)),
    center &&
      inertia &&
      facts(
        ["Centre of mass", vector(center, "", "m")],
        [`Inertia (${symbol("kg·m²")})`, matrix(inertia)],
      ),
  ];
}

function rowOf(row: Row): HTMLElement {
  const [file, status, error, mass, volume, triangles, findings, assumed] = row;
  let details: HTMLElement | undefined;
  const toggle = () => {
    details?.remove();
    details = details
      ? undefined
      : el("tr", { class: "details" }, el("td", { colspan: "7" }, detailsOf(row)));
    if (details) line.after(details);
    name.setAttribute("aria-expanded", String(Boolean(details)));
  };
  const name = button(file, toggle, { class: "link", "aria-expanded": "false" });
  const line = tableRow([
    name,
    badge(status),
    errorLimit(error),
    [bare(mass, "mass", "kg"), assumed && "*"],
    bare(volume, "volume", "m³"),
    triangles === null ? "–" : whole(triangles),
    findings.map((code) => el("code", {}, code)),
  ]);
  return line;
}

function filtersOf(rows: Row[], changed: () => void) {
  const codes = [...new Set(rows.flatMap((row) => row[6]))].sort();
  const input = (type: string, placeholder: string) => {
    const element = el("input", { type, placeholder, step: "any" });
    element.addEventListener("input", changed);
    return element;
  };
  const name = input("search", "Part of a name");
  const status = choice("Status", ["Any", ...statuses], changed);
  const finding = choice("Finding", ["Any", "None", ...codes], changed);
  const [error, least, most] = ["1e-6", "0", "∞"].map((hint) => input("number", hint));
  const test = () => {
    const part = name.value.toLowerCase();
    const wanted = statuses[status.select.selectedIndex - 1];
    const code = finding.select.selectedIndex - 2;
    const above = error.valueAsNumber;
    const [low, high] = [least, most].map((box) => box.valueAsNumber * unitSize("kg"));
    const atLeast = (a: number | null, b: number) => Number.isNaN(b) || (a !== null && a >= b);
    return (row: Row) =>
      (!wanted || row[1] === wanted) &&
      (code === -2 || (code === -1 ? row[6].length === 0 : row[6].includes(codes[code]))) &&
      atLeast(row[2], above) &&
      atLeast(row[3], low) &&
      atLeast(row[3] === null ? null : -row[3], -high) &&
      row[0].toLowerCase().includes(part);
  };
  const fields = [
    field("File", name),
    status.field,
    finding.field,
    field("Error from", error),
    field(`Mass from (${symbol("kg")})`, least),
    field(`Mass to (${symbol("kg")})`, most),
  ];
  return { element: el("div", { class: "controls filters" }, fields), test };
}

function tableCard(all: Row[]): HTMLElement {
  let ordered = all;
  let matching = all;
  let first = 0;
  const body = el("tbody");
  const position = el("span", { class: "note", role: "status" });
  const show = (from: number) => {
    first = from;
    const rows = matching.slice(first, first + rowsPerPage);
    fill(body, rows.map(rowOf));
    fill(
      position,
      rows.length > 0
        ? `${whole(first + 1)}–${whole(first + rows.length)} of ${whole(matching.length)}`
        : "No file matches.",
    );
    previous.disabled = first === 0;
    next.disabled = first + rowsPerPage >= matching.length;
  };
  const previous = button("Previous", () => show(first - rowsPerPage));
  const next = button("Next", () => show(first + rowsPerPage));
  const filter = () => {
    matching = ordered.filter(filters.test());
    show(0);
  };
  const filters = filtersOf(all, filter);
  const heads: HTMLElement[] = columns.map(([name, , unit], column) => {
    const label = unit ? `${name} (${symbol(unit)})` : name;
    const sort = () => {
      const descending = heads[column].getAttribute("aria-sort") === "ascending";
      for (const head of heads) head.removeAttribute("aria-sort");
      heads[column].setAttribute("aria-sort", descending ? "descending" : "ascending");
      ordered = sorted(all, column, descending ? -1 : 1);
      filter();
    };
    return el("th", { scope: "col" }, button(label, sort, { class: "sort" }));
  });
  show(0);
  return el(
    "section",
    { class: "card" },
    filters.element,
    scroller(el("table", { class: "files" }, el("thead", {}, el("tr", {}, heads)), body)),
    el("div", { class: "controls pager" }, previous, next, position),
    all.some((row) => row[7]) && note("* At an assumed density: no material was given."),
  );
}

export function tablePage({ counts, rows }: TableData): Child {
  const total = counts.reduce((sum, [, count]) => sum + count, 0);
  const of = new Map(counts);
  return [
    heading(
      counted(total, "file"),
      null,
      "Choose a column to sort by it, or a file for its findings and tensor.",
    ),
    tiles(statuses.map((status) => tile(badge(status), whole(of.get(status) ?? 0)))),
    total > rows.length &&
      warning(
        `To keep this page small, ${whole(total - rows.length)} files are not listed, the exact ones before any other. --format csv has them all.`,
      ),
    tableCard(rows),
  ];
}
