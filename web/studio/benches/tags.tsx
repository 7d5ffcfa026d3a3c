// The bench for tags: a slider for each gene.
import { batch, computed, effect, type Signal, signal } from "@preact/signals";
import type { Gene } from "morphogen";
import { useMemo } from "preact/hooks";
import type { Drawn } from "../engine/subjects.js";
import { age, catalogue, chromosome, dressed, type Scene, species } from "../session.js";
import { setField } from "../source/edits.js";
import { field } from "../source/lua.js";
import { edit, isOwn } from "../source/project.js";
import { Button, New, Select, words } from "../view/controls.js";
import { announce, DeleteButton, NameField } from "../view/naming.js";
import { Picture } from "../view/picture.js";
import { Slider } from "../view/slider.js";
import { type Bench, LITTER, litter, member, seedOf } from "./bench.js";
import { favourites, forget, span } from "./favourites.js";
import { starred } from "./shelf.js";
import {
  choose,
  copy,
  create,
  dragging,
  genes,
  listed,
  pin,
  rangeOf,
  rename,
  row,
  setRange,
  tag,
  written,
} from "./tag.js";

const RARITIES = ["common", "uncommon", "rare", "epic", "legendary"];
const CORNERS = ["All low", "All high", "Mix 1", "Mix 2", "Mix 3", "Mix 4"];

const showsCorners = signal(false);
const isAtCorners = computed(() => showsCorners.value && tag.value !== "");
const count = computed(() => (isAtCorners.value ? CORNERS.length : LITTER));

// Another individual shows its own genes, and not the last handle's.
effect(() => {
  void seedOf(member.value);
  pin.value = undefined;
});

function individual(place: number): Drawn {
  const { tag: name = tag.value, gene } = dragging.value ?? {};
  return {
    species: species.value,
    seed: seedOf(isAtCorners.value ? 0 : place),
    tag: name ? { chromosome: chromosome.value, name } : undefined,
    corner: isAtCorners.value ? place : undefined,
    dragged: gene && { gene, range: rangeOf(gene).range as number[] },
  };
}

function scene(): Scene {
  const { gene, end = 0 } = pin.value ?? {};
  const pinned = gene && { [chromosome.value]: { [gene.name]: rangeOf(gene).range.at(end) ?? gene.default[0] } };
  const subject = dressed({ ...individual(member.value % count.value), dragged: undefined, genes: pinned });
  return { subject, frame: `${species.value} ${age.value}`, mod: dragging.value?.mod };
}

function Choices({ gene, range, isComputed }: { gene: Gene; range: string[]; isComputed: boolean }) {
  function toggle(choice: string) {
    const next = range.includes(choice) ? range.filter((each) => each !== choice) : [...range, choice];
    if (next.length === 0) throw new Error("A tag needs at least one choice. Switch another on first.");
    setRange(gene, next, next.length - 1);
  }
  return (
    <div class="slider" role="group" aria-label={words(gene.name)}>
      <div class="heading">
        <span class="name">{words(gene.name)}</span>
        {isComputed && <span class="badge">computed</span>}
      </div>
      <div class="doc">{gene.doc}</div>
      <div class="chips">
        {gene.choices?.map((choice) => (
          <Button pressed={range.includes(choice)} disabled={isComputed} onClick={() => toggle(choice)}>
            {words(choice)}
          </Button>
        ))}
      </div>
    </div>
  );
}

function GeneRow({ gene }: { gene: Gene }) {
  // Each move of a slider changes the source. Comparing as text spares all the other rows from being drawn again.
  const asText = useMemo(() => computed(() => JSON.stringify(rangeOf(gene))), [gene]);
  const { range, isComputed } = JSON.parse(asText.value) as ReturnType<typeof rangeOf>;
  if (gene.kind === "choice") return <Choices gene={gene} range={range as string[]} isComputed={isComputed} />;
  return (
    <Slider
      label={words(gene.name)}
      doc={gene.doc}
      low={gene.low!}
      high={gene.high!}
      step={gene.kind === "integer" ? 1 : undefined}
      wraps={gene.kind === "angle"}
      values={range as number[]}
      note={isComputed ? "computed" : undefined}
      onChange={isComputed ? undefined : (values, moved) => setRange(gene, values, moved)}
    />
  );
}

const sentence = (doc = "") => doc.replace(/[^.!?]$/, "$&.");

