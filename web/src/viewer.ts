import {
  AmbientLight,
  type Box3,
  DirectionalLight,
  GridHelper,
  Group,
  type Object3D,
  PerspectiveCamera,
  Points,
  Raycaster,
  Scene,
  Vector2,
  Vector3,
  WebGLRenderer,
} from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { Compass } from "./compass";
import { type Child, button, checkbox, el, note, swatch } from "./dom";
import { short } from "./format";
import { colours } from "./theme";
import { symbol, unitSize } from "./units";

const up = new Vector3(0, 0, 1);
const firstDirection = new Vector3(1, -1.5, 0.9).normalize();
const fieldOfView = 32;

/** A view to turn and zoom. Without WebGL it says so, and all its methods still work. */
export class Viewer {
  readonly element: HTMLElement;
  /** In metres. It is scaled so that what is shown has a radius of 1, about the origin. */
  readonly world = new Group();
  private readonly scene = new Scene();
  private readonly camera = new PerspectiveCamera(fieldOfView);
  private readonly canvas = el("canvas", {
    tabindex: "0",
    role: "img",
    "aria-label": "3D view. The arrow keys turn it, + and - zoom, and Home resets it.",
  });
  private readonly controls: OrbitControls;
  private readonly compass = new Compass();
  /** Under the picture, for what steers it. */
  readonly bar = el("div", { class: "bar" });
  private readonly toggles = el("div", { class: "toggles" });
  private readonly caption = note("Drag or use the arrow keys to turn; scroll or +/− to zoom.");
  private renderer?: WebGLRenderer;
  private pending = false;
  private isAtHome = true;

  constructor(
    private readonly bounds: Box3,
    ground: number | null = null,
  ) {
    if (bounds.isEmpty()) bounds.expandByPoint(new Vector3());
    const radius = bounds.getSize(new Vector3()).length() / 2 || 1;
    this.world.scale.setScalar(1 / radius);
    bounds.getCenter(this.world.position).divideScalar(-radius);
    const light = new DirectionalLight("#fff", 2.1);
    light.position.set(-0.6, 0.9, 1);
    this.camera.add(light, light.target);
    this.camera.up.copy(up);
    this.scene.add(this.world, this.camera, new AmbientLight("#fff", 1));
    this.addGrid(radius, ground ?? bounds.min.z);
    this.controls = new OrbitControls(this.camera, this.canvas);
    Object.assign(this.controls, { minDistance: 1e-6, maxDistance: 100 });
    this.controls.addEventListener("change", () => this.draw());
    this.controls.addEventListener("start", () => {
      this.isAtHome = false;
    });
    this.canvas.addEventListener("keydown", (event) => this.press(event));
    this.reset();

    const context = this.canvas.getContext("webgl2", {
      stencil: true,
      preserveDrawingBuffer: true,
    });
    if (!context) {
      const excuse =
        "The 3D view needs WebGL, which this browser does not offer. All the numbers are here.";
      this.element = el("section", { class: "card no-webgl" }, note(excuse), this.bar);
      return;
    }
    this.renderer = new WebGLRenderer({ canvas: this.canvas, context, stencil: true, alpha: true });
    this.renderer.setClearAlpha(0);
    this.renderer.localClippingEnabled = true;
    const reset = button("Reset view", () => this.reset(), { class: "reset" });
    const frame = el("div", { class: "frame" }, this.canvas, this.compass.element, reset);
    this.element = el(
      "section",
      { class: "card viewer" },
      frame,
      this.bar,
      this.toggles,
      this.caption,
    );
    new ResizeObserver(() => this.resize(frame)).observe(frame);
    this.canvas.addEventListener("webglcontextrestored", () => this.draw());
  }

  remark(text: string): void {
    this.caption.append(text);
  }

  toggle(label: Child, checked: boolean, action: (checked: boolean) => void): void {
    action(checked);
    this.toggles.append(
      checkbox(label, checked, (on) => {
        action(on);
        this.draw();
      }),
    );
  }

  /** A checkbox that shows and hides the objects. */
  layer(label: string, colour: string, objects: Object3D[], checked = true): void {
    this.toggle([swatch(colour), label], checked, (visible) => {
      for (const object of objects) object.visible = visible;
    });
  }

  /** From as near as shows each corner of the bounds. */
  reset(): void {
    const { aspect, zoom } = this.camera;
    const slope = Math.tan((fieldOfView * Math.PI) / 360) / zoom;
    const right = up.clone().cross(firstDirection).normalize();
    const above = firstDirection.clone().cross(right);
    const half = this.bounds.getSize(new Vector3()).multiplyScalar(this.world.scale.x / 2);
    const distances = [0, 1, 2, 3, 4, 5, 6, 7].map((i) => {
      const corner = new Vector3(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1).multiply(half);
      const aside = Math.max(Math.abs(corner.dot(right)) / aspect, Math.abs(corner.dot(above)));
      return corner.dot(firstDirection) + (1.05 * aside) / slope;
    });
    this.follow(
      this.bounds.getCenter(new Vector3()),
      firstDirection.clone().setLength(Math.max(1, ...distances)),
    );
    this.isAtHome = true;
  }

