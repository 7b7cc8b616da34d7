import { isSameState, mixedIn, stateHash } from "../model/step/state.ts";
import type { State } from "../model/system.ts";

/** What a step has spent and counted so far. */
export interface Account {
  spent: number;
  readonly counts: ArrayLike<number>;
}

/** Where some paths through a step lead, and their chance in all. */
export interface StepOutcome extends Account {
  chance: number;
  state: State;
  /** The rounds that a loop has made. */
  rounds: number;
  counts: number[];
}

export function outcomeAt(state: State, { spent, counts }: Account, chance: number, rounds: number): StepOutcome {
  // `Array.from` takes several times as long.
  const copy: number[] = [];
  for (let counter = 0; counter < counts.length; counter++) copy.push(counts[counter]);
  return { chance, state: { ...state }, rounds, spent, counts: copy };
}

function isSameAccount(a: Account, b: Account): boolean {
  for (let counter = 0; counter < a.counts.length; counter++) if (a.counts[counter] !== b.counts[counter]) return false;
  return a.spent === b.spent;
}

/** Adds up the paths that lead to the same state and account. Keys of text would take longer than playing them does. */
export class MergedPaths {
  /** By hash, or by the first free number after it. */
  private readonly outcomes = new Map<number, StepOutcome>();

  private placeOf(state: State, account: Account, rounds: number): number {
    let hash = mixedIn(mixedIn(stateHash(state), rounds), account.spent);
    for (let counter = 0; counter < account.counts.length; counter++) hash = mixedIn(hash, account.counts[counter]);
    for (let place = hash >>> 3; ; place++) {
      const met = this.outcomes.get(place);
      if (!met || (met.rounds === rounds && isSameAccount(met, account) && isSameState(met.state, state))) return place;
    }
  }

  find(state: State, account: Account): StepOutcome | undefined {
    return this.outcomes.get(this.placeOf(state, account, 0));
  }

  add(state: State, account: Account, chance: number, rounds = 0): void {
    const place = this.placeOf(state, account, rounds);
    const met = this.outcomes.get(place);
    if (met) met.chance += chance;
    else this.outcomes.set(place, outcomeAt(state, account, chance, rounds));
  }

  /** In the order in which they were first met. */
  all(): StepOutcome[] {
    return [...this.outcomes.values()];
  }
}
