import { probit } from "simple-statistics";
import { FINISHED, type MetricDescriptor } from "../../engine/model/metrics/descriptor.ts";
import { valueLabel } from "../../scenario/syntax/paths.ts";
import { isLasting, isNotable, isOutlay } from "../../stats/finishing.ts";
import { type Scale, scaleOf } from "../../stats/format.ts";
import { cutsShort, metricOf } from "../../stats/metric.ts";
import { type CaseResult, distinct, groupBy, own, type Term } from "../../stats/result.ts";
import { isChoicePath, settingsOf } from "../flat-settings.ts";
import { type Baseline, figuresOf, isFirstRevision, type StoredFigures } from "./baseline.ts";
import { type Status, statusOf, worstOf } from "./judge.ts";
import { caseWords, type Unmet } from "./words.ts";

export interface Move {
  case: string;
  metric: string;
  /** The case and the metric in the game's words. */
  where: string;
  label: string;
  /** Why it has no figure now, if its `given` is not met. */
  unmet?: Unmet;
  stat: "mean" | "p50" | "p95";
  /** Null where the metric is new or gone. */
  old: number | null;
  new: number | null;
  /** Only means are held to the tolerance. */
  status?: Status;
  scale: Scale;
  role?: MetricDescriptor["role"];
  /** It is a time of which more is better. */
  lasts?: true;
  /** For time or money: the larger share of campaigns that do not finish, before or now, if they may be why it moved. */
  unfinished?: number;
}

export interface BalanceDiff {
  status: Status;
  tolerance: number;
  added: string[];
  removed: string[];
  /** How many cases were held to the baseline. */
  compared: number;
  /** `dice` marks a setting whose numbers are the sides of dice. */
  settings: { path: string; old: unknown; new: unknown; cases: string[]; dice?: true }[];
  /** The game's words for those that are part of the setup or the rules, by path. */
  terms: Record<string, Term>;
  /** The same for their cases, by name. */
  caseWords: Record<string, string>;
  moved: Move[];
}

/** A mean against its baseline. Both may be estimates, so the margin is that of their difference. */
function meanStatus(old: StoredFigures, now: StoredFigures, tolerance: number, risk: number): Status {
  const margin = -probit(risk) * Math.hypot(old.se ?? 0, now.se ?? 0);
  const allowed = tolerance * Math.abs(old.mean);
  return statusOf(
    { value: now.mean, interval: [now.mean - margin, now.mean + margin] },
    old.mean - allowed,
    old.mean + allowed,
  );
}

/** `before` is undefined where the baseline does not say. */
function tellingShare(before: number | undefined, now: number, hasFallen: boolean): number | undefined {
  const most = Math.max(before ?? 0, now);
  const extra = (hasFallen ? 1 : -1) * (now - (before ?? 0));
  return isNotable(most) || cutsShort(extra) ? most : undefined;
}

function movesOf(result: CaseResult, before: StoredFigures[], tolerance: number, risk: number): Move[] {
  const [olds, nows] = [before, figuresOf(result)].map(
    (all) => new Map(all.map((figures) => [figures.metric, figures])),
  );
  const where = caseWords(result);
  const finished = olds.get(FINISHED)?.mean;
  // The share that finishes is no metric, to be reported as new or removed.
  const isHeld = (metric: string) => metric !== FINISHED || (olds.has(metric) && nows.has(metric));
  return distinct([...nows.keys(), ...olds.keys()])
    .filter(isHeld)
    .flatMap((metric): Move[] => {
      const [old, now] = [olds.get(metric), nows.get(metric)];
      const { role, label } = metricOf([result], metric);
      const subject = {
        case: result.name,
        metric,
        where,
        label,
        unmet: own(result.unmet, metric),
        scale: scaleOf([result], metric),
        role,
        lasts: (role === "time" && isLasting(result.about)) || undefined,
      };
      if (!old || !now)
        return [{ ...subject, stat: "mean", old: old?.mean ?? null, new: now?.mean ?? null, status: "fail" }];
      return (["mean", "p50", "p95"] as const).flatMap((stat) => {
        const [from, to] = [old[stat], now[stat]];
        // The same trials can give the same mean under a rule that has gained an outcome too rare for them to show.
        const lessSure = stat === "mean" && (now.se ?? 0) > 2 * (old.se ?? 0) + 1e-6 * Math.max(1, Math.abs(old.mean));
        if (from === undefined || to === undefined || (from === to && !lessSure)) return [];
        return {
          ...subject,
          stat,
          old: from,
          new: to,
          unfinished: isOutlay(result, metric)
            ? tellingShare(finished === undefined ? undefined : 1 - finished, result.unfinished, to < from)
            : undefined,
          status: stat === "mean" ? meanStatus(old, now, tolerance, risk) : undefined,
        };
      });
    });
}

/** What differs between results and their baseline. `names` are all the scenario's cases, run or not. */
export function balanceDiff(
  results: readonly CaseResult[],
  names: readonly string[],
  baseline: Baseline,
  tolerance: number,
  risk: number,
): BalanceDiff {
  const stored = new Map(baseline.cases.map((one) => [one.name, one]));
  const present = new Set(names);
  const changes: { path: string; old: unknown; new: unknown; name: string }[] = [];
  const moved = results.flatMap((result) => {
    const { name } = result;
    const old = stored.get(name);
    if (!old) return [];
    const [before, after] = [new Map(Object.entries({ ...baseline.settings, ...old.settings })), settingsOf(result)];
    for (const path of distinct([...after.keys(), ...before.keys()]))
      if (
        valueLabel(before.get(path)) !== valueLabel(after.get(path)) &&
        !(isFirstRevision(baseline) && isChoicePath(path))
      )
        changes.push({ path, old: before.get(path) ?? null, new: after.get(path) ?? null, name });
    return movesOf(result, old.figures, tolerance, risk);
  });
  const added = names.filter((name) => !stored.has(name));
  const removed = [...stored.keys()].filter((name) => !present.has(name));
  const changed = new Set(changes.map(({ name }) => name));
  const alike = [...groupBy(changes, (change) => JSON.stringify([change.path, change.old, change.new])).values()];
  return {
    status: added.length + removed.length > 0 ? "fail" : worstOf(moved.flatMap(({ status }) => status ?? [])),
    tolerance,
    added,
    removed,
    compared: results.filter(({ name }) => stored.has(name)).length,
    settings: alike.map((same) => ({
      path: same[0].path,
      old: same[0].old,
      new: same[0].new,
      cases: same.map(({ name }) => name),
    })),
    terms: {},
    caseWords: Object.fromEntries(
      results.filter(({ name }) => changed.has(name)).map((one) => [one.name, caseWords(one)]),
    ),
    moved,
  };
}
