// A worker's entry. Its first message is the engine, gzipped in a data: address, and each later one is a call.
import { create } from "morphogen";
import { type Calls, callsOf } from "./calls.js";

export type Request = { name: "start"; values: [address: string] } | { name: keyof Calls; values: unknown[] };
export type Reply = { value: unknown } | { error: { name: string; message: string } };

let calls: Calls;

async function start(address: string): Promise<void> {
  const packed = await (await fetch(address)).blob();
  const wasm = await new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  calls = callsOf(await create({ wasm, reader: () => null }));
}

async function answer({ name, values }: Request): Promise<Reply> {
  try {
    if (name === "start") return { value: await start(values[0]) };
    return { value: (calls[name] as (...values: unknown[]) => unknown)(...values) };
  } catch (error) {
    const { name, message } = error as Error;
    return { error: { name, message } };
  }
}

/** The buffers inside a reply, which are handed over rather than copied. */
function buffersIn(value: unknown): ArrayBuffer[] {
  if (value instanceof Uint8Array) return [value.buffer as ArrayBuffer];
  if (value instanceof ImageData) return [value.data.buffer];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(buffersIn) : [];
}

addEventListener("message", (event: MessageEvent<Request>) => {
  void answer(event.data).then((reply) => postMessage(reply, { transfer: buffersIn(reply) }));
});
