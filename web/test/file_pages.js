import assert from "node:assert/strict";
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { report, run, scratch, visit, write } from "./browser.js";
import {
  expectNothingCut,
  expectNumbers,
  expectSmallPage,
  hue,
  picture,
  rowOf,
  textOf,
  tileOf,
} from "./checks.js";
import { box, boxFaces, brick, corner, damaged, markup } from "./inputs.js";

test("many files: the worst first, filters, a search and no pages, for 10,000 rows", async () => {
  const sound = [3, 1, 4, 2].map((size) => write(`size${size}.obj`, box([0, 0, 0], [size, 1, 1])));
  const odd = [write(`${markup}.obj`, damaged), "absent.obj", write("corner.obj", corner)];
  const names = [...Array(2500).fill(sound).flat(), ...odd];
  const json = report(
    "--files-from",
    write("list", names.join("\n")),
    "--no-check",
    "--max-error",
    "50%",
  );
  expectSmallPage();
  await visit(async (page) => {
    const rows = page.locator("tbody tr");
    const matches = async () => (await page.getByRole("status").textContent()).split(/ of |\./)[0];
    const first = (count) =>
      rows
        .locator(".link")
        .evaluateAll((all, n) => all.slice(0, n).map((e) => e.textContent), count);
    assert.deepEqual(await page.locator(".tile b").allTextContents(), [
      "1",
      "1",
      "0",
      "1",
      "10,000",
    ]);
    assert.deepEqual(await first(4), ["absent.obj", "corner.obj", odd[0], "size3.obj"]);
    assert.ok((await textOf(rows.nth(0))).includes(json.at(-2).error.message));
    assert.match(await textOf(rows.nth(1)), /check failed.*--max-error/);
    assert.equal((await expectNumbers(rows.nth(1), json.at(-1))).length, 3);
    assert.equal((await expectNumbers(rows.nth(99), json[96])).length, 3);
    const shown = await rows.count();
    await rows.last().scrollIntoViewIfNeeded();
    await rows.nth(shown).waitFor();

    const press = (group, name) =>
      page.getByRole("group", { name: group }).getByRole("button", { name }).click();
    await press("Outcomes", "repaired");
    await press("Outcomes", /^failed/);
    assert.deepEqual(await first(9), ["absent.obj", odd[0]]);
    await press("Findings", "holes");
    assert.deepEqual(await first(9), [odd[0]]);
    await press("Outcomes", "repaired");
    await press("Outcomes", /^failed/);
    await press("Findings", "no finding");
    assert.equal(await matches(), "10,002");
    await press("Findings", "holes");
    await press("Findings", "no finding");
    for (const [label, value, expected] of [
      ["Search", "SIZE2", "2,500"],
      ["Search", "turned triangle", "1"],
      ["Mass from (kg)", "1500", "7,500"],
      ["Mass to (kg)", "1500", "2,502"],
      ["Error from (%)", "10", "1"],
    ]) {
      await page.getByLabel(label).fill(value);
      assert.equal(await matches(), expected, label);
      await page.getByLabel(label).fill("");
    }
    await rows.nth(1).click();
    assert.equal((await expectNumbers(page.locator(".details"), json.at(-1))).length, 2);
    await expectNothingCut(page);
    await page.getByRole("button", { name: "Mass" }).press("Enter");
    assert.deepEqual(await first(1), ["size4.obj"]);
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

/** Two unit cubes, placed by nodes, and a lone triangle. */
function level() {
  const points = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((i) => [i & 1, (i >> 1) & 1, i >> 2]);
  const corners = boxFaces.flatMap(([a, b, c, d]) => [a, b, c, a, c, d]);
  const bytes = Buffer.concat(
    [Float32Array.from(points), Uint16Array.from(corners)].map(({ buffer }) => Buffer.from(buffer)),
  );
  const indices = (count) => ({ bufferView: 1, componentType: 5123, type: "SCALAR", count });
  return JSON.stringify({
    asset: { version: "2.0" },
    buffers: [
      { byteLength: 168, uri: `data:application/octet-stream;base64,${bytes.toString("base64")}` },
    ],
    bufferViews: [
      { buffer: 0, byteLength: 96 },
      { buffer: 0, byteOffset: 96, byteLength: 72 },
    ],
    accessors: [
      { bufferView: 0, componentType: 5126, type: "VEC3", count: 8 },
      indices(36),
      indices(3),
    ],
    meshes: [1, 2].map((indices) => ({ primitives: [{ attributes: { POSITION: 0 }, indices }] })),
    nodes: [
      { name: "small", mesh: 0 },
      { name: markup, mesh: 0, translation: [5, 0, 0], scale: [2, 2, 2] },
      { name: "decal", mesh: 1 },
    ],
    scenes: [{ nodes: [0, 1, 2] }],
  });
}

test("bodies: each in its place, the failed one first, and a page for the chosen one", async () => {
  const [, large, decal] = report(write("level.gltf", level()), "--bodies", "--density", "10");
  await visit(async (page) => {
    const names = () => page.locator(".boxed .link").allTextContents();
    assert.deepEqual(await names(), ["decal", "small", markup]);
    assert.ok((await textOf(rowOf(page, "decal"))).includes(decal.error.message));
    const { hues, middles } = await picture(page);
    assert.ok(hues[hue.green] > 2 * hues[hue.orange] && hues[hue.orange] > 300);
    assert.ok(middles[hue.green].x > middles[hue.orange].x + 100);
    await page.locator(".frame canvas").click({ position: middles[hue.green] });
    const own = page.locator(".body");
    assert.equal(await own.locator("h1").textContent(), markup);
    assert.match(await tileOf(page, "Mass"), /^Mass 80 kg/);
    assert.match(await textOf(own), /Centre of mass \(1, 1, 1\) m/);
    assert.ok((await expectNumbers(own, large)).includes("inertia.0.0"));
    assert.ok((await picture(page, ".body .frame canvas")).opaque > 0.1);
    await page.getByRole("group", { name: "Outcomes" }).getByText("exact").click();
    assert.deepEqual(await names(), ["small", markup]);
    await page.getByLabel("Search").fill("SMA");
    assert.deepEqual(await names(), ["small"]);
    await expectNothingCut(page);
  });
});

test("the bodies of several files are rows, and a failed check is not called exact", async () => {
  const files = [write("level.gltf", level()), write("corner.obj", corner)].map(scratch);
  report(...files, "--bodies", "--strict");
  await visit(async (page) => {
    assert.ok((await textOf(page.locator(".heading"))).includes(`In ${scratch("")}/.`));
    assert.deepEqual(await page.locator("tbody .link").allTextContents(), [
      "level.gltf › decal",
      "corner.obj › corner",
      "level.gltf › small",
      `level.gltf › ${markup}`,
    ]);
    assert.match(await textOf(page.locator("tbody tr").nth(1)), /check failed.*--strict/);
  });
});
