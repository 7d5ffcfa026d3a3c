// The bench for grammars: the figure at each step of its derivation, and a slider for each constant.
import { batch, computed, effect, signal } from "@preact/signals";
import { useRef } from "preact/hooks";
import bush from "../../../examples/grammars/bush.lua";
import hilbert from "../../../examples/grammars/hilbert.lua";
import honda from "../../../examples/grammars/honda.lua";
import snowflake from "../../../examples/grammars/snowflake.lua";
import sunflower from "../../../examples/grammars/sunflower.lua";
import weed from "../../../examples/grammars/weed.lua";
import type { Figure, Mod } from "../engine/subjects.js";
import { catalogue, shown } from "../session.js";
import { setField, setNumber } from "../source/edits.js";
import { field, type Value } from "../source/lua.js";
import { declarations, edit, gesture, type Located, mod, showsSource, typeAt } from "../source/project.js";
import STARTER from "../starters/my_mod.lua";
import twig from "../starters/twig.lua";
import { Button, words } from "../view/controls.js";
import { DeleteButton, NameField } from "../view/naming.js";
import { Slider } from "../view/slider.js";
import { type Bench, LITTER, roll } from "./bench.js";
import { excerpt, type Samples, shelfOf, takenNames } from "./shelf.js";

/** The fields of a grammar that steer its turtle. */
const TURTLE = {
  angle: "degrees of a turn",
  step: "length of a stroke",
  width: "of the first stem",
  taper: "the share of its width that a stem keeps at each !",
};

const SYMBOLS = {
  F: "draw forward",
  f: "move, no stem",
  "+ -": "turn",
  "& ^": "bend",
  "/ \\": "roll",
  "|": "turn round",
  "[ ]": "a branch",
  "{ }": "a flat shape",
  "!": "set the width",
  "'": "next colour",
};

const SAMPLES: Samples = {
  twig: ["One short rule to learn from", twig],
  tree: ["A tree in blossom", excerpt(STARTER, "my_tree")],
  bush: ["A leafy shrub", bush],
  weed: ["A flat, feathery stalk", weed],
  honda: ["A tree with one straight trunk", honda],
  sunflower: ["Seeds in a spiral", sunflower],
  snowflake: ["A fractal outline", snowflake],
  hilbert: ["One pipe that fills a cube", hilbert],
};

const { chosen: grammar, choose, written, adopt, Chooser } = shelfOf("grammar", () => catalogue.value?.grammars);

/** The step in view, while it is not the grammar's own last. */
const step = signal<number | undefined>(undefined);

/** While one of its `constants` is dragged, the mod that the drag began from, and the constant's value now. */
const dragging = signal<{ mod: Mod; constants: Record<string, number> } | undefined>(undefined);

effect(() => {
  if (gesture.value === "none") dragging.value = undefined;
});

const word = computed(() => (shown.value?.frame === grammar.value ? shown.value?.word : undefined));
const lastStep = computed(() => word.value?.usualSteps);

effect(() => {
  void [grammar.value, lastStep.value];
  step.value = undefined;
});

interface Constant {
  name: string;
  value: Value;
  doc?: string;
}

