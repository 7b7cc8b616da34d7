import { difference, type Replacement } from "../text/difference.ts";
import { type Project, textIn } from "../text/project.ts";
import { spliced } from "../text/splice.ts";

/** What makes one project into another, file by file. A file with no replacement is dropped. */
type Step = [file: string, replacement?: Replacement][];

/** A project, and the steps that lead back and forth from it, the nearest last. It is small enough to store. */
export interface History {
  project: Project;
  past: Step[];
  future: Step[];
}

const stepBetween = (old: Project, next: Project): Step =>
  Object.keys({ ...old.files, ...next.files }).flatMap((file): Step => {
    const [before, after] = [textIn(old, file), textIn(next, file)];
    return before === after ? [] : [after === undefined ? [file] : [file, difference(before ?? "", after)]];
  });

function afterStep(project: Project, step: Step): Project {
  const files = new Map(Object.entries(project.files));
  for (const [file, replacement] of step)
    if (replacement)
      files.set(file, spliced(files.get(file) ?? "", replacement.from, replacement.to, replacement.insert));
    else files.delete(file);
  return { ...project, files: Object.fromEntries(files) };
}

/** The history after an edit. One that `goesOn` from the last is undone together with it. */
export function edited({ project: old, past }: History, project: Project, goesOn = false): History {
  const last = goesOn ? past.at(-1) : undefined;
  const [before, earlier] = last ? [afterStep(old, last), past.slice(0, -1)] : [old, past];
  return { project, past: [...earlier, stepBetween(project, before)], future: [] };
}

/** The history after one step into the past or the future. */
export function travelled(history: History, toward: "past" | "future"): History {
  const step = history[toward].at(-1);
  if (!step) return history;
  const project = afterStep(history.project, step);
  const away = toward === "past" ? "future" : "past";
  const back = stepBetween(project, history.project);
  return { ...history, project, [toward]: history[toward].slice(0, -1), [away]: [...history[away], back] };
}
