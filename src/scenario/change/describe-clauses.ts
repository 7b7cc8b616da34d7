import type { ClauseValue } from "../../engine/model/clause.ts";
import type { System } from "../../engine/model/system.ts";
import { listed } from "../../words.ts";

const meanings = (values: Record<string, ClauseValue> = {}): Record<string, string> =>
  Object.fromEntries(Object.entries(values).map(([name, { meaning }]) => [name, meaning]));

/** A system's clauses as plain data, with the meaning of each name. */
export const clauseEntries = ({ clauses = {} }: System) =>
  Object.entries(clauses).map(([name, { meaning, text = "", reads, sets, changes, counts = [] }]) => ({
    name,
    meaning,
    text: text.trim(),
    reads: meanings(reads),
    sets: meanings(sets),
    changes: meanings(changes),
    counts,
  }));

/** A `change` that changes nothing, to copy and edit. Each name is explained where it first comes up. */
export function clausesAsYaml(system: System): string {
  const explained = new Set<string>();
  const blocks = clauseEntries(system).map(({ name, meaning, text, reads, sets, changes, counts }) => {
    const uses = Object.entries({
      Reads: Object.keys(reads),
      "Must set": Object.keys(sets),
      "May change": Object.keys(changes),
      "May count": counts,
    }).flatMap(([verb, names]) => (names.length > 0 ? [`${verb} ${listed(names, "and")}.`] : []));
    const glosses = Object.entries({ ...reads, ...sets, ...changes })
      .map(([name, meaning]) => `  ${name}: ${meaning}`)
      .filter((gloss) => !explained.has(gloss) && explained.add(gloss));
    const comments = [`${meaning}.`, ...uses, ...glosses].flatMap((line) => line.split("\n"));
    const statements = (text || "# Nothing happens here, as written.").split("\n");
    return [...comments.map((line) => `# ${line}`), `${name}: |`, ...statements.map((line) => `  ${line}`)];
  });
  return `change:\n${blocks.map((lines) => lines.map((line) => `  ${line}`).join("\n")).join("\n\n")}`;
}
