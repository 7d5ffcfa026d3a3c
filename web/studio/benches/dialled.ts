// A drag of a reaction's rates, without loading the mod for each move. The view gets a copy of the mod in which two
// dials set the rates, and its pet has the genes that turn those dials.
import { effect, signal } from "@preact/signals";
import type { Mod } from "../engine/subjects.js";
import type { Literal } from "../source/lua.js";
import { gesture, type Located, mod } from "../source/project.js";

/** For each rate, its dial, the gene that turns it, and the rate at each end. */
const DIALS = {
  feed: { dial: "vigor", gene: "patternVigor", low: 0, high: 0.1 },
  kill: { dial: "balance", gene: "patternBalance", low: 0, high: 0.1 },
  margin: { dial: "balance", gene: "patternBalance", low: -0.01, high: 0.01 },
};

type Rate = keyof typeof DIALS;

export const dialled = signal<{ mod: Mod; genes: Record<string, number> } | undefined>(undefined);

effect(() => {
  if (gesture.value === "none") dialled.value = undefined;
});

/** It gives nothing if the pattern has another use for those dials. */
function withDials(own: Located, reaction: Literal<"table">, rates: Rate[]): Mod | undefined {
  const spans = rates.map((rate) => ({ ...reaction.fields.get(rate)!, ...DIALS[rate] }));
  let [source, otherText] = [own.source, own.source.slice(0, own.to)];
  for (const { from, to, dial, low, high } of spans.toSorted((a, b) => b.from - a.from)) {
    source = `${source.slice(0, from)}{ ${low}, ${high}, by = "${dial}" }${source.slice(to)}`;
    otherText = otherText.slice(0, from) + otherText.slice(to);
  }
  if (spans.some(({ dial }) => otherText.includes(dial, own.from))) return undefined;
  return { ...mod.value, files: { ...mod.value.files, [own.path]: source } };
}

/**
 * Call it before the source is edited.
 * @param known the genes of the chromosome that wears the pattern
 */
export function turnDials(own: Located, reaction: Literal<"table">, to: { [R in Rate]?: number }, known: object): void {
  const rates = Object.keys(to) as Rate[];
  // A range gives each pet a rate of its own, which a dial could not.
  const canTurn = (rate: Rate) => DIALS[rate].gene in known && reaction.fields.get(rate)?.kind === "number";
  if (gesture.value === "none" || !rates.every(canTurn)) return;
  const copy = dialled.value?.mod ?? withDials(own, reaction, rates);
  const genes = rates.map((rate): [string, number] => {
    const { gene, low, high } = DIALS[rate];
    return [gene, (to[rate]! - low) / (high - low)];
  });
  dialled.value = copy && { mod: copy, genes: Object.fromEntries(genes) };
}
