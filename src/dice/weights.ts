import { TooLarge } from "../errors.ts";

/** The chances of whole numbers, from `least` up. They need not add up to 1. */
export interface Weights {
  least: number;
  chances: number[];
}

/** Some weights, moved up by `shift` and scaled by `chance`. */
export interface Share {
  weights: Weights;
  shift: number;
  chance: number;
}

export const CERTAIN_ZERO: Weights = { least: 0, chances: [1] };

/** One number, with a chance. */
export const single = (value: number, chance: number): Share => ({ weights: CERTAIN_ZERO, shift: value, chance });

export const allOf = (weights: Weights): Share => ({ weights, shift: 0, chance: 1 });

export function massOf({ chances }: Weights): number {
  let mass = 0;
  for (let index = 0; index < chances.length; index++) mass += chances[index];
  return mass;
}

/** The same, without as much of each end as adds up to no more than `cut`. */
export function trimmed({ least, chances }: Weights, cut: number): Weights {
  let from = 0;
  let to = chances.length;
  for (let lost = 0; from < to && lost + chances[from] <= cut; from++) lost += chances[from];
  for (let lost = 0; from < to && lost + chances[to - 1] <= cut; to--) lost += chances[to - 1];
  return { least: least + from, chances: chances.slice(from, to) };
}

/** The chance of each number of successes in so many tries, worked outward from the likeliest. */
export function binomial(tries: number, chance: number): number[] {
  const mode = Math.min(tries, Math.floor((tries + 1) * chance));
  const odds = chance / (1 - chance);
  const row = new Array<number>(tries + 1).fill(0);
  row[mode] = 1;
  for (let hits = mode; hits < tries; hits++) row[hits + 1] = (row[hits] * odds * (tries - hits)) / (hits + 1);
  for (let hits = mode; hits > 0; hits--) row[hits - 1] = (row[hits] * hits) / (odds * (tries - hits + 1));
  let total = 0;
  for (let hits = 0; hits <= tries; hits++) total += row[hits];
  for (let hits = 0; hits <= tries; hits++) row[hits] /= total;
  return row;
}

const MOST_WORK = 2e8;
const MOST_TOTALS = 1e6;
/** What handling a share costs, in multiplications. */
const OVERHEAD = 40;

function addTo(target: number[], start: number, source: number[], chance: number): void {
  for (let index = 0; index < source.length; index++) target[start + index] += source[index] * chance;
}

/** Arithmetic on weights, within an allowance of work. It drops ends of no more than `cut`. */
export class Mixer {
  private work = 0;

  constructor(readonly cut: number) {}

  spend(work: number): void {
    this.work += work;
    this.foresee(0);
  }

  /** Gives up now if so much more work would be too much. */
  foresee(work: number): void {
    if (this.work + work > MOST_WORK) throw new TooLarge("some dice have too many totals to work out");
  }

  /** The sum of some shares. */
  mixed(shares: Share[]): Weights {
    let least = Infinity;
    let end = -Infinity;
    let work = 0;
    for (let index = 0; index < shares.length; index++) {
      const { weights, shift } = shares[index];
      if (weights.chances.length === 0) continue;
      least = Math.min(least, weights.least + shift);
      end = Math.max(end, weights.least + shift + weights.chances.length);
      work += OVERHEAD + weights.chances.length;
    }
    if (work === 0) return { least: 0, chances: [] };
    this.spend(end - least > MOST_TOTALS ? Infinity : work + end - least);
    const chances = new Array<number>(end - least).fill(0);
    for (let index = 0; index < shares.length; index++) {
      const { weights, shift, chance } = shares[index];
      addTo(chances, weights.least + shift - least, weights.chances, chance);
    }
    return trimmed({ least, chances }, this.cut);
  }

  /** The weights of a sum of two independent numbers. `few` is best the one with fewer values. */
  added(many: Weights, few: Weights): Weights {
    return this.mixed(
      few.chances.flatMap((chance, index) => (chance > 0 ? { weights: many, shift: few.least + index, chance } : [])),
    );
  }
}
