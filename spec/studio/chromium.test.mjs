// The studio from end to end. Starting it is slow without a GPU, so the tests share one page and run in order.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import path from "node:path";
import test, { after, afterEach } from "node:test";
import { TOOLS } from "../helpers/browser.mjs";
import { handsOn, launchWithWebGl, newPage, STUDIO } from "./page.mjs";

const { unzipSync, zipSync } = createRequire(path.join(TOOLS, "package.json"))("fflate");

const browser = await launchWithWebGl();
const page = await newPage(browser, {
  viewport: { width: 1200, height: 640 },
  hasTouch: true,
  permissions: ["clipboard-read", "clipboard-write"],
});
const { button, click, choose, slider, valueOf, code, settle, drag, type, download } = handsOn(page);
const devtools = await page.context().newCDPSession(page);
const folder = mkdtempSync(path.join(tmpdir(), "studio-"));
const STARTER = readFileSync("web/studio/starters/my_mod.lua", "utf8");

const faults = [];
page.on("pageerror", (error) => faults.push(error.stack));
page.on("request", (request) => /^(file|data|blob):/.test(request.url()) || faults.push(request.url()));
page.on("dialog", (dialog) => dialog.accept());

// A script cannot answer the system's file dialogs, so this is a browser without them. Nor can its own thread run an engine.
await page.addInitScript(() => {
  for (const name of ["showOpenFilePicker", "showDirectoryPicker", "showSaveFilePicker", "WebAssembly"])
    window[name] = undefined;
});

afterEach(() => assert.deepEqual(faults.splice(0), []));
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

const morphogen = (...words) =>
  execFileSync(path.resolve("build/bin/morphogen"), words, { cwd: folder, encoding: "utf8", stdio: "pipe" });
const save = () => download(() => page.keyboard.press("Control+s"));
const source = async () => String((await save()).bytes);
const exported = (name) => download(async () => (await click("Export"), await click(name)));
const tile = (place) =>
  page
    .locator(".grid canvas")
    .nth(place)
    .evaluate((canvas) => canvas.toDataURL());
const see = (text, inside = "body") => page.locator(inside).getByText(text).first().waitFor();

/** What the 3-D view shows once it has caught up, without the controls that lie over it. */
async function view() {
  await settle();
  const { x, y, width, height } = await page.locator(".view").boundingBox();
  const clip = { x: x + width / 4, y: y + 60, width: width / 2, height: height - 150 };
  return (await page.screenshot({ clip })).toString("base64");
}

/** Each of the actions, in turn, changes what the view shows. */
async function changesView(...actions) {
  let before = await view();
  for (const action of actions) {
    await action();
    const after = await view();
    assert.ok(after !== before, `the view is the same after ${action}`);
    before = after;
  }
}

async function drop(...files) {
  const data = { items: [], files: files.map((file) => path.resolve(file)), dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await devtools.send("Input.dispatchDragEvent", { type, x: 1000, y: 300, data });
  }
}

/** Saves the mod into the scratch folder, and gives its name there. */
async function saveToDisk() {
  const { name, bytes } = await save();
  writeFileSync(path.join(folder, name), bytes);
  return name;
}

test("it is one small file, and opens on a litter", async () => {
  assert.ok(statSync(new URL(STUDIO)).size < 5e6);
  await page.goto(STUDIO);
  await page.locator('.grid [data-state="drawn"]').nth(7).waitFor();
  assert.match(await code(), /\S{20}/);
  assert.notEqual(await tile(0), await tile(1));
});

test("the view turns, and shows clips, moods, ages and outfits", async () => {
  await changesView(
    () => drag(page.locator("canvas.live"), 30, 1),
    () => page.locator("canvas.live").press("ArrowRight"),
    () => choose("Clip", "sit"),
    () => choose("Mood", "sad"),
    () => choose("Age", "baby"),
    () => click("Outfits").then(() => click("Scarf")),
  );
  await click("Scarf");
  await page.keyboard.press("Escape");
  await choose("Age", "adult");
  await choose("Clip", "walk");
  await changesView(() => click("Play").then(() => click("Pause")));
  await choose("Clip", "sit");
});

