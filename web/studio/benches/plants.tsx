// The bench for plants: time, care, cuts, and things that stand in the way.
import { batch, computed, effect, signal } from "@preact/signals";
import type { Obstacle, Point, Tending } from "../engine/subjects.js";
import { kept } from "../kept.js";
import { tell } from "../notices.js";
import { catalogue, lanes, shown } from "../session.js";
import { setUndoably } from "../source/project.js";
import { Button, Select, words } from "../view/controls.js";
import { Slider } from "../view/slider.js";
import { type Bench, LITTER, litter, member, seedOf } from "./bench.js";

const FRAMES = 60;
const FRAME_MILLISECONDS = 40;

type Tool = "prune" | Obstacle["kind"];

const wanted = kept("plant", "");
const all = computed(() => catalogue.value?.species.filter(({ form }) => form === "plant") ?? []);
/** The first to be shown is the quickest to grow. */
const row = computed(
  () =>
    all.value.find(({ name }) => name === wanted.value) ?? all.value.toSorted((a, b) => a.mature! - b.mature!).at(0),
);
const name = computed(() => row.value?.name);
const mature = computed(() => row.value?.mature ?? 1);
const lastDay = computed(() => Math.round(2 * mature.value));

const individual = (place: number) => ({ species: name.value ?? "", seed: seedOf(place) });
const plantName = computed(() => `${name.value} ${seedOf(member.value % LITTER)}`);
const inView = computed(() => (shown.value?.species === name.value && shown.value?.plant ? shown.value : undefined));

const light = kept("light", 0.8);
const water = kept("water", 1);
/** With none, the plant is shown mature. */
const chosenDay = kept<number | undefined>("day", undefined);
const day = computed(() => chosenDay.value ?? Math.round(mature.value));
const obstacles = kept<Obstacle[]>("obstacles", []);
/** Each plant keeps its own, under its species and seed. */
const allCuts = kept<Partial<Record<string, Tending["cuts"]>>>("cuts", {});
const cuts = computed(() => allCuts.value[plantName.value] ?? []);
/** What a click in the view does: prune, or move the obstacle of that kind. */
const tool = signal<Tool>("prune");
const isGrowing = signal(false);

/** The day and the obstacles suit one species' span of life and size, so they start afresh. */
function chooseSpecies(species: string): void {
  batch(() => {
    wanted.value = species;
    chosenDay.value = undefined;
    obstacles.value = [];
    tool.value = "prune";
  });
}

function growOn(): void {
  batch(() => {
    chosenDay.value = Math.min(day.value + Math.ceil(lastDay.value / FRAMES), lastDay.value);
    isGrowing.value = chosenDay.value < lastDay.value && inView.value !== undefined;
  });
}

// Each day is asked for when the last has been shown, so a slow machine sees the same film, more slowly.
effect(() => {
  if (!isGrowing.value || lanes.view.isBusy.value) return;
  const timer = setTimeout(growOn, FRAME_MILLISECONDS);
  return () => clearTimeout(timer);
});

function setCuts(list: Tending["cuts"]): void {
  setUndoably(allCuts, { ...allCuts.value, [plantName.value]: list.length > 0 ? list : undefined });
}

/** A cut changes what grows after it, so later cuts no longer apply. */
function prune(point: Point): void {
  setCuts([...cuts.value.filter((cut) => cut.day <= day.value), { day: day.value, point }]);
  tell(`Cut on day ${day.value}. Move time on to see what grows, or undo it.`);
}

const height = () => inView.value?.bounds[1][1] ?? 1;

function toggleObstacle(kind: Obstacle["kind"]): void {
  const others = obstacles.value.filter((each) => each.kind !== kind);
  const isAdding = others.length === obstacles.value.length;
  const size = obstacles.value[0]?.height ?? Number((1.1 * height()).toPrecision(2));
  const place = kind === "wall" ? { bearing: 215, distance: size / 5 } : { bearing: 90, distance: size / 12 };
  batch(() => {
    obstacles.value = isAdding ? [...others, { kind, height: size, ...place }] : others;
    tool.value = isAdding ? kind : "prune";
  });
}

function move(kind: string, place: Partial<Obstacle>): void {
  obstacles.value = obstacles.value.map((each) => (each.kind === kind ? { ...each, ...place } : each));
}

