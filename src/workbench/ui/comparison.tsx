import { printable } from "../../report/article.ts";
import { movesInWords } from "../../report/changes.ts";
import { pathLabel } from "../../scenario/syntax/paths.ts";
import type { Result } from "../../stats/result.ts";
import { someOf } from "../../words.ts";
import { type Change, REMOVE } from "../text/change.ts";
import type { Figures } from "./heard.ts";
import type { Engine } from "./use-engine.ts";

/** Which changes the figures on screen are for, and what they did. */
export function Comparison({ engine, before, now }: { engine: Engine; before: Result; now: Figures }) {
  const inWords = ([path, text]: Change) => {
    const part = engine.original?.parts.get(path);
    const name = part?.kind === "control" && !part.isInItem ? part.label : pathLabel(path);
    if (part) return part.kind === "control" ? [`${name} ${text}`] : [];
    return [text === REMOVE ? `${name} removed` : /^\{/.test(text) ? `${name} added` : `${name} ${text}`];
  };
  return (
    <div class="comparison" id="comparison" aria-busy={engine.state === "working" || engine.state === "rough"}>
      <p>
        <strong>Changed:</strong> {printable(someOf(now.changes.flatMap(inWords), 6))}.
      </p>
      <ul>
        {movesInWords(before, now.result).map((move) => (
          <li>{printable(move)}</li>
        ))}
      </ul>
      <p class="quiet">
        <strong>Before:</strong> {printable(before.answer)}
      </p>
    </div>
  );
}