test("a slider changes only its own number, the grid follows as it moves, and one undo takes the drag back", async () => {
  await settle(".view, .grid");
  const before = await tile(3);
  await slider("Ear length to").hover();
  await page.mouse.down();
  const [shown, loads] = await slider("Ear length to").evaluate(async (handle) => {
    const seen = [];
    new PerformanceObserver((list) => seen.push(...list.getEntries())).observe({ type: "measure" });
    const { x, y } = handle.getBoundingClientRect();
    for (let move = 1; move <= 20; move++) {
      dispatchEvent(new PointerEvent("pointermove", { clientX: x + 9 + 3 * move, clientY: y }));
      await Promise.resolve();
    }
    while (document.querySelector('[aria-busy="true"]') || !seen.some(({ name }) => name === "pictures picture")) {
      await new Promise((later) => setTimeout(later, 50));
    }
    return [/^view show/, / load$/].map((kind) => seen.filter(({ name }) => kind.test(name)).length);
  });
  // At most, they are the first move, drafts of the second and the last, and the last again in full.
  assert.ok(shown <= 4 && loads === 0, `20 moves cost ${shown} builds and ${loads} loads of the mod`);
  assert.ok((await tile(3)) !== before);
  await page.mouse.up();
  const value = await valueOf("Ear length to");
  assert.ok(value > 0.5);
  assert.equal(await source(), STARTER.replace("{ 0.1, 0.35 }", `{ 0.1, ${value} }`));
  await page.keyboard.press("Control+z");
  assert.equal(await source(), STARTER);
  await slider("Ear length from").press("Home");
  assert.equal(await valueOf("Ear length from"), Number(await slider("Ear length from").getAttribute("aria-valuemin")));
});

test("a new tag is named by typing at once, holds only what differs from the defaults, and can be deleted", async () => {
  const before = await source();
  await click("New tag");
  await page.keyboard.type("Long Ears");
  const added = (await source()).slice(before.length);
  assert.match(added, /^\ntag "critter.ears.long_ears" {\n.*\n {2}genes = {\n {4}earLength = .*\n {4}earWidth/);
  assert.doesNotMatch(added, /earBend/);
  await click("Delete this tag");
  assert.equal((await source()).trimEnd(), before.trimEnd());
  await choose("Tag", "my_ears");
});

test("a pattern is made by dragging on the map", async () => {
  await click("Patterns");
  await click("New pattern");
  await button(/^Blobs/).click();
  await page.keyboard.type("polka dots\n");
  await changesView(() => drag(page.locator(".swatches"), 80, 2));
  assert.ok((await valueOf("Kill")) > 0.063);
  const rates = `feed = ${await valueOf("Feed")},\n +kill = ${await valueOf("Kill")},`;
  const tag = 'tag "critter.pattern.polka_dots"[^]*patternName = "polka_dots"';
  assert.match(await source(), new RegExp(`pattern "polka_dots"[^]*${rates}[^]*${tag}`));
});

test("a drag of the feed loads the mod into the view once, and looks as the edited source will", async () => {
  const lastLoad = () => page.evaluate(() => performance.getEntriesByName("view load").at(-1).startTime);
  await settle();
  const { x, y, width, height } = await slider("Feed").boundingBox();
  const moveBy = (pixels) => changesView(() => page.mouse.move(x + width / 2 + pixels, y + height / 2));
  await slider("Feed").hover();
  await page.mouse.down();
  await moveBy(-15);
  const loaded = await lastLoad();
  await moveBy(-40);
  assert.equal(await lastLoad(), loaded);
  const held = await view();
  await page.mouse.up();
  assert.ok((await view()) === held);
  assert.ok((await lastLoad()) > loaded);
});

test("a pattern's size and colour reach the pet, and a name that anything has is refused at its field", async () => {
  const before = await source();
  await changesView(() => slider("Size").press("End"));
  await page.getByLabel("Colour of the markings").fill("#00aa44");
  await page.waitForFunction(() => {
    const canvas = document.querySelector(".grid canvas");
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const isGreen = (red, at) => at % 4 === 0 && data[at + 1] > Math.max(red, data[at + 2]) + 50;
    return data.filter(isGreen).length > 20;
  });
  assert.match((await source()).slice(STARTER.length), /dye = "#00aa44"[^]*color = "dye"[^]*scale = 0.012/);
  await click("Pet's own");
  assert.match(await source(), /marking = "#00aa44"[^]*color = "marking"/);
  for (let step = 0; step < 3; step++) await click("Undo");
  await page.getByLabel("Name").fill("oak");
  await page.keyboard.press("Enter");
  await see("The species oak has that name", ".refusal");
  assert.equal(await source(), before);
});

test("a slider's numbers can be typed", async () => {
  await page.locator(".slider", { hasText: "Level" }).locator(".value").click();
  await page.keyboard.type("0.187\n");
  assert.match(await source(), /level = 0.187,/);
});

test("a new grammar starts from a sample", async () => {
  await click("Grammars");
  await click("New grammar");
  await button(/^Twig/).click();
  await see("The word at step 3");
  assert.match(await source(), /grammar "my_twig"/);
  await choose("Grammar", "my_tree");
});

test("a grammar's constants drag, and its derivation steps", async () => {
  await see("The word at step 5");
  await slider("Step in view").press("Home");
  await see("The word at step 0: 1 module");
  await click("Step 2");
  // The name is taken up only as the drag begins, and so moves the source under it.
  await page.getByLabel("Name").fill("a tree with a long name");
  await changesView(() => drag(slider("Spread"), 40, 1));
  assert.match(await source(), new RegExp(`spread = ${await valueOf("Spread")}, -- degrees between`));
  await see(`&(${await valueOf("Spread")})`, ".word");
  await click("Edit the rules");
  await page.locator(".cm-focused").waitFor();
  await page.keyboard.insertText("F(7)");
  await see("F(7)", ".word");
});

test("a drag that outruns the builds shows drafts until it pauses, and looks as the edited source will", async () => {
  await slider("Twist").hover();
  await page.mouse.down();
  await slider("Twist").evaluate(async (handle) => {
    const { x, y } = handle.getBoundingClientRect();
    for (let move = 0; !document.querySelector('.view[data-quality="low"]'); move++) {
      dispatchEvent(new PointerEvent("pointermove", { clientX: x + 20 + (move % 30), clientY: y }));
      await new Promise((later) => setTimeout(later));
    }
  });
  await page.locator('.view[data-quality="medium"]').waitFor();
  const held = await view();
  await page.mouse.up();
  assert.ok((await valueOf("Twist")) > 137);
  assert.ok((await view()) === held);
});

test("what it saves passes the command line's check, and builds the same model there", async () => {
  await click("Tags");
  await settle();
  const name = await saveToDisk();
  morphogen("check", name);
  morphogen("show", await code(), "--mod", name, "-o", "pet.glb");
  assert.ok((await exported("Model (.glb)")).bytes.equals(readFileSync(path.join(folder, "pet.glb"))));
  assert.equal(String((await exported("Portrait (.png)")).bytes.subarray(1, 4)), "PNG");
  const codes = String((await exported("The grid's codes (.txt)")).bytes)
    .trim()
    .split("\n");
  assert.equal(new Set(codes).size, 8);
  await click("Export");
  await click("Copy its code");
  await see("Copied");
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), await code());
});