function Placing({ obstacle: { kind, bearing, distance, height } }: { obstacle: Obstacle }) {
  return (
    <>
      <Slider
        label={`${words(kind)} bearing`}
        doc="degrees round from the front"
        low={0}
        high={360}
        step={5}
        values={[bearing]}
        onChange={([to]) => move(kind, { bearing: to })}
      />
      <Slider
        label={`${words(kind)} distance`}
        doc="metres from the foot"
        low={0}
        high={height}
        values={[distance]}
        onChange={([to]) => move(kind, { distance: to })}
      />
    </>
  );
}

function Panel() {
  if (!row.value) return null;
  const plant = inView.value?.plant;
  return (
    <>
      <Select
        label="Species"
        value={row.value.name}
        options={all.value.map((each) => each.name)}
        onChange={chooseSpecies}
      />
      <p class="hint">{row.value.doc}</p>
      <Slider
        label="Light"
        doc="from deep shade to full sun"
        low={0}
        high={1}
        values={[light.value]}
        onChange={([to]) => (light.value = to)}
      />
      <Slider
        label="Water"
        doc="from parched to soaked"
        low={0}
        high={1}
        values={[water.value]}
        onChange={([to]) => (water.value = to)}
      />
      <section>
        <h3>Pruning</h3>
        <p class="hint">Click the plant to cut it there, and move time on to see it answer.</p>
        <div class="chips">
          <Button onClick={() => prune([0, height(), 0])}>Cut the top</Button>
          <Button disabled={cuts.value.length === 0} onClick={() => setCuts([])}>
            Clear the cuts
          </Button>
        </div>
      </section>
      <section>
        <h3>Surroundings</h3>
        <p class="hint">Add one, and it grows up beside it. Climbers take hold, and trees lean away.</p>
        <div class="chips">
          {(["wall", "pole"] as const).map((kind) => (
            <Button
              icon="plus"
              pressed={obstacles.value.some((each) => each.kind === kind)}
              onClick={() => toggleObstacle(kind)}
            >
              {words(kind)}
            </Button>
          ))}
        </div>
      </section>
      {obstacles.value.length > 0 && (
        <Select
          label="A click in the view"
          value={tool.value}
          options={[
            ["prune", "Prunes"],
            ...obstacles.value.map(({ kind }): [string, string] => [kind, `Places the ${kind}`]),
          ]}
          onChange={(value) => (tool.value = value as Tool)}
        />
      )}
      {obstacles.value.map((obstacle) => (
        <Placing key={obstacle.kind} obstacle={obstacle} />
      ))}
      {plant && (
        <p class="hint census">
          {plant.nodes} parts, {cuts.value.length} {cuts.value.length === 1 ? "cut" : "cuts"}
          {plant.wilt > 0.2 && ", and it is wilting"}
        </p>
      )}
    </>
  );
}

function Tools() {
  function toggle() {
    // Time starts from the seed, unless the user has chosen a day or wants to see what follows a cut.
    const isUntended = chosenDay.value === undefined && cuts.value.length === 0;
    if (!isGrowing.value && (isUntended || day.value >= lastDay.value)) chosenDay.value = 0;
    isGrowing.value = !isGrowing.value;
  }
  return (
    <>
      <Button
        icon={isGrowing.value ? "pause" : "play"}
        label={isGrowing.value ? "Stop time" : "Let it grow"}
        onClick={toggle}
      />
      <Slider
        label="Day"
        low={0}
        high={lastDay.value}
        step={1}
        values={[day.value]}
        onChange={([to]) => (chosenDay.value = to)}
      />
    </>
  );
}

export const plants: Bench = {
  name: "plants",
  scene: computed(() => {
    if (!name.value) return undefined;
    const tending = {
      day: day.value,
      light: light.value,
      water: water.value,
      cuts: cuts.value,
      obstacles: obstacles.value,
    };
    return {
      subject: { individual: individual(member.value % LITTER), tending },
      frame: `${plantName.value} ${obstacles.value.length}`,
    };
  }),
  tiles: computed(() => (name.value ? litter((place) => ({ individual: individual(place) })) : [])),
  Panel,
  GridBar: () => <h2>Scrub through time, and click to prune</h2>,
  Tools,
  onPick({ model, ground }) {
    if (tool.value === "prune") return model && prune(model);
    if (!ground) return;
    const [x, , z] = ground;
    const bearing = Math.round((Math.atan2(x, z) * 180) / Math.PI + 360) % 360;
    move(tool.value, { bearing, distance: Math.min(Math.hypot(x, z), obstacles.value[0].height) });
  },
};
