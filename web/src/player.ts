import { button, choice, el, fill } from "./dom";
import { num } from "./format";

const speeds = [0.01, 0.1, 0.25, 1, 4, 10, 100, 1000];
/** In seconds. A hidden or stalled page goes on where it stopped. */
const longestTick = 0.25;

/** A play button and a time slider. */
export class Player {
  readonly element: HTMLElement;
  frame = 0;
  private readonly slider: HTMLInputElement;
  private readonly clock = el("span", { class: "clock" });
  private readonly toggle = button("Play", () => this.play(this.request === 0), {
    class: "primary",
  });
  private readonly speed = choice(
    "Speed",
    speeds.map((speed) => `${speed}×`),
    () => {},
  );
  private request = 0;

  constructor(
    private readonly times: number[],
    private readonly show: (frame: number) => void,
  ) {
    this.slider = el("input", {
      type: "range",
      min: "0",
      max: String(times.length - 1),
      "aria-label": "Time",
    });
    this.slider.addEventListener("input", () => this.seek(this.slider.valueAsNumber));
    // Real time, unless that would be over at once or take minutes.
    const duration = times[times.length - 1];
    const fitting = speeds.findIndex((speed) => duration / speed <= (duration < 0.5 ? 5 : 60));
    const least = duration < 0.5 ? 0 : speeds.indexOf(1);
    this.speed.select.selectedIndex = fitting < 0 ? speeds.length - 1 : Math.max(fitting, least);
    this.element = el(
      "div",
      { class: "player" },
      this.slider,
      this.toggle,
      this.clock,
      this.speed.field,
    );
  }

  seek(frame: number): void {
    this.play(false);
    this.moveTo(frame);
  }

  private moveTo(frame: number): void {
    this.frame = frame;
    this.slider.valueAsNumber = frame;
    fill(this.clock, num(this.times[frame], "time", "s", 6));
    this.slider.setAttribute("aria-valuetext", this.clock.textContent ?? "");
    this.show(frame);
  }

  private play(on: boolean): void {
    cancelAnimationFrame(this.request);
    this.request = 0;
    fill(this.toggle, on ? "Pause" : "Play");
    if (!on) return;
    const last = this.times.length - 1;
    if (this.frame === last) this.moveTo(0);
    let time = this.times[this.frame];
    let before: number | undefined;
    const tick = (now: number) => {
      const elapsed = Math.min((now - (before ?? now)) / 1000, longestTick);
      time += elapsed * speeds[this.speed.select.selectedIndex];
      before = now;
      let frame = this.frame;
      while (frame < last && this.times[frame + 1] <= time) frame++;
      this.moveTo(frame);
      if (frame === last) return this.play(false);
      this.request = requestAnimationFrame(tick);
    };
    this.request = requestAnimationFrame(tick);
  }
}
