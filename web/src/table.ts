// Tables. One that is too wide for its place becomes a list of labelled values, so nothing is cut.
import { type Child, button, el, fill, scrollWithin } from "./dom";

export interface Column<Row> {
  label: Child;
  cell: (row: Row) => Child;
  /** What it sorts by. A row without a value comes last either way. */
  key?: (row: Row) => string | number | null;
  /** Whether it holds words, which wrap and sort from A. Numbers sort from the largest. */
  words?: boolean;
}

export type Order<Row> = (rows: Row[]) => Row[];

interface Behaviour<Row> {
  /** The rows to show, put in `order`. */
  rows: (order: Order<Row>) => Row[];
  /** For a click on a row. Its first cell should hold a button, for the keyboard. */
  onChoose?: (row: Row, line: HTMLElement) => void;
  /** Whether it scrolls on its own, beside a view. */
  boxed?: boolean;
}

/** So many rows are added whenever the last one comes near. */
const batch = 150;
const collator = new Intl.Collator("en", { numeric: true });

function orderBy<Row>(key: Column<Row>["key"], sign: number): Order<Row> {
  return (rows) => {
    if (!key) return rows;
    const keyed = rows.map((row) => ({ row, value: key(row) }));
    keyed.sort(({ value: a }, { value: b }) => {
      if (a === null || b === null) return Number(a === null) - Number(b === null);
      return sign * (typeof a === "string" ? collator.compare(a, String(b)) : a - Number(b) || 0);
    });
    return keyed.map(({ row }) => row);
  };
}

export class Table<Row> {
  readonly element: HTMLElement;
  private readonly body = el("tbody");
  private readonly heads: HTMLElement[];
  private readonly lines = new Map<Row, HTMLElement>();
  private readonly lastLine = new IntersectionObserver(
    (entries) => entries.some((entry) => entry.isIntersecting) && this.extend(),
    { rootMargin: "800px" },
  );
  private order: Order<Row> = (rows) => rows;
  private rows: Row[] = [];
  private chosen?: Row;

  constructor(
    private readonly columns: Column<Row>[],
    private readonly behaviour: Behaviour<Row>,
  ) {
    this.heads = columns.map(({ label, key, words }, i) =>
      el(
        "th",
        { scope: "col", class: words ? "words" : "" },
        key ? button(label, () => this.sort(i), { class: "sort" }) : label,
      ),
    );
    const table = el("table", {}, el("thead", {}, el("tr", {}, this.heads)), this.body);
    this.element = el("div", { class: behaviour.boxed ? "table boxed" : "table" }, table);
    let width = 0;
    new ResizeObserver(([{ borderBoxSize }]) => {
      if (borderBoxSize[0].inlineSize !== width) requestAnimationFrame(() => this.fit());
      width = borderBoxSize[0].inlineSize;
    }).observe(this.element);
    this.refresh();
  }

  refresh(): void {
    this.rows = this.behaviour.rows(this.order);
    this.lines.clear();
    fill(this.body);
    this.extend();
  }

  /** Marks a row, or none, and scrolls a boxed table to it. */
  choose(row?: Row): void {
    this.chosen = row;
    const index = row === undefined ? -1 : this.rows.indexOf(row);
    while (this.lines.size <= index) this.extend();
    for (const [other, line] of this.lines)
      line.setAttribute("aria-current", String(other === row));
    if (index >= 0) scrollWithin(this.element, this.lines.get(this.rows[index]) as HTMLElement);
  }

  fit(): void {
    this.element.classList.remove("stacked");
    this.element.classList.toggle("stacked", this.element.scrollWidth > this.element.clientWidth);
  }

  /** The natural way first, then the other, and then as it was at first. */
  private sort(column: number): void {
    const { key, words } = this.columns[column];
    const cycle = words ? ["ascending", "descending"] : ["descending", "ascending"];
    const next = cycle[cycle.indexOf(this.heads[column].getAttribute("aria-sort") ?? "") + 1];
    for (const head of this.heads) head.removeAttribute("aria-sort");
    if (next) this.heads[column].setAttribute("aria-sort", next);
    this.order = orderBy(next ? key : undefined, next === "ascending" ? 1 : -1);
    this.refresh();
  }

  private extend(): void {
    const labels = this.heads.map((head) => head.textContent ?? "");
    for (const row of this.rows.slice(this.lines.size, this.lines.size + batch)) {
      const cells = this.columns.map(({ cell, words }, i) =>
        el("td", { "data-label": labels[i], class: words ? "words" : "" }, cell(row)),
      );
      const line = el("tr", {}, cells);
      const { onChoose } = this.behaviour;
      if (onChoose) {
        line.setAttribute("aria-current", String(row === this.chosen));
        line.addEventListener("click", () => onChoose(row, line));
      }
      this.lines.set(row, line);
      this.body.append(line);
    }
    this.lastLine.disconnect();
    const last = this.lines.get(this.rows[this.lines.size - 1]);
    if (last && this.lines.size < this.rows.length) this.lastLine.observe(last);
    if (this.element.isConnected) this.fit();
  }
}

/** A row's name. The row itself takes the click. */
export const rowButton = (...label: Child[]) =>
  el("button", { type: "button", class: "link" }, label);

/** One that neither sorts nor takes clicks. Its first column names the rows. */
export function table(header: Child[], rows: Child[][]): HTMLElement {
  const columns = header.map((label, i) => ({
    label,
    cell: (row: Child[]) => row[i],
    words: i === 0,
  }));
  return new Table(columns, { rows: () => rows }).element;
}
