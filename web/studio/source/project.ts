// The mod that is being edited. Its Lua source is the only record of what the sliders show.
import { isolateHistory } from "@codemirror/commands";
import { EditorState, type TransactionSpec } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { batch, computed, type Signal, signal } from "@preact/signals";
import type { Mod } from "../engine/subjects.js";
import { sideStep, stateOf } from "./editor.js";
import type { Change } from "./edits.js";
import { type Declaration, declarationsOf, endOfStatements, stringOf, tokensOf } from "./lua.js";

/** The files as they were opened or last saved, by path. */
export type Files = Record<string, Uint8Array<ArrayBuffer>>;

export interface Located extends Declaration {
  path: string;
  source: string;
}

const MANIFEST = "manifest.lua";

export const saved = signal<Files>({});
/** The text of each Lua file, with plain line feeds. */
export const texts = signal<Record<string, string>>({});
export const openPath = signal("");
/** The open file's state, for whatever follows its cursor or its history. */
export const openState = signal(stateOf(""));
/** The declaration that the user last put the cursor in. */
export const atCursor = signal<Located | undefined>(undefined);

/** Where there is no room for both, the source stands in place of the controls. */
export const showsSource = signal(false);

const states = new Map<string, EditorState>();

/** A file that is not UTF-8 is not offered for editing, because saving it would damage it. */
function textOf(bytes: Uint8Array): string | undefined {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes).replace(/\r\n?/g, "\n");
  } catch {
    return undefined;
  }
}

const savedTexts = computed(() => {
  const sources = Object.entries(saved.value).filter(([path]) => /\.lua$/i.test(path));
  return Object.fromEntries(sources.map(([path, bytes]) => [path, textOf(bytes)]));
});

export const editedPaths = computed(() =>
  Object.keys(texts.value).filter((path) => texts.value[path] !== savedTexts.value[path]),
);

/** The files as they should be saved. An edited one keeps its kind of line ending. */
export function currentFiles(): Files {
  const files = { ...saved.value };
  for (const path of editedPaths.value) {
    const ending = files[path]?.includes("\r".charCodeAt(0)) ? "\r\n" : "\n";
    files[path] = new TextEncoder().encode(texts.value[path].replaceAll("\n", ending));
  }
  return files;
}

const folderOf = (path: string) => path.slice(0, path.lastIndexOf("/") + 1);
const stringsIn = (source = "") => tokensOf(source).flatMap((token) => stringOf(token) ?? []);

/** The folders that have manifests, and the Lua files outside them that no other file includes. */
function rootsOf(sources: Record<string, string | undefined>): string[] {
  const paths = Object.keys(sources).sort();
  const folders = paths.filter((path) => path === folderOf(path) + MANIFEST).map(folderOf);
  const loose = paths.filter((path) => !folders.some((folder) => path.startsWith(folder)));
  const included = loose.flatMap((path) => stringsIn(sources[path]).map((name) => folderOf(path) + name));
  const isSpec = (path: string) => path.endsWith("_spec.lua");
  return [
    ...folders.map((folder) => folder.slice(0, -1)),
    ...loose.filter((path) => !included.includes(path) && !isSpec(path)),
  ];
}

const roots = computed(() => rootsOf(savedTexts.value));

/** Whether a file is one of the user's, and not built in. */
export const isOwn = (path?: string) => path !== undefined && path in mod.value.files;

export const mod = computed<Mod>(() => ({ files: { ...saved.value, ...texts.value }, roots: roots.value }));

const parsed = new Map<string, Located[]>();

export const declarations = computed(() =>
  Object.entries(texts.value).flatMap(([path, source]) => {
    if (parsed.get(path)?.[0]?.source !== source) {
      parsed.set(
        path,
        declarationsOf(source).map((each) => ({ ...each, path, source })),
      );
    }
    return parsed.get(path) ?? [];
  }),
);

export function locate(keyword: string, name: string): Located | undefined {
  return declarations.value.findLast(
    (each) => each.name.value === name && [keyword, "override"].includes(each.keyword),
  );
}

