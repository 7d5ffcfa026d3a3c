// The tag that is being tuned: where it is written, its ranges, and the changes that can be made to it.
import { batch, computed, effect, signal, untracked } from "@preact/signals";
import type { Gene, Range } from "morphogen";
import type { Mod } from "../engine/subjects.js";
import { kept } from "../kept.js";
import { tell } from "../notices.js";
import { catalogue, chromosome, listedMod, species } from "../session.js";
import { freeName, keyText, rangeText, setGene, writtenRange } from "../source/edits.js";
import { field } from "../source/lua.js";
import { append, declarations, edit, gesture, isOwn, type Located, mod, texts } from "../source/project.js";
import { words } from "../view/controls.js";

/** Its short name, or none for a litter of any tags. */
export const tag = kept("tag", "");
/** The handle that last moved. The individual in view takes its value, so that it shows that end of the range. */
export const pin = signal<{ gene: Gene; end: number } | undefined>(undefined);
/** While a gene is dragged, the mod and the tag that the drag began from. A built-in tag has been copied since. */
export const dragging = signal<{ mod: Mod; tag: string; gene: Gene } | undefined>(undefined);
/** Counts the user's choices of a tag. To copy or rename one is no choice. */
const choices = signal(0);
/** The last tag that was copied or renamed here, and what to go back to if that is undone. */
let made = { name: "", original: "" };

const fullName = (short: string) => `${species.value}.${chromosome.value}.${short}`;

/** The catalogue, once it has caught up with the chosen chromosome. */
export const listed = computed(() =>
  catalogue.value?.chromosome?.name === `${species.value}.${chromosome.value}` ? catalogue.value : undefined,
);
const listedName = computed(() => listed.value?.chromosome?.name);
export const row = computed(() => listed.value?.tags.find(({ short }) => short === tag.value));

/** A tag that one species shares with another is written under the other's name. */
export const written = computed(() => {
  const tags = declarations.value.filter(({ keyword }) => keyword === "tag" || keyword === "override");
  const shared = `.${chromosome.value}.${tag.value}`;
  return (
    tags.findLast(({ name }) => name.value === fullName(tag.value)) ??
    tags.find(({ name, path }) => path === row.value?.file && name.value.endsWith(shared))
  );
});

export function choose(short: string): void {
  batch(() => {
    tag.value = short;
    pin.value = undefined;
    choices.value = choices.peek() + 1;
  });
}

// A tag that has gone gives way to the one that it was made from, or else to a mixed litter.
effect(() => {
  if (!tag.value || written.value) return;
  const name = fullName(tag.value);
  if (name === made.name && !Object.values(texts.value).some((text) => text.includes(name))) choose(made.original);
  else if (listed.value && listedMod.value === mod.value && !row.value) choose("");
});

effect(() => {
  if (gesture.value === "none") dragging.value = undefined;
});

export function rangeOf(gene: Gene): { range: Range; isComputed: boolean } {
  const inSource = written.value ? writtenRange(written.value.body, gene.name) : undefined;
  const isComputed = inSource === "computed" || (!written.value && isOwn(row.value?.file));
  const isUsable = Array.isArray(inSource) && (typeof inSource[0] === "string") === (gene.kind === "choice");
  return { range: isUsable ? inSource : (row.value?.genes[gene.name] ?? gene.default), isComputed };
}

const isDefault = (gene: Gene, range: Range) => rangeText(range) === rangeText(gene.default);
const unordered = () => Object.values(listed.value?.chromosome?.genes ?? {});

/** Those that the source names come first, then those that vary, and last those that the tag leaves as they are. */
function namesByInterest(): string[] {
  const inSource = [...(field(written.value?.body, "genes", "table")?.fields.keys() ?? [])];
  function rank(gene: Gene) {
    const { range } = rangeOf(gene);
    if (inSource.includes(gene.name)) return inSource.indexOf(gene.name) - inSource.length;
    if (isDefault(gene, range)) return 2;
    return new Set<unknown>(range).size > 1 ? 0 : 1;
  }
  const sorted = unordered().sort((a, b) => rank(a) - rank(b) || a.name.localeCompare(b.name));
  return sorted.map(({ name }) => name);
}

/** It holds until another tag is chosen, so that no slider moves from under a finger. */
const order = computed(() => {
  void [choices.value, listedName.value];
  return untracked(namesByInterest);
});

export const genes = computed(() => {
  const place = ({ name }: Gene) => (order.value.includes(name) ? order.value.indexOf(name) : order.value.length);
  return unordered().sort((a, b) => place(a) - place(b));
});

/** Writes a new tag with those of these ranges that are not the genes' defaults, turns to it, and gives its name. */
export function create(name: string, doc: string, rangeFor: (gene: Gene) => Range): string {
  const declared = declarations.value.map((each) => each.name.value.replace(fullName(""), ""));
  const short = freeName(name, [...(listed.value?.tags.map((each) => each.short) ?? []), ...declared]);
  const lines = genes.value
    .filter((gene) => !isDefault(gene, rangeFor(gene)))
    .map((gene) => `    ${keyText(gene.name)} = ${rangeText(rangeFor(gene))},\n`);
  batch(() => {
    append(`tag "${fullName(short)}" {\n  doc = "${doc}",\n  genes = {\n${lines.join("")}  },\n}\n`);
    made = { name: fullName(short), original: tag.value };
    tag.value = short;
  });
  return short;
}

export function copy(changed: Partial<Record<string, Range>> = {}): string {
  const name = tag.value.replace(/^.*:/, "").replace(/^my_/, "") || chromosome.value;
  const doc = tag.value ? `Based on ${tag.value}.` : "A new look.";
  return create(`my_${name}`, doc, (gene) => changed[gene.name] ?? rangeOf(gene).range);
}

/** @param end the place in the range of the value that was moved */
export function setRange(gene: Gene, range: Range, end: number): void {
  batch(() => {
    if (gesture.value !== "none") dragging.value ??= { mod: mod.value, tag: tag.value, gene };
    const own = written.value;
    if (own) edit(own.path, setGene(own.source, own.body, gene.name, range));
    else tell(`${words(copy({ [gene.name]: range }))} is now a tag in your mod.`);
    pin.value = { gene, end };
  });
}

export function rename({ path, name }: Located, short: string): void {
  batch(() => {
    edit(path, [{ ...name, insert: JSON.stringify(name.value.slice(0, -tag.value.length) + short) }]);
    made = { name: fullName(short), original: tag.value };
    tag.value = short;
  });
}
