// Turns subjects into models. It runs in a worker.
import type { CareOptions, Genome, Model, Morphogen, Plant, QualityName } from "morphogen";
import { genomeOf } from "./genomes.js";
import type { Figure, Living, Obstacle, Subject, Tending } from "./subjects.js";

/** A grammar that passes this has almost surely run away, and saying so soon is kinder than drawing it. */
const MOST_MODULES = 400_000;
const LONGEST_WORD = 600;
const MOST_SAVES = 32;

type Surroundings = NonNullable<CareOptions["surroundings"]>;

/** What the page is told about a subject, besides its looks. */
export interface Facts {
  code?: string;
  species?: string;
  word?: { text: string; length: number; steps: number; usualSteps: number };
  plant?: { nodes: number; wilt: number };
}

export interface Built {
  model: Model;
  facts: Facts;
}

function toSurrounding({ kind, bearing, distance, height }: Obstacle): Surroundings[number] {
  const turn = (bearing * Math.PI) / 180;
  const [x, z] = [distance * Math.sin(turn), distance * Math.cos(turn)];
  if (kind === "pole") return { kind, from: [x, 0, z], to: [x, height, z], radius: height / 70 };
  const rotation = [0, Math.sin(turn / 2), 0, Math.cos(turn / 2)];
  return { kind: "box", center: [x, height / 2, z], size: [height, height, height / 25], rotation };
}

/** The plant in view on some of its days, so that scrubbing need not grow it from the seed each time. */
const nursery = { key: "", saves: new Map<number, Uint8Array>() };

/** Call it when the content has changed. */
export function forgetPlants(): void {
  nursery.key = "";
}

function grow(mg: Morphogen, genome: Genome, { day, ...history }: Tending, surroundings: Surroundings): Plant {
  const key = JSON.stringify([genome.encode(), history]);
  if (key !== nursery.key || nursery.saves.size > MOST_SAVES) nursery.saves.clear();
  nursery.key = key;

  const { light, water, cuts } = history;
  const savedDay = Math.max(-1, ...[...nursery.saves.keys()].filter((each) => each <= day));
  const saved = nursery.saves.get(savedDay);
  const plant = saved ? mg.restore(saved) : genome.sprout({ light, water, surroundings });
  let reached = Math.max(savedDay, 0);
  for (const cut of cuts.filter((each) => each.day > savedDay && each.day <= day)) {
    plant.grow(cut.day - reached);
    plant.prune(cut.point);
    reached = cut.day;
  }
  plant.grow(day - reached);
  nursery.saves.set(day, plant.encode());
  return plant;
}

function buildLiving(mg: Morphogen, subject: Living, quality: QualityName, rig: boolean): Built {
  const { age, wear, tending } = subject;
  const genome = genomeOf(mg, subject.individual);
  const facts = { code: genome.encode(), species: genome.species() };
  if (mg.species(facts.species).form !== "plant") return { model: genome.build({ age, wear, quality }), facts };

  const { mature = 0, setting = [] } = mg.list("species").find((row) => row.name === facts.species) ?? {};
  const surroundings = tending?.obstacles.length ? tending.obstacles.map(toSurrounding) : setting;
  using plant = tending ? grow(mg, genome, tending, surroundings) : genome.sprout({ surroundings });
  if (!tending) plant.grow(mature);
  const model = plant.build({ quality, rig, surroundings: surroundings.length > 0 });
  return { model, facts: { ...facts, plant: { nodes: plant.nodes().length, wilt: plant.status().wilt } } };
}

function buildFigure(mg: Morphogen, { grammar: name, steps, seed, constants }: Figure, quality: QualityName): Built {
  const grammar = mg.grammar(name);
  const usualSteps = grammar.steps ?? 1;
  using word = grammar.derive(steps ?? usualSteps, { seed, constants, limit: MOST_MODULES });
  const text = word.encode().slice(0, LONGEST_WORD);
  return {
    model: word.build({ quality }),
    facts: { word: { text, length: word.length, steps: word.steps, usualSteps } },
  };
}

/** @param rig whether a plant gets its joints, which only an export needs */
export function build(mg: Morphogen, subject: Subject, quality: QualityName, rig = false): Built {
  return "grammar" in subject ? buildFigure(mg, subject, quality) : buildLiving(mg, subject, quality, rig);
}
