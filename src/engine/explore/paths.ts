import { SeededDice } from "../../dice/seeded-dice.ts";
import { streamOf } from "../../dice/stream.ts";
import { TooLarge, unlessTooLarge } from "../../errors.ts";
import { tidy } from "../model/histogram.ts";
import { checkedTrack } from "../model/module/contract.ts";
import { moduleTrack } from "../model/module/module-track.ts";
import type { Conditions } from "../model/step/ledger.ts";
import type { State } from "../model/system.ts";
import type { Exploration, Paths } from "./exploration.ts";
import { ModulePaths } from "./module-paths.ts";
import { TextPaths } from "./text-paths.ts";

/** Plays of a rule that go into checking one row. */
const CHECKING_PLAYS = 256;

/**
 * Merging a loop's paths is wrong where a round changes a local variable, or rolls the step's dice in place of its own.
 * Such a module is followed path by path instead.
 */
class CheckedPaths implements Paths {
  private merges = true;

  constructor(
    private readonly exploration: Exploration,
    private readonly paths: ModulePaths,
  ) {}

  private keyOf(state: number, price: number): string {
    const { prices } = this.exploration;
    return `${state} ${prices.spend(price)} ${prices.counts(price).map(tidy)}`;
  }

  private outcomes(): Map<string, number> {
    const { size, target, price, chance } = this.exploration.graph.outcomes();
    const found = new Map<string, number>();
    for (let entry = 0; entry < size; entry++) {
      const key = this.keyOf(target[entry], price[entry]);
      found.set(key, (found.get(key) ?? 0) + chance[entry]);
    }
    return found;
  }

  /** Whether plain loops give the outcomes in the graph: on every path if they are few, or else on the first paths and a sample. */
  private confirms(from: State, conditions: Conditions): boolean {
    const { ledger, prices } = this.exploration;
    const { paths } = this;
    const merged = this.outcomes();
    const isPartial = unlessTooLarge(() => paths.follow(from, conditions, false, CHECKING_PLAYS)) instanceof TooLarge;
    const plain = [...this.outcomes()];
    const chanceOf = (key: string) => merged.get(key) ?? 0;
    if (!isPartial) return plain.every(([key, chance]) => Math.abs(chance - chanceOf(key)) < 1e-12);
    // A loop that is cut may lack its rarest outcomes, and one that is not must have them.
    if (plain.some(([key, chance]) => chance > chanceOf(key) * (1 + 1e-9) + (paths.hasCut ? 1e-12 : 0))) return false;
    const dice = new SeededDice(streamOf("loops"));
    const seen = new Map<string, number>();
    for (let play = 0; play < CHECKING_PLAYS; play++) {
      const state = { ...from };
      dice.startStep();
      ledger.clear();
      paths.played.step(state, dice, ledger.open(conditions));
      const key = this.keyOf(paths.idOf(state), prices.of(ledger, ledger.spent));
      seen.set(key, (seen.get(key) ?? 0) + 1);
    }
    return [...seen].every(([key, times]) => {
      const expected = CHECKING_PLAYS * chanceOf(key);
      return expected > 0 && Math.abs(times - expected) < 6 * Math.sqrt(expected) + 4;
    });
  }

  follow(state: number, conditions: Conditions): void {
    const { paths } = this;
    const from = paths.stateAt(state);
    if (this.merges)
      try {
        paths.follow(from, conditions, true);
        if (!paths.looped) return;
        if (this.confirms(from, conditions)) {
          paths.follow(from, conditions, true);
          return;
        }
      } catch (error) {
        if (!paths.looped) throw error;
      }
    this.merges = false;
    const refusal = unlessTooLarge(() => paths.follow(from, conditions, false));
    if (refusal instanceof TooLarge)
      throw new TooLarge(
        `${refusal.message} (the paths through turn.repeat are merged only if a round changes nothing but the state and the turn, and rolls its own dice)`,
      );
  }
}

export function pathsOf(exploration: Exploration): Paths {
  const { track, isOpen, loops, contract } = exploration;
  const { rule } = track;
  if ("staged" in rule) return new TextPaths(exploration, rule.staged(isOpen));
  const played = contract ? moduleTrack(checkedTrack(rule.module, contract.hasPool), rule.habits, track.codes) : track;
  const paths = new ModulePaths(exploration, played);
  if (loops === "checked") return new CheckedPaths(exploration, paths);
  return { follow: (state, conditions) => paths.follow(paths.stateAt(state), conditions, loops === "merged") };
}
