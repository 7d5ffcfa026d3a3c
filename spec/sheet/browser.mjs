#!/usr/bin/env node
// Tries the gallery page and `morphogen watch` in headless Chromium, as a designer would.
// Usage, from the repository's root: node spec/sheet/browser.mjs TOOLS [FOLDER_FOR_SCREENSHOTS]
// TOOLS is the folder where .ci/tools/package.json is installed. CHROMIUM names the browser if it is not on PATH.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";

const [tools, screenshots] = process.argv.slice(2);
const { chromium } = createRequire(path.resolve(tools, "package.json"))("playwright-core");
const COMMAND = path.resolve(process.env.MORPHOGEN_BUILD ?? "build", "bin/morphogen");
const WIDE = { width: 1400, height: 900 };
const NARROW = { width: 375, height: 740 };
const MARKUP = `</script><img src=x onerror="document.title='run'"> & <!-- {{style}}`;

const folder = mkdtempSync(path.join(tmpdir(), "gallery-"));
const inFolder = (name) => path.join(folder, name);
const morphogen = (...words) => execFileSync(COMMAND, words, { cwd: folder, encoding: "utf8" });

const bobbleMod = (size) => `chromosome "critter.bobble" {
  genes = {
    bobbleSize = { 0.01, 0.08, default = 0.03, doc = [[${MARKUP}]] },
    bobbleHue = { angle = true, default = { 330, 30 } },
    bobbleKind = { choices = { "one", "two" }, default = { "one", "two" } },
  },
  express = function(genes)
    return { ball { socket = "hat", radius = genes.bobbleSize, paint = { 0.7, 0.15, genes.bobbleHue } } }
  end,
}
tag "critter.bobble.small" { genes = { bobbleSize = ${size} } }
`;

async function open(browser, name) {
  const context = await browser.newContext({ viewport: WIDE, permissions: ["clipboard-read", "clipboard-write"] });
  const page = await context.newPage();
  page.setDefaultTimeout(90_000);
  page.on("pageerror", (error) => assert.fail(error));
  page.on("request", (request) => assert.match(request.url(), /^(file|data):/));
  await page.goto(pathToFileURL(inFolder(name)).href);
  return page;
}

async function look(page, name) {
  const overflows = await page.evaluate(() => {
    const boxes = [document.documentElement, document.querySelector("dialog")];
    return boxes.some((box) => box.scrollWidth > box.clientWidth);
  });
  assert.ok(!overflows, `${name} scrolls sideways`);
  if (screenshots) await page.screenshot({ path: path.join(screenshots, `${name}.png`) });
}

async function tryOneIndividual(page) {
  await page.locator(".open").nth(1).click();
  assert.equal(await page.textContent("#detail-title"), "seed 2");
  const code = morphogen("hatch", "--seed", "2", "--mod", "mod.lua").trim();
  await page.click("#copy-code");
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), code);
  assert.equal(await page.locator("summary").first().textContent(), "bobblesmall");
  const size = page.locator(".gene", { hasText: "bobbleSize" });
  assert.equal(await size.locator("span").first().getAttribute("title"), MARKUP);
  const [band, dot] = [await size.locator("i").boundingBox(), await size.locator("b").boundingBox()];
  assert.ok(dot.x + dot.width >= band.x && dot.x <= band.x + band.width, "a gene lies in its tag's range");
  assert.equal(await page.locator(".gene", { hasText: "bobbleHue" }).locator("i").count(), 2);
  await page.locator("summary", { hasText: "ears" }).click();
  assert.ok(await page.locator(".gene", { hasText: "earLength" }).isVisible());
  await look(page, "detail");

  await page.click("#spin");
  await page.waitForSelector('#view[data-frame="2"]');
  const view = await page.locator("#view").boundingBox();
  await page.mouse.move(view.x + 5, view.y + 50);
  await page.mouse.down();
  const held = Number(await page.getAttribute("#view", "data-frame"));
  await page.mouse.move(view.x + 5 + view.width / 2, view.y + 50);
  await page.mouse.up();
  assert.equal(Number(await page.getAttribute("#view", "data-frame")), (held + 2) % 4);
  await page.setViewportSize(NARROW);
  await look(page, "detail-narrow");
  await page.keyboard.press("ArrowRight");
  assert.equal(await page.textContent("#detail-title"), "seed 3");
  await page.keyboard.press("Escape");
  await page.setViewportSize(WIDE);
}

