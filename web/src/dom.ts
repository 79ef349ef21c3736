// The only way that anything gets into the page. Strings become text nodes, never markup.
import type { Finding } from "./data";

export type Child = Node | string | false | null | undefined | Child[];

/** Browsers break a line at the minus of an exponent or an option, so these get an element. */
function unbroken(text: string): (Node | string)[] {
  return text
    .split(/(-?\d[\d.]{0,30}e-\d+|--[a-z][a-z-]{0,20})/)
    .map((piece, i) =>
      i % 2 === 0
        ? piece
        : Object.assign(document.createElement("span"), { className: "whole", textContent: piece }),
    );
}

function nodesOf(child: Child): (Node | string)[] {
  if (Array.isArray(child)) return child.flatMap(nodesOf);
  if (!child) return [];
  return typeof child === "string" ? unbroken(child).filter(Boolean) : [child];
}

export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...nodesOf(children));
}

export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  fill(element, children);
  return element;
}

export function button(label: Child, action: () => void, attributes = {}): HTMLButtonElement {
  const element = el("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", action);
  return element;
}

/** Calls `action` with the index of the choice. */
export function choice(label: string, options: string[], action: (index: number) => void) {
  const items = options.map((option) => el("option", {}, option));
  const select = el("select", { "aria-label": label }, items);
  select.addEventListener("change", () => action(select.selectedIndex));
  return { select, field: field(label, select) };
}

export const field = (label: string, control: Child) =>
  el("label", { class: "field" }, el("span", {}, label), control);

export const card = (title: Child, ...children: Child[]) =>
  el("section", { class: "card" }, el("h2", {}, title), children);

export const badge = (word: string) =>
  el("span", { class: `badge ${word.split(" ").at(-1)}` }, word);

export const note = (...children: Child[]) => el("p", { class: "note" }, children);

export const warning = (...children: Child[]) => el("p", { class: "warning" }, children);

export function swatch(colour: string): HTMLElement {
  const element = el("span", { class: "swatch" });
  element.style.background = colour;
  return element;
}

export function heading(title: string, mark: Child, ...subtitle: Child[]): HTMLElement {
  document.title = `${title} · inertia`;
  return el("div", { class: "heading" }, el("h1", {}, title), mark, note(subtitle));
}

/** With the file's folder small, and apart from its name. */
export function fileHeading(path: string, mark: Child, ...subtitle: Child[]): HTMLElement {
  const cut = path.lastIndexOf("/") + 1;
  const element = heading(path.slice(cut), mark, subtitle);
  if (cut > 0) element.prepend(el("p", { class: "note folder" }, path.slice(0, cut)));
  return element;
}

export const tile = (label: Child, value: Child, remark?: Child) =>
  el("div", { class: "tile" }, el("span", {}, label), el("b", {}, value), el("small", {}, remark));

export const tiles = (...children: Child[]) => el("div", { class: "tiles" }, children);

export function facts(...rows: ([string, Child] | false | null | undefined)[]): HTMLElement {
  const items = rows.map((row) => row && [el("dt", {}, row[0]), el("dd", {}, row[1])]);
  return el("dl", {}, items);
}

export function checkbox(label: Child, checked: boolean, action: (checked: boolean) => void) {
  const box = Object.assign(el("input", { type: "checkbox" }), { checked });
  box.addEventListener("change", () => action(box.checked));
  return el("label", { class: "check" }, box, label);
}

export const codes = (words: string[]) =>
  el(
    "span",
    { class: "codes" },
    words.map((word) => el("code", {}, word)),
  );

export const findingLines = (findings: Finding[]) =>
  findings.map(({ code, message }) => el("p", {}, el("code", {}, code), " ", message));

export const stack = (...children: Child[]) => el("div", { class: "stack" }, children);

/** Scrolls a list, and not the page, so that the item shows. */
export function scrollWithin(list: HTMLElement, item: Element): void {
  const [outer, inner] = [list.getBoundingClientRect(), item.getBoundingClientRect()];
  if (inner.top < outer.top + 40 || inner.bottom > outer.bottom)
    list.scrollTop += inner.top - outer.top - (outer.height - inner.height) / 2;
}
