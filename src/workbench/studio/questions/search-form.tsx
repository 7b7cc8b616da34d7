import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { solvingText } from "../../../report/solving-text.ts";
import type { Search } from "../../protocol.ts";
import { type Change, withChanges } from "../../text/change.ts";
import { isSameProject } from "../../text/project.ts";
import { partsIn } from "../../ui/change-words.ts";
import { Reason } from "../../ui/status.tsx";
import type { Engine } from "../../ui/use-engine.ts";
import { FoundView } from "./found-view.tsx";
import { useSearch } from "./use-search.ts";

interface FormProps {
  engine: Engine;
  /** What the fields ask. Absent while they lack something. */
  search?: Search;
  /** The words on the button that starts it. */
  action: string;
  /** Writes a tuning's winner into the text. */
  write?(winner: Change[]): void;
  children: ComponentChildren;
}

/** A search from start to end: its fields, its progress and what it found. */
export function SearchForm({ engine, search, action, write, children }: FormProps) {
  const { asked, start, stop } = useSearch();
  const { project, state, controls } = engine;
  const parts = partsIn(controls?.sections);
  const found = asked?.state === "found" ? asked.found : undefined;
  const winner = found?.winner;
  const written = useMemo(() => asked && winner && withChanges(asked.project, winner), [winner]);
  const isWritten = project && written && isSameProject(written, project);
  const isStale = project && asked && !isWritten && !isSameProject(asked.project, project);
  const isRunning = asked?.state === "running";
  const submit = (event: Event) => {
    event.preventDefault();
    if (project && search) start(project, search);
  };
  return (
    <>
      <form onSubmit={submit}>
        {children}
        <div class="tools">
          <button type="submit" class="primary" disabled={!search || isRunning || state === "refused"}>
            {action}
          </button>
          {isRunning && (
            <>
              <button type="button" onClick={stop}>
                Stop
              </button>
              <progress aria-label="Progress" {...(asked.share ? { value: asked.share } : {})} />
              <span class="quiet">{asked.states ? solvingText(asked.states) : "Working…"}</span>
            </>
          )}
          {asked?.state === "stopped" && <span role="status">Stopped.</span>}
        </div>
      </form>
      {asked?.state === "refused" && (
        <p class="problem" role="alert">
          <Reason problem={asked.problems[0]} parts={parts} />
        </p>
      )}
      {isStale && (found || isRunning) && (
        <p class="stale" role="status">
          The text has changed since you asked. This is about the text as it was then.
        </p>
      )}
      {found && (
        <FoundView found={found}>
          {winner && (
            <div class="tools">
              <button
                type="button"
                class="primary"
                disabled={isWritten || state === "refused" || !winner.every(([path]) => parts.has(path))}
                onClick={() => write?.(winner)}
              >
                Write it into the text
              </button>
              {isWritten && <span role="status">The text has these values.</span>}
            </div>
          )}
        </FoundView>
      )}
    </>
  );
}
