// How the editor is set up. Each file has a state of its own, with its own history.
import { defaultKeymap, history, invertedEffects } from "@codemirror/commands";
import { bracketMatching, HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { lua } from "@codemirror/legacy-modes/mode/lua";
import { lintGutter } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, StateEffect } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const COLORS = HighlightStyle.define([
  { tag: tags.comment, color: "var(--faint)" },
  { tag: tags.string, color: "var(--string)" },
  { tag: tags.number, color: "var(--number)" },
  { tag: tags.keyword, color: "var(--accent)" },
]);

/** A change to something besides the text, such as a plant's cuts, which takes its turn in the same history. */
export const sideStep = StateEffect.define<{ apply: () => void; revert: () => void }>();

const SIDE_STEPS = invertedEffects.of(({ effects }) =>
  effects
    .filter((effect) => effect.is(sideStep))
    .map(({ value }) => sideStep.of({ apply: value.revert, revert: value.apply })),
);

// Tab is left to the browser, so that the keyboard can leave the editor. Undo's keys belong to the whole page.
const EXTENSIONS = [
  history(),
  SIDE_STEPS,
  lintGutter(),
  lineNumbers(),
  highlightActiveLine(),
  bracketMatching(),
  StreamLanguage.define(lua),
  syntaxHighlighting(COLORS),
  keymap.of([...defaultKeymap, ...searchKeymap]),
  EditorView.lineWrapping,
  EditorView.contentAttributes.of({ "aria-label": "Lua source" }),
];

export const stateOf = (doc: string) => EditorState.create({ doc, extensions: EXTENSIONS });
