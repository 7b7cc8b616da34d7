import type { Options } from "yargs";
import { Refusal } from "../errors.ts";
import type { Assignment } from "../scenario/case.ts";
import { figureNamed } from "../scenario/expectations.ts";
import { pathIn } from "../scenario/layers/sweep.ts";
import { refuse } from "../scenario/problems.ts";
import { namesOf, type Overrides, type Scenario } from "../scenario/scenario.ts";
import type { Entry, Node } from "../scenario/syntax/node.ts";
import { isPercentage, numberIn } from "../scenario/syntax/scalars.ts";
import { parseYaml } from "../scenario/syntax/yaml.ts";
import type { Figure } from "../stats/figure.ts";
import { STAT_NAMES, statNamed } from "../stats/result.ts";
import { mayBeThousands, thousandsPoint } from "../thousands.ts";
import { grouped, matching, quoted, unknownWord } from "../words.ts";

/** Every value arrives as text, so that it is read by the same rules as in a file. The last one given wins. */
export const text = (describe: string) =>
  ({
    type: "string",
    requiresArg: true,
    describe,
    coerce: (given: string | string[]) => [given].flat().at(-1) as string,
  }) as const satisfies Options;

export const texts = (describe: string) =>
  ({
    type: "string",
    requiresArg: true,
    describe,
    coerce: (given: string | string[]) => [given].flat(),
  }) as const satisfies Options;

export const flag = (describe: string) => ({ type: "boolean", describe }) as const satisfies Options;

export const SCENARIO_OPTIONS = {
  set: texts("PATH=VALUE, on top of every case; may be repeated"),
  case: texts("Only this case or variant; may be repeated"),
  seed: text("Text or a number; the same seed gives the same result"),
  workers: text("Worker threads [the available cores]"),
  json: flag("Print JSON alone"),
  quiet: flag("No progress and no notes"),
};

export const METHOD_OPTIONS = {
  trials: text("Trials for each case [1,000,000]"),
  method: text("simulate, roll, exact or auto"),
};

export const FORMAT_OPTION = { format: text("table, markdown, bbcode or csv") };

export const REPORT_OPTIONS = {
  ...FORMAT_OPTION,
  out: text("The report's folder [reports/NAME]"),
  report: flag("Write a report; --no-report does not"),
  open: flag("Open the report in a browser"),
};

export const PRECISION_OPTION = { precision: text("Sample until every mean is this precise, such as 0.1%") };

export const FIGURE_OPTIONS = {
  metric: text("A metric, or with --at-step a curve"),
  stat: text(`${STAT_NAMES} [mean]`),
  "at-step": text("A step on the metric's curve"),
};

/** What an option table's options come to. */
export type Given<Table> = {
  [Name in keyof Table]?: Table[Name] extends { coerce(given: never): infer Value } ? Value : boolean;
};

export type CommonArguments = Given<
  typeof SCENARIO_OPTIONS & typeof METHOD_OPTIONS & typeof PRECISION_OPTION & typeof REPORT_OPTIONS
>;

export function wholeNumber(typed: string, option: string, least: number, most: number): number {
  if (mayBeThousands(typed)) refuse(option, "", thousandsPoint(typed));
  const value = isPercentage(typed) ? Number.NaN : (numberIn(typed) ?? Number.NaN);
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  throw new Refusal(
    `${option}: ${quoted(typed)} is not allowed. Allowed: a whole number from ${least} to ${grouped(most)}.`,
  );
}

export function oneOf<Word extends string>(typed: string, option: string, words: readonly Word[]): Word {
  return (matching(typed, words) ?? refuse(option, "", unknownWord("value", typed, words))) as Word;
}

/** `PATH=VALUE` as if it were a line of a file. `wrap` can rewrite the value's text first. */
export function entryIn(typed: string, option: string, wrap = (value: string) => value): Entry {
  const [, key, value] =
    /^((?:"(?:[^"\\]|\\.)*"|[^="])+)=(.*)$/s.exec(typed) ??
    refuse(option, "", `${quoted(typed)} is not PATH=VALUE, such as rules.range=2.`);
  const text = wrap(value);
  // A clause is taken as it is typed, since YAML would split it at a colon and join its lines.
  const isClause = /^change\.(?!state\b)/i.test(key) && /^\s*[\p{L}#]/u.test(text);
  return { key, at: option, value: isClause ? { kind: "scalar", text, at: option } : parseYaml(text, option, false) };
}

export function overridesOf(given: CommonArguments): Overrides {
  const keys = (["seed", "trials", "method", "precision"] as const).flatMap((key): [string, Node][] =>
    given[key] === undefined ? [] : [[key, { kind: "scalar", text: given[key], quoted: true, at: `--${key}` }]],
  );
  const set = (given.set ?? []).map((typed): Assignment => {
    const entry = entryIn(typed, "--set");
    return { path: pathIn(entry), value: entry.value };
  });
  return { keys: Object.fromEntries(keys), set, only: given.case };
}

/** The figure that `--metric`, `--stat` and `--at-step` name. */
export function figureOf(
  metric: string,
  given: Given<typeof FIGURE_OPTIONS>,
  { cases }: Pick<Scenario, "cases">,
  option = "--metric",
): Figure {
  const t = given["at-step"] === undefined ? undefined : wholeNumber(given["at-step"], "--at-step", 0, 1e6);
  const { stat = "mean" } = given;
  if (!statNamed(stat)) refuse("--stat", "", `${quoted(stat)} is not allowed. Allowed: ${STAT_NAMES}.`);
  const figure = figureNamed(metric, stat, t, namesOf(cases));
  return typeof figure === "string" ? refuse(option, "", figure) : figure;
}
