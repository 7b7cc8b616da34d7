import { TooLarge } from "../../errors.ts";
import { grouped, listed } from "../../words.ts";
import type { State } from "../model/system.ts";
import type { SparseModel } from "./sparse-model.ts";

/** With fewer states than this, they are not what made a rule too large. */
const MANY_STATES = 500;
const MOST_NAMED = 3;

/** The fields of the state that have taken the most values, in words. */
export function widestFields(states: State[]): string {
  if (states.length < MANY_STATES) return "";
  const widths = Object.keys(states[0])
    .filter((field) => !field.startsWith("\0"))
    .map((field) => ({ field, values: new Set(states.map((state) => state[field])).size }))
    .filter(({ values }) => values > 1)
    .sort((a, b) => b.values - a.values);
  const named = widths.slice(0, MOST_NAMED).map(({ field, values }) => `${grouped(values)} values of ${field}`);
  const rest = widths.length > MOST_NAMED ? [`${grouped(widths.length - MOST_NAMED)} more that vary`] : [];
  return named.length > 0 ? ` (with at least ${listed([...named, ...rest], "and")})` : "";
}

/** Runs `work` on some models. If they prove too large, the reason also says which parts of the state made them so. */
export function namingWidestFields<T>(models: SparseModel[], work: (models: SparseModel[]) => T): T {
  try {
    return work(models);
  } catch (error) {
    if (!(error instanceof TooLarge)) throw error;
    const { states } = models.reduce((most, model) => (model.states.length > most.states.length ? model : most));
    throw new TooLarge(error.message + widestFields(states));
  }
}
