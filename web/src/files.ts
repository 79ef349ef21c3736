import type { Row, TableData } from "./data";
import { type Child, badge, codes, el, facts, field, fill, heading, note, warning } from "./dom";
import { chips, filterBox, outcomeTiles, searchFor } from "./filters";
import { bare, centerOf, counted, digitsFor, errorLimit, massRange, matrix, whole } from "./format";
import { type Column, Table, rowButton } from "./table";
import { symbol, unitSize } from "./units";

/** The folder that holds all the files, with its slash. */
function sharedFolder(rows: Row[]): string {
  const above = (path: string) => path.slice(0, path.lastIndexOf("/") + 1);
  let folder = above(rows[0]?.[0] ?? "");
  for (const [file] of rows) while (!file.startsWith(folder)) folder = above(folder.slice(0, -1));
  return folder;
}

function entryOf(row: Row, folder: string) {
  const [
    file,
    body,
    status,
    failedChecks,
    error,
    mass,
    volume,
    triangles,
    findings,
    assumed,
    details,
  ] = row;
  const messages = details?.[0] ?? [];
  const name = file.slice(folder.length) + (body === null ? "" : ` › ${body}`);
  const outcome = failedChecks > 0 ? "check failed" : status;
  return {
    ...{ name, status, outcome, error, mass, volume, triangles, findings, assumed, details },
    failures: messages.slice(0, status === "failed" ? 1 : failedChecks),
    text: [folder + name, ...findings, ...messages].join("\n").toLowerCase(),
  };
}

type Entry = ReturnType<typeof entryOf>;

function columnsOf(outcomes: string[]): Column<Entry>[] {
  return [
    { label: "File", words: true, key: ({ name }) => name, cell: ({ name }) => rowButton(name) },
    {
      label: "Outcome",
      words: true,
      key: ({ outcome }) => outcomes.indexOf(outcome),
      cell: ({ outcome }) => badge(outcome),
    },
    {
      label: "Error up to",
      key: ({ error, mass }) => (mass === null ? null : (error ?? Number.MAX_VALUE)),
      cell: ({ error, mass }) => (mass === null ? "–" : errorLimit(error)),
    },
    {
      label: `Mass (${symbol("kg")})`,
      key: ({ mass }) => mass,
      cell: ({ mass, error, assumed }) => [
        bare(mass, "mass", "kg", digitsFor(error)),
        assumed && "*",
      ],
    },
    {
      label: `Volume (${symbol("m³")})`,
      key: ({ volume }) => volume,
      cell: ({ volume, error }) => bare(volume, "volume", "m³", digitsFor(error)),
    },
    {
      label: "Triangles",
      key: ({ triangles }) => triangles,
      cell: ({ triangles }) => (triangles === null ? "–" : whole(triangles)),
    },
    {
      label: "Findings",
      words: true,
      key: ({ findings }) => findings.join() || null,
      cell: ({ findings, failures }) => [
        findings.length > 0 && codes(findings),
        failures.map((message) => el("p", { class: "failure" }, message)),
      ],
    },
  ];
}

function detailsOf({ details, mass, status, error }: Entry): Child {
  if (!details)
    return note("The details were left out to keep this page small. They are in --format json.");
  const [messages, center_of_mass, inertia, range] = details;
  return [
    messages.map((message) => el("p", {}, message)),
    center_of_mass &&
      inertia &&
      mass !== null && [
        facts(["Status", status], range && ["Mass range", massRange(range, digitsFor(error))], [
          "Centre of mass",
          centerOf({ mass, center_of_mass, inertia }, ""),
        ]),
        el("h3", {}, `Inertia about the centre of mass (${symbol("kg·m²")})`),
        matrix(inertia),
      ],
  ];
}

function toggleDetails(entry: Entry, line: HTMLElement): void {
  const next = line.nextElementSibling;
  const isOpen = next?.className === "details";
  if (isOpen) next.remove();
  else line.after(el("tr", { class: "details" }, el("td", { colspan: "7" }, detailsOf(entry))));
  line.querySelector("button")?.setAttribute("aria-expanded", String(!isOpen));
}

const findingsOf = ({ findings }: Entry) => (findings.length > 0 ? findings : ["no finding"]);

function filtersOf(entries: Entry[], counts: TableData["counts"], changed: () => void) {
  const tally = new Map<string, number>();
  for (const code of entries.flatMap(findingsOf)) tally.set(code, (tally.get(code) ?? 0) + 1);
  const outcomes = outcomeTiles(counts, changed);
  const findings = chips(
    [...tally].sort((a, b) => b[1] - a[1]),
    (code) => code,
    "chip",
    changed,
  );
  const search = filterBox("search", "Names, findings, messages", changed);
  const [error, least, most] = ["0", "0", "∞"].map((hint) => filterBox("number", hint, changed));
  const test = () => {
    const isFound = searchFor(search);
    const [low, high] = [least, most].map((box) => box.valueAsNumber * unitSize("kg"));
    const above = error.valueAsNumber / 100;
    return (entry: Entry) =>
      outcomes.passes([entry.outcome]) &&
      findings.passes(findingsOf(entry)) &&
      (entry.mass === null
        ? [low, high, above].every(Number.isNaN)
        : !(entry.mass < low || entry.mass > high || (entry.error ?? above) < above)) &&
      isFound(entry.text);
  };
  const fields = [
    field("Search", search),
    field("Error from (%)", error),
    field(`Mass from (${symbol("kg")})`, least),
    field(`Mass to (${symbol("kg")})`, most),
  ];
  return {
    tiles: outcomes.element,
    controls: [
      el("div", { class: "controls filters" }, fields),
      el("div", { class: "chips", role: "group", "aria-label": "Findings" }, findings.buttons),
    ],
    test,
  };
}

export function filesPage({ counts, rows }: TableData): Child {
  const outcomes = Object.keys(counts);
  const total = Object.values(counts).reduce((sum, count) => sum + count, 0);
  const folder = sharedFolder(rows);
  const entries = rows.map((row) => entryOf(row, folder));
  const doubt = ({ outcome, error }: Entry) =>
    outcome === "exact" ? 0 : (error ?? Number.MAX_VALUE);
  entries.sort(
    (a, b) => outcomes.indexOf(a.outcome) - outcomes.indexOf(b.outcome) || doubt(b) - doubt(a),
  );
  const position = el("p", { class: "note", role: "status" });
  const filters = filtersOf(entries, counts, () => table.refresh());
  const table = new Table(columnsOf(outcomes), {
    rows: (order) => {
      const matching = entries.filter(filters.test());
      fill(
        position,
        matching.length > 0
          ? `${whole(matching.length)} of ${whole(entries.length)}`
          : "Nothing matches.",
        matching.some(({ assumed }) => assumed) &&
          ". * At an assumed density, in whole or in part.",
      );
      return order(matching);
    },
    onChoose: toggleDetails,
  });
  table.element.classList.add("files");
  const hasBodies = rows.some((row) => row[1] !== null);
  return [
    heading(
      counted(total, hasBodies ? "result" : "file"),
      null,
      folder && `In ${folder}. `,
      "The worst come first. Choose any outcomes and findings to see only those, or a row for its details.",
    ),
    filters.tiles,
    total > rows.length &&
      warning(
        `To keep this page small, the ${whole(total - rows.length)} with the best outcomes are not listed. --format csv has them all.`,
      ),
    el("section", { class: "card" }, filters.controls, position, table.element),
  ];
}
