import { TooLarge } from "../errors.ts";
import type { Random, Spread } from "../language/compile/runtime.ts";
import type { Value } from "../language/syntax/tree.ts";
import { tail } from "../tail.ts";
import { grouped } from "../words.ts";

/** Dice that take one path after another. */
type PathDice = Parameters<Random>[0] & { pathChance: number; advance(): boolean; ways(): number };

/** For one expression with one set of inputs. */
const MOST_PLAYS = 15_000_000;
const MOST_RESULTS = 200_000;
const MOST_REMEMBERED = 1_000_000;

interface Memory {
  spreads: Map<Value, Spread<Value>>;
  cut: number;
  results: number;
}

const memories = new WeakMap<Random, Memory>();

/** How often expressions have been played, for whoever counts work. */
export const played = { times: 0 };

/** Every result of an expression, within so many plays of it. */
export function enumerated(
  random: Random,
  inputs: readonly Value[],
  dice: PathDice,
  mostPlays = MOST_PLAYS,
): Spread<Value> {
  const found = new Map<Value, { value: Value; chance: number }>();
  const [first, limit] = [played.times, played.times + mostPlays];
  do {
    const value = random(dice, inputs);
    if (++played.times > limit || found.size > MOST_RESULTS || (found.size === 0 && first + dice.ways() > limit))
      throw new TooLarge(`some dice have more than ${grouped(MOST_RESULTS)} results, or too many ways to reach them`);
    const key = typeof value === "object" ? JSON.stringify(value) : value;
    const same = found.get(key);
    if (same) same.chance += dice.pathChance;
    else found.set(key, { value, chance: dice.pathChance });
  } while (dice.advance());
  const rising = [...found.values()];
  if (typeof rising[0].value !== "object") rising.sort((a, b) => (a.value < b.value ? -1 : 1));
  return { values: rising.map(({ value }) => value), chances: rising.map(({ chance }) => chance) };
}

/** Equal for equal inputs of one expression. Up to three small numbers make one, which is quickest to look up. */
export function keyOf(inputs: readonly Value[]): Value {
  if (inputs.length === 1 && typeof inputs[0] !== "object") return inputs[0];
  let key = 0;
  for (let index = 0; index < inputs.length; index++) {
    const input = typeof inputs[index] === "boolean" ? Number(inputs[index]) : inputs[index];
    if (index > 2 || typeof input !== "number" || (input & 1023) !== input) return JSON.stringify(inputs);
    key = 1024 * key + input;
  }
  return key;
}

/** Every result of an expression with these inputs. If they are not yet known, `freshDice` take every path through it. */
export function resultsOf(random: Random, inputs: readonly Value[], freshDice: () => PathDice): Spread<Value> {
  let memory = memories.get(random);
  if (memory?.cut !== tail.cut || memory.results > MOST_REMEMBERED) {
    memory = { spreads: new Map(), cut: tail.cut, results: 0 };
    memories.set(random, memory);
  }
  const key = keyOf(inputs);
  let spread = memory.spreads.get(key);
  if (!spread) {
    spread = enumerated(random, inputs, freshDice());
    memory.results += spread.values.length + 16;
    memory.spreads.set(key, spread);
  }
  return spread;
}
