// What the page asks a worker to build. All of it is plain data, so that it can be posted and compared.
import type { Age, BreedOptions, Gene, Genes } from "morphogen";

/** An individual of a species, drawn by a seed. */
export interface Drawn {
  species: string;
  seed: number;
  /** It wears this tag, if that is loaded. */
  tag?: { chromosome: string; name: string };
  /** Which of that tag's corners it shows, counting from 0. */
  corner?: number;
  /** The range that one of that tag's genes is being dragged to, which the loaded mod does not have yet. */
  dragged?: { gene: Gene; range: number[] };
  /** Values in place of those that were drawn. */
  genes?: Genes;
}

export interface Bred {
  parents: [Individual, Individual];
  options: BreedOptions & { seed: number };
}

export type Individual = Drawn | Bred | { code: string };

/** The clip of a mood is named with this before the mood's own name. */
export const MOOD_CLIP = "mood_";

export type Point = [x: number, y: number, z: number];

/** A wall or a pole, placed by a bearing in degrees and a distance in metres from the plant's foot. */
export interface Obstacle {
  kind: "wall" | "pole";
  bearing: number;
  distance: number;
  height: number;
}

/** How a plant has been kept since it sprouted. */
export interface Tending {
  day: number;
  light: number;
  water: number;
  /** In order of their days. */
  cuts: { day: number; point: Point }[];
  /** With none, it grows in its species' own setting. */
  obstacles: Obstacle[];
}

/** A creature or a plant. With no tending, a plant is shown mature. */
export interface Living {
  individual: Individual;
  age?: Age;
  wear?: string[];
  tending?: Tending;
}

export interface Figure {
  grammar: string;
  /** The grammar's own by default. */
  steps?: number;
  seed: number;
  /** The value that a constant is being dragged to, which the loaded mod does not have yet. */
  constants?: Record<string, number>;
}

export type Subject = Living | Figure;

/** A subject's portrait, or the flat tile of a pattern. */
export type Pictured = Subject | { pattern: string; seed: number };

/** A mod's files by path, and which files or folders to load. */
export interface Mod {
  files: Record<string, string | Uint8Array>;
  roots: string[];
}
