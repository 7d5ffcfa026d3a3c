// The bench for patterns: a map of what the rates of a reaction give, and the coat on a litter.
import { batch, computed } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import type { Subject } from "../engine/subjects.js";
import { age, catalogue, dressed, goodMod, lanes, species } from "../session.js";
import { rename, setNumber } from "../source/edits.js";
import { field, type Literal, literalsOf, type Value } from "../source/lua.js";
import { declarations, edit, type Located, mod } from "../source/project.js";
import STARTER from "../starters/my_mod.lua";
import MORE from "../starters/patterns.lua";
import { Select } from "../view/controls.js";
import { DeleteButton, NameField } from "../view/naming.js";
import { Picture } from "../view/picture.js";
import { clamp, drag, Slider } from "../view/slider.js";
import { type Bench, LITTER, litter, member, seedOf } from "./bench.js";
import { dialled, turnDials } from "./dialled.js";
import { MarkingColor } from "./marking.js";
import { excerpt, type Samples, shelfOf, takenNames } from "./shelf.js";

// Patterns live in a thin curved band of feed and kill. The map straightens it: it runs across by the kill's margin from
// that curve, and up by the feed.
const MARGINS = { low: -0.002, high: 0.006 };
const FEEDS = { low: 0.03, high: 0.072 };
const [COLUMNS, ROWS, SWATCH] = [8, 6, 72];

const SAMPLES: Samples = {
  blobs: ["Grown as nets, mazes or spots", excerpt(STARTER, "my_pattern")],
  stripes: ["Grown, and combed straight", excerpt(MORE, "stripes")],
  dots: ["Scattered discs", excerpt(MORE, "dots")],
  checks: ["Drawn by a formula", excerpt(MORE, "checks")],
};

const { chosen: pattern, choose, written, adopt, Chooser } = shelfOf("pattern", () => catalogue.value?.patterns);

/** The gene by which the chosen species wears a pattern. */
const wearing = computed(() => {
  const chromosomes = catalogue.value?.chosen.name === species.value ? catalogue.value.chromosomes : [];
  return chromosomes
    .flatMap((row) => Object.values(row.genes).flatMap((gene) => (gene.chooses === "pattern" ? [{ row, gene }] : [])))
    .at(0);
});

function coated(place: number, genes?: Record<string, number>): Subject {
  const { row, gene } = wearing.value!;
  const tag = row.default ? { chromosome: row.short, name: row.default } : undefined;
  return dressed({
    species: species.value,
    seed: seedOf(place),
    tag,
    genes: { [row.short]: { [gene.name]: pattern.value!, ...genes } },
  });
}

/** The numbers of one setting. There are two if it is a range, and they then move together. */
type Numbers = Literal<"number">[];

const mean = (numbers: Numbers) => numbers.reduce((sum, { value }) => sum + value, 0) / numbers.length;
const rounded = (value: number) => Number(value.toFixed(4));
const shift = (numbers: Numbers, to: number) =>
  numbers.flatMap((each) => setNumber(each, rounded(each.value + to - mean(numbers))));
const curve = (feed: number) => Math.sqrt(feed) / 2 - feed;

function numbersIn(table: Value | undefined, name: string): Numbers | undefined {
  const value = table?.kind === "table" ? table.fields.get(name) : undefined;
  return value && literalsOf(value, "number");
}

const reaction = computed(() =>
  field(written.value?.body, "fields", "table")
    ?.items.map((each) => field(each, "reaction", "table"))
    .find(Boolean),
);

const rates = computed(() => {
  const [feeds, kills, margins] = ["feed", "kill", "margin"].map((name) => numbersIn(reaction.value, name));
  if (!feeds || !(kills ?? margins)) return undefined;
  const feed = mean(feeds);
  return { feeds, kills, margins, feed, margin: kills ? mean(kills) - curve(feed) : mean(margins!) };
});

const steps = computed(() => numbersIn(reaction.value, "steps"));

