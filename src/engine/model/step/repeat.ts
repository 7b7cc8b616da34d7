import type { Dice } from "../../../dice/dice.ts";
import { everyOutcome, type PathDice } from "../../../dice/every-outcome.ts";
import { SeededDice } from "../../../dice/seeded-dice.ts";
import { streamOf } from "../../../dice/stream.ts";
import { TooLarge } from "../../../errors.ts";
import { tail } from "../../../tail.ts";
import { grouped } from "../../../words.ts";
import { type Account, MergedPaths, outcomeAt, type StepOutcome } from "../../explore/merged-paths.ts";
import type { State } from "../system.ts";

const MOST_ROUNDS = 10_000;
/** A loop this long is also played out once with real dice. If it cannot end, it then meets the limit on rolls. */
const LONG_LOOP = 100;

export type Round = (dice: Dice, made: number) => boolean;

export function repeatPlainly(dice: Dice, round: Round): number {
  let made = 0;
  while (round(dice, made)) made++;
  return made;
}

/** Makes `state`, which the rule holds on to, equal to `saved` again. */
export function restore(state: State, saved: State): void {
  for (const field in state) if (!(field in saved)) delete state[field];
  Object.assign(state, saved);
}

/**
 * `turn.repeat` for dice that take every path. Paths that meet again after a round are merged, so ten
 * tries cost hundreds of plays and not millions. To the step, the whole loop is one fork. `onCut` hears if
 * its tail is left out.
 */
export function repeatMerging(
  dice: PathDice,
  round: Round,
  state: State,
  ledger: Account & { counts: Float64Array },
  onPlays: (plays: number) => void,
  onCut?: () => void,
): number {
  if ((dice as Dice).showFaces) return repeatPlainly(dice, round);
  const resume = (from: StepOutcome) => {
    restore(state, from.state);
    ledger.spent = from.spent;
    for (let counter = 0; counter < from.counts.length; counter++) ledger.counts[counter] = from.counts[counter];
  };

  const ending = dice.choose(() => {
    const endings: StepOutcome[] = [];
    for (let rounds = 0, open = [outcomeAt(state, ledger, 1, 0)]; open.length > 0; rounds++) {
      if (rounds > MOST_ROUNDS) throw new TooLarge(`one step can repeat more than ${grouped(MOST_ROUNDS)} times`);
      if (rounds === LONG_LOOP) {
        resume(open[0]);
        repeatPlainly(new SeededDice(streamOf("long loop")), (rolled, made) => round(rolled, rounds + made));
      }
      const met = new MergedPaths();
      for (const from of open) {
        const play = (inner: Dice) => {
          resume(from);
          return round(inner, rounds) ? rounds + 1 : rounds;
        };
        onPlays(everyOutcome(play, (made, chance) => met.add(state, ledger, from.chance * chance, made)));
      }
      open = [];
      for (const found of met.all()) (found.rounds > rounds ? open : endings).push(found);
      if (open.length > 0 && open.reduce((sum, { chance }) => sum + chance, 0) < tail.cut) {
        onCut?.();
        break;
      }
    }
    return endings;
  });
  resume(ending);
  return ending.rounds;
}
