import { printable } from "../../report/article.ts";
import { solvingText } from "../../report/solving-text.ts";
import { capitalized } from "../../words.ts";
import type { Engine } from "./use-engine.ts";

/** Says so whenever the figures on screen are not the last word on the scenario. It stays in view. */
export function Status({ engine: { state, figures, refused, original, solving, project } }: { engine: Engine }) {
  const { path = "", message = "" } = refused?.problems[0] ?? {};
  const setting = original?.parts.get(path)?.label;
  const reason = printable(setting ? `${setting}: ${message}` : capitalized(message));
  // A screen reader is spared each new count.
  const count = solving && solving.project === project && <span aria-live="off">{solvingText(solving.states)}</span>;
  return (
    <div id="status" class={state} role="status">
      {state === "refused" && (
        <p>
          <strong>{figures ? "These figures are out of date." : "There are no figures yet."}</strong> {reason}
        </p>
      )}
      {state === "working" && <p>{count || "Working…"}</p>}
      {state === "rough" && <p>Rough figures. {count || "Sharpening…"}</p>}
      {state === "final" && count && <p>{count}</p>}
    </div>
  );
}
