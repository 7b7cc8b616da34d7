import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Request, RunPage } from "../protocol.ts";
import { type Change, withChanges } from "../text/change.ts";
import { rootOf } from "../text/locate.ts";
import type { Project } from "../text/project.ts";
import { embedded } from "./embedded.ts";
import { EngineClient } from "./engine-client.ts";
import { afterReply, type Heard } from "./heard.ts";

/** How the figures on screen stand to the scenario. Unless they are `rough` or `final`, they are of an earlier one. */
export type State = "refused" | "working" | "rough" | "final";

export interface Engine extends Heard {
  /** The scenario with the changes written in. */
  project?: Project;
  state: State;
  /** Why the worker gave up on the scenario that a report came with. Its figures still stand. */
  setback?: Heard["refused"];
  /** Starts the work again. */
  retry(): void;
  askStory(story: Request["story"]): void;
}

/** One serves the page, so that the studio need not start a worker for each scenario that it opens. */
const client = new EngineClient(() => embedded("engine"));

/** To ask about this ends the work on any other. */
const NO_PROJECT: Project = { main: "", files: {} };

/** The same object as `base`, unless the changes alter its text. */
export function changed(base: Project, changes: readonly Change[]): Project {
  const project = withChanges(base, changes);
  return project.files[base.main] === base.files[base.main] ? base : project;
}

/**
 * What is known of a scenario under some changes. `known` is the outcome without them, if the page came with it.
 * Work starts after `delay` milliseconds, unless something changes again.
 */
export function useEngine(
  base: Project | undefined,
  changes: Change[],
  known?: Pick<RunPage, "result" | "targets">,
  delay = 0,
): Engine {
  const project = useMemo(() => base && changed(base, changes), [base, changes]);
  const given = useMemo(() => {
    const subject = { project: base, changes: [] };
    const figures = known && { ...subject, result: known.result, final: true };
    return (
      known && {
        figures,
        before: figures,
        judged: { ...subject, targets: known.targets, problems: [] },
        refused: undefined,
      }
    );
  }, []);
  const [heard, setHeard] = useState<Heard>({ words: [], ...given });
  const [attempt, setAttempt] = useState(0);
  // The controls without changes come first: a change is measured against them, and mended with them.
  const asked = heard.original?.project === base ? project : base;

  useEffect(() => {
    // Read now, the text need not be read at the first change.
    if (base) rootOf(base.files[base.main]);
  }, []);
  // This must come before the next scenario's first question, as a plain effect would not.
  useLayoutEffect(() => () => client.ask({ project: NO_PROJECT }, () => {}), []);
  useLayoutEffect(() => {
    if (!asked) return;
    const subject = { project: asked, changes: asked === base ? [] : changes };
    const isKnown = given && asked === base;
    if (isKnown) setHeard((old) => ({ ...old, ...given }));
    const ask = () =>
      client.ask({ project: asked, original: base, known: isKnown }, (reply) =>
        setHeard((old) => afterReply(old, reply, subject)),
      );
    if (delay === 0) return ask();
    const timer = setTimeout(ask, delay);
    return () => clearTimeout(timer);
  }, [asked, attempt]);

  const retry = () => {
    setHeard((old) => ({ ...old, refused: undefined, original: old.original?.parts.size ? old.original : undefined }));
    setAttempt(attempt + 1);
  };

  const { figures } = heard;
  const setback = given && heard.refused?.project === base ? heard.refused : undefined;
  const refused = setback ? undefined : heard.refused;
  const progress = !figures || figures.project !== project ? "working" : figures.final ? "final" : "rough";
  const state = refused && refused.project === asked ? "refused" : progress;
  const original = heard.original?.project === base ? heard.original : undefined;
  return {
    ...heard,
    original,
    refused,
    setback,
    retry,
    project,
    state,
    askStory: (story) => project && client.askAlso({ project, story }),
  };
}
