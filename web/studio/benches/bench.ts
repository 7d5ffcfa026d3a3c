// What each of the studio's screens gives to the page round it.
import type { ReadonlySignal } from "@preact/signals";
import type { FunctionComponent } from "preact";
import type { Point, Subject } from "../engine/subjects.js";
import { kept } from "../kept.js";
import type { Scene } from "../session.js";
import type { Located } from "../source/project.js";
import type { IconName } from "../view/controls.js";

export interface Tile {
  subject: Subject;
  /** For those who cannot see it. */
  name: string;
  caption?: string;
  isChosen: boolean;
  choose: () => void;
}

export interface Bench {
  name: IconName;
  scene: ReadonlySignal<Scene | undefined>;
  tiles: ReadonlySignal<Tile[]>;
  Panel: FunctionComponent;
  /** The heading of the grid, with any buttons of its own. */
  GridBar: FunctionComponent;
  /** What lies along the bottom of the view, in place of a creature's clips and moods. */
  Tools?: FunctionComponent;
  /** Takes up a declaration, if it is of this bench's kind. */
  adopt?: (declaration: Located) => boolean;
  /** The declaration that it shows, if the user wrote that. */
  written?: ReadonlySignal<Located | undefined>;
  onPick?: (points: { model?: Point; ground?: Point }) => void;
}

export const LITTER = 8;

/** Which litter is shown, and which of its members is in view. */
export const roll = kept("roll", 0);
export const member = kept("member", 0);

export const seedOf = (place: number) => roll.value * LITTER + place + 1;

export function litter(subjectOf: (place: number) => Subject, count = LITTER): Tile[] {
  return Array.from({ length: count }, (_, place) => ({
    subject: subjectOf(place),
    name: `Individual ${place + 1}`,
    isChosen: place === member.value % count,
    choose: () => (member.value = place),
  }));
}
