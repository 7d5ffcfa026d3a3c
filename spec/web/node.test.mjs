// The package under node. .ci/checks/web runs this in a folder where the packed package has been installed.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { describe, it } from "node:test";
import { Worker } from "node:worker_threads";
import { create, mixed, MorphogenError } from "morphogen";
import { toThree } from "morphogen/three";
import { AnimationMixer, Box3, Vector3 } from "three";
import replay from "./pinned.mjs";

const mg = await create();
const critter = mg.species("critter");
const pet = critter.random({ seed: 1 });
const LOW = { quality: "low" };
const native = (...words) => execFileSync(process.env.MORPHOGEN, words);
const text = (bytes) => new TextDecoder().decode(bytes);

const BOBBLE = `chromosome "critter.bobble" {
  genes = { size = { 0.01, 0.08, default = 0.03 } },
  express = function(genes) return { ball { socket = "hat", radius = genes.size } } end,
}
tag "critter.bobble.big" { genes = { size = 0.07 } }`;

describe("results", () => {
  it("have every pinned hash", () => {
    const hashes = replay(mg.new());
    assert.ok(hashes.length >= 8);
    for (const { got, pinned } of hashes) assert.equal(got, pinned);
  });

  it("are the command line's, to the byte", () => {
    for (const seed of [1, -5, "Zoë", 2n ** 62n + 1n]) {
      assert.equal(`${critter.random({ seed })}\n`, text(native("hatch", `--seed=${seed}`)));
    }
    native("hatch", "--seed", "1", "--quality", "low", "-o", "native.glb");
    assert.ok(readFileSync("native.glb").equals(pet.build(LOW).encode()));
  });

  it("are the same from the SIMD kernel and the scalar one, at any width", () => {
    for (const width of [8, 9, 37, 64]) {
      const hash = (backend) => mg.field({ width, height: 21, seed: width, backend }).step(150).hash();
      assert.equal(hash("simd"), hash("scalar"));
    }
    assert.throws(() => mg.field({ backend: "gpu" }), { name: "no_gpu" });
  });

  it("are text where they are text, and otherwise bytes of their own", () => {
    assert.match(pet.encode(), /^mg/);
    assert.equal(JSON.parse(pet.encode("json")).species, "critter");
    for (const format of ["text", "json", "binary"]) assert.ok(mg.decode(pet.encode(format)).equals(pet));
    assert.ok(!pet.equals(critter.random({ seed: 2 })));

    const model = pet.build(LOW);
    const buffers = structuredClone(model.buffers());
    const [primitive] = buffers.meshes[0].primitives;
    assert.equal(new Float32Array(primitive.positions.buffer).length, 3 * primitive.vertex_count);
    JSON.stringify([buffers, model.buffers({ interleave: true })], (key, value) => {
      assert.ok(typeof value !== "string" || /^[ -~]*$/.test(value), `${key} is packed, and came as text`);
      return value instanceof Uint8Array ? undefined : value;
    });
    const [obj, companions] = model.encode("obj");
    assert.match(text(obj), /^mtllib model.mtl/);
    assert.equal(text(companions["model_1.png"].subarray(1, 4)), "PNG");
    assert.equal(model.render({ size: 8 }).pixels().length, 8 * 8 * 4);
  });

  it("are arrays where Lua has lists or several results, and objects where it has maps", () => {
    const word = mg.grammar({ axiom: "F", rules: ["F -> F[+F]F"] }).derive(1);
    assert.deepEqual([`${word}`, word.length, word.steps], ["F[+F]F", 6, 1]);
    assert.deepEqual([word.build().sockets(), word.build().clips()], [{}, []]);

    const batch = mg.field({ size: 8, start: "empty", batch: [{ feed: 0.03 }, { feed: 0.04 }] });
    assert.equal(batch.step(2), batch);
    assert.deepEqual(
      batch.map((field) => [field.steps, field.get(1, 1)]),
      Array(2).fill([2, [1, 0]]),
    );

    const plant = mg.species("pepper").random({ seed: 1 }).sprout();
    plant.grow(20, { light_direction: new Vector3(1, 1, 0) });
    assert.equal(mg.restore(plant.encode()).hash(), plant.hash());
    assert.equal(plant.prune(plant.nodes().at(-1)).size, 1);

    const blank = { colors: { coat: "#ffffff", spot: "#000000" }, fields: [{ name: "flat", formula: "0" }] };
    const tile = mg
      .pattern({ ...blank, layers: [{ field: "flat", ramp: [{ level: 0.5, color: "spot" }] }] })
      .render({ size: 8 });
    assert.deepEqual([tile.width, typeof tile.warning], [8, "string"]);
  });

  it("keep any name as it is", () => {
    const { define, list } = mg.new();
    const genes = Object.fromEntries(["__proto__", "長さ"].map((name) => [name, mixed([0, 2], { default: 1 })]));
    define([
      { kind: "chromosome", name: "critter.odd", genes },
      { kind: "tag", name: "critter.odd.plain" },
    ]);
    const row = list("chromosome", "critter").find(({ short }) => short === "odd");
    assert.deepEqual(Object.keys(row.genes), ["__proto__", "長さ"]);
    assert.deepEqual(row.genes["長さ"].default, [1, 1]);
  });
});

