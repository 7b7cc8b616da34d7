import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Place } from "../../place.ts";
import { printable } from "../../report/article.ts";
import { Prose } from "../../report/page/prose.tsx";
import type { Problem } from "../../scenario/problems.ts";
import type { Editor, EditorHost } from "../editor/contract.ts";
import type { Project } from "../text/project.ts";
import { type Parts, partName } from "../ui/change-words.ts";

export type Cursor = Partial<Exclude<Place, string>> & { file: string };

interface PaneProps {
  project: Project;
  /** The file to show and, if it has a line, where to put the cursor. */
  cursor: Cursor;
  setCursor(cursor: Cursor): void;
  problems: Problem[];
  /** The controls, for their labels. */
  parts: Parts;
  host: EditorHost;
  /** Items to put first among the mistakes. */
  children?: ComponentChildren;
}

const MOST_LISTED = 20;

/** The scenario's text, a tab for each file that it reads, and its mistakes. */
export function EditorPane({ project, cursor, setCursor, problems, parts, host, children }: PaneProps) {
  const { file, line, column = 1 } = cursor;
  const text = project.files[file];
  const holder = useRef<HTMLDivElement>(null);
  const editor = useRef<Editor | undefined>(undefined);
  const latest = useRef(host);
  latest.current = host;

  useLayoutEffect(() => {
    editor.current = window.createEditor(holder.current as HTMLElement, text, () => latest.current);
    return () => editor.current?.destroy();
  }, [file]);
  useLayoutEffect(() => editor.current?.show(text), [text]);
  useLayoutEffect(() => void (line && editor.current?.goTo(line, column)), [cursor]);
  const mistakes = problems.flatMap(({ at, message }) =>
    typeof at !== "string" && at.file === file ? [{ ...at, message }] : [],
  );
  useLayoutEffect(() => editor.current?.mark(mistakes), [JSON.stringify(mistakes)]);

  return (
    <section class="editor" aria-label="The scenario's text">
      <div class="tabs">
        {Object.keys(project.files).map((name) => (
          <button type="button" aria-pressed={name === file} onClick={() => setCursor({ file: name })}>
            {printable(name)}
          </button>
        ))}
      </div>
      <div class="text" ref={holder} />
      <ul id="mistakes">
        {children}
        {problems.slice(0, MOST_LISTED).map(({ at, path, message }) => (
          <li class="problem">
            {typeof at !== "string" && (
              <button type="button" onClick={() => setCursor({ ...at })}>
                {at.file === file ? "Line" : `${printable(at.file)}, line`} {at.line}
              </button>
            )}{" "}
            <Prose text={path ? `${partName(path, parts) ?? path}: ${message}` : message} />
          </li>
        ))}
        {problems.length > MOST_LISTED && <li class="quiet">And {problems.length - MOST_LISTED} more.</li>}
      </ul>
    </section>
  );
}
