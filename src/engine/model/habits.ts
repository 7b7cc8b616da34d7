import { RuleFault } from "../../errors.ts";
import type { CompiledExpression, Values } from "../../language/compile.ts";
import type { Name, Variable } from "../../language/scope.ts";
import { listed, matching } from "../../words.ts";
import type { Option } from "./decision.ts";
import type { State } from "./system.ts";

/** A fixed way to make one decision. */
export interface Habit {
  readsTime: boolean;
  /** Its expression where a decision sees these names, `t` among them, offers these words and has this party. Throws a `Mistake`. */
  checked(sees: Variable[], words: string[], party?: Name[]): CompiledExpression;
  /** The values of the settings that it can read, by key. */
  settings: Values;
  /** Where the scenario gives it. */
  at: string;
}

/** By the full names of their decisions. */
export type Habits = ReadonlyMap<string, Habit>;

const written = (option: Option) => JSON.stringify(option);

/** The option that a habit means by `picked`. A list means the first of its items that is on offer, or else the first option. */
export function optionMeant(
  decision: string,
  { at }: Habit,
  picked: Option | readonly Option[],
  options: readonly Option[],
  sees: State,
): Option {
  const words = options.filter((option) => typeof option === "string");
  for (const item of [picked].flat()) {
    const meant = typeof item === "string" ? matching(item, words) : item;
    if (meant !== undefined && options.includes(meant)) return meant;
  }
  if (Array.isArray(picked)) return options[0];
  const seen = Object.entries(sees).map(([key, value]) => `${key} is ${written(value)}`);
  throw new RuleFault(
    `play.choose.${decision} (${at}) gives ${written(picked as Option)}, but the options are ${listed(options.map(written), "and")}${seen.length > 0 ? ` where ${listed(seen, "and")}` : ""}`,
  );
}

export const chosenInWords = (decision: string, option: Option): string => `chooses ${decision}: ${option}`;
