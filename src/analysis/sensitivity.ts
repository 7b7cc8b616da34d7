import type { Case } from "../scenario/case.ts";
import { formatPath } from "../scenario/paths.ts";
import { type Figure, USUAL_RISK } from "../stats/figure.ts";
import { type Scale, scaleOf } from "../stats/format.ts";
import { clearSign, difference } from "../stats/intervals.ts";
import type { CaseResult, Interval } from "../stats/result.ts";
import type { Ask, Evaluate } from "./evaluate.ts";
import { knobsOf, neighbours, turned } from "./knobs.ts";
import { Readings } from "./readings.ts";

export interface Effect {
  path: string;
  from: unknown;
  to: unknown;
  value: number;
  change: number;
  /** Of the change. It allows for the number of effects. */
  interval: Interval;
  withinNoise: boolean;
  /** A cap cuts the figure short. */
  cutShort: boolean;
  /** The setting chooses between readings of an unclear text. */
  reading: boolean;
}

export interface Sensitivity extends Figure {
  case: string;
  method: CaseResult["method"];
  trials: number | null;
  scale: Scale;
  base: number;
  baseInterval: Interval;
  /** A cap cuts the base figure short. */
  cutShort: boolean;
  /** The largest first. */
  effects: Effect[];
  /** Notches that put the goal out of reach, and so have no figure worth ranking. */
  breaking: { path: string; to: unknown }[];
}

/** Turns each setting of a case by one notch, and ranks what that does to a figure. */
export async function sensitivity(one: Case, figure: Figure, ask: Ask, evaluate: Evaluate): Promise<Sensitivity> {
  const turns = knobsOf(one).flatMap((knob) =>
    neighbours(knob).flatMap((to) => {
      const changed = turned(one, knob.path, to);
      return changed ? [{ knob, to, changed }] : [];
    }),
  );
  const readings = new Readings(evaluate, [figure], USUAL_RISK / Math.max(1, turns.length));
  await readings.take([one], ask);
  const base = readings.read(one, figure);
  await readings.take(
    turns.map(({ changed }) => changed),
    ask,
  );

  const result = readings.resultOf(one);
  const breaks = ({ changed }: (typeof turns)[number]) =>
    readings.resultOf(changed).unreachable &&
    !result.unreachable &&
    figure.metric !== "unfinished" &&
    !result.about.odds.includes(figure.metric);
  const effects = turns
    .filter((turn) => !breaks(turn))
    .flatMap(({ knob, to, changed }): Effect[] => {
      const found = readings.find(changed, figure);
      if (!found) return [];
      const { value: gap, interval } = difference(found, base);
      const change = Math.abs(gap) <= 1e-9 * Math.max(1, Math.abs(base.value)) ? 0 : Number(gap.toPrecision(10));
      const withinNoise = change !== 0 && clearSign(interval) === 0;
      return [
        {
          path: formatPath(knob.path),
          from: knob.value,
          to,
          value: found.value,
          change,
          interval,
          withinNoise,
          cutShort: readings.isCutShort(changed, figure),
          reading: knob.shape.reading === true,
        },
      ];
    });
  effects.sort((a, b) => Math.abs(b.change) - Math.abs(a.change));
  return {
    ...figure,
    case: one.name,
    method: result.method,
    trials: result.trials,
    scale: scaleOf([result], figure.metric),
    base: base.value,
    baseInterval: base.interval,
    cutShort: readings.isCutShort(one, figure),
    effects,
    breaking: turns.filter(breaks).map(({ knob, to }) => ({ path: formatPath(knob.path), to })),
  };
}
