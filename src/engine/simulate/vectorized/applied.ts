import { RuleFault } from "../../../errors.ts";
import type { Batch, Trials } from "./batch.ts";
import { type Column, columnOf, constant, Fractions, floatsOf, isConstant } from "./column.ts";

/** What something does in one trial. */
export type Meaning = (...values: number[]) => number;

function trialByTrial(batch: Batch, trials: Trials, meaning: Meaning, columns: Column[]): Float64Array {
  const results = batch.borrowFloats(trials.count);
  const floats = columns.map((column) => floatsOf(batch, column, trials.count));
  const [a, b] = floats;
  const values = columns.map(() => 0);
  let index = 0;
  try {
    if (floats.length === 2) for (; index < results.length; index++) results[index] = meaning(a[index], b[index]);
    for (; index < results.length; index++) {
      for (let part = 0; part < values.length; part++) values[part] = floats[part][index];
      results[index] = meaning(...values);
    }
  } catch (error) {
    batch.blamed = batch.trialAt(trials, index);
    throw error;
  }
  return results;
}

/**
 * Where all columns but `varied` are constants: works out each of its values that occurs, and has the kernels look them
 * up. Undefined if a result is not a small whole number, or is a fault, which has to be traced to a trial.
 */
function lookedUp(batch: Batch, count: number, meaning: Meaning, columns: Column[], varied: Fractions) {
  const { scale, offset, denominator, most } = varied;
  const [table, results] = [batch.borrow() / 4 + most, batch.borrow()];
  const { words, kernels } = batch.machine;
  const constants = columns.map((column) => floatsOf(batch, column, 1)[0]);
  words.fill(0, table - most, table + most + 1);
  kernels.tally(4 * count, 4 * table, varied.words, scale, offset);
  let largest = 1;
  try {
    for (let numerator = -most; numerator <= most; numerator++) {
      if (words[table + numerator] === 0) continue;
      const values = constants.map((value, part) => (columns[part] === varied ? numerator / denominator : value));
      const result = meaning(...values);
      words[table + numerator] = result;
      largest = Math.max(largest, Math.abs(result));
      if (!Number.isInteger(result) || largest > 0x7fffffff) return undefined;
    }
  } catch (error) {
    if (error instanceof RuleFault) return undefined;
    throw error;
  }
  kernels.scatter(4 * count, results, varied.words, 4 * scale, 4 * offset, 0);
  kernels.gather(4 * count, results, 4 * table, results);
  return new Fractions(results, largest);
}

/** Works out in JavaScript what the kernels cannot, and only once for trials that are plainly alike. */
export function applied(batch: Batch, trials: Trials, meaning: Meaning, columns: Column[]): Column {
  const [varied, other] = new Set(columns.filter((column) => !isConstant(column)));
  if (!varied) return constant(trialByTrial(batch, { list: trials.list, count: 1 }, meaning, columns)[0], trials.count);
  const hasFewValues = !other && varied instanceof Fractions && 2 * varied.most < trials.count;
  return (
    (hasFewValues && lookedUp(batch, trials.count, meaning, columns, varied)) ||
    columnOf(batch, trialByTrial(batch, trials, meaning, columns))
  );
}
