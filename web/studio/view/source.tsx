// The editor, with the mod's mistakes at their lines and in a list.
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { useSignalEffect } from "@preact/signals";
import { isChecked, type Problem, problems } from "../session.js";
import { editedPaths, editor, openFile, openPath, texts, typeAt } from "../source/project.js";
import { Button, Select } from "./controls.js";

function lineOf({ line = 1 }: Problem) {
  const { doc } = editor.state;
  return doc.line(Math.min(Math.max(line, 1), doc.lines));
}

export const messageOf = ({ path, problem }: Problem) => (path ? `${path.split(".").at(-1)}: ${problem}` : problem);

function goTo(problem: Problem): void {
  if (!problem.file || !(problem.file in texts.value)) return;
  openFile(problem.file);
  typeAt(problem.file, lineOf(problem).to);
}

/** Where a problem is, in as few words as will do, if it has a line. */
export function placeOf({ file, line }: Problem): string | undefined {
  if (!line) return undefined;
  return file === openPath.value ? `Line ${line}` : `${file}:${line}`;
}

function toDiagnostic(problem: Problem): Diagnostic {
  const { from, to, text } = lineOf(problem);
  const severity = problem.severity === "note" ? "info" : problem.severity;
  return { from: from + text.length - text.trimStart().length, to, severity, message: messageOf(problem) };
}

/** @param isInView whether what the view shows is written in the mod */
export function Source({ isInView }: { isInView: boolean }) {
  useSignalEffect(() => {
    const here = problems.value.filter(({ file }) => file === openPath.value);
    // A problem can change in the middle of the editor's own update.
    queueMicrotask(() => editor.dispatch(setDiagnostics(editor.state, here.map(toDiagnostic))));
  });
  const paths = Object.keys(texts.value).sort();
  const count = problems.value.length;
  const verdict = count > 0 ? `${count} to look at` : isChecked.value ? "All is well" : "Checking…";
  return (
    <section class={isInView || count > 0 ? "source" : "source aside"} aria-label="Source">
      <div class="file-bar">
        <Select
          label="File"
          value={openPath.value}
          options={paths.map((path): [string, string] => [path, editedPaths.value.includes(path) ? `${path} •` : path])}
          onChange={openFile}
        />
        <span class={`verdict ${count > 0 ? "bad" : isChecked.value ? "good" : ""}`} role="status">
          {verdict}
        </span>
      </div>
      <div class="editor" ref={(holder) => void (holder?.contains(editor.dom) || holder?.append(editor.dom))} />
      {!isInView && <p class="hint">What these controls show is not written here.</p>}
      <ul class="problems">
        {problems.value.map((each) => (
          <li class={each.severity}>
            <Button onClick={() => goTo(each)}>
              {each.line && <b>{placeOf(each)}</b>}
              {messageOf(each)}
            </Button>
          </li>
        ))}
      </ul>
    </section>
  );
}