/** Those of its `constants`, those that its listing makes with `#define`, and the turtle's. */
function constantsOf({ body, source, from, to }: Located): Constant[] {
  const commentAfter = (place: number) =>
    /^[ \t,;]*(?:--|\/\*) *(.*?)(?: *\*\/)?$/m.exec(source.slice(place).split("\n", 1)[0])?.[1];
  const defined = [...source.slice(from, to).matchAll(/#define +(\w+) +(-?[\d.]+)(?= *(?:\/\*|["\n]))/dg)].map(
    (match): [string, Value] => {
      const [start, end] = match.indices![2]!;
      return [match[1], { kind: "number", value: Number(match[2]), from: from + start, to: from + end }];
    },
  );
  const named = [...(field(body, "constants", "table")?.fields ?? []), ...defined];
  return [
    ...named.map(([name, value]) => ({ name, value, doc: commentAfter(value.to) })),
    ...Object.entries(TURTLE).flatMap(([name, doc]) =>
      body.fields.has(name) ? [{ name, value: body.fields.get(name)!, doc }] : [],
    ),
  ];
}

/** It looks the constant up afresh, because a new name moves the source between a slider's press and its first move. */
function setConstant(name: string, to: number): void {
  const own = written.value;
  const value = own && constantsOf(own).find((each) => each.name === name)?.value;
  if (!own || value?.kind !== "number") return;
  const isReplaceable = field(own.body, "constants", "table")?.fields.has(name);
  batch(() => {
    if (isReplaceable && gesture.value !== "none") {
      dragging.value = { mod: dragging.value?.mod ?? mod.value, constants: { [name]: to } };
    }
    edit(own.path, setNumber(value, to));
  });
}

/** Room on each side of a number. One that looks like a share gets the range up to 1. */
function boundsRound(value: number): { low: number; high: number } {
  const size = Math.abs(value);
  const reach = size === 0 || (size > 0.4 && size < 1) ? 1 : Number((2 * size).toPrecision(2));
  return { low: value > 0 ? 0 : -reach, high: reach };
}

function ConstantRow({ constant: { name, value, doc }, own }: { constant: Constant; own: Located }) {
  // A constant has no bounds, so it gets room on each side of where it began, and more when it is typed past that.
  const bounds = useRef({ low: 0, high: 0 });
  if (value.kind !== "number") {
    return (
      <div class="slider fixed heading">
        <span class="name">{words(name)}</span>
        <span class="badge">computed</span>
        <span class="value">{own.source.slice(value.from, value.to)}</span>
      </div>
    );
  }
  const { low, high } = bounds.current;
  if (low === high || value.value < low || value.value > high) bounds.current = boundsRound(value.value);
  return (
    <Slider
      label={words(name)}
      doc={doc}
      {...bounds.current}
      values={[value.value]}
      onChange={([to]) => setConstant(name, to)}
    />
  );
}

function setName({ path, name }: Located, fresh: string): void {
  batch(() => {
    edit(path, [{ ...name, insert: `"${fresh}"` }]);
    choose(fresh);
  });
}

function setSteps(steps: number): void {
  const own = written.value;
  if (own) edit(own.path, setField(own.source, own.body, "steps", `${steps}`));
}

function Rules({ own }: { own: Located }) {
  const rules = own.body.fields.get("rules") ?? own.body;
  const first = rules.kind === "table" ? (rules.items.at(0) ?? rules) : rules;
  const closingQuotes = first.kind === "string" ? (first.to - first.from - first.value.length) / 2 : 1;
  function begin() {
    showsSource.value = true;
    // On a narrow screen the editor cannot take the focus until it is shown.
    requestAnimationFrame(() => typeAt(own.path, first.to - closingQuotes));
  }
  return (
    <section>
      <div class="row">
        <h3>Rules</h3>
        <Button icon="pen" onClick={begin}>
          Edit the rules
        </Button>
      </div>
      <p class="hint">
        It starts as its axiom. At each step, a rule such as <code>A -&gt; F[+A]A</code> replaces every A. The result is
        a word, in which these symbols draw, and other letters wait for their rules.
      </p>
      <dl class="symbols">
        {Object.entries(SYMBOLS).map(([symbol, meaning]) => (
          <div>
            <dt>{symbol}</dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
      <p class="hint">
        Export gives it as a model. A mod can also grow it on a pet, as antlers, with the part <code>branches</code>.
      </p>
    </section>
  );
}

function Settings({ own }: { own: Located }) {
  const steps = field(own.body, "steps", "number")?.value;
  // Sliders are known by the grammar's place and not its name, so that they keep their bounds when it is renamed.
  const place = declarations.value.indexOf(own);
  return (
    <>
      <div class="row naming">
        <NameField name={own.name.value} taken={takenNames.value} onChange={(fresh) => setName(own, fresh)} />
        <DeleteButton declarations={[own]} onDone={() => choose("")} />
      </div>
      {steps !== undefined && (
        <Slider
          label="Steps"
          doc="how many times the rules are applied"
          low={0}
          high={Math.max(12, steps)}
          step={1}
          values={[steps]}
          onChange={([to]) => setSteps(to)}
        />
      )}
      {constantsOf(own).map((constant) => (
        <ConstantRow key={`${place} ${constant.name}`} constant={constant} own={own} />
      ))}
      <Rules own={own} />
    </>
  );
}

function Word() {
  if (!word.value) return null;
  const { steps, length, text } = word.value;
  return (
    <section>
      <h3>
        The word at step {steps}: {length.toLocaleString("en")} {length === 1 ? "module" : "modules"}
      </h3>
      <p class="word">
        {text.split(" ").map((module) => (
          <span>{module}</span>
        ))}
      </p>
    </section>
  );
}

function Panel() {
  return (
    <>
      <Chooser samples={SAMPLES} />
      {written.value ? (
        <Settings own={written.value} />
      ) : (
        <p class="hint">This grammar is not written out in your mod. Start a new one to type rules of your own.</p>
      )}
      <Word />
    </>
  );
}

function figure(steps?: number): Figure {
  return { grammar: grammar.value ?? "", steps, seed: roll.value + 1, constants: dragging.value?.constants };
}

export const grammars: Bench = {
  name: "grammars",
  scene: computed(() =>
    grammar.value ? { subject: figure(step.value), frame: grammar.value, mod: dragging.value?.mod } : undefined,
  ),
  tiles: computed(() => {
    const last = lastStep.value ?? -1;
    const count = Math.min(last + 1, LITTER);
    const steps = Array.from({ length: count }, (_, i) => Math.round((i * last) / Math.max(count - 1, 1)));
    return steps.map((each) => ({
      subject: figure(each),
      name: `Step ${each}`,
      caption: `Step ${each}`,
      isChosen: each === (step.value ?? last),
      choose: () => (step.value = each),
    }));
  }),
  Panel,
  GridBar: () => <h2>Type a rule, or drag a constant</h2>,
  Tools: () =>
    lastStep.value ? (
      <Slider
        label="Step in view"
        low={0}
        high={lastStep.value}
        step={1}
        values={[step.value ?? lastStep.value]}
        onChange={([to]) => (step.value = to)}
      />
    ) : null,
  written,
  adopt,
};
