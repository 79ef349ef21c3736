// What lib/src/report writes into the page. All is in SI units.

export type Triple = [number, number, number];
/** A position, and a quaternion as w, x, y, z. */
export type Pose = number[];

export interface Finding {
  code: string;
  message: string;
}

export type Bounds = [Triple, Triple];

export interface MeshFinding extends Finding {
  count: number | null;
  places: Bounds[];
  effect: number | null;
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

/** The faces of the shape's finding with this code and message. */
export interface Mark extends Finding {
  faces: Geometry | null;
  except: Geometry | null;
}

/** Each list holds the volume, the mass, Ixx, Iyy and Izz. */
export interface Convergence {
  integral: number[];
  samples: number;
  steps: { grids: number; value: number[]; error: number[] }[];
}

/** lib/src/analyze/cuts.hpp explains these. The strings are 16-bit numbers in Base64. */
export interface Cuts {
  corner: Triple;
  sizes: Triple;
  rows: number;
  steps: number;
  cuts: { axis: number; depth: number; solid: string; core: string }[];
}

export interface Shape {
  name: string;
  faces: Geometry | null;
  marks: Mark[];
  parts: (Geometry | null)[];
  cuts: Cuts | null;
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
  density?: number | null;
  density_assumed?: boolean;
  status?: string;
  file?: string;
  parts?: Part[];
}

/** Where the mass of one shape comes from, and how it lies. */
export interface Makeup {
  has_shape: boolean;
  material: string;
  mass_given: boolean;
  scaled: boolean;
  shell: number | null;
  wall: number | null;
  infill: number;
  skin: [top: number, bottom: number] | null;
  build_direction: Triple;
  print_settings: boolean;
  density_field: boolean;
  part_densities: [name: string, density: number][];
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
  bounds: Bounds;
  principal_moments: Triple;
  principal_axes: Triple[];
  inertia_about?: Triple[];
  moment_about_axis?: number;
  relative_error: number | null;
  mass_range?: [number, number];
  true_surfaces?: boolean;
  body?: string;
  overlap_test: string;
  cross_check: CrossCheck | null;
  findings: MeshFinding[];
  parts?: Part[];
  hull?: Part;
  box?: Part;
}

export interface ModelData {
  kind: "model";
  result: Result;
  unlisted: { findings: number; parts: number };
  /** Null for an assembly. */
  makeup: Makeup | null;
  /** For each part of an assembly, depth first: its groups of the stage, and a makeup if it is one. */
  components: { first_leaf: number; leaves: number; makeup: Makeup | null }[];
  about: Triple | null;
  axis: Triple | null;
  box: InertiaBox | null;
  blocks: { name: string; text?: string; error?: string }[];
  stage: Stage;
}

export type Row = [
  file: string,
  body: string | null,
  status: string,
  /** So many of the first messages are of checks that failed. */
  failedChecks: number,
  error: number | null,
  mass: number | null,
  volume: number | null,
  triangles: number | null,
  findings: string[],
  densityAssumed: boolean,
  details?: [messages: string[], center?: Triple, inertia?: Triple[], range?: number[] | null],
];

export interface TableData {
  kind: "table";
  /** By outcome, from the worst to the best. So are the rows. */
  counts: Record<string, number>;
  rows: Row[];
}

export interface PlacedBody {
  name: string;
  outcome: string;
  pose: Pose;
  /** Those of the stage that draw it, in its own frame. */
  first_group: number;
  groups: number;
  /** Why it has no result, or the checks that it failed. */
  failures: string[];
  summary?: {
    mass: number;
    center_of_mass: Triple;
    relative_error: number | null;
    density_assumed: boolean;
    findings: string[];
  };
  /** Only as many have it as the page has room for. */
  model?: Omit<ModelData, "stage">;
}

export interface BodiesData {
  kind: "bodies";
  file: string;
  /** Of all the bodies by outcome, from the worst to the best. So are those that are listed. */
  counts: Record<string, number>;
  bodies: PlacedBody[];
  stage: Stage;
}

/** Values that may be those of no body. */
export interface Inertial extends Body {
  box: InertiaBox | null;
}

export interface Link {
  name: string;
  line: number;
  source: string;
  inertial_source: "stated" | "derived" | "unused" | "assumed";
  verdict: string;
  findings: Finding[];
  pose: Pose;
  declared: Inertial | null;
  computed:
    | (Inertial & { status: string; relative_error: number | null; findings: string[] })
    | null;
  fix?: { message: string; verdict_after: string; after: Inertial | null };
}

export interface LoadChange {
  change: number;
  before: number;
  after: number;
  link: string;
}

export interface JointCost {
  slides: boolean;
  gravity_torque: LoadChange;
  inertia: LoadChange;
}

export interface Robot {
  file: string;
  name: string;
  links: Link[];
  unlisted: number;
  /** Of all the links, by verdict. */
  counts: Record<string, number>;
  findings: Finding[];
  /** Absent where the page was not given the fix. */
  fix?: { rewritten: number; costs: Record<string, JointCost> };
  stage: Stage;
}

/** A robot to draw. Each link is a group of the stage. */
export interface Figure {
  links: { name: string; pose: Pose }[];
  unlisted: number;
  stage: Stage;
}

export interface BodyDiff {
  name: string;
  links: [string[], string[]];
  inertials: [Inertial | null, Inertial | null];
  error: number | null;
  agrees: boolean;
  causes: Finding[];
}

export interface DiffData {
  kind: "diff";
  sources: [string, string];
  tolerance: number;
  masses: [number, number];
  /** The worst first. */
  bodies: BodyDiff[];
  count: number;
  differing: number;
  costs: Record<string, JointCost>;
  findings: Finding[];
  figure: Figure;
}

export interface Coordinate {
  name: string;
  slides: boolean;
  /** Whether it is of a floating base, which no motor holds. */
  free: boolean;
  /** The link that it moves, which the figure may have left out. Null for a freed root. */
  link: number | null;
  position: number;
  gravity_torque: number;
  inertia: number;
  jacobian: number | null;
}

export interface DynamicsData {
  kind: "dynamics";
  file: string;
  name: string;
  whole: Inertial;
  coordinates: Coordinate[];
  /** Null where it is too large for a page. */
  mass_matrix: number[][] | null;
  contact: {
    link: string;
    point: Triple;
    normal: Triple;
    effective_mass: number | null;
    /** Whether it is null for being infinite. */
    immovable: boolean;
  } | null;
  findings: Finding[];
  figure: Figure;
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

export type PageData =
  | ModelData
  | BodiesData
  | TableData
  | RobotsData
  | DiffData
  | DynamicsData
  | MotionData
  | VerifyData;

export function unpack(base64: string): ArrayBuffer {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes.buffer;
}
