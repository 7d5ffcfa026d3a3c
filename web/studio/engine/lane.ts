// A worker with an engine in it, and a queue in which new work replaces stale work.
import { signal } from "@preact/signals";
import type { Calls } from "./calls.js";
import type { Mod } from "./subjects.js";
import type { Reply, Request } from "./worker.js";

/** How long a call may go on once newer work for its slot is waiting, and how long at all, in milliseconds. */
const PATIENCE = 4000;
const LONGEST = 90_000;

/** A lane that gives way rests for this many times as long as its last task took, and looks up this often. */
const REST = { times: 4, glance: 40 };

/** After these, the engine cannot be trusted with another call. */
const FATAL = ["crashed", "out_of_memory"];

const embedded = (id: string) => document.getElementById(id)?.textContent ?? "";
const SCRIPT = URL.createObjectURL(new Blob([embedded("worker")], { type: "text/javascript" }));

function failure(name: string, message: string): Error {
  return Object.assign(new Error(message), { name });
}

export class Lane {
  readonly isBusy = signal(false);
  /** Whether its first engine is up. A worker needs the page's thread to get that far, so slow work there should wait. */
  readonly hasStarted = signal(false);

  readonly #name: string;
  readonly #givesWay: () => boolean;
  readonly #waiting = new Map<unknown, () => Promise<void>>();
  #running?: unknown;
  #worker?: Worker;
  #pending?: { resolve: (value: unknown) => void; reject: (error: Error) => void };
  /** What the worker was last given, and how loading it failed. */
  #loaded?: { mod: Mod; error?: Error };
  /** It doubles each time that it runs out, so that a slow machine still gets to finish something. */
  #patience = PATIENCE;

  /** @param givesWay says whether more urgent work needs the processor just now */
  constructor(name: string, givesWay = () => false) {
    this.#name = name;
    this.#givesWay = givesWay;
  }

  /** Queues a task in place of any that waits in that slot. Tasks run one at a time, and slots take turns. */
  latest(slot: unknown, task: () => Promise<void>): void {
    this.#waiting.set(slot, task);
    if (!this.isBusy.peek()) void this.#drain();
  }

  cancel(slot: unknown): void {
    this.#waiting.delete(slot);
  }

  /** Queues a task that nothing replaces. */
  once<Result>(task: () => Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => this.latest(task, () => task().then(resolve, reject)));
  }

  /** For use inside a task. It gives the mod's mistakes, if it has any; the last good content then stays loaded. */
  async load(mod: Mod): Promise<Error | undefined> {
    if (!this.#worker) await this.#start();
    if (this.#loaded?.mod === mod) return this.#loaded.error;
    const before = this.#loaded?.mod.files ?? {};
    const paths = Object.keys({ ...before, ...mod.files }).filter((path) => before[path] !== mod.files[path]);
    const changes = Object.fromEntries(paths.map((path) => [path, mod.files[path] ?? null]));
    const loaded: { mod: Mod; error?: Error } = (this.#loaded = { mod });
    try {
      await this.call("load", changes, mod.roots);
    } catch (error) {
      if (!this.#worker) throw error;
      loaded.error = error as Error;
    }
    return loaded.error;
  }

  /** For use inside a task, after `load`. */
  call<Name extends keyof Calls>(name: Name, ...values: Parameters<Calls[Name]>): Promise<ReturnType<Calls[Name]>> {
    return this.#post({ name, values }) as Promise<ReturnType<Calls[Name]>>;
  }

  async #drain(): Promise<void> {
    this.isBusy.value = true;
    // Whoever queued the first task may be about to replace it.
    await Promise.resolve();
    for (const [slot, task] of this.#waiting) {
      this.#waiting.delete(slot);
      this.#running = slot;
      const began = performance.now();
      await task().catch(reportError);
      await this.#rest(REST.times * (performance.now() - began));
    }
    this.isBusy.value = false;
  }

  async #rest(longest: number): Promise<void> {
    for (let rested = 0; rested < longest && this.#givesWay(); rested += REST.glance) {
      await new Promise((later) => setTimeout(later, REST.glance));
    }
  }

  async #start(): Promise<void> {
    this.#worker = new Worker(SCRIPT, { name: this.#name });
    this.#worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if ("value" in data) return this.#pending?.resolve(data.value);
      const error = failure(data.error.name, data.error.message);
      if (FATAL.includes(error.name)) this.#stop(error);
      else this.#pending?.reject(error);
    };
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.#stop(failure("crashed", "The engine stopped. Your work is safe, and the next change starts it again."));
    };
    await this.#post({ name: "start", values: [embedded("engine")] }).catch((error: Error) => {
      this.#stop(error);
      throw error;
    });
    this.hasStarted.value = true;
  }

  #stop(reason: Error): void {
    this.#worker?.terminate();
    this.#worker = this.#loaded = undefined;
    this.#pending?.reject(reason);
  }

  #post(request: Request): Promise<unknown> {
    const worker = this.#worker;
    if (!worker) return Promise.reject(failure("crashed", "The engine has stopped."));
    const began = performance.now();
    const watchdog = setInterval(() => {
      const spent = performance.now() - began;
      if (spent > LONGEST) {
        this.#stop(failure("too_large", `This was stopped after ${LONGEST / 1000} seconds. Try something smaller.`));
      } else if (spent > this.#patience && this.#waiting.has(this.#running) && request.name !== "start") {
        this.#patience *= 2;
        this.#stop(failure("stale", "Newer work has replaced this."));
      }
    }, 250);
    return new Promise((resolve, reject) => {
      this.#pending = { resolve, reject };
      worker.postMessage(request);
    }).finally(() => {
      clearInterval(watchdog);
      performance.clearMeasures(`${this.#name} ${request.name}`);
      performance.measure(`${this.#name} ${request.name}`, { start: began });
      if (this.#worker && request.name !== "start" && request.name !== "load") this.#patience = PATIENCE;
    });
  }
}