describe("errors", () => {
  it("carry the name and the message of a failure", () => {
    assert.throws(() => mg.decode("mgBroken"), MorphogenError);
    assert.throws(() => mg.decode(pet.encode().slice(0, 50)), { name: "bad_code", message: /cut short/ });
    assert.throws(() => mg.load("missing.lua"), { name: "unreadable", message: /missing.lua: no such file/ });
    assert.throws(
      () => mg.grammar({ axiom: "F", rules: "F -> FF" }).derive(9, { limit: 10 }),
      (error) => error.name === "too_large" && error.partial.length === 8,
    );
  });

  it("name a caller's mistake, and leave the engine working", async () => {
    const loop = {};
    loop.tags = loop;
    const closed = pet.build(LOW);
    closed.close();
    closed.close();
    const stranger = (await create()).species("critter").random({ seed: 1 });
    for (const [mistake, message] of [
      [() => critter.random({ sead: 1 }), /did you mean "seed"/],
      [() => critter.random({ seed: 1.5 }), /seed: expected/],
      [() => critter.random({ seed: Symbol() }), /seed: this symbol/],
      [() => critter.random({ seed: 2n ** 64n }), /seed: this bigint/],
      [() => critter.random(loop), /hold themselves/],
      [() => mg.load(new URL("file:///a.lua")), /got a URL/],
      [() => mg.define({ kind: "tag", name: "critter.ears.x", express() {} }), /express: .*put it in a mod/],
      [() => closed.hash(), /the model is closed/],
      [() => mg.breed(pet, stranger, { seed: 1 }), /another create/],
      [() => pet.tags.call(null), /call it on its object/],
    ]) {
      assert.throws(mistake, { name: "bad_call", message });
    }
    assert.ok(critter.random({ seed: 1 }).equals(pet));
  });

  it("stop a mod that runs away, by loop, recursion or memory", () => {
    for (const source of [
      "while true do end",
      "local function f() return 1 + f() end f()",
      `return ${"(".repeat(5000)}1${")".repeat(5000)}`,
      "local function f() table.sort({ 1, 2, 3 }, f) end f()",
      "local t = {} for i = 1, 1e9 do t[i] = { i } end",
    ]) {
      mg.mount({ "runaway.lua": source });
      assert.throws(() => mg.load("runaway.lua"), { name: /^(bad_content|too_large)$/ });
    }
  });
});

describe("files", () => {
  const bobbled = (instance) => instance.species("critter").random({ seed: 1, tags: { bobble: "big" } });

  it("come from the disk, from memory or from a reader, alike", () => {
    const files = { "bobbles/manifest.lua": 'return { name = "bobbles" }', "bobbles/init.lua": BOBBLE };
    const hashOf = (instance) => instance.load("bobbles") && bobbled(instance).build(LOW).hash();
    const read = hashOf(mg.new({ reader: (path) => files[path] }));
    mg.mount(files);
    assert.equal(hashOf(mg.new()), read);
    mg.mount({ "bobbles/manifest.lua": null, "bobbles/init.lua": null });
    assert.throws(() => hashOf(mg.new()), { name: "unreadable" });
    mkdirSync("bobbles");
    for (const [path, source] of Object.entries(files)) writeFileSync(path, source);
    assert.equal(hashOf(mg.new()), read);
  });

  it("are saved whole, and can be imported again", () => {
    const model = pet.build(LOW);
    mkdirSync("saved");
    model.save("saved/ポチ.glb");
    model.save("saved/ポチ.glb");
    assert.deepEqual(readdirSync("saved"), ["ポチ.glb"]);
    assert.equal(mg.import("saved/ポチ.glb").stats().triangles, model.stats().triangles);
    assert.throws(() => model.save("nowhere/a.glb"), { name: "unwritable", message: /no such file/ });
    assert.match(text(mg.sheet(mixed([{ model }], { size: 32, frames: 0 })).encode("html")), /^<!doctype html>/);
  });

  it("go through the program's own reader and writer, whose errors become reasons", async () => {
    const [written, printed] = [{}, []];
    const readers = {
      "talks.lua": () => 'print("héllo")',
      "throws.lua": () => assert.fail("the archive is locked"),
      "waits.lua": async () => "",
      "calls.lua": () => own.content_hash(),
    };
    const own = await create({
      wasm: readFileSync(new URL(import.meta.resolve("morphogen/morphogen.wasm"))),
      reader: (path) => readers[path]?.(),
      writer: (path, bytes) => (written[path] = text(bytes)),
      print: (line) => printed.push(line),
    });
    own.load("talks.lua");
    assert.match(printed.join(), /héllo/);
    assert.throws(() => own.load("throws.lua"), { name: "unreadable", message: /the archive is locked/ });
    assert.throws(() => own.load("waits.lua"), { message: /not a promise/ });
    assert.throws(() => own.load("calls.lua"), { message: /cannot be called from a reader/ });
    own.decode(pet.encode()).save("pet.txt");
    assert.deepEqual(written, { "pet.txt": `${pet}\n` });
  });
});