  /** Fills the view with a ball, seen from `direction` or else as before. */
  lookAt(center: Vector3, radius: number, direction = this.offset()): void {
    const distance = (radius * this.world.scale.x) / Math.sin((fieldOfView * Math.PI) / 360);
    this.follow(center, direction.clone().setLength(distance));
  }

  follow(center: Vector3, offset = this.offset()): void {
    this.controls.target.copy(center).multiply(this.world.scale).add(this.world.position);
    this.place(offset);
  }

  reveal(): void {
    this.element.scrollIntoView({ block: "nearest" });
  }

  /** Whether a ray from this point meets the object. */
  isInTheWay(object: Object3D, point: Vector3, direction: Vector3): boolean {
    this.world.updateMatrixWorld();
    const ray = new Raycaster(this.world.localToWorld(point.clone()), direction);
    ray.params.Points.threshold = 0;
    ray.camera = this.camera;
    return ray.intersectObject(object).length > 0;
  }

  /** Calls `action` with the index of the object that a click, not a drag, hits. */
  onPick(objects: Object3D[], action: (index: number) => void): void {
    const pressed = new Vector2();
    this.canvas.addEventListener("pointerdown", (event) =>
      pressed.set(event.offsetX, event.offsetY),
    );
    this.canvas.addEventListener("click", ({ offsetX: x, offsetY: y }) => {
      if (pressed.distanceTo(new Vector2(x, y)) > 4) return;
      const { clientWidth, clientHeight } = this.canvas;
      const ray = new Raycaster();
      ray.setFromCamera(
        new Vector2((2 * x) / clientWidth - 1, 1 - (2 * y) / clientHeight),
        this.camera,
      );
      ray.params.Points.threshold = this.offset().length() / 100 / this.world.scale.x;
      // A dot shows through what is before it, and so is hit first.
      const depths = objects.map((object) =>
        (object.visible && object.parent?.visible ? ray.intersectObject(object) : []).reduce(
          (least, hit) => Math.min(least, hit.object instanceof Points ? 0 : hit.distance),
          Number.MAX_VALUE,
        ),
      );
      const nearest = Math.min(...depths);
      if (nearest < Number.MAX_VALUE) action(depths.indexOf(nearest));
    });
  }

  /** At the next frame, however often it is asked for. */
  draw(): void {
    if (this.pending) return;
    this.pending = true;
    requestAnimationFrame(() => {
      this.pending = false;
      if (!this.canvas.isConnected) return;
      const distance = this.offset().length();
      Object.assign(this.camera, { near: distance / 100, far: 2 * distance + 10 });
      this.camera.updateProjectionMatrix();
      this.compass.turn(this.camera.quaternion);
      this.renderer?.render(this.scene, this.camera);
    });
  }

  /** A browser allows a page only a few views at a time. */
  dispose(): void {
    this.renderer?.dispose();
    this.renderer?.forceContextLoss();
  }

  private offset(): Vector3 {
    return this.camera.position.clone().sub(this.controls.target);
  }

  private place(offset: Vector3): void {
    this.isAtHome = false;
    this.camera.position.copy(this.controls.target).add(offset);
    this.controls.update();
    this.draw();
  }

  private addGrid(radius: number, height: number): void {
    const power = 10 ** Math.floor(Math.log10(radius / 3));
    const spacing = power * ([5, 2].find((step) => step * power <= radius / 3) ?? 1);
    const cells = 2 * Math.ceil((1.2 * radius) / spacing);
    const grid = new GridHelper(1, cells, colours.grey, colours.grey);
    grid.material.setValues({ transparent: true, opacity: 0.25, depthWrite: false });
    grid.scale.setScalar(cells * spacing);
    grid.rotation.x = Math.PI / 2;
    this.bounds.getCenter(grid.position).divideScalar(spacing).round().multiplyScalar(spacing);
    grid.position.z = height;
    this.world.add(grid);
    this.remark(` Grid: ${short(spacing / unitSize("m"))}\u00a0${symbol("m")}.`);
  }

  private resize(frame: HTMLElement): void {
    const { clientWidth: width, clientHeight: height } = frame;
    if (width === 0 || height === 0) return;
    this.renderer?.setDrawingBufferSize(width, height, Math.min(devicePixelRatio, 2));
    Object.assign(this.camera, { aspect: width / height, zoom: Math.min(1, width / height) });
    if (this.isAtHome) this.reset();
    this.draw();
  }

  private press(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const offset = this.offset();
    const tilt = (angle: number) => {
      const allowed = Math.min(Math.max(offset.angleTo(up) + angle, 0.01), Math.PI - 0.01);
      return offset.applyAxisAngle(
        up.clone().cross(offset).normalize(),
        allowed - offset.angleTo(up),
      );
    };
    const moves: Record<string, () => void> = {
      ArrowLeft: () => this.place(offset.applyAxisAngle(up, 0.15)),
      ArrowRight: () => this.place(offset.applyAxisAngle(up, -0.15)),
      ArrowUp: () => this.place(tilt(0.15)),
      ArrowDown: () => this.place(tilt(-0.15)),
      "+": () => this.place(offset.divideScalar(1.2)),
      "=": () => this.place(offset.divideScalar(1.2)),
      "-": () => this.place(offset.multiplyScalar(1.2)),
      Home: () => this.reset(),
    };
    if (!(event.key in moves)) return;
    event.preventDefault();
    moves[event.key]();
  }
}
