// The small things that the browser keeps over a reload. They are written at once, so even a sudden one loses nothing.
import { effect, type Signal, signal } from "@preact/signals";
import { tell } from "./notices.js";

export const KEY = "morphogen.studio";

export const warnUnkept = () =>
  tell("This browser will not keep your work over a reload, so save it before you leave.");

export function remember(name: string, value: unknown): void {
  try {
    localStorage.setItem(`${KEY}.${name}`, JSON.stringify(value));
  } catch {
    warnUnkept();
  }
}

export function recall<Value>(name: string): Value | undefined {
  try {
    return (JSON.parse(localStorage.getItem(`${KEY}.${name}`) ?? "null") as Value | null) ?? undefined;
  } catch {
    return undefined;
  }
}

/** A signal whose value survives a reload. */
export function kept<Value>(name: string, initial: Value): Signal<Value> {
  const held = signal(recall<Value>(name) ?? initial);
  effect(() => remember(name, held.value));
  return held;
}
