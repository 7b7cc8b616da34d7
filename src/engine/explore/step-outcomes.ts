import { SeededDice } from "../../dice/seeded-dice.ts";
import { streamOf } from "../../dice/stream.ts";
import { TooLarge, unlessTooLarge } from "../../errors.ts";
import type { AnyTrack } from "../model/game.ts";
import type { Ledger } from "../model/step/ledger.ts";
import { type Conditions, everyStepOutcome, playStep } from "../model/step/play-step.ts";
import { repeatMerging, repeatPlainly } from "../model/step/repeat.ts";
import type { State } from "../model/system.ts";
import { MergedPaths, type StepOutcome } from "./merged-paths.ts";

/** Plays of a rule that go into checking one row. */
const CHECKING_PLAYS = 256;

/** Finds how a track's steps can end. `onPlays` hears how often the rule is played, and can stop that by throwing. */
export class StepEnumerator {
  private merges = true;
  /** How much of an outcome's chance merging may lose, by cutting a loop short. */
  private tail = 0;

  constructor(
    private readonly track: AnyTrack,
    private readonly ledger: Ledger,
    /** Whether a loop is known to change nothing but the state and the turn. */
    private readonly trusted: boolean,
    private readonly onPlays: (plays: number) => void,
  ) {}

  private collect(
    from: State,
    conditions: Conditions,
    onLoop?: () => void,
    mostPlays = Infinity,
    outcomes = new MergedPaths(),
  ) {
    const { ledger, onPlays } = this;
    let plays = 0;
    const keep = (state: State, chance: number) => {
      if (++plays > mostPlays) throw new TooLarge();
      onPlays(1);
      outcomes.add(state, ledger, chance);
    };
    everyStepOutcome(this.track, from, ledger, conditions, keep, (dice, round, state) => {
      if (!onLoop) return repeatPlainly(dice, round);
      onLoop();
      return repeatMerging(dice, round, state, ledger, onPlays, () => (this.tail = 1e-12));
    });
    return outcomes;
  }

  /** Whether playing loops in the plain way gives these outcomes: on every path if they are few, or else on the first paths, however rare, and a sample. */
  private confirms(merged: MergedPaths, from: State, conditions: Conditions): boolean {
    const plain = new MergedPaths();
    const isPartial =
      unlessTooLarge(() => this.collect(from, conditions, undefined, CHECKING_PLAYS, plain)) instanceof TooLarge;
    const chanceOf = (met: StepOutcome) => merged.find(met.state, met)?.chance ?? 0;
    if (!isPartial) return plain.all().every((met) => Math.abs(met.chance - chanceOf(met)) < 1e-12);
    if (plain.all().some((met) => met.chance > chanceOf(met) * (1 + 1e-9) + this.tail)) return false;

    const dice = new SeededDice(streamOf("loops"));
    const seen = new MergedPaths();
    for (let play = 0; play < CHECKING_PLAYS; play++) {
      const state = { ...from };
      dice.startStep();
      this.ledger.clear();
      playStep(this.track, state, dice, this.ledger, conditions);
      seen.add(state, this.ledger, 1 / CHECKING_PLAYS);
    }
    return seen.all().every((met) => {
      const [times, expected] = [CHECKING_PLAYS * met.chance, CHECKING_PLAYS * chanceOf(met)];
      return expected > 0 && Math.abs(times - expected) < 6 * Math.sqrt(expected) + 4;
    });
  }

  /**
   * Merging a loop's paths is wrong where a round changes a local variable, or rolls the step's dice in place of its
   * own. Such a rule is followed path by path instead.
   */
  outcomes(from: State, conditions: Conditions): StepOutcome[] {
    let looped = false;
    if (this.merges)
      try {
        const merged = this.collect(from, conditions, () => (looped = true));
        if (this.trusted || !looped || this.confirms(merged, from, conditions)) return merged.all();
      } catch (error) {
        if (this.trusted || !looped) throw error;
      }
    this.merges = false;
    const plain = unlessTooLarge(() => this.collect(from, conditions));
    if (!(plain instanceof TooLarge)) return plain.all();
    throw new TooLarge(
      `${plain.message} (the paths through turn.repeat are merged only if a round changes nothing but the state and the turn, and rolls its own dice)`,
    );
  }
}
