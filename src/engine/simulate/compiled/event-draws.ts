import { PathDice } from "../../../dice/every-outcome.ts";
import { enumerated, keyOf, played } from "../../../dice/results.ts";
import { SeededDice } from "../../../dice/seeded-dice.ts";
import { streamOf } from "../../../dice/stream.ts";
import { RuleFault, TooLarge } from "../../../errors.ts";
import { inputsOf, randomOf } from "../../../language/compile/expressions.ts";
import type { List } from "../../../language/compile/items.ts";
import type { Random, Spread } from "../../../language/compile/runtime.ts";
import type { Listing } from "../../../language/compile/shortcuts.ts";
import type { Value } from "../../../language/syntax/tree.ts";
import { type AliasTable, aliasTable, pickedBy } from "../alias.ts";
import { Noise } from "../noise.ts";

/** In plays of an expression: the least and the most for one table, the most for a block's, and for all that are kept. */
const PLAYS = { least: 50, table: 100_000, block: 250_000, kept: 2_000_000 };

/** The results of an expression with some inputs. It has no `alias` if that is better rolled. */
interface Table {
  values: Value[];
  alias?: AliasTable;
  plays: number;
}

const ROLLED: Table = { values: [], plays: PLAYS.table };

function spreadOf(random: Random, inputs: Value[]): Spread<Value> | undefined {
  try {
    return enumerated(random, inputs, new PathDice(PLAYS.table), PLAYS.table);
  } catch (error) {
    // A fault is met, if ever, by the trial that rolls it.
    if (error instanceof TooLarge || error instanceof RuleFault) return undefined;
    throw error;
  }
}

function tableOf(random: Random, inputs: Value[]): Table {
  const before = played.times;
  const spread = spreadOf(random, inputs);
  return spread
    ? { values: spread.values, alias: aliasTable(spread.chances), plays: Math.max(PLAYS.least, played.times - before) }
    : ROLLED;
}

const FEW_RESULTS = 256;

export const listing: Listing = (node) => {
  const spread = inputsOf(node).length === 0 ? spreadOf(randomOf(node, [], false), []) : undefined;
  return spread && spread.values.length <= FEW_RESULTS ? spread : undefined;
};

/** Draws the results of expressions over rolled lists from tables, and has dice for all that has no table. */
export class EventDraws {
  readonly dice = new SeededDice(streamOf());
  private readonly noise = new Noise(256);
  /** Each leaves nothing behind of the last block, so that what is drawn and what is rolled never depends on that. */
  private readonly resets: (() => void)[] = [];

  seed(key: string): void {
    this.dice.reseed(streamOf(key, "events"));
    this.noise.seed(`${key} events`);
    for (const reset of this.resets) reset();
  }

  /** A place in a deck, by Lemire's method from 16 bits of noise. */
  readonly card = (noise: number, deck: List): number => {
    const product = noise * deck.length;
    if ((product & 0xffff) >= deck.length || (product & 0xffff) >= 0x10000 % deck.length) return product >>> 16;
    this.dice.startStep();
    return this.dice.card(deck);
  };

  readonly of = (random: Random): ((inputs: Value[]) => Value) => {
    const { dice, noise } = this;
    const [kept, used] = [new Map<Value, Table>(), new Map<Value, Table>()];
    const plays = { kept: 0, used: 0 };
    let last: { key?: Value; table: Table } = { table: ROLLED };
    this.resets.push(() => {
      used.clear();
      plays.used = 0;
      last = { table: ROLLED };
      if (plays.kept <= PLAYS.kept) return;
      kept.clear();
      plays.kept = 0;
    });
    function find(key: Value, inputs: Value[]): Table {
      if (plays.used >= PLAYS.block) return ROLLED;
      const table = kept.get(key) ?? tableOf(random, inputs);
      plays.kept += kept.has(key) ? 0 : table.plays;
      plays.used += table.plays;
      kept.set(key, table);
      used.set(key, table);
      return table;
    }
    return (inputs) => {
      const key = keyOf(inputs);
      if (key !== last.key) {
        last.key = key;
        last.table = used.get(key) ?? find(key, inputs);
      }
      const { values, alias } = last.table;
      if (alias) return values[pickedBy(alias, noise.next())];
      dice.startStep();
      return random(dice, inputs);
    };
  };
}
