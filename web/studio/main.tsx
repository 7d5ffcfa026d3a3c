// The studio's page: its header, its benches, and the keys and drops that work anywhere on it.
import { redo, redoDepth, undo, undoDepth } from "@codemirror/commands";
import { batch, computed, effect, untracked } from "@preact/signals";
import { render } from "preact";
import { breeding } from "./benches/breeding.js";
import { grammars } from "./benches/grammars.js";
import { patterns } from "./benches/patterns.js";
import { plants } from "./benches/plants.js";
import { tags } from "./benches/tags.js";
import { kept } from "./kept.js";
import { attempt, notice } from "./notices.js";
import { listedMod, problems, species, startSession } from "./session.js";
import { type Chosen, pickFiles, pickFolder, takeDropped } from "./source/pickers.js";
import {
  atCursor,
  declarations,
  editedPaths,
  editor,
  type Located,
  mod,
  openState,
  reveal,
  showsSource,
} from "./source/project.js";
import { openChosen, resume, save, startAfresh } from "./source/storage.js";
import { Button, Menu, words } from "./view/controls.js";
import { Showcase } from "./view/showcase.js";
import { Source } from "./view/source.js";

const BENCHES = [tags, patterns, grammars, plants, breeding];

const benchName = kept("bench", tags.name);
const bench = computed(() => BENCHES.find(({ name }) => name === benchName.value) ?? tags);

const isWritten = computed(() => bench.value.written?.value !== undefined);

/** Goes to the bench that can show a declaration, if there is one. */
function adopt(declaration: Located): boolean {
  return batch(() => {
    const taker = BENCHES.find((each) => each.adopt?.(declaration));
    if (taker) benchName.value = taker.name;
    return taker !== undefined;
  });
}

/** A mod that has just been opened shows the first thing in it. */
function showFirstThing(): void {
  if (declarations.value.some(adopt)) return;
  species.value = declarations.value.find(({ keyword }) => keyword === "species")?.name.value ?? species.value;
}

function open(choose: () => Promise<Chosen[]>): void {
  attempt(async () => (await openChosen(await choose())) && showFirstThing());
}

function Header() {
  return (
    <header>
      <h1>
        <span class="egg" />
        <span>
          morphogen <i>studio</i>
        </span>
      </h1>
      <nav aria-label="Benches">
        {BENCHES.map(({ name }) => (
          <Button icon={name} pressed={name === benchName.value} onClick={() => (benchName.value = name)}>
            {words(name)}
          </Button>
        ))}
      </nav>
      <div class="actions">
        <Button icon="undo" label="Undo" disabled={undoDepth(openState.value) === 0} onClick={() => undo(editor)} />
        <Button icon="redo" label="Redo" disabled={redoDepth(openState.value) === 0} onClick={() => redo(editor)} />
        <Menu title="Open">
          <Button onClick={() => open(pickFiles)}>Open files…</Button>
          <Button onClick={() => open(pickFolder)}>Open a folder…</Button>
          <Button onClick={() => startAfresh() && showFirstThing()}>Start afresh</Button>
        </Menu>
        <Button class={editedPaths.value.length > 0 ? "primary" : ""} onClick={save}>
          Save
        </Button>
      </div>
    </header>
  );
}

function Studio() {
  const { Panel, name } = bench.value;
  return (
    <>
      <Header />
      <main class={showsSource.value ? "with-source" : "with-panel"}>
        <Showcase bench={bench.value} />
        <div class="switch">
          <Button pressed={!showsSource.value} onClick={() => (showsSource.value = false)}>
            Controls
          </Button>
          <Button pressed={showsSource.value} onClick={() => (showsSource.value = true)}>
            Source{problems.value.length > 0 && ` (${problems.value.length})`}
          </Button>
        </div>
        <section key={name} class="panel" aria-label={words(name)}>
          <Panel />
        </section>
        <Source isInView={isWritten.value} />
      </main>
      <p class="notice" role="status">
        {notice.value}
      </p>
    </>
  );
}

function onKey(event: KeyboardEvent): void {
  const key = (event.ctrlKey || event.metaKey) && !event.altKey ? event.key.toLowerCase() : "";
  const field = event.target instanceof HTMLInputElement ? event.target : undefined;
  const isTyping = field !== undefined && field.value !== field.defaultValue;
  // Leaving a field takes up what has been typed in it, which is then saved too.
  if (key === "s" && isTyping) field.blur();
  if (key === "s") attempt(save);
  else if (key === "o") open(pickFiles);
  else if (key === "z" && !isTyping) (event.shiftKey ? redo : undo)(editor);
  else if (key === "y" && !isTyping) redo(editor);
  else return;
  event.preventDefault();
}

function onDrag(event: DragEvent): void {
  const transfer = event.dataTransfer;
  if (!transfer?.types.includes("Files")) return;
  // The editor would otherwise paste a dropped file into the open one.
  event.preventDefault();
  event.stopPropagation();
  if (event.type === "drop") open(() => takeDropped(transfer));
}

/** The controls go to the declaration that the cursor is in, and the editor to the one that the controls show. */
function linkSourceAndBenches(): void {
  let adopted: Located | undefined;
  effect(() => {
    // A name that is half typed names nothing yet, so it waits until the mod has loaded.
    const declaration = atCursor.value;
    if (!declaration || declaration === adopted || listedMod.value !== mod.value) return;
    adopted = declaration;
    untracked(() => declarations.value.includes(declaration) && adopt(declaration));
  });
  const subject = computed(() => `${bench.value.name} ${bench.value.written?.value?.name.value} ${showsSource.value}`);
  effect(() => {
    void subject.value;
    requestAnimationFrame(() => {
      const written = bench.value.written?.value;
      if (written && !editor.hasFocus) reveal(written.path, written.from);
    });
  });
}

async function start(): Promise<void> {
  await resume();
  if (!species.value) declarations.value.some(adopt);
  startSession(computed(() => bench.value.scene.value));
  // This lets the first engine start before the page is laid out.
  await new Promise((later) => setTimeout(later));
  render(<Studio />, document.body.appendChild(document.createElement("div")));
  linkSourceAndBenches();
  addEventListener("keydown", onKey);
  addEventListener("dragover", onDrag, true);
  addEventListener("drop", onDrag, true);
}

void start();