async function tryFavourites(page) {
  assert.ok(await page.isHidden("#snippet"));
  for (const place of [0, 2, 3]) await page.locator(".tick").nth(place).click();
  for (const chromosome of ["bobble", "ears"]) {
    await page.selectOption("#chromosome", `critter.${chromosome}`);
    await page.fill("#tag-name", "My best");
    writeFileSync(inFolder(`${chromosome}.lua`), await page.textContent("#snippet"));
  }
  await look(page, "favourites");
  await page.setViewportSize(NARROW);
  await look(page, "favourites-narrow");

  const check = `
    package.path, package.cpath = "lua/?.lua;lua/?/init.lua;;", [[${path.join(COMMAND, "../../?.so")};;]]
    local mg, folder = require "morphogen", [[${folder}/]]
    assert(mg.load(folder .. "mod.lua"))
    local liked = {}
    for i, seed in ipairs { 1, 3, 4 } do liked[i] = mg.species("critter"):random { seed = seed } end
    assert(mg.load { folder .. "bobble.lua", folder .. "ears.lua" })
    for _, genome in ipairs(liked) do
      local tags = genome:matching_tags()
      print(table.concat(tags.bobble, " "):find "my_best" and table.concat(tags.ears, " "):find "my_best" and "covered")
    end`;
  assert.equal(execFileSync("lua5.4", ["-e", check], { encoding: "utf8" }), "covered\n".repeat(3));
}

async function tryPage(browser) {
  writeFileSync(inFolder("mod.lua"), bobbleMod("{ 0.02, 0.04 }"));
  morphogen("sheet", "--mod", "mod.lua", "-n", "12", "--frames", "4", "--title", MARKUP, "-o", "page.html");
  const page = await open(browser, "page.html");
  assert.equal(await page.title(), MARKUP);
  assert.equal(await page.textContent("h1"), MARKUP);
  const widths = await page.$$eval(".open img", (images) => images.map((image) => image.naturalWidth));
  assert.deepEqual(widths, Array(12).fill(448));
  await look(page, "cards");
  await tryOneIndividual(page);
  await tryFavourites(page);
}

async function tryWatch(browser) {
  const words = ["watch", "mod.lua", "critter.bobble.small", "-n", "2", "--size", "96", "--frames", "0"];
  const watch = spawn(COMMAND, words, { cwd: folder });
  const ended = once(watch, "exit");
  let said = "";
  watch.stderr.on("data", (text) => (said += text));
  const hear = async (pattern) => {
    while (!pattern.test(said)) {
      assert.equal(watch.exitCode, null, said);
      await new Promise((later) => setTimeout(later, 50));
    }
  };
  try {
    await hear(/drew/);
    const page = await open(browser, "gallery.html");
    const picture = () => page.locator(".open img").last().getAttribute("src");
    const first = await picture();
    await page.locator(".tick").first().click();

    writeFileSync(inFolder("mod.lua"), bobbleMod("{ 0.02, 9 }"));
    assert.match(await page.locator("#mistake:visible").textContent(), /^mod\.lua:11: .*bobbleSize/);
    await hear(/mod\.lua:11: /);
    assert.equal(await picture(), first);
    await look(page, "mistake");

    const reloaded = page.waitForEvent("load");
    writeFileSync(inFolder("mod.lua"), bobbleMod("{ 0.02, 0.08 }"));
    await reloaded;
    assert.notEqual(await picture(), first);
    assert.ok(await page.isHidden("#mistake"));
    assert.equal(await page.textContent("#count"), "1 favourite");
  } finally {
    watch.kill("SIGINT");
  }
  assert.deepEqual(await ended, [130, null]);
  assert.ok(!existsSync(inFolder("gallery.html.js")));
}

const found = execFileSync("sh", ["-c", 'command -v "${CHROMIUM:-chromium}"'], { encoding: "utf8" });
const flags = ["--disable-gpu", "--disable-background-networking", "--disable-component-update", "--disable-sync"];
const browser = await chromium.launch({ executablePath: found.trim(), args: flags });
try {
  await tryPage(browser);
  await tryWatch(browser);
  console.log("the gallery page and watch work in Chromium");
} finally {
  await browser.close();
  rmSync(folder, { recursive: true });
}