export const editor = new EditorView({
  dispatchTransactions(transactions, view) {
    view.update(transactions);
    const [path, { state }] = [openPath.peek(), view];
    states.set(path, state);
    batch(() => {
      openState.value = state;
      for (const effect of transactions.flatMap((each) => each.effects)) {
        if (effect.is(sideStep)) effect.value.apply();
      }
      if (transactions.some((each) => each.docChanged)) texts.value = { ...texts.peek(), [path]: state.doc.toString() };
      if (view.hasFocus && transactions.some((each) => each.selection ?? each.docChanged)) {
        const { head } = state.selection.main;
        atCursor.value = declarations
          .peek()
          .findLast((each) => each.path === path && each.from <= head && head <= each.to);
      }
    });
  },
});

export function openFile(path: string): void {
  const state = states.get(path);
  if (!state || state === editor.state) return;
  editor.setState(state);
  batch(() => {
    openPath.value = path;
    openState.value = state;
  });
}

/** The file that new declarations go in: one that the mod is sure to load. */
function homePath(): string | undefined {
  const candidates = roots.value.flatMap((root) => {
    const named = stringsIn(texts.value[`${root}/${MANIFEST}`]).reverse();
    return [root, ...[...named, "init.lua"].map((name) => `${root}/${name}`)];
  });
  return [openPath.value, ...candidates].find((path) => candidates.includes(path) && path in texts.value);
}

/** @param drafts edited texts, which stand in place of what was saved */
export function openProject(files: Files, drafts: Record<string, string> = {}): void {
  batch(() => {
    saved.value = files;
    const readable = Object.entries({ ...savedTexts.value, ...drafts }).filter(([, text]) => text !== undefined);
    texts.value = Object.fromEntries(readable) as Record<string, string>;
    states.clear();
    for (const [path, text] of Object.entries(texts.value)) states.set(path, stateOf(text));
    openPath.value = "";
    editor.setState(EditorState.create({ extensions: EditorView.editable.of(false) }));
    openFile(homePath() ?? Object.keys(texts.value)[0]);
  });
}

/** Puts images and models beside the open file. */
export function addAssets(assets: Files): void {
  const placed = Object.entries(assets).map(([path, bytes]) => [folderOf(openPath.value) + path, bytes] as const);
  saved.value = { ...saved.value, ...Object.fromEntries(placed) };
}

/** While a handle is held, all its changes make one step of the history. */
export const gesture = signal<"none" | "begun" | "moved">("none");

function dispatch(path: string, spec: TransactionSpec): void {
  openFile(path);
  // CodeMirror joins the parts of a composed character however slowly they come, which is what a drag needs too.
  const joining =
    gesture.peek() === "moved" ? { userEvent: "input.type.compose" } : { annotations: isolateHistory.of("before") };
  if (gesture.peek() === "begun") gesture.value = "moved";
  editor.dispatch({ ...spec, ...joining });
}

export function edit(path: string, changes: Change[]): void {
  if (changes.length === 0) return;
  // Moving the cursor makes the browser lay the page out at once, so only the first move of a drag does that.
  const cursor = gesture.peek() === "moved" ? {} : { selection: { anchor: changes[0].from }, scrollIntoView: true };
  dispatch(path, { changes, ...cursor });
}

/** Changes something that is not written in the source, as a step that undo can take back. */
export function setUndoably<Value>(target: Signal<Value>, value: Value): void {
  const before = target.peek();
  const step = sideStep.of({ apply: () => (target.value = value), revert: () => (target.value = before) });
  editor.dispatch({ effects: step, annotations: isolateHistory.of("full") });
}

/** Adds a declaration to the user's mod. */
export function append(declaration: string): void {
  const path = homePath();
  if (!path) throw new Error("This mod has no Lua file to write in. List one in its manifest first.");
  const source = texts.value[path];
  const from = endOfStatements(source);
  // One blank line stands before it.
  const gap = from === 0 ? "" : "\n\n".slice(/\n{0,2}$/.exec(source.slice(0, from))?.[0].length);
  const anchor = from + gap.length;
  const effects = EditorView.scrollIntoView(anchor, { y: "start" });
  dispatch(path, { changes: { from, insert: gap + declaration }, selection: { anchor }, effects });
}

/** Puts the cursor at a place, ready for typing. */
export function typeAt(path: string, place: number): void {
  openFile(path);
  editor.focus();
  editor.dispatch({ selection: { anchor: place }, scrollIntoView: true });
}

/** Scrolls the editor to a place, without taking the focus. */
export function reveal(path: string, place: number): void {
  openFile(path);
  editor.dispatch({ effects: EditorView.scrollIntoView(place, { y: "start", yMargin: 120 }) });
}
