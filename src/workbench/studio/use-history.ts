import { useState } from "preact/hooks";
import type { Change } from "../text/change.ts";
import { isSameProject, type Project } from "../text/project.ts";
import { changed } from "../ui/use-engine.ts";
import { edited, type History, travelled } from "./history.ts";

/** Edits of one kind that follow within this many milliseconds are undone together. */
const ONE_GO = 700;

interface Editing {
  history: History;
  /** The text as last typed, and what the controls have done to it since. */
  base: Project;
  changes: Change[];
  last?: { kind?: string; time: number };
}

const at = (history: History): Editing => ({ history, base: history.project, changes: [] });

/** A project with one undo for typing and for the controls alike. */
export function useHistory(start: History) {
  const [editing, setEditing] = useState(at(start));
  /** An edit of no `kind` is undone alone, and one that `isFresh` starts a new run of its kind. */
  const edit = (next: Partial<Editing>, kind?: string, isFresh = false) =>
    setEditing((old) => {
      const time = performance.now();
      const { base, changes } = { ...old, ...next };
      const project = changed(base, changes);
      if (isSameProject(project, old.history.project)) return { ...old, ...next };
      const goesOn = kind !== undefined && !isFresh && old.last?.kind === kind && time - old.last.time < ONE_GO;
      return { history: edited(old.history, project, goesOn), base, changes, last: { kind, time } };
    });
  const travel = (toward: "past" | "future") => () =>
    setEditing((old) => (old.history[toward].length > 0 ? at(travelled(old.history, toward)) : old));
  return {
    ...editing,
    isTyping: editing.last?.kind === "typing",
    type: (base: Project, isFresh: boolean) => edit({ base, changes: [] }, "typing", isFresh),
    rewrite: (base: Project) => edit({ base, changes: [] }),
    setChanges: (changes: Change[], control?: string) => edit({ changes }, control),
    undo: travel("past"),
    redo: travel("future"),
  };
}
