// A slider with one handle or two, for a pointer, a finger or the keyboard.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { whenViewAllows } from "../session.js";
import { numberText } from "../source/edits.js";
import { gesture } from "../source/project.js";

export interface SliderProps {
  label: string;
  doc?: string;
  low: number;
  high: number;
  /** About a hundredth of the bounds by default. */
  step?: number;
  values: number[];
  /** Its handles may cross, as a range of angles can. */
  wraps?: boolean;
  /** With none, it is shown and cannot be moved. `moved` is the handle that did. */
  onChange?: (values: number[], moved: number) => void;
  /** Stands before its value. */
  note?: string;
}

/** Pixels within which a press takes a handle, and not the band between the two. */
const REACH = 14;

export const clamp = (value: number, low: number, high: number) => Math.min(Math.max(value, low), high);

/** Makes one gesture of all that happens until one of these events. It gives a signal that aborts then. */
function holdUntil(...endings: string[]): AbortSignal {
  const holding = new AbortController();
  const end = () => {
    holding.abort();
    gesture.value = "none";
  };
  gesture.value = "begun";
  // The window hears the end even if the control has left the page by then.
  for (const ending of endings) addEventListener(ending, end, { signal: holding.signal });
  return holding.signal;
}

/** Calls `move` until the pointer lifts, as one step of the history. A finger may be scrolling, so it must move first. */
export function drag(event: PointerEvent, move: (event: PointerEvent) => void): void {
  if (event.button !== 0) return;
  const target = event.currentTarget as HTMLElement;
  const signal = holdUntil("pointerup", "pointercancel");
  target.setPointerCapture(event.pointerId);
  let isHeld = event.pointerType !== "touch" || getComputedStyle(target).touchAction === "none";
  let newest: PointerEvent | undefined;
  function catchUp() {
    if (newest && !signal.aborted) move(newest);
    newest = undefined;
  }
  function follow(next: PointerEvent) {
    const isSideways = Math.abs(next.clientX - event.clientX) > Math.abs(next.clientY - event.clientY);
    isHeld ||= isSideways;
    if (!isHeld) return;
    const isAlreadyWaiting = newest !== undefined;
    newest = next;
    if (!isAlreadyWaiting) whenViewAllows(catchUp);
  }
  if (isHeld) move(event);
  addEventListener("pointermove", follow, { signal });
  // A finger that lifts without having moved has tapped.
  addEventListener("pointerup", (last) => (isHeld ? catchUp() : move(last)), { signal, capture: true });
}

/** The stretches of the track to colour, as shares of it. A range of angles that passes through 0 has two. */
function bandsOf(shares: number[]): { from: number; to: number }[] {
  const [from, to] = shares.length === 2 ? shares : [0, shares[0]];
  if (from <= to) return [{ from, to }];
  return [
    { from: 0, to },
    { from, to: 1 },
  ];
}

/** A slider's numbers, which a click makes ready for typing. The keyboard has the handles, and passes it by. */
function Readout({ label, text, onType }: { label: string; text: string; onType?: (numbers: number[]) => void }) {
  const [isTyping, setTyping] = useState(false);
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    field.current?.focus();
    field.current?.select();
  }, [isTyping]);

  function finish({ value }: HTMLInputElement) {
    setTyping(false);
    const numbers = value.match(/(?<![\d.])-?\d*\.?\d+/g)?.map(Number);
    if (numbers && value !== text) onType?.(numbers);
  }

  function key(event: KeyboardEvent) {
    if (event.key === "Escape") field.current!.value = text;
    if (event.key === "Escape" || event.key === "Enter") field.current!.blur();
  }

  if (!isTyping || !onType) {
    return (
      <span class="value" title={onType && "Click to type"} onClick={() => setTyping(true)}>
        {text}
      </span>
    );
  }
  return (
    <input
      ref={field}
      class="value"
      aria-label={`${label} as numbers`}
      defaultValue={text}
      onKeyDown={key}
      onBlur={({ currentTarget }) => finish(currentTarget)}
    />
  );
}

