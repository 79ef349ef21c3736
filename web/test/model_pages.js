import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { inProject, report, run, visit, write } from "./browser.js";
import {
  cardOf,
  dataOf,
  expectNewPicture,
  expectNothingCut,
  expectNumbers,
  expectSmallPage,
  hue,
  near,
  picture,
  rowOf,
  textOf,
  tileOf,
  valuesOf,
} from "./checks.js";
import { box, brick, corner, damaged, markup, withoutTop } from "./inputs.js";

const closing = `</script>${markup}@DATA@`;

/** The low and the high corner of a geometry of the page's data. */
function boundsOf({ center, size, points }) {
  const floats = new Float32Array(Uint8Array.from(Buffer.from(points, "base64")).buffer);
  const along = (axis) => [...floats].filter((_, i) => i % 3 === axis);
  const extreme = (pick, axis) => along(axis).reduce((a, b) => pick(a, b));
  return [Math.min, Math.max].flatMap((pick) => center.map((c, i) => c + size * extreme(pick, i)));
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
    assert.match(await textOf(page.locator(".heading")), /A sound solid as given/);
    assert.match(await tileOf(page, "Density"), /375 kg\/m³ follows from the given mass/);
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
    await expectNothingCut(page);
  });
});

test("without WebGL: the numbers, the convergence and the blocks", async () => {
  const args = [write("damaged.obj", damaged), "--material", "steel", "--seed", "5"];
  const [json] = report(...args);
  const options = { withoutWebGl: true };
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

test("a finding is shown alone, at each of its places, and caps as ours", async () => {
  const secondHole = box([0.7, 0, 0], [0.75, 0.05, 0.02], withoutTop);
  report(write("holes.obj", damaged + secondHole), "--units", "cm", "--scale", "100,-100,100");
  await visit(async (page) => {
    const { marks } = (await dataOf(page)).stage.shapes[0];
    const expected = {
      holes: [0, -0.2, 0.02, 0.75, 0, 0.1],
      flipped_faces: [0.2, 0, 0, 0.3, 0, 0.15],
    };
    for (const [code, corners] of Object.entries(expected)) {
      boundsOf(marks.find((mark) => mark.code === code).faces).forEach((value, i) =>
        near(value, corners[i]),
      );
    }
    await page.getByLabel("Centre of mass").uncheck();
    const inks = { flipped_faces: hue.violet, overlap: hue.orange, holes: hue.red };
    const painted = async () => {
      const { hues } = await picture(page);
      return Object.keys(inks).filter((code) => hues[inks[code]] > 50);
    };
    assert.deepEqual(await painted(), Object.keys(inks));
    for (const code of Object.keys(inks)) {
      await page.getByRole("button", { name: code }).click();
      await page.getByText("Reset view").click();
      assert.deepEqual(await painted(), [code]);
    }
    const place = () => textOf(page.locator(".stepper").getByRole("status"));
    assert.equal(await place(), "holes 1 of 2: 0.2 m across, at (0.05, -0.1, 0.1) m");
    await expectNewPicture(page, () => page.getByText("Next").click());
    assert.equal(await place(), "holes 2 of 2: 0.05 m across, at (0.725, -0.025, 0.02) m");
    const withCaps = (await picture(page)).hues[hue.red];
    await page.getByLabel("Caps that inertia added").uncheck();
    assert.ok((await picture(page)).hues[hue.red] < withCaps / 4);
    await page.getByText("Show all").click();
    assert.deepEqual(await painted(), Object.keys(inks));
    await page.getByRole("button", { name: "holes" }).click();
    await expectNothingCut(page);
  });
});

test("an estimate: its limit in per cent, its range, and what to do", async () => {
  const [json] = report(write("corner.obj", corner));
  assert.ok(json.relative_error > 2);
  await visit(
    async (page) => {
      const keys = await expectNumbers(page.locator(".doubt"), json);
      assert.deepEqual(keys, ["relative_error", "mass_range.0", "mass_range.1"]);
      assert.match(await tileOf(page, "Relative error"), /up to [\d,]+0% a 99% estimate/);
      assert.match(await textOf(page.locator(".doubt")), /Close the holes.*--shell.*--hull/);
      await expectNothingCut(page);
    },
    { withoutWebGl: true },
  );
});

/** The share of the cut's picture that is wall, and that is infill. */
async function inksOfCut(page) {
  const { hues } = await picture(page, ".cut");
  const pixels = await page
    .locator(".cut")
    .evaluate(({ width, height }) => (width - 12) * (height - 12));
  return [hues[hue.blue] / pixels, hues[hue.orange] / pixels];
}

test("a printed part: its model, and a cut that has its wall and skins", async () => {
  const print = "--wall 4mm --skin 10mm,2mm --infill 20% --tolerance 0.02 --scale -1,1,1".split(
    " ",
  );
  report(write("block.obj", box([0, 0, 0], [0.1, 0.06, 0.05])), ...print);
  await visit(async (page) => {
    assert.match(
      await tileOf(page, "Mass model"),
      /Printed part wall 4 mm, top 10 mm, bottom 2 mm, infill 20%/,
    );
    const [wall, infill] = await inksOfCut(page);
    near(infill, (92 * 38) / (100 * 50), 0.01);
    near(wall, 1 - infill, 0.02);
    const isWallAt = (height) =>
      page.locator(".cut").evaluate((canvas, height) => {
        const [red, , blue] = canvas
          .getContext("2d")
          .getImageData(canvas.width / 2, (1 - height) * canvas.height, 1, 1).data;
        return blue > red;
      }, height);
    assert.deepEqual([await isWallAt(0.87), await isWallAt(0.13)], [true, false]);
    await page.getByLabel("Across").selectOption("z");
    near((await inksOfCut(page))[1], (92 * 52) / (100 * 60), 0.01);
    assert.ok((await picture(page)).hues[hue.orange] > 10_000);
    await page.getByLabel("Place of the cut").press("End");
    assert.equal((await inksOfCut(page))[1], 0);
    await page.getByLabel("Cut open").uncheck();
    assert.equal((await picture(page)).hues[hue.blue], 0);
  });
});

test("a thin shell is not called a solid", async () => {
  report(write("tray.obj", box([0, 0, 0], [0.1, 0.1, 0.05], withoutTop)), "--shell", "2mm");
  await visit(
    async (page) => {
      assert.doesNotMatch(await textOf(page.locator(".heading")), /solid/);
      assert.match(await tileOf(page, "Mass model"), /Thin shell sheet 2 mm thick/);
      // A floor and two sides, 2 mm thick, in a picture of 102 by 52 mm.
      near((await inksOfCut(page))[0], (200 * 2) / (102 * 52), 0.005);
    },
    { withoutWebGl: true },
  );
});

test("an assembly: what each part is made of, and its shares", async () => {
  const parts = [
    { name: "ball", primitive: "sphere", radius: 0.1, mass: 1, position: [-0.3, 0, 0] },
    {
      name: "pair",
      material: "water",
      parts: [
        { name: "cube", primitive: "box", size: [0.1, 0.1, 0.1], position: [0.1, 0, 0] },
        { name: "bead", mass: 2, position: [0.1, 0, 0] },
      ],
    },
  ];
  const [json] = report(write("shares.json", JSON.stringify({ parts })), "--about", "-0.3,0,0");
  await visit(async (page) => {
    await expectNumbers(page, json);
    assert.doesNotMatch(await textOf(page.locator("main")), /assumed/);
    assert.match(await tileOf(page, "Made of"), /3 parts water; 2 by mass/);
    assert.match(await textOf(rowOf(page, "cube")), /water, 1000 kg\/m³/);
    // The centre of mass is at the origin. Own moments are 2/5 m r² and m a²/6.
    const [ball, cube] = [0.004, 0.01 / 6];
    const expectBall = async (izz) => {
      const shown = await valuesOf(rowOf(page, "ball"));
      [1, 0.25, ball / (ball + cube), izz, izz].forEach((value, i) => near(shown[i], value));
    };
    await expectBall(ball / (ball + cube + 3 * 0.16));
    await page.getByLabel("Moments about").selectOption("x, y, z through the centre of mass");
    await expectBall((ball + 0.09) / (ball + cube + 0.09 + 0.03));
    const names = () => page.locator(".boxed .link").allTextContents();
    await page.getByRole("button", { name: "Share" }).click();
    assert.deepEqual(await names(), ["pair", "bead", "cube", "ball"]);
    await page.getByLabel("In groups").uncheck();
    await page.getByRole("button", { name: "Izz" }).click();
    assert.deepEqual(await names(), ["ball", "pair › bead", "pair › cube"]);

    const all = await picture(page);
    assert.ok(all.hues[hue.blue] > 1000 && all.hues[hue.orange] > 1000);
    await rowOf(page, "pair › cube").click();
    const { hues } = await picture(page);
    assert.ok(
      hues[hue.blue] < all.hues[hue.blue] / 10 && hues[hue.orange] > 0.8 * all.hues[hue.orange],
    );
    await page.locator(".frame canvas").click({ position: all.middles[hue.blue] });
    assert.equal(await page.locator('[aria-current="true"] .link').textContent(), "ball");
    assert.ok((await expectNumbers(cardOf(page, "ball"), json)).includes("parts.0.inertia.0.0"));
    await expectNothingCut(page);
  });
});

test("the parts of one mesh, and an assembly whose density is in part assumed", async () => {
  const two = write("two.obj", box([0, 0, 0], [1, 1, 1]) + box([2, 0, 0], [4, 1, 1.5]));
  report(two, "--parts");
  await visit(
    async (page) => {
      near((await valuesOf(rowOf(page, "Part 1")))[1], 0.75);
      const { parts } = (await dataOf(page)).stage.shapes[0];
      boundsOf(parts[0]).forEach((value, i) => near(value, [2, 0, 0, 4, 1, 1.5][i]));
    },
    { withoutWebGl: true },
  );
  const parts = [{ mesh: two }, { assembly: inProject("examples/motor.json") }];
  report(write("mixed.json", JSON.stringify({ parts })));
  await visit(
    async (page) => {
      assert.match(await tileOf(page, "Mass"), /in part at an assumed density/);
      assert.match(await tileOf(page, "Made of"), /steel; 1 by mass; 1 at an assumed density/);
      await rowOf(page, "can").click();
      // A wall of 1 mm in a section of 28 by 20 mm.
      near((await inksOfCut(page))[0], 1 - (26 * 18) / (28 * 20), 0.01);
    },
    { withoutWebGl: true },
  );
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
    assert.equal(await page.locator(".link", { hasText: "onerror" }).textContent(), closing);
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

test("a STEP assembly: its tree, the densities that were used, and a part by a click", async () => {
  const materials = ["--part", "arm=2700", "--part", "weight=8500"];
  const [json] = report(inProject("examples/pendulum.step"), ...materials);
  await visit(async (page) => {
    await expectNumbers(page, json);
    assert.equal(await page.locator("h1").textContent(), "pendulum.step");
    assert.match(await textOf(page.locator(".heading")), /4 parts, on their true surfaces/);
    assert.match(await tileOf(page, "Made of"), /2700 kg\/m³, 7850 kg\/m³, 8500 kg\/m³/);
    // In mm³: a bar with a bore, an axle of the file's own density, and two discs.
    const [arm, axle, bob] = [
      2700 * (120 * 20 * 10 - Math.PI * 4 ** 2 * 10),
      7850 * Math.PI * 4 ** 2 * 40,
      8500 * 2 * Math.PI * 15 ** 2 * 8,
    ];
    near((await valuesOf(rowOf(page, "bob")))[1], bob / (arm + axle + bob));
    const { middles } = await picture(page);
    await page.locator(".frame canvas").click({ position: middles[hue.green] });
    near((await valuesOf(cardOf(page, "bob › weight")))[0], 1e-9 * (bob / 2));
  });
});

test("a STEP part that lacks a face: its cap, and no claim of true surfaces", async () => {
  const sound = readFileSync(inProject("examples/pendulum.step"), "utf8");
  report(write("open.step", sound.replace(/(CLOSED_SHELL\('',\()#\d+,/, "$1")));
  await visit(async (page) => {
    assert.match(await textOf(page.locator(".heading")), /4 parts: 1 estimated/);
    assert.match(await textOf(page.locator(".doubt")), /export them as closed solids/);
    await expectNewPicture(page, () => page.getByLabel("Caps that inertia added").uncheck());
  });
});

test("a large mesh is simplified for display only", async () => {
  run("primitive torus --radius 1 --tube-radius 0.3 --segments 768 --mesh large.stl".split(" "));
  const [json] = report("large.stl");
  assert.ok(json.triangles > 5e5);
  expectSmallPage();
  await visit(
    async (page) => {
      await expectNumbers(page, json);
      const { simplified, shapes } = (await dataOf(page)).stage;
      assert.ok(simplified);
      boundsOf(shapes[0].faces).forEach((value, i) => near(value, json.bounds.flat()[i], 0.01));
    },
    { withoutWebGl: true },
  );
});
