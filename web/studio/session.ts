// Keeps the engines in step with the mod: the model in view, what there is to choose from, and the mod's mistakes.
import { batch, computed, effect, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import type { Age, Finding, QualityName } from "morphogen";
import type { Calls } from "./engine/calls.js";
import { Lane } from "./engine/lane.js";
import type { Individual, Mod, Subject } from "./engine/subjects.js";
import { kept, recall, remember } from "./kept.js";
import { editedPaths, gesture, mod } from "./source/project.js";

export type Catalogue = ReturnType<Calls["catalogue"]>;
export type Shown = ReturnType<Calls["show"]> & { subject: Subject; frame: string; askedAt: number };
export type Problem = Pick<Finding, "severity" | "problem"> & Partial<Pick<Finding, "file" | "line" | "path">>;

/** With fewer processors than this, redrawing the grid and the page at full speed slows the main view. */
const AMPLE_PROCESSORS = 4;

/** The milliseconds after which a drag counts as paused, and after which an unchanged mod is checked. */
const STILL_HAND = 200;
const CHECK_DELAY = 1200;
/** The most milliseconds for which a move of a drag waits for the view. */
const LONGEST_HOLD = 60;

const isDragging = computed(() => gesture.value !== "none");

/** Whether a drag has moved faster than the view can be built, and has not paused since. */
let isOutrun = false;

const isStarved = () => isOutrun && navigator.hardwareConcurrency < AMPLE_PROCESSORS;

/** The view, the small pictures and the checker each have an engine, so that none waits for another. */
export const lanes = {
  view: new Lane("view"),
  pictures: new Lane("pictures", isStarved),
  check: new Lane("check"),
};

/** Acts at once, unless that would take the processor from a build of the view, which it then briefly waits for. */
export function whenViewAllows(action: () => void): void {
  if (!isStarved() || !lanes.view.isBusy.peek()) return action();
  const timer = setTimeout(act, LONGEST_HOLD);
  const stopWatching = effect(() => void (lanes.view.isBusy.value || queueMicrotask(act)));
  function act() {
    clearTimeout(timer);
    stopWatching();
    action();
  }
}

export const species = kept("species", "");
export const chromosome = kept("chromosome", "");
export const clip = signal("");
export const mood = signal("");
export const age = signal<Age>("adult");
export const wear = signal<string[]>([]);

export const catalogue = signal<Catalogue | undefined>(undefined);
export const shown = signal<Shown | undefined>(undefined);
/** The mod as it last loaded, which is what the small pictures show. Nothing, until the first pet is out. */
export const goodMod = signal<Mod | undefined>(undefined);
/** The mod that the catalogue lists. */
export const listedMod = signal<Mod | undefined>(undefined);

const loadProblems = signal<Problem[]>([]);
const buildProblems = signal<Problem[]>([]);
const findings = signal<Problem[]>([]);
/** The mod that the findings are of. */
const checkedMod = signal<Mod | undefined>(undefined);
export const isChecked = computed(() => checkedMod.value === mod.value);

export const problems = computed(() => {
  const found = isChecked.value ? findings.value : [];
  const all = loadProblems.value.length > 0 ? loadProblems.value : [...buildProblems.value, ...found];
  return [...new Map(all.map((each) => [`${each.file}:${each.line}:${each.problem}`, each])).values()];
});

/** The engine's messages have a line for each mistake, as `file:line: what is wrong`. */
function problemsIn(message: string, severity: Problem["severity"]): Problem[] {
  return message.split(/\n(?=\S.*?:\d+: )/).map((text) => {
    const [, file, line, path, problem] = /^(.+?):(\d+): (?:(\S+): )?([^]*)$/.exec(text) ?? [];
    return file ? { severity, file, line: Number(line), path, problem } : { severity, problem: text };
  });
}

function report(to: Signal<Problem[]>, error: unknown): void {
  const { name, message } = error as Error;
  if (name !== "stale") to.value = problemsIn(message, "error");
}

/** What a bench wants in view. The camera starts afresh when `frame` changes. */
export interface Scene {
  subject: Subject;
  frame: string;
  /**
   * The mod as it was when a drag began, if the subject itself holds what is being dragged. No engine then has to load
   * the mod again for each move, which would empty its caches and cost several builds.
   */
  mod?: Mod;
  /** What the small pictures show meanwhile, if their subjects do not hold what is being dragged. */
  tileMod?: Mod;
}

export function dressed(individual: Individual): Subject {
  const worn = wear.value.filter((name) => catalogue.value?.outfits.some((outfit) => outfit.name === name));
  return { individual, age: age.value, wear: worn };
}

async function loadIntoView(wanted: Mod): Promise<boolean> {
  const error = await lanes.view.load(wanted);
  loadProblems.value = error ? problemsIn(error.message, "error") : [];
  return !error;
}

/** While a drag outruns the builds, the view shows drafts, which take about half as long. */
function followScene(scene: ReadonlySignal<Scene | undefined>): void {
  const source = computed(() => scene.value?.mod ?? mod.value);
  const request = computed(() => JSON.stringify([scene.value?.subject, scene.value?.frame, clip.value, mood.value]));
  let shownRequest = "";

  function queue(wanted: Mod, key: string, quality: QualityName): void {
    const [current, pose, askedAt] = [scene.peek(), { clip: clip.peek(), mood: mood.peek() }, performance.now()];
    lanes.view.latest("show", async () => {
      try {
        const isGood = await loadIntoView(wanted);
        // A mod with a mistake leaves the last good content loaded, so the same request would give the same model.
        if (current && (isGood || key + quality !== shownRequest)) {
          const { subject, frame } = current;
          const result = await lanes.view.call("show", subject, pose, quality);
          shownRequest = key + quality;
          shown.value = { ...result, subject, frame, askedAt };
          buildProblems.value = result.warnings.flatMap((warning) => problemsIn(warning, "warning"));
        }
        if (isGood || !goodMod.value) goodMod.value = current?.tileMod ?? wanted;
      } catch (error) {
        report(buildProblems, error);
        goodMod.value ??= wanted;
      }
    });
  }

  effect(() => {
    const [wanted, key] = [source.value, request.value];
    isOutrun = isDragging.peek() && (isOutrun || lanes.view.isBusy.peek());
    queue(wanted, key, isOutrun ? "low" : "medium");
    if (!isOutrun) return;
    // Reading this makes the end of the drag replace the draft, as a pause does.
    void isDragging.value;
    const pause = setTimeout(() => {
      isOutrun = false;
      queue(wanted, key, "medium");
    }, STILL_HAND);
    return () => clearTimeout(pause);
  });
}

function followCatalogue(): void {
  effect(() => {
    const [wanted, chosenSpecies, chosenChromosome] = [mod.value, species.value, chromosome.value];
    // Sliders read the source itself, so the lists can wait until a drag ends.
    if (isDragging.value) return lanes.view.cancel("catalogue");
    lanes.view.latest("catalogue", async () => {
      try {
        const isGood = await loadIntoView(wanted);
        const listed = await lanes.view.call("catalogue", chosenSpecies, chosenChromosome);
        if (species.value !== chosenSpecies || chromosome.value !== chosenChromosome) return;
        batch(() => {
          catalogue.value = listed;
          if (isGood) listedMod.value = wanted;
          species.value = listed.chosen.name;
          chromosome.value = listed.chromosome?.short ?? "";
        });
      } catch (error) {
        report(buildProblems, error);
      }
    });
  });
}

/** Checks the mod once it loads and has been left alone for a moment. The starter is known to be sound. */
function followFindings(): void {
  const starter = recall<boolean>("touched") || editedPaths.peek().length > 0 ? undefined : mod.peek();
  checkedMod.value = starter;
  effect(() => {
    const wanted = mod.value;
    if (wanted !== starter) remember("touched", true);
    if (isChecked.value || goodMod.value !== wanted || isDragging.value) return;
    async function check() {
      if (isChecked.value || mod.value !== wanted) return;
      try {
        await lanes.check.load(wanted);
        findings.value = await lanes.check.call("check");
      } catch (error) {
        if ((error as Error).name === "stale") return;
        report(findings, error);
      }
      checkedMod.value = wanted;
    }
    const timer = setTimeout(() => lanes.check.latest("check", check), CHECK_DELAY);
    return () => clearTimeout(timer);
  });
}

export function startSession(scene: ReadonlySignal<Scene | undefined>): void {
  followScene(scene);
  followCatalogue();
  followFindings();
}

/** Makes one call for the user, such as an export, on the mod as it last loaded. */
export function ask<Name extends keyof Calls>(name: Name, ...values: Parameters<Calls[Name]>) {
  return lanes.pictures.once(async () => {
    await lanes.pictures.load(goodMod.value ?? mod.value);
    return lanes.pictures.call(name, ...values);
  });
}
