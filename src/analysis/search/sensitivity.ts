import { tidy } from "../../engine/model/histogram.ts";
import { describeMetric } from "../../engine/model/metrics/descriptor.ts";
import { Refusal } from "../../errors.ts";
import type { Case } from "../../scenario/case.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import { formatPath } from "../../scenario/syntax/paths.ts";
import { noticeableGap } from "../../stats/compare.ts";
import { type Figure, USUAL_RISK } from "../../stats/figure.ts";
import { failingShare, isNotable, isOutlay } from "../../stats/finishing.ts";
import { type Scale, scaleOf } from "../../stats/format.ts";
import { clearSign, type Estimate } from "../../stats/intervals.ts";
import type { CaseResult, Interval, Term } from "../../stats/result.ts";
import { noun } from "../answer/phrases.ts";
import { Estimates } from "../check/estimates.ts";
import { caseWords, figureWords, settingTerms, unmetReason } from "../check/words.ts";
import type { Evaluate, Query } from "../evaluate.ts";
import { subjectOf } from "../facts/subject.ts";
import { queryOf } from "../run/run.ts";
import { neighbours, plainSettingsOf, withSetting } from "../settings.ts";
import { pairingFor } from "./pairing.ts";

export interface Effect {
  path: string;
  term: Term;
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
  /** Null if exact. Fewer than the base's where sharing its dice made them enough. */
  trials: number | null;
}

export interface Sensitivity extends Figure {
  case: string;
  /** The figure in the game's words: "the median time". */
  label: string;
  /** The game's words for the case, and for every setting that was turned, by path. */
  where: string;
  terms: Record<string, Term>;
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
  /** The share of campaigns that finish, where enough fail to flatter the figure, or a notch makes them. */
  finished?: number;
  /** Notches that move the odds of finishing, and may move the figure only through them. The largest move first. */
  unranked: { path: string; to: unknown; finished: number }[];
  /** Notches that leave the metric no figure, as its `given` is not met. */
  unmet?: { path: string; to: unknown }[];
  /** The case has an exploit, so its figures are the habit's. */
  exploit?: true;
  /** Notches that open an exploit or, if the case has one, close it. Their figures cannot be compared with its own. */
  exploits?: { path: string; to: unknown }[];
}

/** Fewer than for a run, because there is a case for every notch. */
const TRIALS = 100_000;

export const sensitivityQuery = (scenario: Scenario): Query =>
  queryOf({ ...scenario, trials: scenario.trials ?? (scenario.precision ? undefined : TRIALS) }, "auto");

const widthOf = ({ interval: [low, high] }: Estimate) => high - low;

/** Turns each setting of a case by one notch, and ranks what that does to a figure. */
export async function sensitivity(one: Case, figure: Figure, query: Query, evaluate: Evaluate): Promise<Sensitivity> {
  const turns = plainSettingsOf(one).flatMap((setting) =>
    neighbours(setting).flatMap((to) => {
      const changed = withSetting(one, setting.path, to);
      return changed ? [{ setting, to, changed }] : [];
    }),
  );
  const risk = USUAL_RISK / Math.max(1, turns.length);
  const estimates = new Estimates(evaluate, [figure], risk);
  const pairing = pairingFor(figure, query);
  await estimates.take([one], { ...query, pairing });
  const why = estimates.unmet(one, figure);
  if (why)
    throw new Refusal(
      `There is no figure for ${figureWords(estimates.resultOf(one), figure)}, as ${unmetReason(why)}. Choose another metric or case.`,
    );
  const batches = estimates.batchesOf(one);
  const base = estimates.read(one, figure);
  await estimates.take(
    turns.map(({ changed }) => changed),
    { ...query, pairing: pairing && batches && { ...pairing, against: { batches, risk } } },
  );

  const result = estimates.resultOf(one);
  const breaks = ({ changed }: (typeof turns)[number]) =>
    estimates.resultOf(changed).unreachable &&
    !result.unreachable &&
    describeMetric(result.about, figure.metric).cutByCap;
  const exploit = estimates.hasExploit([one]);
  const exploits = turns.filter(({ changed }) => estimates.hasExploit([changed]) !== exploit);
  const notch = ({ setting, to }: (typeof turns)[number]) => ({ path: formatPath(setting.path), to });
  const unmet = turns.filter(({ changed }) => estimates.unmet(changed, figure));
  const terms = settingTerms(
    one,
    turns.map((turn) => notch(turn).path),
  );
  const comparable = turns.filter((turn) => !breaks(turn) && !exploits.includes(turn) && !unmet.includes(turn));
  const doubted = comparable.filter(({ changed }) =>
    (estimates.find(changed, figure)?.value ?? base.value) <= base.value
      ? estimates.owesToFailure(changed, one, figure)
      : estimates.owesToFailure(one, changed, figure),
  );
  const finished = 1 - result.unfinished;
  const unranked = doubted
    .map((turn) => ({ ...notch(turn), finished: 1 - estimates.resultOf(turn.changed).unfinished }))
    .sort((a, b) => Math.abs(b.finished - finished) - Math.abs(a.finished - finished));
  const isFlattered = isOutlay(result, figure.metric) && isNotable(failingShare(result));
  const effects = comparable
    .filter((turn) => !doubted.includes(turn))
    .flatMap(({ setting, to, changed }): Effect[] => {
      const found = estimates.find(changed, figure);
      if (!found) return [];
      const [apart, paired] = [noticeableGap(found, base), estimates.paired(changed, one)];
      const { value: gap, interval } = paired && widthOf(paired) < widthOf(apart) ? paired : apart;
      const change = Math.abs(gap) <= 1e-9 * Math.max(1, Math.abs(base.value)) ? 0 : Number(gap.toPrecision(10));
      const withinNoise = change !== 0 && clearSign(interval) === 0;
      return [
        {
          path: formatPath(setting.path),
          term: terms[formatPath(setting.path)],
          from: setting.value,
          to,
          value: tidy(base.value + gap),
          change,
          interval,
          withinNoise,
          cutShort: estimates.isCutShort(changed, figure),
          trials: estimates.resultOf(changed).trials,
          reading: setting.shape.reading === true,
        },
      ];
    });
  effects.sort((a, b) => Math.abs(b.change) - Math.abs(a.change));
  return {
    ...figure,
    case: one.name,
    label: noun(subjectOf([result], figure), []),
    where: caseWords(result),
    terms,
    method: result.method,
    trials: result.trials,
    scale: scaleOf([result], figure.metric),
    base: base.value,
    baseInterval: base.interval,
    cutShort: estimates.isCutShort(one, figure),
    effects,
    finished: isFlattered || unranked.length > 0 ? finished : undefined,
    unranked,
    breaking: turns.filter(breaks).map(notch),
    unmet: unmet.length > 0 ? unmet.map(notch) : undefined,
    exploit: exploit || undefined,
    exploits: exploits.length > 0 ? exploits.map(notch) : undefined,
  };
}
