// The small controls that every bench uses.
import type { ComponentChildren } from "preact";
import { useId, useRef } from "preact/hooks";
import { attempt } from "../notices.js";

const ICONS = {
  undo: "M9 14 4 9l5-5M4 9h10a6 6 0 0 1 0 12h-3",
  redo: "m15 14 5-5-5-5m5 5H10a6 6 0 0 0 0 12h3",
  dice: "M8 4h8a4 4 0 0 1 4 4v8a4 4 0 0 1-4 4H8a4 4 0 0 1-4-4V8a4 4 0 0 1 4-4m1 5h.01M15 15h.01M15 9h.01M9 15h.01",
  heart: "M12 20S3.500 15 3.500 9.200A4.600 4.600 0 0 1 12 6.800a4.600 4.600 0 0 1 8.500 2.400C20.500 15 12 20 12 20",
  play: "M8 5v14l11-7z",
  pause: "M9 5v14m6-14v14",
  more: "m7 10 5 5 5-5",
  bin: "M4 7h16M10 3.500h4M6 7l1 13h10l1-13m-8 4v5m4-5v5",
  pen: "m4 20 1-4L16 5l3 3L8 19zm10-13 3 3",
  plus: "M12 5v14M5 12h14",
  down: "M12 4v11m-5-5 5 5 5-5M5 20h14",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  corners: "M4 9V4h5m6 0h5v5m0 6v5h-5m-6 0H4v-5",
  tags: "M4 7h9m4 0h3M4 17h3m4 0h9M15 5v4M9 15v4",
  patterns: "M8 5a3 3 0 1 0 .01 0M17 7a2 2 0 1 0 .01 0M7 16a2 2 0 1 0 .01 0m8.500-1.500a3 3 0 1 0 .01 0",
  grammars: "M12 21v-8L7 8V4m5 9 5-5V4M7 8H3m14 0h4",
  plants: "M12 21v-9m0 2c-5 0-8-3-8-8 5 0 8 3 8 8m0-2c0-5 3-8 8-8 0 5-3 8-8 8",
  breeding: "M12 3c4 0 7 7 7 11a7 7 0 0 1-14 0c0-4 3-11 7-11m-6.500 10 3.500 2 3-3 3 3 3.500-2",
};

export type IconName = keyof typeof ICONS;

const Icon = ({ name }: { name: IconName }) => (
  <svg class={`icon ${name}`} viewBox="0 0 24 24" aria-hidden="true">
    <path d={ICONS[name]} />
  </svg>
);

/** Content's names as words: `earLength` and `spider_plant` become "Ear length" and "Spider plant". */
export function words(name: string): string {
  const spaced = name.replaceAll("_", " ").replace(/(?<=[a-z])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
  return spaced.charAt(0).toUpperCase() + spaced.slice(1);
}

interface ButtonProps {
  icon?: IconName;
  /** For one that has only an icon. */
  label?: string;
  class?: string;
  pressed?: boolean;
  disabled?: boolean;
  onClick: () => unknown;
  children?: ComponentChildren;
}

export function Button({ icon, label, pressed, onClick, children, ...rest }: ButtonProps) {
  return (
    <button
      type="button"
      title={label}
      aria-label={label}
      aria-pressed={pressed}
      onClick={() => attempt(onClick)}
      {...rest}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

interface SelectProps {
  label: string;
  value: string;
  /** Names, or pairs of a value and its text. */
  options: (string | [string, string])[];
  onChange: (value: string) => void;
}

export function Select({ label, value, options, onChange }: SelectProps) {
  const pairs = options.map((option) => (typeof option === "string" ? [option, words(option)] : option));
  return (
    <label class="field">
      <span>{label}</span>
      <select
        aria-label={label}
        value={value}
        onChange={({ currentTarget }) => attempt(() => onChange(currentTarget.value))}
      >
        {pairs.map(([each, text]) => (
          <option key={each} value={each}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

/** The pixels that a menu needs across, and that it keeps from its button. */
const MENU = { width: 266, gap: 6 };

interface MenuProps {
  title: ComponentChildren;
  /** With none, it has the arrow of a list. */
  icon?: IconName;
  /** This suits a list of switches. */
  staysOpen?: boolean;
  children: ComponentChildren;
}

/** The text of a button that makes something. It stands beside a list of that kind, so only a screen reader needs both words. */
export const New = ({ kind }: { kind: string }) => (
  <span>
    New<span class="unseen"> {kind}</span>
  </span>
);

/** A button that opens a list of others, on whichever side has more room. */
export function Menu({ title, icon, staysOpen, children }: MenuProps) {
  const [id, list] = [useId(), useRef<HTMLDivElement>(null)];
  function place({ currentTarget }: MouseEvent) {
    const { top, bottom, left } = (currentTarget as HTMLElement).getBoundingClientRect();
    const opensUp = top > innerHeight - bottom;
    const offset = (opensUp ? innerHeight - top : bottom) + MENU.gap;
    const [above, below] = opensUp ? ["auto", `${offset}px`] : [`${offset}px`, "auto"];
    list.current!.style.maxHeight = `${innerHeight - offset - MENU.gap}px`;
    list.current!.style.inset = `${above} auto ${below} ${Math.min(left, innerWidth - MENU.width)}px`;
  }
  return (
    <>
      <button type="button" popoverTarget={id} onClick={place}>
        {icon && <Icon name={icon} />}
        {title}
        {!icon && <Icon name="more" />}
      </button>
      <div id={id} ref={list} popover="auto" class="menu" onClick={() => staysOpen || list.current?.hidePopover()}>
        {children}
      </div>
    </>
  );
}