describe("a job", () => {
  it("gives what the same calls give at once, in slices, even if it catches errors and closes its model", () => {
    const action = () => {
      const model = critter.random({ seed: 3 }).build(LOW);
      try {
        assert.throws(() => mg.decode(""), { name: "bad_code" });
        return [model.hash(), model.render({ size: 32 }).hash()];
      } finally {
        model.close();
      }
    };
    const job = mg.job(action);
    const progress = [];
    while (!job.run(0)) progress.push(job.progress());
    assert.deepEqual(job.result(), action());
    assert.deepEqual(
      progress,
      progress.toSorted((a, b) => a - b),
    );
    assert.ok(progress.at(-1) > 0 && progress.at(-1) < 1 && job.progress() === 1);
    assert.ok(job.stats().slices > 20);
  });

  it("throws what its function throws, can be cancelled, and refuses a function that it cannot replay", () => {
    const finish = (job) => {
      while (!job.run(0));
    };
    assert.throws(() => finish(mg.job(() => mg.decode("x"))), { name: "bad_code" });
    assert.throws(() => finish(mg.job(async () => pet.build(LOW))), /must not be async/);
    let runs = 0;
    assert.throws(() => finish(mg.job(() => (runs++ ? pet.tags() : pet.build(LOW)))), /must do the same each time/);
    const job = mg.job(() => pet.build(LOW));
    assert.equal(job.run(0), false);
    job.cancel();
    assert.throws(() => job.result(), /cancelled/);
  });
});

describe("memory", () => {
  it("stays level in one long task that makes genomes, all of which still work", async () => {
    const own = await create();
    const species = own.species("critter");
    const first = species.random({ seed: 1 });
    const code = first.encode("binary");
    for (let i = 0; i < 1000; i++) own.decode(code);
    const before = own.memory();
    for (let i = 0; i < 30_000; i++) own.decode(code);
    assert.equal(own.memory(), before);
    assert.equal(first.build(LOW).hash(), pet.build(LOW).hash());
  });

  it("of objects that were never closed is used again, once the collector has run", async () => {
    const own = await create();
    for (let round = 0; round < 40; round++) {
      own.field({ size: 1024, start: "empty" }); // about 10 MB
      globalThis.gc();
      await setImmediate();
    }
    assert.ok(own.memory() < 200e6, `${own.memory()} bytes`);
  });
});

it("runs in a worker, and what that builds becomes a three.js model that moves", async () => {
  const worker = new Worker(
    `import("morphogen").then(async ({ create }) => {
      const model = (await create()).species("critter").random({ seed: 1 }).build({ quality: "low" });
      require("node:worker_threads").parentPort.postMessage(model.buffers());
    })`,
    { eval: true },
  );
  const shown = toThree((await once(worker, "message"))[0]);
  const model = pet.build(LOW);
  const near = (actual, expected) => assert.ok(actual.distanceTo(new Vector3(...expected)) < 1e-4, `${[...actual]}`);
  near(new Box3().setFromObject(shown, true).max, model.stats().bounds[1]);
  near(shown.sockets.hat.getWorldPosition(new Vector3()), model.sockets().hat.position);
  assert.deepEqual(
    shown.animations.map(({ name }) => name),
    model.clips().map(({ name }) => name),
  );

  const mixer = new AnimationMixer(shown);
  mixer.clipAction("walk").play();
  mixer.setTime(0.3);
  assert.ok(
    shown.sockets.hat.getWorldPosition(new Vector3()).distanceTo(new Vector3(...model.sockets().hat.position)) > 1e-3,
  );
});

