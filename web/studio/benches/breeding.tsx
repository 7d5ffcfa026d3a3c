// The bench for breeding: two parents, their litter, and the odds.
import { batch, computed, signal, useSignalEffect } from "@preact/signals";
import type { BreedOptions, Odds } from "morphogen";
import type { Individual } from "../engine/subjects.js";
import { kept } from "../kept.js";
import { attempt, copyCode, tell } from "../notices.js";
import { age, ask, catalogue, dressed, goodMod, lanes, shown, species } from "../session.js";
import { Button, Select, words } from "../view/controls.js";
import { Picture } from "../view/picture.js";
import { Slider } from "../view/slider.js";
import { type Bench, LITTER, litter, member, seedOf } from "./bench.js";
import { favourites } from "./favourites.js";

const ROLES = ["Mother", "Father"];
const INHERITANCE: [string, string][] = [
  ["chromosome", "Whole chromosomes"],
  ["gene", "Gene by gene"],
  ["blend", "Blended"],
];

const chosen = kept<(Individual | null)[]>("parents", [null, null]);
const inherit = signal<BreedOptions["inherit"]>("chromosome");
const mutation = signal(0);
const odds = signal<Odds | undefined>(undefined);

/** Until the user chooses, these two differ enough to make a varied litter. */
const FIRST_SEEDS = [1, 7];

const parentAt = (place: number) => chosen.value[place] ?? { species: species.value, seed: FIRST_SEEDS[place] };
const parents = computed((): [Individual, Individual] => [parentAt(0), parentAt(1)]);
const options = computed(() => ({ inherit: inherit.value, mutation: mutation.value, hybrid: true }));
const child = (place: number) =>
  dressed({ parents: parents.value, options: { ...options.value, seed: seedOf(place) } });

function setParent(place: number, parent: Individual): void {
  chosen.value = parents.value.with(place, parent);
}

const formOf = (name: string) => catalogue.value?.species.find((row) => row.name === name)?.form;

/** A creature and a plant cannot breed, so a parent of the other form brings a mate of its own species. */
async function adoptParent(place: number, individual: Individual): Promise<void> {
  const { code, species: name, unknown } = await ask("identify", individual);
  if (!formOf(name)) throw new Error(`That is a ${name}, which no open mod defines.`);
  const mate = await ask("identify", parents.value[1 - place]).catch(() => undefined);
  batch(() => {
    setParent(place, { code });
    if (!mate || formOf(mate.species) !== formOf(name)) setParent(1 - place, { species: name, seed: 1 });
  });
  if (unknown.length > 0) tell(`No open mod defines its ${unknown.join(", ")}.`);
}

function Parent({ place }: { place: number }) {
  const [role, parent] = [ROLES[place], parents.value[place]];
  const draw = (name: string) => adoptParent(place, { species: name, seed: Math.floor(Math.random() * 1e6) });
  function paste(input: HTMLInputElement) {
    const code = input.value.trim();
    if (code) attempt(() => adoptParent(place, { code }).then(() => (input.value = "")));
  }
  const choices: [string, string][] = [
    ["", "Change…"],
    ...favourites.value.map((each, i): [string, string] => [`${i}`, `♥ ${words(each.species)} ${i + 1}`]),
    ...(catalogue.value?.species.map(({ name }): [string, string] => [name, `Any ${words(name).toLowerCase()}`]) ?? []),
  ];
  const pick = (value: string) =>
    attempt(() => (formOf(value) ? draw(value) : adoptParent(place, { code: favourites.value[Number(value)].code })));
  return (
    <div class="parent" role="group" aria-label={role}>
      <div class="tile">
        <Picture subject={{ individual: parent }} />
        <Button
          icon="dice"
          label={`Another ${role.toLowerCase()}`}
          onClick={async () => draw((await ask("identify", parent)).species)}
        />
        <Button
          icon="copy"
          label={`Copy the ${role.toLowerCase()}'s code`}
          onClick={async () => copyCode((await ask("identify", parent)).code)}
        />
      </div>
      <Select key={JSON.stringify(parent)} label={role} value="" options={choices} onChange={pick} />
      <input
        placeholder="Paste its code"
        title="Export, and the button on a parent's picture, copy a pet as a code"
        aria-label={`${role}'s code`}
        spellcheck={false}
        onChange={({ currentTarget }) => paste(currentTarget)}
        onPaste={({ currentTarget }) => setTimeout(() => paste(currentTarget))}
      />
    </div>
  );
}

function Chances({ title, chances }: { title: string; chances: Record<string, number> }) {
  const sorted = Object.entries(chances).sort(([, a], [, b]) => b - a);
  const rest = sorted.slice(3).reduce((sum, [, chance]) => sum + chance, 0);
  const parts = rest > 0 ? [...sorted.slice(0, 3), ["others", rest] as const] : sorted;
  if (parts.length === 0) return null;
  return (
    <div class="chances">
      <span class="name">{words(title)}</span>
      <ul>
        {parts.map(([name, chance]) => (
          <li style={{ "--chance": chance }}>
            {words(name)} <b>{chance < 0.01 ? "<1" : Math.round(100 * chance)}%</b>
          </li>
        ))}
      </ul>
    </div>
  );
}

function Panel() {
  useSignalEffect(() => {
    const [mod, pair, how] = [goodMod.value, parents.value, options.value];
    if (!mod) return;
    lanes.pictures.latest("odds", async () => {
      odds.value = await lanes.pictures
        .load(mod)
        .then(() => lanes.pictures.call("odds", pair, how))
        .catch(() => undefined);
    });
  });
  if (!species.value) return null;
  const { tags = {}, archetypes = {}, species: bodies = {} } = odds.value ?? {};
  return (
    <>
      <div class="row">
        <Parent place={0} />
        <Parent place={1} />
      </div>
      <div class="field breed-on">
        <span>Make the child in view a parent</span>
        <div class="row">
          {ROLES.map((role, place) => (
            <Button disabled={!shown.value?.code} onClick={() => setParent(place, { code: shown.value!.code! })}>
              As the {role.toLowerCase()}
            </Button>
          ))}
        </div>
      </div>
      <Select
        label="Inheritance"
        value={inherit.value ?? ""}
        options={INHERITANCE}
        onChange={(value) => (inherit.value = value as BreedOptions["inherit"])}
      />
      <Slider
        label="Mutation"
        doc="the chance that each chromosome is drawn afresh"
        low={0}
        high={1}
        values={[mutation.value]}
        onChange={([to]) => (mutation.value = to)}
      />
      <section>
        <h3>The odds</h3>
        {Object.keys(bodies).length > 1 && <Chances title="body" chances={bodies} />}
        {Object.entries(tags).map(([name, chances]) => (
          <Chances key={name} title={name} chances={chances} />
        ))}
        <Chances title="archetypes" chances={archetypes} />
      </section>
    </>
  );
}

export const breeding: Bench = {
  name: "breeding",
  scene: computed(() =>
    species.value
      ? { subject: child(member.value % LITTER), frame: JSON.stringify([parents.value, member.value, age.value]) }
      : undefined,
  ),
  tiles: computed(() => (species.value ? litter(child) : [])),
  Panel,
  GridBar: () => <h2>Their litter. Choose a child to breed from</h2>,
};
