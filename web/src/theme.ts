const dark = matchMedia("(prefers-color-scheme: dark)");
const root = document.documentElement;

/** These read well on both backgrounds. */
export const colours = {
  surface: "#a9b6c9",
  axes: ["#e5484d", "#2fa66a", "#3b82f6"],
  box: "#0ea5b7",
  declared: "#c953e0",
  center: "#f5b301",
  grey: "#8792a2",
  hollow: "#556070",
  orange: "#f0801a",
};

const paints = [
  "#6f9fe8",
  "#f2a65a",
  "#6cc493",
  "#c88be0",
  "#e6cf5c",
  "#e8808a",
  "#5ec6d4",
  "#b58f6b",
  "#a6cf5f",
  "#8f88e8",
  "#f0a0cc",
  "#4f9a94",
];

/** A colour for each part or body. */
export const paint = (index: number) =>
  paints[index] ?? `hsl(${Math.round(index * 137.508) % 360}, 55%, ${55 + 8 * (index % 3)}%)`;

export const themeColour = (name: string) => getComputedStyle(root).getPropertyValue(name).trim();

export function onTheme(action: () => void): void {
  root.addEventListener("theme", action);
}

/** The page follows the system until `toggle` is pressed. */
export function setUpTheme(toggle: HTMLElement): void {
  const set = (isDark: boolean) => {
    root.dataset.theme = isDark ? "dark" : "light";
    toggle.textContent = isDark ? "Light theme" : "Dark theme";
    root.dispatchEvent(new Event("theme"));
  };
  set(dark.matches);
  dark.addEventListener("change", () => set(dark.matches));
  toggle.addEventListener("click", () => set(root.dataset.theme !== "dark"));
}
