import { Prose } from "../../report/page/prose.tsx";
import { solvingText } from "../../report/solving-text.ts";
import type { Problem } from "../../scenario/problems.ts";
import { capitalized } from "../../words.ts";
import { type Parts, partName } from "./change-words.ts";
import type { Engine } from "./use-engine.ts";

/** A problem, after the label of the control that it is about. */
export function Reason({ problem: { path, message }, parts }: { problem: Problem; parts?: Parts }) {
  const setting = parts && partName(path, parts);
  return <Prose text={setting ? `${setting}: ${message}` : capitalized(message)} />;
}

const Retry = ({ engine }: { engine: Engine }) => (
  <button type="button" onClick={engine.retry}>
    Try again
  </button>
);

/** Says so whenever the figures on screen are not the last word on the scenario. It stays in view. */
export function Status({ engine }: { engine: Engine }) {
  const { state, figures, refused, original, solving, project } = engine;
  // A screen reader is spared each new count.
  const count = solving && solving.project === project && <span aria-live="off">{solvingText(solving.states)}</span>;
  return (
    <div id="status" class={state} role="status">
      {state === "refused" && (
        <p>
          <strong>{figures ? "These figures are out of date." : "There are no figures yet."}</strong>{" "}
          {refused?.problems[0] && <Reason problem={refused.problems[0]} parts={original?.parts} />}{" "}
          {refused?.isStall && <Retry engine={engine} />}
        </p>
      )}
      {state === "working" && <p>{count || "Working…"}</p>}
      {state === "rough" && <p>Rough figures. {count || "Sharpening…"}</p>}
      {state === "final" && count && <p>{count}</p>}
    </div>
  );
}

/** Stands in for a report's controls until they come. */
export function ControlsNote({ engine }: { engine: Engine }) {
  const { controls, setback, state } = engine;
  if (controls || state === "refused") return null;
  return (
    <p id="controls-note" role="status">
      {setback ? "The controls did not start. The report is as it came. " : "The controls are starting…"}
      {setback && !setback.isStall && <Reason problem={setback.problems[0]} />} {setback && <Retry engine={engine} />}
    </p>
  );
}
