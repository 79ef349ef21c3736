import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, inProject, report, visit, write } from "./browser.js";
import {
  cardOf,
  expectNewPicture,
  expectNothingCut,
  expectNumbers,
  expectSmallPage,
  hue,
  near,
  picture,
  textOf,
  valuesOf,
} from "./checks.js";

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
    const energy = page.getByRole("group", { name: "Energy" });
    const expectEnergy = async (frame) => {
      const [time, kinetic] = await valuesOf(energy);
      assert.deepEqual(
        [time, kinetic],
        [frames[frame].time, frames[frame].bodies[1].kinetic_energy],
      );
    };
    await expectState(1, 1);
    await expectEnergy(1);
    await page.evaluate(() => scrollTo(0, 0));
    const boxes = await Promise.all(
      [slider, page.locator(".frame"), ...(await page.locator(".plot").all())].map((each) =>
        each.boundingBox(),
      ),
    );
    for (const { y, height, width } of boxes)
      assert.ok(y + height <= 800 && width > 450, `${y}, ${width} x ${height}`);
    await energy.locator(".u-over").hover({ position: { x: 0.01, y: 20 } });
    await eventually(() => expectEnergy(0));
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
    await expectNothingCut(page);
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

test("verify: the error of the meshes, and the extrapolated one", async () => {
  const [json] = report("verify", "cone", "box", "torus");
  await visit(async (page) => {
    assert.equal((await expectNumbers(cardOf(page, "Results"), json)).length, 10);
    assert.equal(await page.locator(".plot canvas").count(), 2);
    const { hues } = await picture(page, ".plot canvas");
    assert.ok(hues[hue.blue] > 100 && hues[hue.orange] > 30);
    const cone = cardOf(page, "cone");
    assert.deepEqual(await expectNumbers(cone, json), [
      "shapes.cone.refinements.5.error",
      "shapes.cone.error",
    ]);
    assert.match(await textOf(cone), /Extrapolated from all 6/);
    const { refinements, tolerance, error } = json.shapes.cone;
    await cone.locator(".u-over").hover({ position: { x: 1, y: 20 } });
    await eventually(async () =>
      assert.deepEqual(await valuesOf(cone.locator(".readout")), [
        refinements[0].triangles,
        refinements[0].error,
        tolerance,
        error,
      ]),
    );
    await expectNothingCut(page);
  });
});
