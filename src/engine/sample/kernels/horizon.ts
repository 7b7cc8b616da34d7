// One step of one track for a whole block of trials. See horizon-tables.ts for the tables.
import { CELLS, CENSUS, NOISE, OUTCOME_COUNTS, OUTCOME_SPEND, PUT_OFF, SHARED } from "../layout";
import { makeNoise } from "./random";

/** The row for a trial: by its state and, where the pool may run short, by what is left of it. */
@inline function rowOf(trial: u32, states: u32, index: u32, top: i32, left: i32, spent: u32, pooled: bool): u32 {
  const state = <u32>load<u16>(states + (trial << 1));
  if (!pooled) return load<u32>(index + (state << 2));
  const balance = min<i32>(left - load<i32>(spent + (trial << 2)), top);
  return load<u32>(index + ((state * (top + 1) + balance) << 2));
}

/** Moves a trial as an outcome says, and counts it in its new state. */
@inline function take(trial: u32, outcome: u32, states: u32, spent: u32, sums: u32, counters: u32, varied: bool): void {
  const next = load<u32>(outcome, CELLS);
  store<u16>(states + (trial << 1), next);
  store<u32>(next << 2, load<u32>(next << 2, CENSUS) + 1, CENSUS);
  if (!varied) return;
  store<i32>(spent + (trial << 2), load<i32>(spent + (trial << 2)) + load<i32>(outcome, CELLS + OUTCOME_SPEND));
  for (let counter: u32 = 0; counter < counters; counter++) {
    const sum = sums + ((trial * counters + counter) << 3);
    store<f64>(sum, load<f64>(sum) + load<f64>(outcome + (counter << 3), CELLS + OUTCOME_COUNTS));
  }
}

@inline function pass(
  trials: u32, states: u32, index: u32, top: i32, left: i32, spent: u32, sums: u32, counters: u32,
  pooled: bool, varied: bool,
): void {
  const outcomeBytes = OUTCOME_COUNTS + (counters << 3);
  // One random byte picks a cell, and nearly every cell names an outcome.
  makeNoise(trials);
  let putOff: u32 = 0;
  for (let trial: u32 = 0; trial < trials; trial++) {
    const row = rowOf(trial, states, index, top, left, spent, pooled);
    const cell = <u32>load<u8>(row + <u32>load<u8>(trial, NOISE));
    if (cell != SHARED) take(trial, row + cell * outcomeBytes, states, spent, sums, counters, varied);
    else {
      store<u32>(putOff, trial, PUT_OFF);
      putOff += 4;
    }
  }
  // The rest draw 32 more bits, from an alias table of the chances that the whole cells left over.
  makeNoise(putOff);
  for (let at: u32 = 0; at < putOff; at += 4) {
    const trial = load<u32>(at, PUT_OFF);
    const row = rowOf(trial, states, index, top, left, spent, pooled);
    const draw = load<u32>(at, NOISE);
    const column = draw >>> load<u32>(row - 4);
    const entry = row - 16 - (column << 3);
    const chosen = draw < load<u32>(entry) ? column : load<u32>(entry, 4);
    take(trial, row + chosen * outcomeBytes, states, spent, sums, counters, varied);
  }
}

/**
 * `top` is 0 unless rows depend on the balance; `varied` says whether spends and counts differ between
 * trials. Each call of `pass` is compiled by itself, with its constants folded in.
 */
export function stepAll(
  trials: u32, states: u32, index: u32, top: i32, left: i32, spent: u32, sums: u32, counters: u32, varied: bool,
): void {
  if (counters != 1) pass(trials, states, index, top, left, spent, sums, counters, top > 0, varied);
  else if (top > 0) pass(trials, states, index, top, left, spent, sums, 1, true, true);
  else if (varied) pass(trials, states, index, 0, 0, spent, sums, 1, false, true);
  else pass(trials, states, index, 0, 0, 0, 0, 1, false, false);
}
