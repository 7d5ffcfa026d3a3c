// The main view with its tools, and the grid beneath it.
import { effect, signal } from "@preact/signals";
import type { Age } from "morphogen";
import { useEffect, useRef } from "preact/hooks";
import { type Bench, roll, type Tile } from "../benches/bench.js";
import { isFavourite, toggleFavourite } from "../benches/favourites.js";
import { copyCode, tell } from "../notices.js";
import { age, ask, catalogue, clip, lanes, mood, problems, shown, wear } from "../session.js";
import { download } from "../source/storage.js";
import { Button, Menu, Select, words } from "./controls.js";
import { Picture } from "./picture.js";
import { messageOf, placeOf } from "./source.js";
import { Stage } from "./stage.js";

/** The compiler holds these to the engine's own ages. */
const AGES: Record<Exclude<Age, number>, string> = { egg: "Egg", baby: "Baby", teen: "Teen", adult: "Adult" };

/** Each is a yaw, a pitch and a zoom. */
const ORBIT_KEYS: Partial<Record<string, [number, number, number]>> = {
  ArrowLeft: [15, 0, 1],
  ArrowRight: [-15, 0, 1],
  ArrowUp: [0, -10, 1],
  ArrowDown: [0, 10, 1],
  "+": [0, 0, 0.85],
  "=": [0, 0, 0.85],
  "-": [0, 0, 1 / 0.85],
};

const isPlaying = signal(!matchMedia("(prefers-reduced-motion: reduce)").matches);
const hasWebGl = signal(true);

function Canvas({ bench }: { bench: Bench }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const stage = useRef<Stage>(null);
  const pressed = useRef({ x: 0, y: 0 });
  const hasStarted = lanes.view.hasStarted.value;
  useEffect(() => {
    if (!hasStarted) return;
    try {
      const made = (stage.current = new Stage(canvas.current!));
      effect(() => shown.value && made.show(shown.value));
      effect(() => made.play(isPlaying.value));
    } catch {
      hasWebGl.value = false;
      tell("This browser has no WebGL, so the view is a still picture.");
    }
  }, [hasStarted]);
  function key(event: KeyboardEvent) {
    const move = ORBIT_KEYS[event.key];
    if (!move || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    stage.current?.orbit(...move);
  }
  function click(event: MouseEvent) {
    const isTap = Math.hypot(event.clientX - pressed.current.x, event.clientY - pressed.current.y) < 6;
    if (isTap && stage.current) bench.onPick?.(stage.current.pick(event));
  }
  return (
    <canvas
      ref={canvas}
      class={bench.onPick ? "live picking" : "live"}
      tabIndex={0}
      role="img"
      aria-label="The 3-D view. Arrow keys turn it, and plus and minus zoom."
      onKeyDown={key}
      onPointerDown={({ clientX, clientY }) => (pressed.current = { x: clientX, y: clientY })}
      onClick={click}
    />
  );
}

function CreatureTools() {
  const now = shown.value;
  if (!now || now.plant || now.word) return null;
  const outfits = catalogue.value?.outfits ?? [];
  const toggle = (name: string) =>
    (wear.value = wear.value.includes(name) ? wear.value.filter((each) => each !== name) : [...wear.value, name]);
  return (
    <>
      {hasWebGl.value && (
        <Button
          icon={isPlaying.value ? "pause" : "play"}
          label={isPlaying.value ? "Pause" : "Play"}
          onClick={() => (isPlaying.value = !isPlaying.value)}
        />
      )}
      {hasWebGl.value && now.clip && (
        <Select
          label="Clip"
          value={now.clips.includes(clip.value) ? clip.value : now.clip}
          options={now.clips}
          onChange={(name) => (clip.value = name)}
        />
      )}
      {hasWebGl.value && now.moods.length > 0 && (
        <Select
          label="Mood"
          value={mood.value}
          options={[["", "Calm"], ...now.moods]}
          onChange={(name) => (mood.value = name)}
        />
      )}
      <Select
        label="Age"
        value={`${age.value}`}
        options={Object.entries(AGES)}
        onChange={(name) => (age.value = name as Age)}
      />
      {outfits.length > 0 && (
        <Menu title="Outfits" staysOpen>
          {outfits.map(({ name }) => (
            <Button pressed={wear.value.includes(name)} onClick={() => toggle(name)}>
              {words(name)}
            </Button>
          ))}
        </Menu>
      )}
    </>
  );
}

function Exports({ bench }: { bench: Bench }) {
  if (!shown.value) return null;
  const { subject, code, species } = shown.value;
  const name = "grammar" in subject ? subject.grammar : species;
  const save = async (format: "glb" | "png") => download(`${name}.${format}`, await ask("encode", subject, format));
  async function saveCodes() {
    const individuals = bench.tiles.value.flatMap((tile) =>
      "individual" in tile.subject ? [tile.subject.individual] : [],
    );
    const identified = await Promise.all(individuals.map((individual) => ask("identify", individual)));
    download(`${name}_codes.txt`, identified.map((each) => `${each.code}\n`).join(""));
  }
  return (
    <Menu title="Export" icon="down">
      <Button onClick={() => save("glb")}>Model (.glb)</Button>
      <Button onClick={() => save("png")}>Portrait (.png)</Button>
      {code && <Button onClick={() => copyCode(code)}>Copy its code</Button>}
      {code && <Button onClick={saveCodes}>The grid's codes (.txt)</Button>}
    </Menu>
  );
}

function View({ bench }: { bench: Bench }) {
  const now = shown.value;
  const [lightness, chroma, hue] = now?.buffers.view.backdrop ?? [0.93, 0.035, 300];
  const error = problems.value.find(({ severity }) => severity === "error");
  const Tools = bench.Tools ?? CreatureTools;
  return (
    <section
      class="view"
      aria-label="View"
      aria-busy={lanes.view.isBusy.value}
      data-code={now?.code}
      data-quality={now?.quality}
      style={{ backgroundColor: `oklch(${lightness} ${chroma} ${hue})` }}
    >
      {hasWebGl.value ? <Canvas bench={bench} /> : now && <Picture subject={now.subject} />}
      {!now && !error && (
        <p class="hatching" role="status">
          <span class="egg" />
          Hatching…
        </p>
      )}
      {error && (
        <p class="trouble">
          {error.line && `${placeOf(error)}: `}
          {messageOf(error)}
        </p>
      )}
      <div class="corner">
        <Exports bench={bench} />
      </div>
      <div class="tools">
        <Tools />
      </div>
    </section>
  );
}

function GridTile({ tile: { subject, name, caption, isChosen, choose } }: { tile: Tile }) {
  const individual = "individual" in subject ? subject.individual : undefined;
  return (
    <li class="tile">
      <Button class="face" label={name} pressed={isChosen} onClick={choose}>
        <Picture subject={subject} />
        {caption && <span class="caption">{caption}</span>}
      </Button>
      {individual && (
        <Button
          class="heart"
          icon="heart"
          label={`Favourite: ${name}`}
          pressed={isFavourite(individual)}
          onClick={() => toggleFavourite(individual)}
        />
      )}
    </li>
  );
}

export function Showcase({ bench }: { bench: Bench }) {
  return (
    <div class="showcase">
      <View bench={bench} />
      <div class="grid-bar">
        <bench.GridBar />
        <Button icon="dice" onClick={() => roll.value++}>
          Reroll
        </Button>
      </div>
      <ul class="grid" aria-busy={lanes.pictures.isBusy.value}>
        {bench.tiles.value.map((tile, place) => (
          <GridTile key={`${bench.name} ${place}`} tile={tile} />
        ))}
      </ul>
    </div>
  );
}
