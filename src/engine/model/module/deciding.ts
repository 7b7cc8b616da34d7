import type { Dice } from "../../../dice/dice.ts";
import { RuleFault } from "../../../errors.ts";
import type { Decision } from "../decision.ts";
import { type Ledger, repeatPlainly } from "../step/ledger.ts";
import type { State, Turn } from "../system.ts";
import { stateKey } from "./layout.ts";

/** The same dice, telling each result. */
const overheard = (dice: Dice, hear: <T>(result: T) => T): Dice => ({
  showFaces: dice.showFaces,
  roll: (sides) => hear(dice.roll(sides)),
  chance: (n, outOf) => hear(dice.chance(n, outOf)),
  band: (sides, cuts) => hear(dice.band(sides, cuts)),
  sum: (notation) => hear(dice.sum(notation)),
  pool: (pool) => hear(dice.pool(pool)),
  event: (roll, spread) => hear(dice.event(roll, spread)),
});

/**
 * The dice and the turn for a module's step whose decisions are open. Its local variables cannot be seen, so `decide`
 * is told the history: all that has been rolled and chosen. Where loops are merged, a round's history starts afresh
 * from its state.
 */
export function deciding(
  state: State,
  dice: Dice,
  ledger: Ledger,
  decide: (decision: Omit<Decision, "state">, history: string) => number,
): [Dice, Turn<unknown>] {
  let history = "";
  let current = dice;
  const hear = <T>(result: T) => {
    history += ` ${result}`;
    return result;
  };
  const turn: Turn<unknown> = {
    phase: ledger.phase,
    pool: ledger.pool,
    say: ledger.say,
    count: (metric, amount) => ledger.count(metric, amount),
    choose(name, options, sees = {}) {
      if (ledger.habits?.has(name)) return ledger.choose(name, options, sees);
      if (!Array.isArray(options) || options.length === 0) throw new RuleFault(`the decision "${name}" has no option`);
      if (options.length === 1) ledger.noteForced(name, options[0]);
      const index = options.length > 1 ? decide({ name, options, sees }, history) : 0;
      hear(`#${index}`);
      return options[index];
    },
    repeat(handed, round) {
      if (!ledger.decider?.mergesLoops) return repeatPlainly(handed, round);
      const [before, outer] = [history, current];
      const restart = (mark: string, made: number) => {
        history = `${before} ${mark}${made} ${ledger.spent} ${stateKey(state)}`;
      };
      const made = ledger.repeat(outer, (own, made) => {
        current = own;
        restart("(", made);
        return round(overheard(own, hear), made);
      });
      current = outer;
      restart(")", made);
      return made;
    },
  };
  return [overheard(dice, hear), turn];
}
