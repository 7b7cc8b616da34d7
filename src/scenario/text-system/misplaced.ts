import { placeIn } from "../../language/source.ts";
import { matching } from "../../words.ts";
import { refuse } from "../problems.ts";
import { envelope } from "../schema/envelope.ts";
import { entriesOf, isNull, type Mapping } from "../syntax/node.ts";
import { systemKeys } from "./keys.ts";

// Keys at the wrong depth. One such slip leaves several things missing, so it is told alone.

const OF_SYSTEM = Object.keys(systemKeys.shape);
const OF_SCENARIO = [...Object.keys(envelope.shape), "vars", "change", "play"];

const isOnlyOf = (key: string, own: string[], others: string[]) =>
  matching(key, own) !== undefined && matching(key, [...others, "setup", "rules"]) === undefined;

/** Refuses a scenario that has a key of its rule beside `system`. */
export function refuseOutdented({ entries }: Mapping): void {
  const system = entries.find(({ key }) => matching(key, ["system"]))?.value;
  const stray = entries.filter(({ key }) => isOnlyOf(key, OF_SYSTEM, OF_SCENARIO));
  const isOwnRule = system ? system.kind === "map" || isNull(system) : stray.some(({ key }) => matching(key, ["step"]));
  if (!isOwnRule || stray.length === 0) return;
  const [{ key, at }] = stray;
  const lines = stray.length > 1 ? "it and the rule's other lines" : "it";
  refuse(
    at,
    "",
    `\`${key}\` is part of the rule, so indent ${lines} under ${system ? "" : "a line that says "}\`system:\`.`,
  );
}

/** Refuses a system whose keys, or whose statements, are at the wrong depth. */
export function refuseMisplaced({ entries }: Mapping): void {
  const has = (key: string) => entries.some((entry) => matching(entry.key, [key]));
  const tooFar = (key: string, above: string) => `\`${key}\` is indented too far. Line it up with \`${above}\`.`;
  for (const [place, { key, at, value }] of entries.entries()) {
    if (isOnlyOf(key, OF_SCENARIO, OF_SYSTEM))
      refuse(
        at,
        "",
        `\`${key}\` belongs to the scenario, not to its rule${matching(key, ["system"]) ? "" : ", so line it up with `system`"}. To build on a scenario, use \`extends\`.`,
      );
    const missing = [...(has("step") ? [] : ["step"]), ...(has("done") || has("steps") ? [] : ["done", "steps"])];
    const inner = entriesOf(value).find((entry) => matching(entry.key, missing));
    if (inner) refuse(inner.at, "", tooFar(inner.key, key));
    if (value.kind !== "scalar") continue;
    if (matching(key, ["steps"]) && !has("step") && /\n|[^=<>!]=[^=]/.test(value.text))
      refuse(at, "", "`steps` is how many steps there are. For what happens in one, write `step: |`.");
    if (!matching(key, ["before", "step", "after"])) continue;
    const next = entries[place + 1];
    if (value.quoted && value.text === "" && next && !matching(next.key, [...OF_SYSTEM, ...OF_SCENARIO]))
      refuse(next.at, "", `indent the statements further than \`${key}: |\`.`);
    // A table's row may be headed by any word.
    const lines = /^\s*table\b/im.test(value.text) ? [] : value.text.matchAll(/(?<=^ *)\w+(?=:( |$))/gm);
    for (const { 0: word, index } of lines)
      if (matching(word, OF_SYSTEM)) refuse(placeIn(value, index), "", tooFar(word, key));
  }
}
