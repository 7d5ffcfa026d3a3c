// Times the studio and the bare package in one Chromium, for spec/bench/studio.lua. It prints milliseconds as JSON.
import { readFileSync } from "node:fs";
import { serve } from "../helpers/browser.mjs";
import { handsOn, launchWithWebGl, newPage, STUDIO } from "./page.mjs";

const ROUNDS = Number(process.env.ROUNDS ?? 3);
const STARTER = readFileSync("web/studio/starters/my_mod.lua", "utf8");

/** A drag is this many moves, each far enough to change the value, one for each frame of a 60 Hz screen. */
const DRAG = { moves: 150, pixels: 3, pause: 16 };

const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

// Runs in a page. It builds a pet as the studio's view needs it, and then again as sliders would change it.
async function bare({ origin, starter }) {
  const mg = await (await import(`${origin}morphogen.js`)).create();
  const pet = mg.species("critter").random({ seed: 1, tags: { ears: "cat" } });
  function build(genes) {
    const began = performance.now();
    const model = pet.with({ genes }).build();
    model.buffers({ clips: ["idle"] });
    model.close();
    return performance.now() - began;
  }
  build({});
  const start = performance.now();
  const series = (genesAt) => Array.from({ length: 41 }, (_, i) => build(genesAt(i)));
  const builds = series((i) => ({ ears: { earLength: i / 100 } }));
  mg.mount({ "my_mod.lua": starter });
  mg.load("my_mod.lua");
  return { start, builds, coatedBuilds: series(() => ({ pattern: { patternName: "my_pattern" } })) };
}

// Runs in the studio, before its own script. The stage makes a measure called "follow" when it has drawn a new model.
function instrument() {
  const probe = (window.probe = { moves: [], frames: [], draws: true });
  // With this, no engine can run on the page's own thread.
  window.WebAssembly = undefined;
  function note(event) {
    const heard = performance.now();
    if (event.buttons)
      probe.moves.push(...event.getCoalescedEvents().map(({ timeStamp }) => ({ made: timeStamp, heard })));
  }
  addEventListener("pointermove", note, true);

  // These are the commands that a GPU would carry out. Uploads and compiling shaders are always counted.
  for (const name of ["clear", "drawElements", "generateMipmap"]) {
    const command = WebGL2RenderingContext.prototype[name];
    WebGL2RenderingContext.prototype[name] = function (...values) {
      if (probe.draws) command.apply(this, values);
    };
  }

  const measure = performance.measure.bind(performance);
  performance.measure = (name, options) => {
    if (name !== "follow") return measure(name, options);
    const submitted = performance.now();
    if (probe.draws) {
      // Reading a pixel waits until the rasteriser has finished the frame.
      const gl = document.querySelector("canvas.live").getContext("webgl2");
      gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    }
    probe.frames.push({ asked: options.start, submitted, done: performance.now() });
  };
}

/** The median wait from a move to the first frame that shows it or a later one, so a move that is dropped counts too. */
async function lagOf(page, name, { draws }) {
  const { slider, settle } = handsOn(page);
  await settle(".view, .grid");
  await page.locator(".verdict.good").waitFor();
  await slider(name).hover();
  const { x, y, width, height } = await slider(name).boundingBox();
  await page.evaluate((draws) => Object.assign(window.probe, { moves: [], frames: [], draws }), draws);
  await page.mouse.down();
  // Playwright's own mouse would run scripts in the page at every move, and wait for each to be handled.
  const devtools = await page.context().newCDPSession(page);
  const sent = [];
  for (let move = 1; move <= DRAG.moves; move++) {
    const outward = Math.abs(((move + 15) % 30) - 15);
    const place = { x: x + width / 2 + DRAG.pixels * outward, y: y + height / 2 };
    sent.push(devtools.send("Input.dispatchMouseEvent", { type: "mouseMoved", button: "left", buttons: 1, ...place }));
    await new Promise((later) => setTimeout(later, DRAG.pause));
  }
  await Promise.all(sent);
  await settle();
  const { moves, frames } = await page.evaluate(() => window.probe);
  await page.mouse.up();
  const lagAt = ({ made, heard }) => frames.find(({ asked }) => asked >= heard)?.done - made;
  return median(moves.map(lagAt).filter(Number.isFinite));
}

async function timePackage(browser, origin) {
  const page = await newPage(browser);
  await page.route(origin, (route) => route.fulfill({ contentType: "text/html", body: "" }));
  await page.goto(origin);
  const { start, builds, coatedBuilds } = await page.evaluate(bare, { origin, starter: STARTER });
  await page.close();
  return { packageStart: start, build: median(builds), coatedBuild: median(coatedBuilds) };
}

async function timeStudio(browser) {
  const page = await newPage(browser);
  await page.addInitScript(instrument);
  await page.goto(STUDIO);
  await page.locator('.grid [data-state="drawn"]').nth(7).waitFor();
  const [first] = await page.evaluate(() => window.probe.frames);
  const times = { firstPet: first.submitted, firstPetDrawn: first.done };
  times.gene = await lagOf(page, "Ear length to", { draws: false });
  times.geneDrawn = await lagOf(page, "Ear length to", { draws: true });
  await handsOn(page).click("Grammars");
  times.constant = await lagOf(page, "Spread", { draws: false });
  await handsOn(page).click("Patterns");
  times.feed = await lagOf(page, "Feed", { draws: false });
  await page.close();
  return times;
}

const browser = await launchWithWebGl();
const least = {};
try {
  const origin = await serve("build/dist/web");
  for (let round = 0; round < ROUNDS; round++) {
    const times = { ...(await timePackage(browser, origin)), ...(await timeStudio(browser)) };
    for (const [name, time] of Object.entries(times)) least[name] = Math.min(least[name] ?? Infinity, time);
  }
} finally {
  await browser.close();
}
console.log(JSON.stringify(least));
