import { TooLarge } from "../errors.ts";
import type { Random, Roller } from "../language/compile/runtime.ts";
import type { Scalar, Value } from "../language/syntax/tree.ts";
import { tail } from "../tail.ts";
import { grouped } from "../words.ts";
import type { Spread } from "./spread.ts";

/** Dice that take one path after another. */
type PathDice = Roller & { pathChance: number; advance(): boolean };

/** For one expression of one case, over all its inputs. */
const MOST_PLAYS = 15_000_000;
const MOST_RESULTS = 200_000;
const MOST_REMEMBERED = 1_000_000;

interface Memory {
  spreads: Map<string, Spread<Scalar>>;
  cut: number;
  results: number;
  plays: number;
}

const memories = new WeakMap<Random, Memory>();

function enumerated(random: Random, inputs: readonly Value[], dice: PathDice, memory: Memory): Spread<Scalar> {
  const found = new Map<Scalar, { chance: number }>();
  do {
    if (++memory.plays > MOST_PLAYS || found.size > MOST_RESULTS)
      throw new TooLarge(`some dice have more than ${grouped(MOST_RESULTS)} results, or too many ways to reach them`);
    const result = random(dice, inputs);
    const same = found.get(result);
    if (same) same.chance += dice.pathChance;
    else found.set(result, { chance: dice.pathChance });
  } while (dice.advance());
  const values = [...found.keys()].sort((a, b) => (a < b ? -1 : 1));
  return { values, chances: values.map((value) => found.get(value)?.chance ?? 0) };
}

/** Every result of an expression with these inputs. If they are not yet known, `freshDice` take every path through it. */
export function resultsOf(random: Random, inputs: readonly Value[], freshDice: () => PathDice): Spread<Scalar> {
  let memory = memories.get(random);
  if (memory?.cut !== tail.cut) {
    memory = { spreads: new Map(), cut: tail.cut, results: 0, plays: 0 };
    memories.set(random, memory);
  }
  const key = inputs.length === 0 ? "" : JSON.stringify(inputs);
  let spread = memory.spreads.get(key);
  if (!spread) {
    spread = enumerated(random, inputs, freshDice(), memory);
    memory.results += spread.values.length + 16;
    if (memory.results > MOST_REMEMBERED) {
      memory.spreads.clear();
      memory.results = 0;
    }
    memory.spreads.set(key, spread);
  }
  return spread;
}
