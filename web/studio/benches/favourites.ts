// The individuals that the user has marked, and the ranges that span them.
import type { Gene, Genes, Range } from "morphogen";
import type { Individual } from "../engine/subjects.js";
import { kept } from "../kept.js";
import { ask } from "../session.js";

export interface Favourite {
  code: string;
  species: string;
  genes: Genes;
  /** How it was drawn, by which its tile is known again. */
  key: string;
}

export const favourites = kept<Favourite[]>("favourites", []);

export const isFavourite = (individual: Individual) =>
  favourites.value.some(({ key }) => key === JSON.stringify(individual));

export async function toggleFavourite(individual: Individual): Promise<void> {
  const key = JSON.stringify(individual);
  const added = isFavourite(individual) ? [] : [{ ...(await ask("identify", individual)), key }];
  favourites.value = [...favourites.value.filter((each) => each.key !== key), ...added];
}

export function forget(some: Favourite[]): void {
  favourites.value = favourites.value.filter((each) => !some.includes(each));
}

/** The narrowest range that holds all these values of a gene. */
export function span(gene: Gene, values: (number | string)[]): Range {
  if (gene.kind === "choice") return [...new Set(values as string[])];
  const sorted = (values as number[]).toSorted((a, b) => a - b);
  if (gene.kind !== "angle")
    return [sorted[0], sorted.at(-1)!].map((value) => Math.min(Math.max(value, gene.low!), gene.high!));
  // Angles are held by all of the circle but its widest gap.
  const gaps = sorted.map((value, i) => (i === 0 ? value + 360 : value) - sorted.at(i - 1)!);
  const widest = gaps.indexOf(Math.max(...gaps));
  return [sorted[widest], sorted.at(widest - 1)!];
}