const level = computed(() => {
  const layer = field(written.value?.body, "layers", "table")?.items[0];
  return numbersIn(field(layer, "ramp", "table")?.items[0], "level");
});

const scale = computed(() => numbersIn(field(written.value?.body, "worn", "table"), "scale"));

/** A new pattern comes with a tag, so that pets can be born with it. */
function tagFor(name: string): string {
  const { row, gene } = wearing.value ?? {};
  return row && gene ? `\ntag "${row.name}.${name}" {\n  genes = { ${gene.name} = "${name}" },\n}\n` : "";
}

function setRates(feed: number, margin: number): void {
  const [own, table] = [written.value, reaction.value];
  if (!own || !table || !rates.value) return;
  const { feeds, kills, margins } = rates.value;
  const second = rounded(kills ? curve(rounded(feed)) + margin : margin);
  batch(() => {
    turnDials(own, table, { feed: rounded(feed), [kills ? "kill" : "margin"]: second }, wearing.value?.row.genes ?? {});
    edit(own.path, [...shift(feeds, feed), ...shift(kills ?? margins!, second)]);
  });
}

const along = ({ low, high }: typeof FEEDS, share: number) => low + (high - low) * clamp(share, 0, 1);
const shareOf = ({ low, high }: typeof FEEDS, value: number) => clamp((value - low) / (high - low), 0, 1);

/** Each row of the map that has been drawn, by its diffusion and its number. */
const drawnRows = new Map<string, ImageData[]>();

function Swatches({ diffusion }: { diffusion: Record<string, number> }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [key, isReady] = [JSON.stringify(diffusion), goodMod.value !== undefined];
  useEffect(() => {
    const context = canvas.current?.getContext("2d");
    for (let row = 0; isReady && row < ROWS; row++) {
      const paint = () =>
        drawnRows
          .get(key + row)
          ?.forEach((swatch, column) => context?.putImageData(swatch, column * SWATCH, row * SWATCH));
      paint();
      if (drawnRows.has(key + row)) continue;
      lanes.pictures.latest(`map ${row}`, async () => {
        const feed = along(FEEDS, 1 - (row + 0.5) / ROWS);
        const pairs = Array.from({ length: COLUMNS }, (_, column) => ({
          ...diffusion,
          feed,
          margin: along(MARGINS, (column + 0.5) / COLUMNS),
        }));
        try {
          await lanes.pictures.load(goodMod.value ?? mod.value);
          drawnRows.set(key + row, await lanes.pictures.call("swatches", pairs, SWATCH));
          paint();
        } catch {
          // A diffusion that cannot be simulated is reported at its line.
        }
      });
    }
  }, [key, isReady]);
  return <canvas ref={canvas} width={COLUMNS * SWATCH} height={ROWS * SWATCH} />;
}

function RateMap({ feed, margin }: { feed: number; margin: number }) {
  const settings = ["diffusion_u", "diffusion_v", "stretch"].map(
    (name) => [name, numbersIn(reaction.value, name)] as const,
  );
  const diffusion = Object.fromEntries(settings.flatMap(([name, numbers]) => (numbers ? [[name, mean(numbers)]] : [])));
  function press(event: PointerEvent) {
    const { left, top, width, height } = (event.currentTarget as HTMLElement).getBoundingClientRect();
    drag(event, ({ clientX, clientY }) =>
      setRates(along(FEEDS, 1 - (clientY - top) / height), along(MARGINS, (clientX - left) / width)),
    );
  }
  return (
    <figure class="map">
      <div class="swatches" onPointerDown={press}>
        <Swatches diffusion={diffusion} />
        <span
          class="marker"
          style={{ left: `${100 * shareOf(MARGINS, margin)}%`, bottom: `${100 * shareOf(FEEDS, feed)}%` }}
        />
      </div>
      <figcaption>
        <span>↑ more feed</span>
        <span>more kill →</span>
      </figcaption>
    </figure>
  );
}

