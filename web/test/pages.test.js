import assert from "node:assert/strict";
import { existsSync, readFileSync, readdirSync, statSync } from "node:fs";
import { after, test } from "node:test";
import {
  dataOf,
  eventually,
  expectNumbers,
  finish,
  inProject,
  picture,
  report,
  run,
  scratch,
  visit,
  write,
} from "./browser.js";
import { box, damaged, withoutTop } from "./inputs.js";

after(finish);

const hue = { red: 0, orange: 1, green: 5, cyan: 6, violet: 9, magenta: 10 };
const markup = "<img src=x onerror=alert(1)><!--<script>";
const closing = `</script>${markup}@DATA@`;
const brick = box([1, 2, 3], [1.1, 2.2, 3.4]);

const near = (actual, expected, tolerance = 1e-6) =>
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not ${expected}`);

const expectSmallPage = () => assert.ok(statSync(scratch("page.html")).size < 10e6);

async function expectNewPicture(page, action, selector) {
  const before = await picture(page, selector);
  await action();
  await eventually(async () =>
    assert.notEqual((await picture(page, selector)).hash, before.hash, String(action)),
  );
}

async function expectNarrowFit(page) {
  await page.setViewportSize({ width: 360, height: 700 });
  await page.waitForFunction(() => document.documentElement.scrollWidth <= 360);
}

/** The low and the high corner of a geometry of the page's data. */
function boundsOf({ center, size, points }) {
  const floats = new Float32Array(Uint8Array.from(Buffer.from(points, "base64")).buffer);
  const along = (axis) => [...floats].filter((_, i) => i % 3 === axis);
  return [Math.min, Math.max].flatMap((pick) => center.map((c, i) => c + size * pick(...along(i))));
}

test("a mesh: the numbers, the model and its controls", async () => {
  const [json] = report(
    write("brick.obj", brick),
    "--mass",
    "3",
    "--about",
    "0,0,1",
    "--axis",
    "1,2,2",
  );
  await visit(async (page) => {
    const keys = await expectNumbers(page, json);
    for (const key of [
      "mass",
      "volume",
      "relative_error",
      "center_of_mass.2",
      "inertia.1.2",
      "inertia_about.0.1",
      "moment_about_axis",
    ]) {
      assert.ok(keys.includes(key), key);
    }
    assert.equal(await page.locator(".heading .badge").textContent(), "exact");
    // A brick is its own box of equal inertia, with the longest side on the first axis.
    (await dataOf(page)).box.size.forEach((side, i) => near(side, [0.4, 0.2, 0.1][i]));

    const first = await picture(page);
    assert.ok(first.opaque > 0.1 && first.opaque < 0.7, `the model covers ${first.opaque}`);
    const canvas = page.locator(".frame canvas");
    for (const key of ["ArrowLeft", "ArrowUp", "-"])
      await expectNewPicture(page, () => canvas.press(key));
    await canvas.hover();
    await expectNewPicture(page, () => page.mouse.wheel(0, 300));
    await page.mouse.down();
    await expectNewPicture(page, () => page.mouse.move(200, 400));
    await page.mouse.up();
    await page.getByText("Reset view").click();
    near((await picture(page)).opaque, first.opaque, 1e-3);
    for (const layer of ["Centre of mass", "Principal axes", "Inertia box", "See through"]) {
      await expectNewPicture(page, () => page.getByLabel(layer).click());
    }

    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const light = await background();
    await page.getByText("Dark theme").click();
    assert.notEqual(await background(), light);
    assert.match(await page.locator("footer").textContent(), /three\.js authors.*Leon Sorokin/s);
    await expectNarrowFit(page);
  });
});

test("without WebGL: the numbers, the convergence and the blocks", async () => {
  const args = [write("damaged.obj", damaged), "--material", "steel", "--seed", "5"];
  const [json] = report(...args);
  const options = { withoutWebGl: true, permissions: ["clipboard-read", "clipboard-write"] };
  await visit(async (page) => {
    assert.ok(await page.getByText("needs WebGL").isVisible());
    assert.ok((await expectNumbers(page, json)).length > 18);
    await page.getByRole("button", { name: "holes" }).click();

    const { steps, integral, samples } = (await dataOf(page)).stage.shapes[0].convergence;
    const { volume, inertia } = json.cross_check;
    const last = steps.at(-1);
    assert.deepEqual(
      [last.value[0], last.value[4], samples],
      [volume, inertia[2][2], json.cross_check.samples],
    );
    assert.deepEqual(integral.slice(0, 2), [json.volume, json.mass]);
    assert.ok(new Set(steps.map((step) => step.value[0])).size > 10);
    assert.ok(Math.abs(volume - json.volume) < 5 * last.error[0]);
    await expectNewPicture(
      page,
      () => page.getByLabel("Quantity").selectOption("Izz"),
      ".plot canvas",
    );

    for (const format of ["URDF", "SDF", "MJCF"]) {
      await page.getByText(`Copy ${format}`).click();
      await page.getByText(`${format} copied`).waitFor();
      const copied = await page.evaluate(() => navigator.clipboard.readText());
      assert.equal(copied, run([...args, "--format", format.toLowerCase()]).stdout);
    }
  }, options);
});

test("defects are marked where they are, and a finding leads there", async () => {
  report(write("damaged.obj", damaged), "--units", "cm", "--scale", "100,-100,100");
  await visit(async (page) => {
    const { marks } = (await dataOf(page)).stage.shapes[0];
    const expected = {
      holes: [0, -0.2, 0.1, 0.1, 0, 0.1],
      flipped_faces: [0.2, 0, 0, 0.3, 0, 0.15],
    };
    for (const [code, corners] of Object.entries(expected)) {
      boundsOf(marks.find((mark) => mark.code === code).faces).forEach((value, i) =>
        near(value, corners[i]),
      );
    }
    await page.getByLabel("Principal axes").uncheck();
    const layers = [
      ["Holes", "holes", hue.red],
      ["Flipped faces", "flipped_faces", hue.violet],
      ["Overlaps", "overlap", hue.orange],
    ];
    for (const [label, code, colour] of layers) {
      const painted = async () => (await picture(page)).hues[colour];
      await page.getByText("Reset view").click();
      const fromAfar = await painted();
      await page.getByRole("button", { name: code }).click();
      const close = await painted();
      assert.ok(fromAfar > 200 && close > 1.5 * fromAfar, `${code}: ${fromAfar}, ${close}`);
      await page.getByLabel(label).uncheck();
      assert.ok((await painted()) < close / 4, code);
    }
  });
});

test("an assembly: placed parts, their findings, and names that stay text", async () => {
  const mesh = write(`${markup}.obj`, box([0, 0, 0], [0.1, 0.2, 0.1], withoutTop));
  const parts = [
    { name: closing, mesh, position: [0.3, 0, 0], quaternion: [0, 1, 0, 0] },
    { primitive: "cylinder", radius: 0.1, height: 0.2 },
    { primitive: "sphere", radius: 0.03, subtract: true },
    { mass: 0.5, position: [0, 0.2, 0] },
  ];
  const [json] = report(write("whole.json", JSON.stringify({ parts })));
  await visit(async (page) => {
    assert.ok((await expectNumbers(page, json)).includes("parts.3.mass"));
    assert.equal(await page.locator("td", { hasText: "onerror" }).textContent(), closing);
    assert.equal(await page.locator("img").count(), 0);
    const { instances, points } = (await dataOf(page)).stage;
    assert.deepEqual(instances[0].pose, [0.3, 0, 0, 0, 1, 0, 0]);
    assert.deepEqual(
      [instances.map((i) => i.subtracted), points.length],
      [[false, false, true], 1],
    );
    assert.ok((await picture(page)).opaque > 0.05);
    await expectNewPicture(page, () => page.getByRole("button", { name: "holes" }).click());
    const policy = await page.locator("meta[http-equiv]").getAttribute("content");
    assert.match(policy, /^default-src 'none'; script-src 'sha256-[^ ]*';/);
  });
});

test("a large mesh is simplified for display only", async () => {
  run([
    "primitive",
    "torus",
    "--radius",
    "1",
    "--tube-radius",
    "0.3",
    "--segments",
    "1024",
    "--mesh",
    "large.stl",
  ]);
  const [json] = report("large.stl");
  assert.ok(json.triangles > 1e6);
  expectSmallPage();
  await visit(async (page) => {
    await expectNumbers(page, json);
    assert.ok(await page.getByText("Simplified for display").isVisible());
    assert.ok((await picture(page)).opaque > 0.1);
  });
});

test("many files: sorting and filtering 10,000 rows", async () => {
  const sizes = [3, 1, 4, 2];
  const sound = sizes.map((size) => write(`size${size}.obj`, box([0, 0, 0], [size, 1, 1])));
  const names = [write(`${markup}.obj`, damaged), "absent.obj", ...Array(2500).fill(sound).flat()];
  const json = report("--files-from", write("list", names.join("\n")), "--no-check");
  expectSmallPage();
  await visit(async (page) => {
    const rows = page.locator("tbody tr");
    const position = () => page.getByRole("status").textContent();
    const firstName = () => rows.first().locator("td").first().textContent();
    assert.deepEqual(await page.locator(".tile b").allTextContents(), ["10,000", "1", "0", "1"]);
    assert.equal(await position(), "1–100 of 10,002");
    for (const i of [0, 2, 99]) assert.equal((await expectNumbers(rows.nth(i), json[i])).length, 3);
    assert.equal(await firstName(), names[0]);
    await page.getByText("Next").click();
    assert.equal(await position(), "101–200 of 10,002");

    const sortBy = (name) => page.getByRole("button", { name }).press("Enter");
    await sortBy("Mass");
    assert.equal(await firstName(), names[0]);
    await sortBy("Mass");
    assert.equal(await firstName(), "size4.obj");
    await sortBy("Status");
    await sortBy("Status");
    assert.equal(await firstName(), "absent.obj");

    const filtered = async (label, value, expected) => {
      const control = page.getByLabel(label, { exact: true });
      const isList = label === "Status" || label === "Finding";
      await (isList ? control.selectOption(value) : control.fill(value));
      assert.match(await position(), expected);
      await (isList ? control.selectOption("Any") : control.fill(""));
    };
    await filtered("Status", "repaired", /of 1$/);
    await filtered("Finding", "holes", /of 1$/);
    await filtered("Finding", "None", /of 10,000$/);
    await filtered("File", "SIZE2", /of 2,500$/);
    await filtered("Mass from (kg)", "1500", /of 7,500$/);
    await filtered("Mass to (kg)", "1500", /of 2,501$/);
    await filtered("Error from", "1e-6", /No file/);
    await page.getByRole("button", { name: "absent.obj" }).click();
    assert.equal(await page.locator(".details").textContent(), json[1].error.message);
    await expectNarrowFit(page);
  });
});

test("a table's rows are not resumed into a model's page", async () => {
  const names = [write("first.obj", brick), write("second.obj", brick)];
  // The result of a file that was written this very moment is not kept.
  await new Promise((resolve) => setTimeout(resolve, 50));
  assert.equal(run([...names, "-o", "out.jsonl", "--report", "/dev/full"]).status, 3);
  const resumed = run([names[0], "-o", "out.jsonl", "--report", "page.html", "--resume"]);
  assert.match(resumed.stderr, /starts anew/);
  assert.ok(readFileSync(scratch("page.html"), "utf8").includes('{"kind":"model"'));
});

test("a name that is not UTF-8", () => {
  const list = Buffer.from("bad\xff\xfe.obj\nother.obj\n", "latin1");
  assert.equal(run(["--files-from", "-", "--report", "page.html"], list).status, 3);
  const page = new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(scratch("page.html")));
  assert.ok(page.includes(String.raw`bad\\xff\\xfe.obj`));
});

test("a robot: verdicts, boxes and numbers", async () => {
  const [json] = report("robot", "audit", inProject("examples/arm.urdf"));
  await visit(async (page) => {
    const all = await picture(page);
    for (const colour of ["red", "green", "cyan", "magenta"])
      assert.ok(all.hues[hue[colour]] > 100, colour);
    for (const [name, link] of Object.entries(json.links)) {
      const item = page.locator(".item", { has: page.getByText(name, { exact: true }) });
      assert.equal(await item.locator(".badge").textContent(), link.verdict);
      await item.click();
      const keys = await expectNumbers(page, link);
      // Ten numbers for each body, and the limit of the computed one.
      assert.equal(keys.length, (link.declared ? 10 : 0) + (link.computed ? 11 : 0));
    }
    await page.getByRole("button", { name: "base" }).click();
    assert.ok((await picture(page)).hues[hue.red] < all.hues[hue.red] / 10);
    await expectNewPicture(page, () => page.getByLabel("Declared inertia box").click());
    await expectNarrowFit(page);
  });
});

test("several robots: the zero pose, and values that no body has", async () => {
  const inertial = (mass, izz) =>
    `<inertial><mass value="${mass}"/><inertia ixx="1" iyy="1" izz="${izz}" ixy="0" ixz="0" iyz="0"/></inertial>`;
  const urdf = `<robot name="&lt;/script>"><link name="a">${inertial(12, 3)}</link>
    <link name="b">${inertial(-1, 1)}</link><joint name="j" type="fixed"><parent link="a"/>
    <child link="b"/><origin xyz="1 2 3"/></joint></robot>`;
  report("robot", "audit", inProject("examples/arm.urdf"), write("odd.urdf", urdf), "absent.urdf");
  await visit(async (page) => {
    assert.match(await page.locator(".warning").textContent(), /absent\.urdf/);
    await page.getByLabel("Robot").selectOption({ index: 1 });
    assert.equal(await page.locator("h1").textContent(), "</script>");
    const [a, b] = (await dataOf(page)).robots[1].links;
    assert.deepEqual(
      [a.declared.box.exists, b.declared.box, b.pose],
      [false, null, [1, 2, 3, 1, 0, 0, 0]],
    );
    assert.ok((await picture(page)).hues[hue.magenta] > 100);
  });
});

test("a simulation: the slider, playback and plots", async () => {
  const frames = report("simulate", inProject("examples/drop.json"), "--every", "500");
  await visit(async (page) => {
    const slider = page.getByRole("slider");
    const expectState = async (frame, body) => {
      await slider.fill(String(500 * frame));
      const keys = await expectNumbers(page, {
        time: frames[frame].time,
        ...frames[frame].bodies[body],
      });
      assert.equal(keys.length, 15);
    };
    await page.getByLabel("Follow the body").check();
    assert.ok((await picture(page)).opaque > 0.01);
    await expectNewPicture(page, () => expectState(1, 0));
    assert.equal(await page.locator(".plot canvas").count(), 3);
    assert.ok((await picture(page, ".plot canvas")).hues[hue.orange] > 100);
    await expectNewPicture(
      page,
      () => page.getByLabel("Body", { exact: true }).selectOption("2. ball"),
      ".plot canvas",
    );
    await expectState(6, 1);

    const played = await slider.evaluateHandle((input) => {
      const positions = [];
      const note = () => positions.push(input.valueAsNumber);
      new MutationObserver(note).observe(input, { attributeFilter: ["aria-valuetext"] });
      return positions;
    });
    await page.getByRole("button", { name: "Play" }).click();
    await page.getByRole("button", { name: "Play" }).waitFor();
    const positions = await played.jsonValue();
    assert.deepEqual([positions[0], positions.at(-1)], [0, 3000]);
    assert.ok(new Set(positions).size > 10);
    await page.locator(".u-over").first().click();
    near(Number(await slider.inputValue()), 1500, 50);
    await expectNarrowFit(page);
  });
});

test("a long simulation keeps its first and last frame", async () => {
  const body = (i) => ({
    primitive: "box",
    size: [1, 2, 3],
    position: [4 * i, 0, 0],
    angular_velocity: [1, 0.1, 0],
  });
  const scene = { step: 0.001, duration: 100.0005, bodies: [0, 1, 2, 3].map(body) };
  const frames = report("simulate", write("long.json", JSON.stringify(scene)), "--every", "1e9");
  expectSmallPage();
  await visit(
    async (page) => {
      for (const [i, key] of ["Home", "End"].entries()) {
        await page.getByRole("slider").press(key);
        assert.equal(
          (await expectNumbers(page, { time: frames[i].time, ...frames[i].bodies[0] })).length,
          15,
        );
      }
    },
    { withoutWebGl: true },
  );
});

test("verify: a plot and the numbers of each shape", async () => {
  const [json] = report("verify", "cone", "box", "torus");
  await visit(async (page) => {
    assert.equal((await expectNumbers(page, json)).length, 8);
    assert.equal(await page.locator(".plot canvas").count(), 3);
    assert.ok((await picture(page, ".plot canvas")).hues[7] > 100);
    const cone = page.getByRole("group", { name: "cone" });
    await eventually(async () => {
      await cone.locator(".u-over").hover({ position: { x: 1, y: 20 } });
      const [triangles, error] = await cone.locator(".u-value").allTextContents();
      assert.equal(Number(triangles), json.shapes.cone.refinements[0].triangles);
      near(Number(error), json.shapes.cone.refinements[0].error, 1e-4);
    });
    await expectNarrowFit(page);
  });
});

test("no page replaces an input or the output, or is left half made", () => {
  write("brick.obj", brick);
  write("mesh.html", brick);
  write("uses.json", JSON.stringify({ parts: [{ mesh: "mesh.html" }] }));
  write("scene.json", JSON.stringify({ step: 1, duration: 1, bodies: [{ mesh: "mesh.html" }] }));
  write(
    "uses.urdf",
    '<robot name="r"><link name="a"><visual><geometry><mesh filename="mesh.html"/></geometry></visual></link></robot>',
  );
  const before = readdirSync(scratch(""));
  const refusals = [
    ["mesh.html --report ./mesh.html", 2, /overwrite the input/],
    ["uses.json --report mesh.html", 2, /overwrite (the input )?mesh\.html/],
    ["simulate scene.json --report mesh.html", 2, /overwrite (the input )?mesh\.html/],
    ["robot audit uses.urdf --report mesh.html", 2, /overwrite (the input )?mesh\.html/],
    ["--report brick.obj mesh.html", 2, /overwrite brick\.obj/],
    ["brick.obj --report new.html -o new.html", 2, /same file/],
    ["brick.obj --report -", 2, /a file's name/],
    ["robot fix uses.urdf --dry-run --report new.html", 2, /robot audit/],
    ["brick.obj --report absent/new.html", 3, /absent\/new\.html/],
    ["absent.obj --report new.html", 3, /was not written/],
  ];
  for (const [line, status, message] of refusals) {
    const result = run(line.split(" "));
    assert.match(result.stderr, message, line);
    assert.equal(result.status, status, line);
  }
  assert.deepEqual(readdirSync(scratch("")), before);
  for (const name of ["brick.obj", "mesh.html"])
    assert.equal(readFileSync(scratch(name), "utf8"), brick);
  assert.equal(run(["-", "--report", "piped.html"], brick).status, 0);
  assert.ok(existsSync(scratch("piped.html")));
});
