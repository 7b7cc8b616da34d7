import type { ClauseDeclaration, ClauseValue } from "../../engine/model/clause.ts";
import type { Settings } from "../../engine/model/system.ts";
import { type CheckedBlock, checkStatements } from "../../language/compile.ts";
import type { Name, Variable } from "../../language/scope.ts";
import type { Source } from "../../language/source.ts";
import { parseBlock } from "../../language/syntax/parse.ts";
import { statementsIn } from "../../language/syntax/tree.ts";
import { grouped, isSameName } from "../../words.ts";

export interface CompiledClause extends CheckedBlock {
  /** Where the text sets a name, if in one place only, and otherwise where it starts. */
  placeOf(name: string): Pick<Source, "at">;
  /** Whether it writes its own lines of the diary. */
  speaks: boolean;
}

/** A variable with its bounds as data, so that equal scopes can be told. */
type Bounded = Variable & { bounds?: { whole: boolean; min?: number; max?: number } };

/** The names that a clause declares. */
export function clauseNames({ reads, sets, changes, counts = [] }: ClauseDeclaration, settings: Settings): Bounded[] {
  const declared = (values: Record<string, ClauseValue> = {}, role: Variable["role"]) =>
    Object.entries(values).map(([name, { type, min, max }]): Bounded => {
      if (type === "boolean") return { name, role, type };
      const bounds = { whole: type === "whole", min, max: typeof max === "function" ? max(settings) : max };
      return { name, role, type: "number", bounds };
    });
  return [
    ...declared(sets, "result"),
    ...declared(changes, "variable"),
    ...declared(reads, "input"),
    ...counts.map((name): Variable => ({ name, role: "count", type: "number" })),
  ];
}

function withObjection(name: Name | Bounded): Name {
  if (!("bounds" in name) || !name.bounds) return name;
  const { whole, min = -Infinity, max = Infinity } = name.bounds;
  const [least, most] = [min, max].map((bound) => (Number.isInteger(bound) ? grouped(bound) : bound));
  const range =
    min > -Infinity
      ? max < Infinity
        ? ` from ${least} to ${most}`
        : `, ${least} or more`
      : max < Infinity
        ? ` up to ${most}`
        : "";
  const reason = `${name.name} must be a ${whole ? "whole " : ""}number${range}`;
  const fits = (value: number) => value >= min && value <= max && (!whole || Number.isInteger(value));
  return { ...name, objection: (value) => (fits(value as number) ? undefined : reason) };
}

const NO_CLOCK: Name = {
  name: "t",
  role: "barred",
  reason: "is not known to a clause. Count the steps in a field of `change.state`.",
};

const MOST_KNOWN = 500;
const known = new Map<string, CompiledClause>();

/** Checks and compiles a clause's text, once for all the cases that give it the same names. Throws a `Mistake`. */
export function compileClause(source: Source, names: Name[]): CompiledClause {
  const key = JSON.stringify([source, names]);
  let clause = known.get(key);
  if (!clause) {
    const statements = parseBlock(source);
    const block = checkStatements(statements, { names: [...names.map(withObjection), NO_CLOCK] }, source);
    const all = statementsIn(statements);
    const placeOf = (name: string) => {
      const setting = all.filter((one) => one.kind === "assign" && isSameName(one.name, name));
      return (setting.length === 1 ? setting : all)[0] ?? source;
    };
    clause = { ...block, placeOf, speaks: all.some(({ kind }) => kind === "say") };
    if (known.size === MOST_KNOWN) known.clear();
    known.set(key, clause);
  }
  return clause;
}
