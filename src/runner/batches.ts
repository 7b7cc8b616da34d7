import type { Pairing } from "../analysis/evaluate.ts";
import { momentsOf } from "../engine/model/histogram.ts";
import { Accumulator, type Sampler, type Totals } from "../engine/model/totals.ts";
import { type Batches, isAsSureAs } from "../stats/paired.ts";

/** Plays a case's trials in batches, noting one metric's mean in each, and stops when the pairing needs no more. */
export function playBatches(
  sampler: Sampler,
  key: string,
  trials: number,
  pairing: Pairing,
): { totals: Totals; batches: Batches } {
  const { game } = sampler;
  const { metric, size, against } = pairing;
  const accumulator = new Accumulator({ ...game, metrics: game.metrics.map((one) => ({ ...one, curve: false })) });
  const tally = accumulator.metrics[game.metrics.findIndex(({ name }) => name === metric)];
  const batches: Batches = { size, means: [], variance: 0, span: 0 };
  for (let played = 0, sum = 0; played < trials; played += size) {
    sampler.play(`${key} ${played / size}`, Math.min(size, trials - played), accumulator);
    sampler.flush?.(accumulator);
    if (played + size > trials) break;
    const histogram = tally.histogram();
    const { mean, variance } = momentsOf(histogram);
    batches.means.push((mean * (played + size) - sum) / size);
    sum = mean * (played + size);
    Object.assign(batches, { variance, span: histogram.values[histogram.values.length - 1] - histogram.values[0] });
    if (against && isAsSureAs(batches, against.batches, trials, against.risk)) break;
  }
  return { totals: accumulator.totals(), batches };
}