function Reaction({ own, now }: { own: Located; now: { feed: number; margin: number } }) {
  const base = curve(now.feed);
  return (
    <>
      <Slider
        label="Feed"
        doc="up the map: rounder, steadier shapes"
        {...FEEDS}
        step={0.0005}
        values={[now.feed]}
        onChange={([feed]) => setRates(feed, now.margin)}
      />
      <Slider
        label="Kill"
        doc="across the map: nets, stripes, then spots"
        low={rounded(base + MARGINS.low)}
        high={rounded(base + MARGINS.high)}
        step={0.0001}
        values={[rounded(base + now.margin)]}
        onChange={([kill]) => setRates(now.feed, kill - base)}
      />
      {steps.value && (
        <Slider
          label="Steps"
          doc="how long it grows"
          low={50}
          high={3000}
          step={50}
          values={[mean(steps.value)]}
          onChange={([to]) => edit(own.path, shift(steps.value ?? [], to))}
        />
      )}
      {level.value && (
        <Slider
          label="Level"
          doc="lower makes the markings bolder"
          low={0.04}
          high={0.36}
          step={0.005}
          values={[mean(level.value)]}
          onChange={([to]) => edit(own.path, shift(level.value ?? [], to))}
        />
      )}
    </>
  );
}

/** The tags that are named after it follow. Its own fields and colours do not, whatever they are called. */
function setName({ path, source, name, body }: Located, fresh: string): void {
  const changes = rename(source, name.value, fresh).filter(({ from }) => from < body.from || from >= body.to);
  batch(() => {
    edit(path, changes);
    choose(fresh);
  });
}

function withItsTags(own: Located): Located[] {
  const isItsTag = ({ keyword, path, name }: Located) =>
    keyword === "tag" && path === own.path && name.value.endsWith(`.${own.name.value}`);
  return [own, ...declarations.value.filter(isItsTag)];
}

function Panel() {
  const [own, name, now] = [written.value, pattern.value, rates.value];
  if (!catalogue.value || !name) return null;
  const creatures = catalogue.value.species.filter((row) => row.form !== "plant" || row.name === species.value);
  return (
    <>
      <Chooser samples={SAMPLES} after={tagFor} />
      <div class="row naming">
        {own && <NameField name={name} taken={takenNames.value} onChange={(fresh) => setName(own, fresh)} />}
        <Select
          label="Worn by"
          value={species.value}
          options={creatures.map((row) => row.name)}
          onChange={(value) => (species.value = value)}
        />
        {own && <DeleteButton declarations={withItsTags(own)} onDone={() => choose("")} />}
      </div>
      {!wearing.value && <p class="hint">This species wears no patterns. Choose another to see the coat.</p>}
      {now && <RateMap {...now} />}
      <div class="flat">
        <Picture subject={{ pattern: name, seed: seedOf(0) }} />
      </div>
      {own && <MarkingColor pattern={own} />}
      {own && scale.value && (
        <Slider
          label="Size"
          doc="metres of skin for each cell of the pattern"
          low={0.002}
          high={0.012}
          values={[mean(scale.value)]}
          onChange={([to]) => edit(own.path, shift(scale.value ?? [], to))}
        />
      )}
      {own && now && <Reaction own={own} now={now} />}
      {own && !now && <p class="hint">Change the rest in the source. Only a pattern that grows has a map.</p>}
      {!own && <p class="hint">This pattern is not written out in your mod. New starts one of your own.</p>}
    </>
  );
}

const isWorn = computed(() => wearing.value !== undefined && pattern.value !== undefined);

export const patterns: Bench = {
  name: "patterns",
  scene: computed(() => {
    if (!isWorn.value) return undefined;
    const subject = coated(member.value % LITTER, dialled.value?.genes);
    return { subject, frame: `${species.value} ${age.value}`, mod: dialled.value?.mod, tileMod: mod.value };
  }),
  tiles: computed(() => (isWorn.value ? litter((place) => coated(place)) : [])),
  Panel,
  GridBar: () => <h2>{rates.value ? "Drag on the map, and they all follow" : "The same coat on a litter"}</h2>,
  written,
  adopt,
};