function Identity() {
  const own = written.value;
  if (!own) {
    const why = isOwn(row.value?.file)
      ? "Your mod computes this tag, so change it in the source."
      : "Drag any slider to start your own copy.";
    return (
      <p class="hint naming">
        {sentence(row.value?.doc)} {why}
      </p>
    );
  }
  const { name, body, path, source } = own;
  const rarity = field(body, "rarity", "string")?.value ?? "common";
  const hasPlainRarity = !body.fields.has("weight") && body.fields.get("rarity")?.kind !== "computed";
  const taken = new Map(listed.value?.tags.map(({ short }) => [short, "tag"]));
  return (
    <div class="row naming">
      {name.to > name.from && <NameField name={tag.value} taken={taken} onChange={(short) => rename(own, short)} />}
      {hasPlainRarity && (
        <Select
          label="Rarity"
          value={rarity}
          options={RARITIES}
          onChange={(value) => edit(path, setField(source, body, "rarity", `"${value}"`))}
        />
      )}
      <DeleteButton declarations={[own]} onDone={() => choose("")} />
    </div>
  );
}

function Favourites() {
  const mine = favourites.value.filter((each) => each.species === species.value && chromosome.value in each.genes);
  if (mine.length === 0) return null;
  function spanned(gene: Gene) {
    const values = mine.flatMap((each) => each.genes[chromosome.value][gene.name] ?? []);
    return values.length > 0 ? span(gene, values) : gene.default;
  }
  const make = () => announce(create("favourites", "Spans my favourites.", spanned), "tag");
  return (
    <div class="favourites">
      {mine.map((each) => (
        <Button key={each.code} class="tile" label="Remove this favourite" onClick={() => forget([each])}>
          <Picture subject={{ individual: { code: each.code } }} />
        </Button>
      ))}
      <Button icon="heart" onClick={make}>
        Make a tag from {mine.length === 1 ? "this" : "these"}
      </Button>
      <Button icon="bin" label="Clear these favourites" onClick={() => forget(mine)} />
    </div>
  );
}

/** Another species or chromosome has other tags, so it starts on a mixed litter. */
function turnTo(part: Signal<string>, name: string): void {
  batch(() => {
    part.value = name;
    choose("");
  });
}

function Panel() {
  const all = catalogue.value;
  if (!all) return null;
  const rows = listed.value?.tags ?? [];
  const own = rows.filter(({ file }) => isOwn(file)).map(({ short }) => short);
  if (written.value && !own.includes(tag.value)) own.push(tag.value);
  const shorts = rows.map(({ short }) => short);
  return (
    <>
      <div class="row">
        <Select
          label="Species"
          value={species.value}
          options={all.species.map(({ name }) => name)}
          onChange={(name) => turnTo(species, name)}
        />
        <Select
          label="Chromosome"
          value={chromosome.value}
          options={all.chromosomes.map(({ short }) => short)}
          onChange={(name) => turnTo(chromosome, name)}
        />
      </div>
      <div class="row">
        <Select label="Tag" value={tag.value} options={[["", "Any tag"], ...starred(own, shorts)]} onChange={choose} />
        <Button icon="plus" disabled={!listed.value} onClick={() => announce(copy(), "tag")}>
          <New kind="tag" />
        </Button>
      </div>
      {tag.value ? (
        <>
          <Identity />
          {genes.value.map((gene) => (
            <GeneRow key={gene.name} gene={gene} />
          ))}
        </>
      ) : (
        <>
          <p class="hint">
            {sentence(listed.value?.chromosome?.doc)} Choose a tag to tune, or mark favourites with the heart and make
            one from them.
          </p>
          <div class="chips">
            {rows.map(({ short }) => (
              <Button key={short} onClick={() => choose(short)}>
                {words(short)}
              </Button>
            ))}
          </div>
        </>
      )}
      <Favourites />
    </>
  );
}

function heading(): string {
  if (isAtCorners.value) return "Each gene at an end of its range";
  return tag.value ? "Drag a slider, and they all follow" : "A mixed litter";
}

export const tags: Bench = {
  name: "tags",
  scene: computed(() => (species.value ? scene() : undefined)),
  tiles: computed(() => {
    if (!species.value) return [];
    const tiles = litter((place) => dressed(individual(place)), count.value);
    return tiles.map((tile, place) => ({ ...tile, caption: isAtCorners.value ? CORNERS[place] : undefined }));
  }),
  Panel,
  GridBar: () => (
    <>
      <h2>{heading()}</h2>
      <Button
        icon="corners"
        pressed={isAtCorners.value}
        disabled={!tag.value}
        onClick={() => (showsCorners.value = !showsCorners.value)}
      >
        Corners
      </Button>
    </>
  ),
  written,
  adopt(declaration) {
    const parts = declaration.name.value.split(".");
    if (declaration.keyword !== "tag" || parts.length !== 3) return false;
    if (declaration === written.value) return true;
    [species.value, chromosome.value] = parts;
    choose(parts[2]);
    return true;
  },
};