export function Slider(props: SliderProps) {
  const { label, doc, low, high, values, wraps, onChange, note } = props;
  const step = props.step ?? 10 ** Math.floor(Math.log10((high - low || 1) / 60));
  const latest = useRef(props);
  latest.current = props;

  const snap = (value: number) => clamp(Number(numberText(Math.round(value / step) * step)), low, high);
  const share = (value: number) => clamp((value - low) / (high - low || 1), 0, 1);

  function change(next: number[], moved: number) {
    if (next.some((value, i) => value !== latest.current.values[i])) latest.current.onChange?.(next, moved);
  }

  /** A handle pushes the other ahead of it. */
  function moveHandle(from: number[], handle: number, to: number) {
    const keep = handle === 0 ? Math.max : Math.min;
    const other = (value: number) => (wraps ? value : keep(value, snap(to)));
    const next = from.map((value, i) => (i === handle ? snap(to) : other(value)));
    change(next, handle);
  }

  function press(event: PointerEvent) {
    const track = event.currentTarget as HTMLElement;
    const { left, width } = track.getBoundingClientRect();
    const gaps = values.map((value) => event.clientX - left - share(value) * width);
    const nearest = Math.abs(gaps.at(-1)!) < Math.abs(gaps[0]) ? 1 : 0;
    const isOnHandle = Math.abs(gaps[nearest]) <= REACH;
    const isOnBand = !isOnHandle && gaps[0] > 0 && gaps[1] < 0;
    track.querySelectorAll<HTMLElement>(".handle")[nearest].focus({ preventScroll: true });
    drag(event, ({ clientX }) => {
      const shift = ((clientX - event.clientX) / width) * (high - low);
      if (isOnBand) {
        const allowed = clamp(shift, low - values[0], high - values[1]);
        const shifted = values.map((value) => snap(value + allowed));
        if (shift !== 0) change(shifted, nearest);
      } else if (shift !== 0 || !isOnHandle) {
        const to = isOnHandle ? values[nearest] + shift : low + ((clientX - left) / width) * (high - low);
        // Two handles in one place part in whichever way the pointer goes.
        moveHandle(values, values[0] === values[1] ? Number(to > values[0]) : nearest, to);
      }
    });
  }

  function key(event: KeyboardEvent, handle: number) {
    const steps = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1, PageDown: -10, PageUp: 10 }[event.key];
    const to = steps ? values[handle] + steps * step * (event.shiftKey ? 10 : 1) : { Home: low, End: high }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    if (gesture.peek() === "none") holdUntil("keyup", "blur");
    moveHandle(values, handle, to);
  }

  /** One number sets both handles. A typed number need not lie on a step, unless the steps are whole. */
  function type(numbers: number[]) {
    const typed = values.map((_, handle) => numbers[handle] ?? numbers[0]);
    const next = typed.map((value) => (props.step === 1 ? snap(value) : clamp(value, low, high)));
    change(wraps ? next : next.toSorted((a, b) => a - b), next.length - 1);
  }

  const names = values.length === 2 ? [`${label} from`, `${label} to`] : [label];
  const shown = [...new Set(values.map((value) => Number(value.toPrecision(4))))].join(" to ");
  return (
    <div class={`slider ${onChange ? "" : "fixed"} ${wraps && /hue/i.test(label) ? "hue" : ""}`}>
      <div class="heading">
        <span class="name">{label}</span>
        {note && <span class="badge">{note}</span>}
        <Readout label={label} text={shown} onType={onChange && type} />
      </div>
      {doc && <div class="doc">{doc}</div>}
      <div class={values[0] === values[1] ? "track closed" : "track"} onPointerDown={onChange && press}>
        {bandsOf(values.map(share)).map(({ from, to }) => (
          <span class="band" style={{ left: `${100 * from}%`, right: `${100 - 100 * to}%` }} />
        ))}
        {values.map((value, handle) => (
          <span
            class="handle"
            role="slider"
            tabIndex={0}
            aria-label={names[handle]}
            aria-description={doc}
            aria-valuemin={low}
            aria-valuemax={high}
            aria-valuenow={value}
            aria-disabled={!onChange}
            style={{ left: `${100 * share(value)}%` }}
            onKeyDown={(event) => key(event, handle)}
          />
        ))}
      </div>
    </div>
  );
}
