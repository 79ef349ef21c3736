// What narrows down a long table.
import { type Child, badge, button, el } from "./dom";
import { whole } from "./format";

/** Buttons of which any number can be pressed. A row passes if it has one of those, or none is. */
export function chips(
  counts: [string, number][],
  label: (word: string) => Child,
  kind: string,
  changed: () => void,
) {
  const pressed = new Set<string>();
  const buttons = counts.map(([word, count]) => {
    const press = () => {
      if (!pressed.delete(word)) pressed.add(word);
      chip.setAttribute("aria-pressed", String(pressed.has(word)));
      changed();
    };
    const chip = button([label(word), el("b", {}, whole(count))], press, {
      class: kind,
      "aria-pressed": "false",
    });
    chip.disabled = count === 0;
    return chip;
  });
  return {
    buttons,
    passes: (words: string[]) => pressed.size === 0 || words.some((word) => pressed.has(word)),
  };
}

/** A tile for each outcome, which tells its count and filters by it. */
export function outcomeTiles(counts: Record<string, number>, changed: () => void) {
  const { buttons, passes } = chips(Object.entries(counts), badge, "tile", changed);
  const attributes = { class: "tiles outcomes", role: "group", "aria-label": "Outcomes" };
  return { element: el("div", attributes, buttons), passes };
}

export function filterBox(type: string, placeholder: string, changed: () => void) {
  const element = el("input", { type, placeholder, step: "any" });
  element.addEventListener("input", changed);
  return element;
}

/** A test of whether a text in lower case has each word that was typed. */
export function searchFor({ value }: HTMLInputElement): (text: string) => boolean {
  const words = value.toLowerCase().split(/\s+/);
  return (text) => words.every((word) => text.includes(word));
}