test("editing a built-in tag starts a copy, and undo goes back to the original", async () => {
  await choose("Tag", "rabbit");
  await slider("Ear droop to").press("PageUp");
  assert.match(
    await source(),
    new RegExp(`tag "critter.ears.my_rabbit"[^]*earDroop = { \\S+, ${await valueOf("Ear droop to")} }`),
  );
  await click("Undo");
  await see("Drag any slider to start your own copy");
  assert.equal(await page.getByLabel("Tag", { exact: true }).inputValue(), "rabbit");
});

test("it shows corners, rerolls, and makes a tag from favourites", async () => {
  await click("Corners");
  await see("All high");
  await click("Favourite: Individual 1");
  await click("Favourite: Individual 2");
  const bounds = [await valueOf("Ear length from"), await valueOf("Ear length to")];
  await click("Make a tag from these");
  assert.match(await source(), new RegExp(`tag "critter.ears.favourites"[^]*earLength = { ${bounds.join(", ")} }`));
  await click("Clear these favourites");
  await page.locator(".favourites").waitFor({ state: "detached" });
  await click("Corners");
  await settle();
  const before = await code();
  await click("Reroll");
  await settle();
  assert.notEqual(await code(), before);
});

const TYPED =
  'local long = 0.2\ntag "critter.tail.typed" {}\ntag "critter.ears.typed" {\n  genes = { earLength = long * 2, earSplay = { 5, 9 } } }';

test("the sliders follow the source, and a computed value does not drag", async () => {
  await type(TYPED);
  await see("computed", ".panel");
  await settle();
  assert.deepEqual([await valueOf("Ear splay to"), await valueOf("Ear length to")], [9, 0.4]);
  await slider("Ear length to").press("End");
  assert.equal(await source(), TYPED);
});

