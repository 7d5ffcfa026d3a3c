// The studio loads and hatches in Firefox: node --experimental-websocket spec/studio/firefox.mjs [SCREENSHOT]
// Playwright drives only its own build of Firefox, so this speaks WebDriver BiDi itself.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { STUDIO } from "./page.mjs";

/** Firefox would otherwise call its own services as it starts. */
const PREFERENCES = { "network.dns.disabled": true, "network.proxy.type": 0, "ui.prefersReducedMotion": 1 };

const profile = await mkdtemp(path.join(tmpdir(), "studio-"));
const lines = Object.entries(PREFERENCES).map(([name, value]) => `user_pref("${name}", ${value});\n`);
await writeFile(path.join(profile, "user.js"), lines.join(""));
const firefox = spawn(
  process.env.FIREFOX ?? "firefox-esr",
  ["--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"],
  { stdio: ["ignore", "ignore", "pipe"], timeout: 240_000 },
);
const exited = once(firefox, "exit");

async function connect() {
  for await (const line of createInterface(firefox.stderr)) {
    const address = /WebDriver BiDi listening on (ws:\S+)/.exec(line)?.[1];
    if (!address) continue;
    const socket = new WebSocket(`${address}/session`);
    await once(socket, "open");
    return socket;
  }
  throw new Error("Firefox did not start");
}

// Runs in the page.
async function hatched() {
  while (document.querySelectorAll('.grid [data-state="drawn"]').length < 8 && !document.querySelector(".trouble")) {
    await new Promise((later) => setTimeout(later, 250));
  }
  const view = document.querySelector(".view");
  const trouble = document.querySelector(".trouble")?.textContent;
  return JSON.stringify({ code: view.dataset.code, trouble, isLive: view.querySelector(".live") !== null });
}

try {
  const socket = await connect();
  firefox.stderr.resume();
  async function send(method, params) {
    socket.send(JSON.stringify({ id: 1, method, params }));
    const reply = JSON.parse((await once(socket, "message"))[0].data);
    assert.equal(reply.type, "success", reply.message);
    return reply.result;
  }
  await send("session.new", { capabilities: {} });
  const { context } = (await send("browsingContext.getTree", {})).contexts[0];
  await send("browsingContext.navigate", { context, url: STUDIO, wait: "complete" });
  const { result } = await send("script.evaluate", {
    expression: `(${hatched})()`,
    target: { context },
    awaitPromise: true,
  });
  const { code, trouble, isLive } = JSON.parse(result.value);
  if (process.argv[2])
    await writeFile(process.argv[2], (await send("browsingContext.captureScreenshot", { context })).data, "base64");
  assert.equal(trouble, undefined);
  assert.match(code, /\S{20}/);
  console.log(`Firefox hatches a litter, and shows a pet ${isLive ? "in WebGL" : "as a still, having no WebGL here"}`);
  socket.close();
} finally {
  firefox.kill();
  await exited;
  await rm(profile, { recursive: true, maxRetries: 5 });
}
