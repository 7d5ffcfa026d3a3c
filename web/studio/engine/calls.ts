// Everything that the page can ask of an engine. It runs in a worker.
import type { BreedOptions, Image, Morphogen, QualityName } from "morphogen";
import { build, forgetPlants } from "./build.js";
import { forgetTags, genomeOf } from "./genomes.js";
import { type Individual, type Mod, MOOD_CLIP, type Pictured, type Subject } from "./subjects.js";

/** Pixels across a picture, past which a pet of low quality shows its facets. */
const LARGEST_THUMBNAIL = 320;

function toPicture(image: Image): ImageData {
  using owned = image;
  return new ImageData(new Uint8ClampedArray(owned.pixels().buffer), owned.width, owned.height);
}

/** What a reaction grows from scattered discs. */
function swatch(mg: Morphogen, rates: Record<string, number>, size: number): ImageData {
  const pattern = mg.pattern({
    cells: 36,
    fields: [
      { name: "seeds", discs: { radius: 3.5, smallest: 2.5, gap: 5 } },
      { name: "grown", reaction: { start: "seeds + .5", feed: rates.feed, steps: 900, ...rates } },
    ],
    colors: { coat: "#fdf1dc", marking: "#7a5fd3" },
    layers: [{ field: "grown", ramp: [{ level: 0.2, color: "marking" }] }],
  });
  return toPicture(pattern.render({ seed: 1, size }));
}

export function callsOf(mg: Morphogen) {
  let roots: string[] = [];

  return {
    /** Takes the files that have changed, with null for those that have gone. A failure keeps the last good content. */
    load(changes: Record<string, Mod["files"][string] | null>, newRoots: string[]) {
      mg.mount(changes);
      forgetPlants();
      forgetTags();
      if (roots.some((root) => !newRoots.includes(root))) {
        for (const { name } of mg.list("mod").slice(1).reverse()) mg.unload(name);
      }
      roots = newRoots;
      if (roots.length > 0) mg.load(roots);
    },

    check: () => (roots.length > 0 ? mg.check(roots) : []),

    /** What there is to choose from. Listing a definition checks it, so only the chosen species' are listed. */
    catalogue(species: string, chromosome: string) {
      const all = mg.list("species");
      const chosen = all.find((row) => row.name === species) ?? all.find((row) => row.form !== "plant") ?? all[0];
      const chromosomes = mg.list("chromosome", chosen.name);
      const part = chromosomes.find((row) => row.short === chromosome) ?? chromosomes.at(0);
      return {
        species: all,
        chosen,
        chromosomes,
        chromosome: part,
        tags: part ? mg.list("tag", part.name) : [],
        patterns: mg.list("pattern"),
        grammars: mg.list("grammar"),
        outfits: mg.list("outfit"),
        moods: mg.list("mood"),
        repertoires: mg.list("repertoire"),
      };
    },

    /** Solving a clip takes time, so the buffers hold only the one that plays, and the mood's. */
    show(subject: Subject, wanted: { clip: string; mood: string }, quality: QualityName) {
      const built = build(mg, subject, quality);
      using model = built.model;
      const names = model.clips().map(({ name }) => name);
      const clips = names.filter((name) => !name.startsWith(MOOD_CLIP));
      const moods = names.filter((name) => name.startsWith(MOOD_CLIP)).map((name) => name.slice(MOOD_CLIP.length));
      const clip = clips.includes(wanted.clip) ? wanted.clip : clips.at(0);
      const mood = moods.includes(wanted.mood) ? MOOD_CLIP + wanted.mood : undefined;
      const buffers = model.buffers({ clips: [clip, mood].filter((name) => name !== undefined) });
      const { bounds } = model.stats();
      return { ...built.facts, buffers, bounds, clips, moods, clip, quality, warnings: model.warnings() };
    },

    picture(subject: Pictured, size: number): ImageData {
      if ("pattern" in subject) return toPicture(mg.pattern(subject.pattern).render({ seed: subject.seed, size }));
      using model = build(mg, subject, size > LARGEST_THUMBNAIL || "grammar" in subject ? "medium" : "low").model;
      return toPicture(model.render({ size }));
    },

    swatches: (rates: Record<string, number>[], size: number) => rates.map((each) => swatch(mg, each, size)),

    identify(individual: Individual) {
      const genome = genomeOf(mg, individual);
      return { code: genome.encode(), species: genome.species(), genes: genome.genes(), unknown: genome.unknown() };
    },

    odds: ([first, second]: [Individual, Individual], options: BreedOptions) =>
      mg.odds(genomeOf(mg, first), genomeOf(mg, second), options),

    encode(subject: Subject, format: "glb" | "png") {
      using model = build(mg, subject, "medium", true).model;
      return format === "glb" ? model.encode() : model.encode("png", { size: 1024 });
    },
  };
}

export type Calls = ReturnType<typeof callsOf>;
