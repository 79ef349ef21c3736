import { Box3, BufferGeometry, Line, LineBasicMaterial, Sphere, Vector3 } from "three";
import type { MotionData } from "./data";
import { type Child, card, choice, el, facts, fileHeading, fill, note, warning } from "./dom";
import {
  boundsOf,
  dot,
  grouped,
  posed,
  principalAxes,
  stageRemarks,
  staged,
  surface,
} from "./drawing";
import { counted, num, short, vector } from "./format";
import { Frames, type Quantity } from "./frames";
import { Player } from "./player";
import { type Curve, Plot } from "./plot";
import { colours, paint } from "./theme";
import { symbol, unitSize } from "./units";
import { Viewer } from "./viewer";

/** Returns the viewer, and a function that shows a frame with one body as the chosen one. */
function motionViewer({ scene }: MotionData, frames: Frames) {
  const bodies = staged(
    scene.stage,
    scene.bodies.map((_, i) => surface(paint(i))),
  );
  const centers = scene.bodies.map(({ box }) => new Vector3().fromArray(box?.pose ?? [0, 0, 0]));
  const radii = bodies.map((body, i) => {
    const ball = boundsOf(body).getBoundingSphere(new Sphere());
    return Math.max(0, ball.radius + ball.center.distanceTo(centers[i]));
  });
  const paths = bodies.map((body, i) =>
    frames.times.map((_, frame) => {
      posed(body, frames.at(frame, i, "pose"));
      return centers[i].clone().applyQuaternion(body.quaternion).add(body.position);
    }),
  );
  const bounds = new Box3();
  paths.forEach((path, i) =>
    bounds.union(new Box3().setFromPoints(path).expandByScalar(0.7 * radii[i])),
  );
  const span = bounds.getSize(new Vector3()).length() / Math.max(...radii);
  const viewer = new Viewer(bounds, scene.ground);
  const trails = paths.map((path, i) => {
    const geometry = new BufferGeometry().setFromPoints(
      path.map((point) => point.clone().sub(path[0])),
    );
    const trail = new Line(geometry, new LineBasicMaterial({ color: colours.grey }));
    trail.position.copy(paths[i][0]);
    return trail;
  });
  const axes = scene.bodies.map(({ box }, i) => {
    const marks = box
      ? grouped(principalAxes(box, radii[i] || 1e-9), posed(dot(colours.center, 9), box.pose))
      : grouped();
    bodies[i].add(marks);
    return marks;
  });
  viewer.world.add(...bodies, ...trails);
  viewer.layer(
    "Principal axes",
    `conic-gradient(${colours.axes})`,
    axes,
    bodies.length <= 10 && span < 15,
  );
  viewer.layer("Paths", colours.grey, trails);
  viewer.remark(
    (scene.ground === null ? "" : " The grid is the ground.") + stageRemarks(scene.stage),
  );

  let [following, now, chosen] = [false, 0, 0];
  const aim = () =>
    following && radii[chosen] > 0
      ? viewer.lookAt(paths[chosen][now], 2 * radii[chosen])
      : viewer.reset();
  viewer.toggle("Follow the body", span > 60, (on) => {
    following = on;
    aim();
  });
  const show = (frame: number, body: number) => {
    const isAnother = body !== chosen;
    [now, chosen] = [frame, body];
    bodies.forEach((group, i) => posed(group, frames.at(frame, i, "pose")));
    if (following && isAnother) aim();
    if (following) viewer.follow(paths[body][frame]);
    viewer.draw();
  };
  return { viewer, show, groups: bodies };
}

function energyCurves(frames: Frames, body: number): Curve[] {
  const kinetic = frames.series(body, "kinetic_energy");
  const potential = frames.series(body, "potential_energy");
  const curves: Curve[] = [{ label: "Kinetic", colour: colours.orange, values: kinetic }];
  if (potential.every((value) => value === 0)) return curves;
  const total = kinetic.map((value, i) => value + potential[i]);
  return [
    ...curves,
    { label: "Potential", colour: colours.box, values: potential },
    { label: "Total", colour: colours.grey, values: total, look: "dashed" },
  ];
}

