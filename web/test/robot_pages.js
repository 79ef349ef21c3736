import assert from "node:assert/strict";
import { test } from "node:test";
import { inProject, report, visit, write } from "./browser.js";
import {
  cardOf,
  dataOf,
  expectNewPicture,
  expectNothingCut,
  expectNumbers,
  hue,
  near,
  picture,
  rowOf,
  textOf,
  tileOf,
  valuesOf,
} from "./checks.js";

/** A bar of 0.1 x 0.1 x 1 m and 12 kg that swings about y from its end, and points along x. */
function pendulum(center, moments = [0.02, 1.01, 1.01]) {
  const [ixx, iyy, izz] = moments;
  return `<robot name="pendulum"><link name="world"/><link name="bar">
    <inertial><origin xyz="${center} 0 0"/><mass value="12"/>
      <inertia ixx="${ixx}" iyy="${iyy}" izz="${izz}" ixy="0" ixz="0" iyz="0"/></inertial>
    <visual><origin xyz="0.5 0 0"/><geometry><box size="1 0.1 0.1"/></geometry></visual></link>
    <joint name="hinge" type="continuous"><parent link="world"/><child link="bar"/>
    <axis xyz="0 1 0"/></joint></robot>`;
}

test("a robot: verdicts, boxes and numbers", async () => {
  const [json] = report("robot", "audit", inProject("examples/arm.urdf"));
  await visit(async (page) => {
    const all = await picture(page);
    for (const colour of ["red", "green", "magenta"])
      assert.ok(all.hues[hue[colour]] > 100, colour);
    assert.equal(all.hues[hue.cyan], 0);
    await page.getByLabel("Inertia boxes of flagged links").uncheck();
    assert.equal((await picture(page)).hues[hue.magenta], 0);
    for (const [name, link] of Object.entries(json.links)) {
      assert.equal(await rowOf(page, name).locator(".badge").textContent(), link.verdict);
      await rowOf(page, name).click();
      const keys = await expectNumbers(page, link);
      // Ten numbers for each body, and the limit of the computed one.
      assert.equal(keys.length, (link.declared ? 10 : 0) + (link.computed ? 11 : 0));
      if (link.computed)
        assert.ok(
          (await textOf(cardOf(page, name))).includes(
            `${link.computed.status} with an error of up to`,
          ),
        );
    }
    await rowOf(page, "base").click();
    const { hues } = await picture(page);
    assert.ok(hues[hue.red] < all.hues[hue.red] / 10 && hues[hue.cyan] > 100);
    await expectNothingCut(page);
  });
});

test("a robot: what the fix would change, and its cost at the joints", async () => {
  report("robot", "audit", write("grams.urdf", pendulum(0.5, [20, 1010, 1010])));
  await visit(
    async (page) => {
      assert.match(await textOf(page.locator(".heading")), /would rewrite 1\./);
      const [declared, computed, fixed] = await valuesOf(page.getByRole("row", { name: "Iyy" }));
      assert.equal(declared, 1010);
      for (const value of [computed, fixed]) near(value, 1.01);
      // About the hinge, m d² adds 3 kg·m².
      const costs = await valuesOf(page.getByRole("row", { name: "hinge" }));
      [1010 - 1.01, 1013, 4.01].forEach((value, i) => near(costs[i], value));
      await expectNothingCut(page);
    },
    { withoutWebGl: true },
  );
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
    await page.getByLabel("Robot").selectOption("odd.urdf (impossible)");
    assert.equal(await page.locator("h1").textContent(), "</script>");
    const [a, b] = (await dataOf(page)).robots[1].links;
    assert.deepEqual(
      [a.declared.box.exists, b.declared.box, b.pose],
      [false, null, [1, 2, 3, 1, 0, 0, 0]],
    );
    await rowOf(page, "a").click();
    assert.ok((await picture(page)).hues[hue.magenta] > 100);
  });
});

test("a diff: the body that differs, on the robot and at its joint", async () => {
  report("robot", "diff", write("a.urdf", pendulum(0.5)), write("b.urdf", pendulum(0.4)));
  await visit(async (page) => {
    assert.equal(await page.locator("h1").textContent(), "1 of 1 body differs");
    assert.deepEqual(await valuesOf(page.getByRole("row", { name: "Centre x" })), [0.5, 0.4]);
    const [torque, , , inertia] = await valuesOf(page.getByRole("row", { name: "hinge" }));
    near(torque, 12 * 9.81 * 0.1, 0.05);
    near(inertia, 12 * (0.25 - 0.16));
    assert.ok((await picture(page)).hues[hue.red] > 1000);
    await rowOf(page, "bar").click();
    const { hues } = await picture(page);
    assert.ok(hues[hue.magenta] > 100 && hues[hue.cyan] > 100);
    await expectNothingCut(page);
  });
});

test("the dynamics: loads, the mass matrix and a contact", async () => {
  const pose = "--joint hinge=60deg --link bar --contact 1,0,0 --normal 0,0,2".split(" ");
  const [json] = report("robot", "dynamics", write("a.urdf", pendulum(0.5)), ...pose);
  await visit(
    async (page) => {
      assert.ok((await expectNumbers(page, json)).includes("mass_matrix.0.0"));
      const shown = await valuesOf(rowOf(page, "hinge"));
      [Math.PI / 3, -12 * 9.81 * 0.25, 4.01, -0.5].forEach((value, i) => near(shown[i], value));
      assert.match(await tileOf(page, "Effective mass"), /16\.04 kg at bar, along \(0, 0, 1\)/);
      const { point } = (await dataOf(page)).contact;
      [0.5, 0, -Math.sqrt(0.75)].forEach((value, i) => near(point[i], value));
      await expectNewPicture(page, () => page.getByLabel("Contact and its normal").click());
      await expectNothingCut(page);
    },
    { colorScheme: "dark" },
  );
});
