// The patterns or the grammars that there are to choose from, and which of them a bench shows.
import { computed } from "@preact/signals";
import { kept } from "../kept.js";
import { declarations, locate, type Located } from "../source/project.js";
import { Select, words } from "../view/controls.js";

/** The options of a list in which the user's own come first, each with a star. */
export function starred(own: string[], all: string[]): [string, string][] {
  return [...new Set([...own, ...all])].map((name) => [name, `${own.includes(name) ? "★ " : ""}${words(name)}`]);
}

/** @param listed gives the engine's rows of that kind, which lag behind what is being typed */
export function shelfOf(keyword: "pattern" | "grammar", listed: () => { name: string }[] | undefined) {
  const wanted = kept(keyword, "");
  const own = computed(() =>
    declarations.value.filter((each) => each.keyword === keyword).map(({ name }) => name.value),
  );
  const others = computed(() => (listed() ?? []).map(({ name }) => name));
  const names = computed(() => [...new Set([...own.value, ...others.value])]);
  const chosen = computed(() => (names.value.includes(wanted.value) ? wanted.value : names.value.at(0)));
  const choose = (name: string) => void (wanted.value = name);
  return {
    names,
    chosen,
    choose,
    written: computed(() => locate(keyword, chosen.value ?? "")),
    adopt: (declaration: Located) => {
      if (declaration.keyword === keyword) choose(declaration.name.value);
      return declaration.keyword === keyword;
    },
    Chooser: () => (
      <Select
        label={words(keyword)}
        value={chosen.value ?? ""}
        options={starred(own.value, names.value)}
        onChange={choose}
      />
    ),
  };
}