it("poses a three.js model as its player is posed", () => {
  const model = pet.build(LOW);
  const [shown, player] = [toThree(model), model.player({ blink: false })];
  shown.position.set(5, 0, 0);
  player.play("walk");
  player.feel("sad", 0.5);
  player.look_at(new Vector3(1, 0.4, 1));
  assert.ok(player.update(1.3).some(({ name }) => name === "step"));
  shown.pose(player);
  shown.updateMatrixWorld();
  for (const [name, socket] of Object.entries(shown.sockets)) {
    const expected = new Vector3(...player.socket(name).position).add(shown.position);
    assert.ok(new Vector3().setFromMatrixPosition(socket.matrixWorld).distanceTo(expected) < 1e-4, name);
  }
  const [face] = shown.getObjectByName("face").children;
  assert.equal(face.morphTargetInfluences[face.morphTargetDictionary.sad], 0.5);
});

it("plays an imported cubic clip in three.js as the engine does", () => {
  // A triangle, two times, and two keys of three vectors each.
  const numbers = [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 2, ...[0, 0, 0, 0, 0, 0, 3, 0, 0], ...[0, -2, 0, 1, 1, 0, 0, 0, 0]];
  const bytes = Buffer.from(Float32Array.from(numbers).buffer);
  const accessor = (first, count, type) => ({ bufferView: 0, byteOffset: 4 * first, componentType: 5126, count, type });
  const gltf = {
    asset: { version: "2.0" },
    buffers: [{ byteLength: bytes.length, uri: `data:application/octet-stream;base64,${bytes.toString("base64")}` }],
    bufferViews: [{ buffer: 0, byteLength: bytes.length }],
    accessors: [accessor(0, 3, "VEC3"), accessor(9, 2, "SCALAR"), accessor(11, 6, "VEC3")],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    nodes: [{ name: "a.b", mesh: 0 }, { children: [0] }],
    scenes: [{ nodes: [1] }],
    animations: [
      {
        name: "slide",
        samplers: [{ input: 1, output: 2, interpolation: "CUBICSPLINE" }],
        channels: [{ sampler: 0, target: { node: 0, path: "translation" } }],
      },
    ],
  };
  mg.mount({ "slide.gltf": JSON.stringify(gltf) });
  const model = mg.import("slide.gltf");
  const [shown, player] = [toThree(model), model.player()];
  const mixer = new AnimationMixer(shown);
  mixer.clipAction("slide").play();
  mixer.setTime(0.5);
  player.play("slide", { time: 0.5 });
  const expected = new Vector3().fromArray(new Float32Array(player.matrices().buffer).slice(-4));
  assert.ok(expected.x > 0.5 && shown.getObjectByName("ab").position.distanceTo(expected) < 1e-4, `${[...expected]}`);
});

it("keeps each plant of a garden the same object", () => {
  const garden = mg.garden();
  const plant = garden.add(mg.species("pepper").random({ seed: 1 }).sprout(), new Vector3(1, 0, 0));
  assert.equal(garden.plants()[0], plant);
  assert.equal(garden.grow(60)[0].plant, plant);
  assert.equal(mg.restore(garden.encode()).hash(), garden.hash());
});

it("keeps a copy of a live plant's buffers in step by its updates", () => {
  const plant = mg.species("pepper").random({ seed: 1 }).sprout();
  plant.grow(5);
  const live = plant.live(LOW);
  const primitivesOf = () => live.buffers().meshes[0].primitives;
  const copies = primitivesOf();
  const seen = { wholes: 0, patches: 0 };
  for (const days of [25, 0.25]) {
    plant.grow(days);
    for (const { primitive, patches, vertices, indices } of live.update()) {
      const copy = copies[primitive - 1];
      Object.assign(copy, vertices && { vertices }, indices && { indices });
      for (const patch of patches) copy.vertices.set(patch.vertices, patch.first * copy.stride);
      seen.wholes += Number(vertices !== undefined);
      seen.patches += patches.length;
    }
  }
  assert.ok(seen.wholes > 0 && seen.patches > 0, JSON.stringify(seen));
  primitivesOf().forEach(({ vertices, indices, index_count, index_type }, i) => {
    const drawn = (bytes) => bytes.subarray(0, index_count * (index_type === "uint16" ? 2 : 4));
    assert.ok(Buffer.from(vertices).equals(copies[i].vertices));
    assert.ok(Buffer.from(drawn(indices)).equals(drawn(copies[i].indices)));
  });
  assert.deepEqual(live.update(), []);
  assert.ok(live.raycast(new Vector3(0, 5, 0), [0, -1, 0]).distance < 5);
  assert.equal(live.raycast([9, 5, 0], [0, 1, 0]), undefined);
  live.close();
});

it("runs the manual's examples", async () => {
  const examples = [...readFileSync("javascript.md", "utf8").matchAll(/^```js\n(.*?)^```/gms)].map((match) => match[1]);
  writeFileSync("manual.mjs", `${examples.join("")}export { buffers };`);
  assert.ok((await import("./manual.mjs")).buffers.meshes.length > 0);
});
