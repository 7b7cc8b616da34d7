// How many trials each state of a track holds.
import { CENSUS, COUNTS, STATE_WORDS } from "../layout";

const SECOND = COUNTS + STATE_WORDS;
const THIRD = SECOND + STATE_WORDS;
const FOURTH = THIRD + STATE_WORDS;

/** Neighbours are counted in different arrays, so that they need not wait for each other. */
@inline function countFour(states: u32): void {
  const a = load<u32>(states);
  const b = load<u32>(states + 4);
  const c = load<u32>(states + 8);
  const d = load<u32>(states + 12);
  store<u32>(a, load<u32>(a, COUNTS) + 1, COUNTS);
  store<u32>(b, load<u32>(b, SECOND) + 1, SECOND);
  store<u32>(c, load<u32>(c, THIRD) + 1, THIRD);
  store<u32>(d, load<u32>(d, FOURTH) + 1, FOURTH);
}

export function countStates(trials: u32, states: u32): void {
  const end = states + 4 * trials;
  for (const last = end - 64; states <= last; states += 64) {
    countFour(states);
    countFour(states + 16);
    countFour(states + 32);
    countFour(states + 48);
  }
  for (; states < end; states += 4) store<u32>(load<u32>(states), load<u32>(load<u32>(states), COUNTS) + 1, COUNTS);
}

/** Moves the counts of so many trials to CENSUS. Returns how many states hold any. */
export function takeCensus(trials: u32): u32 {
  let held: u32 = 0;
  for (let state: u32 = 0; trials > 0; state += 4) {
    const count = load<u32>(state, COUNTS) + load<u32>(state, SECOND) + load<u32>(state, THIRD) + load<u32>(state, FOURTH);
    store<u32>(state, 0, COUNTS);
    store<u32>(state, 0, SECOND);
    store<u32>(state, 0, THIRD);
    store<u32>(state, 0, FOURTH);
    store<u32>(8 * held, state >> 2, CENSUS);
    store<u32>(8 * held, count, CENSUS + 4);
    held += <u32>(count > 0);
    trials -= count;
  }
  return held;
}
