// Turns individuals into genomes. It runs in a worker.
import type { Gene, Genome, Morphogen, Row } from "morphogen";
import type { Drawn, Individual } from "./subjects.js";

const TURN = 360;

/** Its multiples, less their whole parts, lie evenly between 0 and 1. */
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

/** The tags of each chromosome that has been asked for. Listing them takes a tenth as long as a build. */
const listedTags = new Map<string, Row<"tag">[]>();

/** Call it when the content has changed. */
export function forgetTags(): void {
  listedTags.clear();
}

function findTag(mg: Morphogen, chromosome: string, short: string): Row<"tag"> | undefined {
  if (!listedTags.has(chromosome)) listedTags.set(chromosome, mg.list("tag", chromosome));
  return listedTags.get(chromosome)?.find((row) => row.short === short);
}

/** How far `to` lies past `from`. A range of angles may pass through 0. */
const reach = (gene: Gene, from: number, to: number) => to - from + (gene.kind === "angle" && to < from ? TURN : 0);

/** The value that lies as far along the new range as `value` does along the old. If that had no width, the seed says. */
function carry(gene: Gene, value: number, old: number[], range: number[], seed: number): number {
  const width = reach(gene, old[0], old[1]);
  const share = width > 0 ? Math.min(reach(gene, old[0], value) / width, 1) : (seed * GOLDEN_RATIO) % 1;
  const carried = range[0] + Math.max(share, 0) * reach(gene, range[0], range[1]);
  if (gene.kind === "angle") return carried % TURN;
  return Math.min(gene.kind === "integer" ? Math.round(carried) : carried, range[1]);
}

function draw(mg: Morphogen, { species, seed, tag, corner, dragged, genes }: Drawn): Genome {
  const row = tag && findTag(mg, `${species}.${tag.chromosome}`, tag.name);
  let genome = mg.species(species).random({ seed, tags: row && { [tag.chromosome]: tag.name } });
  if (row && corner !== undefined) {
    genome = genome.with({ genes: { [tag.chromosome]: mg.corners(row.name)[corner].genes()[tag.chromosome] } });
  }
  if (row && dragged) {
    const { gene, range } = dragged;
    const drawn = genome.genes()[tag.chromosome][gene.name] as number;
    const value = carry(gene, drawn, (row.genes[gene.name] ?? gene.default) as number[], range, seed);
    genome = genome.with({ genes: { [tag.chromosome]: { [gene.name]: value } } });
  }
  return genes ? genome.with({ genes }) : genome;
}

export function genomeOf(mg: Morphogen, individual: Individual): Genome {
  if ("code" in individual) return mg.decode(individual.code);
  if ("species" in individual) return draw(mg, individual);
  const [first, second] = individual.parents.map((parent) => genomeOf(mg, parent));
  return mg.breed(first, second, individual.options);
}
