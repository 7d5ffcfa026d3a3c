// The colour of a pattern's markings. One that is named `marking` comes from each pet's own palette, and one whose
// name no palette has stays as it is written, so choosing a colour renames it.
import { renameColor, setField } from "../source/edits.js";
import { field } from "../source/lua.js";
import { edit, type Located } from "../source/project.js";
import { Button } from "../view/controls.js";

const [OWN, FIXED] = ["marking", "dye"];

export function MarkingColor({ pattern: { path, source, body } }: { pattern: Located }) {
  const colors = field(body, "colors", "table");
  const names = [OWN, FIXED].filter((each) => colors?.fields.has(each));
  const color = field(colors, names[0], "string")?.value ?? "";
  const hasInks = field(body, "worn", "table")?.fields.has("inks");
  if (!colors || names.length !== 1 || hasInks || !/^#[\da-f]{6}$/i.test(color)) return null;

  const [name] = names;
  const renaming = (fresh: string) => (fresh === name ? [] : renameColor(source, body, name, fresh));
  const fix = (to: string) => edit(path, [...renaming(FIXED), ...setField(source, colors, name, `"${to}"`)]);
  return (
    <div class="row marking">
      <h3>Colour</h3>
      <Button pressed={name === OWN} onClick={() => edit(path, renaming(OWN))}>
        Pet's own
      </Button>
      <Button pressed={name === FIXED} onClick={() => fix(color)}>
        Fixed
      </Button>
      <input
        type="color"
        aria-label="Colour of the markings"
        defaultValue={color}
        key={color}
        onChange={({ currentTarget }) => fix(currentTarget.value)}
      />
    </div>
  );
}