function vectorCurves(frames: Frames, body: number, quantity: Quantity, unit = ""): Curve[] {
  const size = unitSize(unit);
  const sizes = frames.times.map(
    (_, frame) => Math.hypot(...frames.at(frame, body, quantity)) / size,
  );
  return [
    ...colours.axes.map((colour, i) => ({
      label: "xyz"[i],
      colour,
      values: frames.series(body, quantity, i).map((value) => value / size),
    })),
    { label: "Size", colour: colours.grey, values: sizes, look: "dashed" },
  ];
}

function stateOf(frames: Frames, frame: number, body: number, mass: number): HTMLElement {
  const of = (quantity: Quantity, unit: string) =>
    vector(frames.at(frame, body, quantity), quantity, unit, 4);
  return facts(
    ["Mass", num(mass, "", "kg")],
    ["Position", of("position", "m")],
    ["Quaternion", of("quaternion", "")],
    ["Angular velocity", of("angular_velocity", "rad/s")],
    ["Angular momentum", of("angular_momentum", "kg·m²/s")],
    ["Kinetic energy", num(frames.at(frame, body, "kinetic_energy")[0], "kinetic_energy", "J")],
  );
}

export function motionPage(data: MotionData): Child {
  const { scene } = data;
  const frames = new Frames(data);
  const { viewer, show, groups } = motionViewer(data, frames);
  const charts = [
    { title: "Energy (J)", curves: (i: number) => energyCurves(frames, i) },
    {
      title: `Angular momentum (${symbol("kg·m²/s")})`,
      curves: (i: number) => vectorCurves(frames, i, "angular_momentum", "kg·m²/s"),
    },
    {
      title: "Angular velocity (rad/s)",
      curves: (i: number) => vectorCurves(frames, i, "angular_velocity"),
    },
  ].map((chart) => ({ ...chart, plot: new Plot() }));
  const state = el("div", { class: "state" });
  const player = new Player(frames.times, (frame) => {
    const body = bodies.select.selectedIndex;
    show(frame, body);
    fill(state, stateOf(frames, frame, body, scene.bodies[body].mass));
    for (const { plot } of charts) plot.mark(frame);
  });
  const choose = (body: number) => {
    const onPick = (frame: number) => player.seek(frame);
    for (const { title, curves, plot } of charts) {
      plot.show({
        title,
        xLabel: "Time (s)",
        x: frames.times,
        curves: curves(body),
        height: 142,
        terse: true,
        onPick,
      });
    }
    player.seek(player.frame);
  };
  const bodies = choice(
    "Body",
    scene.bodies.map(({ name }, i) => `${i + 1}. ${name}`),
    choose,
  );
  choose(0);
  viewer.bar.append(player.element);
  viewer.onPick(groups, (body) => {
    bodies.select.selectedIndex = body;
    choose(body);
  });
  const duration = frames.times[frames.times.length - 1];
  const setting = facts(
    ["Integrator", scene.integrator],
    ["Step", num(scene.step, "", "s")],
    ["Gravity", vector(scene.gravity, "", "m/s²")],
    ["Ground", scene.ground === null ? "none" : ["z = ", num(scene.ground, "", "m")]],
  );
  const frame = note("In the world's axes. Angular momentum is about the body's centre of mass.");
  return [
    fileHeading(
      data.file,
      null,
      `${short(duration)} s in ${counted(frames.times.length, "frame")}`,
      data.every > 1 &&
        `, one every ${counted(data.every, "step")}: what happens between them is not shown`,
      ".",
    ),
    scene.unlisted > 0 &&
      warning(
        `To keep this page small, only the first ${scene.bodies.length} bodies are shown, and ${scene.unlisted} are not.`,
      ),
    scene.notes.length > 0 &&
      el(
        "div",
        { class: "notes" },
        scene.notes.map((text) => warning(text)),
      ),
    el(
      "div",
      { class: "split even motion" },
      viewer.element,
      el(
        "section",
        { class: "card charts" },
        scene.bodies.length > 1 && bodies.field,
        charts.map(({ title, plot }) => el("div", {}, el("h2", {}, title), plot.element)),
      ),
    ),
    el("div", { class: "split even" }, card("State", state, frame), card("Scene", setting)),
  ];
}
