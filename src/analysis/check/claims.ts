import { aboutGame } from "../../engine/model/metrics/about.ts";
import { describeMetric, isShare, UNFINISHED } from "../../engine/model/metrics/descriptor.ts";
import { namesIn } from "../../engine/model/metrics/metrics.ts";
import { isObject, plainData } from "../../json.ts";
import { type Case, gameOfCase } from "../../scenario/case.ts";
import type { Expectation } from "../../scenario/expectations.ts";
import { spelled } from "../../scenario/layers/expand.ts";
import { find } from "../../scenario/layers/overlay.ts";
import { isFound, isVarsPath } from "../../scenario/layers/settle.ts";
import { Problems, refuse } from "../../scenario/problems.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import { settingsShape } from "../../scenario/schema/shape.ts";
import { amountFor } from "../../scenario/syntax/amounts.ts";
import { formatPath, parsePath, pathLabel, samePath, valueAt, valueLabel } from "../../scenario/syntax/paths.ts";
import { looseValue } from "../../scenario/syntax/scalars.ts";
import { type Figure, figureName } from "../../stats/figure.ts";
import { plain } from "../../stats/format.ts";
import { linesAlong } from "../../stats/result.ts";
import { fold, matching, unknownWord } from "../../words.ts";

/** A figure in one case, perhaps against another's. */
export interface Term {
  subject: Case;
  other?: Case;
}

/** One thing that must hold: that a term, or the step from an earlier term to it, lies within bounds. */
export interface Claim extends Term {
  expectation: Expectation;
  earlier?: Term;
  low: number;
  high: number;
}

export const casesOf = ({ subject, other, earlier }: Claim): Case[] =>
  [subject, other, earlier?.subject, earlier?.other].filter((one) => one !== undefined);

const written = (amount: Expectation["low"]) => amount && `${plain(amount.value)}${amount.percent ? "%" : ""}`;

/** What an expectation demands, in words. */
export function demandOf(expectation: Expectation): string {
  const { relative, low, high, trend } = expectation;
  const against = relative ? ` ${relative.how === "minus" ? "minus" : "as a ratio to"} ${relative.variant}` : "";
  const bounds =
    low && high
      ? `between ${written(low)} and ${written(high)}`
      : low
        ? `at least ${written(low)}`
        : `at most ${written(high)}`;
  return `${figureName(expectation)}${against} ${trend ? `${trend.direction.replace("-", " ")} along ${pathLabel(trend.along)}` : bounds}`;
}

function matchesWhere(one: Case, { path, value }: Expectation["where"][number]): boolean {
  const { tree, vars } = one.given();
  const swept = Object.keys(one.at).find((key) => samePath(parsePath(key) ?? [], path));
  const found = isVarsPath(path) ? { path } : find(tree, settingsShape(one.rulebook.system), path);
  const variable = isVarsPath(path) ? vars.get(matching(path[1] ?? "", [...vars.keys()]) ?? "") : undefined;
  let actual: unknown;
  if (swept !== undefined) actual = one.at[swept];
  else if (variable) actual = looseValue(variable);
  else if (!isFound(found) || isVarsPath(path)) return false;
  else actual = valueAt(one.settings, found.path);
  const wanted = spelled(value, isFound(found) ? found : { path }, vars);
  const label = (either: unknown) => fold(valueLabel(plainData(either)).replace(/-(?=[\d.])/g, "−"));
  return label(actual) === label(wanted) || (wanted === true && isObject(actual));
}

function hasFigure(one: Case, { metric, t }: Figure): boolean {
  const game = gameOfCase(one);
  const { metrics, curves } = namesIn(game);
  if (t !== undefined) return curves.includes(metric) && (game.goal || t <= game.steps);
  return [...metrics, UNFINISHED, ...curves.filter(isShare)].includes(metric);
}

function claimsOfOne(expectation: Expectation, path: string, cases: readonly Case[]): Claim[] {
  const { variant, where, relative, trend, at } = expectation;
  const complain = (message: string) => refuse(at, path, message);
  const chosen = cases.filter((one) =>
    variant === undefined ? one.variant !== relative?.variant : one.variant === variant,
  );
  const subjects = chosen.filter((one) => where.every((condition) => matchesWhere(one, condition)));
  if (subjects.length === 0) {
    const asked = where.map(({ path, value }) => `${formatPath(path)} ${valueLabel(looseValue(value))}`).join(" and ");
    complain(
      where.length > 0
        ? `\`where\` matches no case: none has ${asked}. Use a path and a value that the scenario has.`
        : "it matches no case.",
    );
  }
  const others = new Map(
    cases.filter((one) => one.variant === relative?.variant).map((one) => [JSON.stringify(one.at), one]),
  );
  const termOf = (subject: Case): Term => ({ subject, other: others.get(JSON.stringify(subject.at)) });
  for (const one of subjects.flatMap((subject) => Object.values(termOf(subject))))
    if (one && !hasFigure(one, expectation))
      complain(
        `the case "${one.name}" has no ${figureName(expectation)}. Narrow it with \`variant\` or \`where\`, or change \`metric\` or \`t\`.`,
      );

  if (!trend) {
    const unit =
      relative?.how === "ratioTo"
        ? undefined
        : describeMetric(aboutGame(gameOfCase(subjects[0])), expectation.metric).unit;
    const low = expectation.low ? amountFor(expectation.low, unit) : -Infinity;
    const high = expectation.high ? amountFor(expectation.high, unit) : Infinity;
    return subjects.map((subject) => ({ ...termOf(subject), expectation, low, high }));
  }
  const axes = Object.keys(subjects[0].at);
  const axis =
    axes.find((key) => samePath(parsePath(key) ?? [], parsePath(trend.along) ?? [])) ??
    complain(unknownWord("swept setting", trend.along, axes));
  const [low, high] = trend.direction === "never-rises" ? [-Infinity, 0] : [0, Infinity];
  const claims = linesAlong(subjects, axis).flatMap((line) => {
    if (line.every(({ at }) => typeof at[axis] === "number"))
      line.sort((a, b) => Number(a.at[axis]) - Number(b.at[axis]));
    return line
      .slice(1)
      .map((subject, index) => ({ ...termOf(subject), earlier: termOf(line[index]), expectation, low, high }));
  });
  return claims.length > 0 ? claims : complain(`a trend needs two values of ${axis} or more.`);
}

/** Everything that a scenario's `expect` says about the cases that are to run. */
export function claimsOf({ expect, all, cases }: Scenario): Claim[] {
  const problems = new Problems();
  const claims = expect.flatMap(
    (expectation, index) => problems.during(() => claimsOfOne(expectation, `expect.${index + 1}`, all)) ?? [],
  );
  problems.refuseIfAny();
  const running = new Set(cases);
  return claims.filter(({ subject }) => running.has(subject));
}