test("a mistake shows at its line as text, and the last good picture stays", async () => {
  const before = await code();
  await type(TYPED.replace("earSplay", '["<img src=x onerror=alert(1)>"]'));
  await see(/Line 4.*<img src=x/, ".problems");
  await page.locator(".cm-lintRange-error").first().waitFor();
  assert.equal(await code(), before);
  assert.equal(await page.locator("img[onerror]").count(), 0);
  await type('io.open("x")');
  await see(/Line 1.*io/, ".problems");
  await type("local spins = 0\nwhile true do end");
  await see(/Line 2.*never ends/, ".problems .error");
});

test("the checker's findings show at their lines", async () => {
  await type(
    '-- One.\n-- Two.\npattern "void" { fields = { { name = "f", formula = "0" } }, colors = { coat = "#ffffff", marking = "#000000" },\nlayers = { { field = "f", ramp = { { level = 1, color = "marking" } } } } }\ngrammar "stick" { axiom = "F" }',
  );
  await see(/Line 4.*blank/, ".problems .warning");
});

test("a runaway grammar is stopped, and the next one is drawn", async () => {
  await type('grammar "wild" { axiom = "F", rules = "F -> FFFFFFFF", steps = 40 }');
  await page.locator(".problems .error").waitFor();
  await type('grammar "wild" { axiom = "F", rules = "F -> F[+F]F", steps = 2, angle = 30 }');
  await see("The word at step 2: 21 modules");
});

test("a worker that hangs or crashes is replaced, and no edit is lost", async () => {
  const breakView = async (how) => {
    const workers = page.workers().reverse();
    const names = await Promise.all(workers.map((worker) => worker.evaluate(() => self.name).catch(() => "")));
    await workers[names.indexOf("view")].evaluate(how);
  };
  await settle();
  await breakView(() =>
    addEventListener("message", () => {
      for (;;);
    }),
  );
  await slider("Steps").press("ArrowRight");
  await page.waitForTimeout(500);
  await slider("Steps").press("Home");
  await see("The word at step 0");
  await settle();
  await breakView(
    () =>
      void setTimeout(() => {
        throw new Error("on purpose");
      }),
  );
  await page.waitForTimeout(500);
  faults.splice(0, faults.length, ...faults.filter((fault) => !fault.includes("on purpose")));
  await slider("Steps").press("ArrowRight");
  await see("The word at step 1: 6 modules");
});

test("a plant grows through time, wilts, is pruned, and answers a wall and a pole", async () => {
  const parts = async () => (await settle(), parseInt(await page.locator(".census").textContent()));
  await click("Plants");
  await choose("Species", "morning_glory");
  const grown = await parts();
  await slider("Day").press("PageDown");
  await slider("Day").press("PageDown");
  const young = await parts();
  assert.ok(young < grown);
  await click("Wall");
  const byWall = await parts();
  await click("Pole");
  assert.ok(byWall !== young && (await parts()) !== byWall);
  const { width, height } = await page.locator("canvas.live").boundingBox();
  await page.locator("canvas.live").click({ position: { x: width * 0.35, y: height * 0.7 } });
  assert.notEqual(await valueOf("Pole bearing"), 90);

  await choose("Species", "succulent");
  const whole = await parts();
  await page.locator("canvas.live").click({ position: { x: width / 2, y: height * 0.35 } });
  assert.ok((await parts()) < whole);
  await click("Undo");
  assert.equal(await parts(), whole);
  await click("Redo");
  await see("1 cut", ".census");
  await changesView(() => slider("Light").press("Home"));
  await slider("Water").press("Home");
  await see("wilting");
});

test("it breeds from a pasted code, gives the odds, and breeds on from a child", async () => {
  await click("Breeding");
  const dragon = morphogen("hatch", "dragon", "--seed", "1").trim();
  await page.getByLabel("Father's code", { exact: true }).fill(` ${dragon} `);
  await page.keyboard.press("Enter");
  await see("Dragon 50%", ".panel");
  await page.getByLabel("Mother's code", { exact: true }).fill("nonsense");
  await page.keyboard.press("Enter");
  await see(/code/, ".notice");
  await click("Individual 3");
  await settle();
  const child = await code();
  await click("As the mother");
  await click("Copy the mother's code");
  await see("Copied");
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), child);
});

