// The controls that rename and delete something of the user's own.
import { signal } from "@preact/signals";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { tell } from "../notices.js";
import { removal } from "../source/edits.js";
import { edit, type Located } from "../source/project.js";
import { Button, words } from "./controls.js";

const isNameWanted = signal(false);

/** Says that something has been made, and readies its name for typing. */
export function announce(name: string, kind: string): void {
  isNameWanted.value = true;
  tell(`${words(name)} is now a ${kind} in your mod.`);
}

interface NameFieldProps {
  name: string;
  /** The kind of thing that has each name. */
  taken: Map<string, string>;
  onChange: (name: string) => void;
}

export function NameField({ name, taken, onChange }: NameFieldProps) {
  const field = useRef<HTMLInputElement>(null);
  const [refusal, setRefusal] = useState("");
  const isWanted = isNameWanted.value;
  useLayoutEffect(() => {
    field.current!.value = field.current!.defaultValue = name;
    setRefusal("");
  }, [name]);
  useLayoutEffect(() => {
    if (!isWanted) return;
    field.current?.focus();
    field.current?.select();
    isNameWanted.value = false;
  }, [isWanted]);

  function change(input: HTMLInputElement) {
    const typed = input.value.trim();
    const tidy = /^[A-Z]|\s/.test(typed) ? typed.toLowerCase() : typed;
    const fresh = tidy.replace(/[\s-]+/g, "_");
    if (typed === name || fresh === name) {
      input.value = name;
      setRefusal("");
    } else if (!/^[A-Za-z_]\w*$/.test(fresh)) {
      setRefusal("Not renamed. A name starts with a letter, and has only a to z, 0 to 9 and _.");
    } else if (taken.has(fresh)) {
      setRefusal(`Not renamed. The ${taken.get(fresh)} ${fresh} has that name.`);
    } else {
      input.value = fresh;
      onChange(fresh);
    }
  }

  return (
    <label class="field">
      <span>Name</span>
      <input
        ref={field}
        aria-label="Name"
        aria-invalid={refusal !== ""}
        spellcheck={false}
        onChange={({ currentTarget }) => change(currentTarget)}
      />
      {refusal && (
        <p class="refusal" role="alert">
          {refusal}
        </p>
      )}
    </label>
  );
}

/** The first of the declarations is the thing itself. The others are in the same file, and go with it. */
export function DeleteButton({ declarations, onDone }: { declarations: Located[]; onDone?: () => void }) {
  const [{ keyword, name, path, source }] = declarations;
  const changes = declarations.map((each) => removal(source, each));
  if (!changes.every((change) => change !== undefined)) return null;
  function remove() {
    edit(
      path,
      changes.filter((change) => change !== undefined),
    );
    onDone?.();
    tell(`Deleted ${name.value}. Undo brings it back.`);
  }
  return <Button icon="bin" label={`Delete this ${keyword}`} onClick={remove} />;
}
