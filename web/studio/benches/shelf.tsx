// The patterns or the grammars that there are to choose from, and which of them a bench shows.
import { batch, computed } from "@preact/signals";
import { kept } from "../kept.js";
import { catalogue } from "../session.js";
import { freeName } from "../source/edits.js";
import { declarationsOf } from "../source/lua.js";
import { append, declarations, locate, type Located } from "../source/project.js";
import { announce } from "../view/naming.js";
import { Button, Menu, New, Select, words } from "../view/controls.js";

/** The options of a list in which the user's own come first, each with a star. */
export function starred(own: string[], all: string[]): [string, string][] {
  return [...new Set([...own, ...all])].map((name) => [name, `${own.includes(name) ? "★ " : ""}${words(name)}`]);
}

/** What each name already stands for. A pattern or a grammar cannot share its name with any of these. */
export const takenNames = computed(() => {
  const { species, patterns, grammars, outfits, moods, repertoires } = catalogue.value ?? {};
  const lists = {
    species,
    pattern: patterns,
    grammar: grammars,
    outfit: outfits,
    mood: moods,
    repertoire: repertoires,
  };
  const listed = Object.entries(lists).flatMap(([kind, rows = []]) => rows.map(({ name }) => [name, kind] as const));
  const declared = declarations.value.filter(({ keyword }) => keyword in lists);
  return new Map([...listed, ...declared.map(({ name, keyword }) => [name.value, keyword] as const)]);
});

/** What a new pattern or grammar can start from. The last declaration of that kind in its source is renamed. */
export type Samples = Record<string, [doc: string, source: string]>;

/** The text of one declaration among many. */
export function excerpt(source: string, name: string): string {
  const { from, to } = declarationsOf(source).find((each) => each.name.value === name)!;
  return `${source.slice(from, to)}\n`;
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

  function create(sample: string, source: string, after: (name: string) => string): void {
    const old = declarationsOf(source).findLast((each) => each.keyword === keyword)!.name;
    const fresh = freeName(`my_${sample}`, [...takenNames.value.keys()]);
    batch(() => {
      append(`${source.slice(0, old.from)}"${fresh}"${source.slice(old.to)}${after(fresh)}`);
      choose(fresh);
      announce(fresh, keyword);
    });
  }

  return {
    chosen,
    choose,
    written: computed(() => locate(keyword, chosen.value ?? "")),
    adopt: (declaration: Located) => {
      if (declaration.keyword === keyword) choose(declaration.name.value);
      return declaration.keyword === keyword;
    },
    /** @param after gives what else to write below a new one */
    Chooser: ({ samples, after = () => "" }: { samples: Samples; after?: (name: string) => string }) => (
      <div class="row">
        <Select
          label={words(keyword)}
          value={chosen.value ?? ""}
          options={starred(own.value, names.value)}
          onChange={choose}
        />
        <Menu title={<New kind={keyword} />} icon="plus">
          {Object.entries(samples).map(([sample, [doc, source]]) => (
            <Button onClick={() => create(sample, source, after)}>
              {words(sample)} <small>{doc}</small>
            </Button>
          ))}
        </Menu>
      </div>
    ),
  };
}
