import { printable } from "../../report/article.ts";
import { movesInWords } from "../../report/changes.ts";
import type { Result } from "../../stats/result.ts";
import { someOf } from "../../words.ts";
import { isSameProject, type Project } from "../text/project.ts";
import { changesInWords, differencesInWords, type Parts, partsIn } from "./change-words.ts";
import type { Figures } from "./heard.ts";
import type { Engine } from "./use-engine.ts";

/** A result that later ones are shown against, with its text and its settings. */
export interface Pin {
  result: Result;
  project: Project;
  parts: Parts;
}

/** What some figures are shown against: the pinned result, or else the one before the controls were moved. */
export function earlierResult({ before }: Engine, now: Figures, pin?: Pin): Result | undefined {
  if (pin) return now.project && isSameProject(pin.project, now.project) ? undefined : pin.result;
  return now.changes.length > 0 ? before?.result : undefined;
}

interface ComparisonProps {
  engine: Engine;
  before: Result;
  now: Figures;
  pin?: Pin;
}

function changedIn({ engine: { controls, original }, now, pin }: ComparisonProps): string[] {
  const present = partsIn(controls?.sections);
  if (!pin) return changesInWords(now.changes, original?.parts ?? new Map(), present);
  return controls?.project === now.project ? differencesInWords(pin.parts, present) : [];
}

/** Which changes the figures on screen are for, and what they did. */
export function Comparison(props: ComparisonProps) {
  const { engine, before, now, pin } = props;
  const changed = changedIn(props);
  return (
    <div class="comparison" id="comparison" aria-busy={engine.state === "working" || engine.state === "rough"}>
      <p>
        <strong>{pin ? "Changed since the pin:" : "Changed:"}</strong>{" "}
        {changed.length > 0 ? printable(someOf(changed, 6)) : "the text"}.
      </p>
      <ul>
        {movesInWords(before, now.result).map((move) => (
          <li>{printable(move)}</li>
        ))}
      </ul>
      <p class="quiet">
        <strong>{pin ? "Pinned:" : "Before:"}</strong> {printable(before.answer)}
      </p>
    </div>
  );
}
