import { partsOf } from "./metrics/dependencies.ts";
import type { MetricTable, Wait } from "./metrics/metrics.ts";
import { COUNTER_PARTS } from "./step/ledger.ts";
import { derivedValue, type Ending, valueIn } from "./totals.ts";

const scratch: number[] = [];

/** Whether a wait's condition holds of a trial as it stands. */
export function holds({ metrics, goal }: MetricTable, { reads, condition }: Wait, ending: Ending): boolean {
  const finished = goal && ending.standing === "done";
  for (const metric of reads)
    scratch[metric] = partsOf(metrics[metric].source)
      ? derivedValue(metrics[metric], scratch, finished)
      : valueIn(ending, metrics[metric], scratch);
  return condition.value(scratch, finished) !== 0;
}

/** Before a step: ends the waits whose conditions hold, and counts the step for those that go on. */
export function countWaits(table: MetricTable, ending: Ending & { counts: Float64Array }): void {
  const { waiting, counts, steps } = ending;
  const counted = table.waits.filter((wait, index) => {
    if (!waiting[index] || steps < wait.after) return false;
    if (wait.isWhile) return holds(table, wait, ending);
    waiting[index] = +!holds(table, wait, ending);
    return waiting[index];
  });
  for (const { counter } of counted) counts[counter] += COUNTER_PARTS;
}

/** At a trial's end: ends the waits whose conditions hold. */
export function endWaits(table: MetricTable, ending: Ending): Ending {
  const { waits } = table;
  for (let index = 0; index < waits.length; index++)
    if (ending.waiting[index] && !waits[index].isWhile && holds(table, waits[index], ending)) ending.waiting[index] = 0;
  return ending;
}
