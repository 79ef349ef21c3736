// What lib/src/report writes into the page. All is in SI units.

export type Triple = [number, number, number];
/** A position, and a quaternion as w, x, y, z. */
export type Pose = number[];

export interface Finding {
  code: string;
  message: string;
}

/** `points` are floats, from `center` and in units of `size`. Both strings are Base64. */
export interface Geometry {
  center: Triple;
  size: number;
  points: string;
  corners: string;
}

export interface InertiaBox {
  pose: Pose;
  size: Triple;
  exists: boolean;
}

export interface Mark {
  code: string;
  faces: Geometry | null;
  except: Geometry | null;
}

/** Each list holds the volume, the mass, Ixx, Iyy and Izz. */
export interface Convergence {
  integral: number[];
  samples: number;
  steps: { grids: number; value: number[]; error: number[] }[];
}

export interface Shape {
  name: string;
  faces: Geometry | null;
  marks: Mark[];
  places: (Finding & { bounds: [Triple, Triple] })[];
  convergence: Convergence | null;
}

export interface Stage {
  shapes: Shape[];
  instances: { shape: number; pose: Pose; group: number; subtracted: boolean }[];
  points: { box: InertiaBox | null; group: number }[];
  simplified: boolean;
  left_out: number;
}

export interface Body {
  mass: number;
  center_of_mass: Triple;
  inertia: Triple[];
}

export interface Part extends Body {
  name?: string;
  subtract?: boolean;
  volume: number;
  parts?: Part[];
}

export interface CrossCheck {
  standard_error: number;
  samples: number;
  agrees: boolean | null;
}

export interface Result extends Body {
  file: string;
  status: string;
  volume: number;
  surface_area: number;
  density: number | null;
  density_assumed: boolean;
  triangles: number;
  units: string;
  units_assumed: boolean;
  bounds: [Triple, Triple];
  principal_moments: Triple;
  principal_axes: Triple[];
  inertia_about?: Triple[];
  moment_about_axis?: number;
  relative_error: number;
  overlap_test: string;
  cross_check: CrossCheck | null;
  findings: Finding[];
  parts?: Part[];
  hull?: Part;
  box?: Part;
}

export interface ModelData {
  kind: "model";
  result: Result;
  unlisted: number;
  about: Triple | null;
  axis: Triple | null;
  box: InertiaBox | null;
  blocks: { name: string; text?: string; error?: string }[];
  stage: Stage;
}

export type Row = [
  file: string,
  status: string,
  error: number | null,
  mass: number | null,
  volume: number | null,
  triangles: number | null,
  findings: string[],
  densityAssumed: boolean,
  details?: [messages: string[], center?: Triple, inertia?: Triple[]],
];

export interface TableData {
  kind: "table";
  counts: [string, number][];
  rows: Row[];
}

export interface Link {
  name: string;
  line: number;
  verdict: string;
  findings: Finding[];
  pose: Pose;
  declared: (Body & { box: InertiaBox | null }) | null;
  computed: (Body & { box: InertiaBox | null; relative_error: number | null }) | null;
}

export interface Robot {
  file: string;
  name: string;
  links: Link[];
  unlisted: number;
  stage: Stage;
}

export interface RobotsData {
  kind: "robots";
  robots: Robot[];
  failures: string[];
}

export interface MotionData {
  kind: "motion";
  file: string;
  scene: {
    step: number;
    integrator: string;
    gravity: Triple;
    ground: number | null;
    bodies: { name: string; mass: number; box: InertiaBox | null }[];
    unlisted: number;
    notes: string[];
    stage: Stage;
  };
  every: number;
  /** Doubles in Base64; frames.ts knows their order. */
  frames: string;
}

export interface Verification {
  error: number;
  tolerance: number;
  order: number | null;
  refinements: { triangles: number; error: number }[];
  cross_check: CrossCheck;
  passed: boolean;
}

export interface VerifyData {
  kind: "verify";
  result: { shapes: Record<string, Verification> };
}

export type PageData = ModelData | TableData | RobotsData | MotionData | VerifyData;

export function unpack(base64: string): ArrayBuffer {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes.buffer;
}