test("a file is saved in place where the browser allows, with its line endings", async () => {
  await page.evaluate(() => {
    window.disk = '\ufefftag "critter.ears.crlf" {\r\n  genes = { earSplay = { 5, 9 } }, -- é\r\n}\r\n';
    class Handle {
      kind = "file";
      name = "mine.lua";
      async getFile() {
        return new File([window.disk], this.name);
      }
      async requestPermission() {
        return "granted";
      }
      async createWritable() {
        return { write: (bytes) => (window.disk = new TextDecoder().decode(bytes)), close() {} };
      }
    }
    window.showOpenFilePicker = async () => [new Handle()];
  });
  await page.keyboard.press("Control+o");
  await slider("Ear splay to").press("ArrowRight");
  await click("Save");
  await see("Saved mine.lua");
  assert.equal(
    await page.evaluate(() => window.disk),
    'tag "critter.ears.crlf" {\r\n  genes = { earSplay = { 5, 10 } }, -- é\r\n}\r\n',
  );
});

test("a dropped file opens, and so does a dropped folder", async () => {
  await drop("examples/grammars/snowflake.lua");
  await see("The word at step");
  assert.equal(await page.getByLabel("Name").inputValue(), "snowflake");
  await drop("examples/whiskers");
  await slider("Whisker count to").waitFor();
});

const DRAWN = `grammar "finned" { axiom = "FA", modules = { A = { spawn = asset { file = "fin.glb" } } } }
pattern "starred" {
  fields = { { name = "marks", discs = { shape = "star.png", radius = 7 } } },
  colors = { coat = "#ffffff", marking = "#000000" },
  layers = { { field = "marks", ramp = { { level = 0, color = "marking" } } } },
}`;

test("a .zip opens, and an image and a model that are dropped alone join it", async () => {
  writeFileSync(path.join(folder, "drawn.zip"), zipSync({ "drawn.lua": Buffer.from(DRAWN) }));
  await drop(path.join(folder, "drawn.zip"));
  await see(/fin\.glb/, ".problems");
  await drop("examples/waddler/fin.glb", "lua/morphogen/base/patterns/masks/star.png");
  await see("All is well");
  const saved = unzipSync((await save()).bytes);
  assert.deepEqual(Object.keys(saved).sort(), ["drawn.lua", "fin.glb", "star.png"]);
  assert.ok(readFileSync("examples/waddler/fin.glb").equals(saved["fin.glb"]));
  writeFileSync(path.join(folder, "broken.zip"), "not an archive");
  await drop(path.join(folder, "broken.zip"));
  await see("Cannot open broken.zip", ".notice");
});

test("a picked folder opens with its models, survives a reload with its edits, and saves as an archive", async () => {
  await click("Open");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), click("Open a folder…")]);
  await chooser.setFiles(path.resolve("examples/waddler"));
  await page.locator(".file-bar option", { hasText: "waddler/body.lua" }).waitFor({ state: "attached" });
  await click("Tags");
  await choose("Species", "waddler");
  await page.getByRole("textbox", { name: "Lua source" }).press("Control+Home");
  await page.keyboard.insertText("-- unsaved\n");
  await page.reload();
  await page.locator(".view[data-code]").waitFor();
  const name = await saveToDisk();
  execFileSync("unzip", ["-q", name], { cwd: folder });
  assert.match(execFileSync("unzip", ["-p", name, "*.lua"], { cwd: folder, encoding: "utf8" }), /^-- unsaved$/m);
  morphogen("show", await code(), "--mod", "waddler", "-o", "waddler.glb");
  assert.ok((await exported("Model (.glb)")).bytes.equals(readFileSync(path.join(folder, "waddler.glb"))));
});

test("at 390 pixels a finger drags a slider, and nothing overflows", async () => {
  await click("Open");
  await click("Start afresh");
  await page.setViewportSize({ width: 390, height: 780 });
  await slider("Ear length to").scrollIntoViewIfNeeded();
  const { x, y } = await slider("Ear length to").boundingBox();
  for (const [type, across] of [["touchStart", 9], ["touchMove", 35], ["touchMove", 60], ["touchEnd"]]) {
    await devtools.send("Input.dispatchTouchEvent", { type, touchPoints: across ? [{ x: x + across, y: y + 9 }] : [] });
  }
  assert.ok((await valueOf("Ear length to")) > 0.45);
  for (const name of ["Source", "Controls", "Patterns", "Grammars", "Plants", "Breeding"]) {
    await button(name).tap();
    const overflowing = (all) =>
      all.filter((each) => each.scrollWidth > each.clientWidth + 1).map((each) => each.className);
    assert.deepEqual(await page.locator("html, header, main, .panel, .tools").evaluateAll(overflowing), [], name);
  }
});

test("a plant's cuts have survived the reload", async () => {
  await button("Plants").tap();
  await button("Individual 1").tap();
  await see("1 cut", ".census");
});
