import uPlot from "uplot";
import { type Child, el, fill, swatch } from "./dom";
import { bare, short } from "./format";
import { onTheme, themeColour } from "./theme";

export interface Curve {
  label: string;
  colour: string;
  values: (number | null)[];
  look?: "dots" | "dashed" | "band";
}

export interface Chart {
  title: string;
  xLabel: string;
  yLabel?: string;
  x: number[];
  /** Two of the look "band" in a row are its upper and lower edge. */
  curves: Curve[];
  logX?: boolean;
  logY?: boolean;
  /** Whether the x values are whole numbers. */
  counts?: boolean;
  /** Leaves out the label under the x axis. */
  terse?: boolean;
  height?: number;
  onPick?: (index: number) => void;
}

/** uPlot gets numbers of a modest size, which it can always find ticks for. */
interface Mapping {
  to: (value: number) => number;
  from: (value: number) => number;
  range: [number, number];
  logarithmic: boolean;
}

function mappingOf(all: (number | null)[], logarithmic: boolean, margin: number): Mapping {
  const values = all.filter((value): value is number => Number.isFinite(value));
  const low = values.reduce((a, b) => Math.min(a, b), values[0] ?? 1);
  const high = values.reduce((a, b) => Math.max(a, b), low);
  if (logarithmic) {
    const range: Mapping["range"] = [
      Math.floor(Math.log10(low) - 0.05),
      Math.ceil(Math.log10(high) + 0.05),
    ];
    return { to: Math.log10, from: (value) => 10 ** value, range, logarithmic };
  }
  const size = Math.max(-low, high) || 1;
  const unit = 10 ** Math.floor(Math.log10(size));
  // What is conserved shows as a level line, not as its rounding noise.
  const pad = Math.max(margin * (high - low), (2e-3 * size - (high - low)) / 2);
  const range: Mapping["range"] = [(low - pad) / unit, (high + pad) / unit];
  return { to: (value) => value / unit, from: (value) => value * unit, range, logarithmic };
}

function axisOf(mapping: Mapping, label?: string): uPlot.Axis {
  const rule = { stroke: () => themeColour("--line"), width: 1 };
  const font = "12px system-ui, sans-serif";
  const tick = (value: number) =>
    mapping.logarithmic ? `1e${value}` : short(mapping.from(value), 6);
  return {
    ...(label ? { label, labelFont: font, labelSize: 20 } : {}),
    ...(mapping.logarithmic ? { incrs: [1, 2, 5, 10] } : {}),
    font,
    stroke: () => themeColour("--muted"),
    grid: rule,
    ticks: { ...rule, size: 4 },
    values: (_, ticks) => ticks.map(tick),
  };
}

function seriesOf({ label, colour, look }: Curve): uPlot.Series {
  return {
    label,
    stroke: colour,
    width: look === "band" ? 0 : look === "dashed" ? 1.5 : 2,
    dash: look === "dashed" ? [5, 4] : undefined,
    points: { show: look === "dots", size: 6, fill: colour },
  };
}

/** With a line of the curves' values: those under the pointer, else at the mark or the end. */
export class Plot {
  private readonly readout = el("div", { class: "readout" });
  private readonly area = el("div");
  readonly element = el("div", { class: "plot", role: "group" }, this.readout, this.area);
  private readonly marker = el("div", { class: "marker" });
  private plot?: uPlot;
  private chart?: Chart;
  private x?: Mapping;
  private marked?: number;

  constructor() {
    new ResizeObserver(() => {
      const width = this.element.clientWidth;
      if (width > 0) this.plot?.setSize({ width, height: this.plot.height });
    }).observe(this.element);
    onTheme(() => this.plot?.redraw());
  }

  show(chart: Chart): this {
    const x = mappingOf(chart.x, chart.logX ?? false, 0);
    const y = mappingOf(
      chart.curves.flatMap((curve) => curve.values),
      chart.logY ?? false,
      0.08,
    );
    const band = chart.curves.findIndex((curve) => curve.look === "band");
    const widest = (labels: string[] | null) =>
      Math.max(3, ...(labels ?? []).map((text) => text.length));
    const options: uPlot.Options = {
      width: this.element.clientWidth || 280,
      height: chart.height ?? 220,
      padding: [10, 26, 0, 0],
      scales: { x: { time: false, range: x.range }, y: { range: y.range } },
      axes: [
        {
          ...axisOf(x, chart.terse ? "" : chart.xLabel),
          ...(chart.counts
            ? { incrs: [1, 10, 100, 1000].flatMap((n) => [n, 2 * n, 5 * n]).map(x.to) }
            : {}),
          size: 26,
          space: 64,
        },
        { ...axisOf(y, chart.yLabel), space: 24, size: (_, labels) => 14 + 8 * widest(labels) },
      ],
      series: [{}, ...chart.curves.map(seriesOf)],
      bands:
        band < 0 ? [] : [{ series: [band + 1, band + 2], fill: `${chart.curves[band].colour}30` }],
      cursor: { y: false, drag: { x: false, y: false } },
      legend: { show: false },
      hooks: { setCursor: [() => this.read()] },
    };
    const mapped = (value: number | null) =>
      value === null || !Number.isFinite(value) ? null : y.to(value);
    const data = chart.curves.map((curve) => curve.values.map(mapped));
    this.plot?.destroy();
    const plot = new uPlot(options, [chart.x.map(x.to), ...data], this.area);
    plot.over.addEventListener("click", (event) => chart.onPick?.(plot.posToIdx(event.offsetX)));
    this.element.setAttribute("aria-label", chart.title);
    this.plot = plot;
    this.chart = chart;
    this.x = x;
    this.read();
    return this;
  }

  /** A vertical line at one of the points. */
  mark(index: number): void {
    if (!this.x || !this.chart) return;
    const [low, high] = this.x.range;
    this.marked = index;
    this.marker.style.left = `${(100 * (this.x.to(this.chart.x[index]) - low)) / (high - low)}%`;
    if (this.marker.parentNode !== this.plot?.over) this.plot?.over.append(this.marker);
    this.read();
  }

  private read(): void {
    if (!this.chart) return;
    const { x, xLabel, curves } = this.chart;
    const index = this.plot?.cursor.idx ?? this.marked ?? x.length - 1;
    const item = (label: Child, value: number | null) =>
      el("span", {}, label, " ", bare(value, "", "", 4));
    const size = Math.max(...curves.map(({ values }) => Math.abs(values[index] ?? 0)));
    const isNoise = (value: number | null) =>
      !this.chart?.logY && Math.abs(value ?? 1) < 1e-13 * size;
    fill(
      this.readout,
      item(xLabel, x[index]),
      curves.map(({ label, colour, values, look }) =>
        item(
          [swatch(look === "band" ? `${colour}50` : colour), label],
          isNoise(values[index]) ? 0 : values[index],
        ),
      ),
    );
  }
}
