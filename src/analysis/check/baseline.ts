import * as z from "zod";
import { FINISHED } from "../../engine/model/metrics/descriptor.ts";
import { messageOf, Refusal } from "../../errors.ts";
import { valueLabel } from "../../scenario/syntax/paths.ts";
import type { CaseResult } from "../../stats/result.ts";
import { settingsOf } from "../flat-settings.ts";

const BASELINE_FORMAT = 1;
/** Rises when baselines hold more. Since 2 they hold the share that finishes, and the fixed choices. */
const REVISION = 2;

const settings = z.record(z.string(), z.unknown());
const figures = z.object({
  metric: z.string(),
  mean: z.number(),
  se: z.number().optional(),
  p50: z.number().optional(),
  p95: z.number().optional(),
});
const stored = z.object({
  format: z.literal(BASELINE_FORMAT),
  revision: z.number().optional(),
  /** What all cases share, by path. A case lists the rest. */
  settings,
  cases: z.array(z.object({ name: z.string(), settings, figures: z.array(figures) })),
});

export type Baseline = z.output<typeof stored>;
export type StoredFigures = z.output<typeof figures>;

const rounded = (value: number, digits: number) => Number(value.toPrecision(digits));

/** Whether a baseline is from before they held the share that finishes and the fixed choices. */
export const isFirstRevision = ({ revision }: Baseline): boolean => revision === undefined;

/** The share that finishes, if there is a goal, and then every metric. */
export function figuresOf({ metrics, about, unfinished, trials }: CaseResult): StoredFigures[] {
  const finished = { mean: 1 - unfinished, se: trials ? Math.sqrt((unfinished * (1 - unfinished)) / trials) : 0 };
  const all: Record<string, Omit<StoredFigures, "metric"> & { se: number }> = {
    ...(about.goal && { [FINISHED]: finished }),
    ...metrics,
  };
  return Object.entries(all).map(([metric, { mean, se, p50, p95 }]) => ({
    metric,
    mean: rounded(mean, 10),
    se: se > 0 ? rounded(se, 3) : undefined,
    p50,
    p95,
  }));
}

/** A baseline file's text: one line for each setting and each metric, so that a diff reads well. */
export function baselineText(results: readonly CaseResult[]): string {
  const all = results.map(settingsOf);
  const isShared = ([path, value]: [string, unknown]) =>
    all.every((other) => other.has(path) && valueLabel(other.get(path)) === valueLabel(value));
  const shared = new Map([...all[0]].filter(isShared));
  const block = (open: string, lines: string[], close: string, indent: string) =>
    lines.length === 0
      ? open + close
      : `${open}\n${lines.map((line) => `${indent}  ${line}`).join(",\n")}\n${indent}${close}`;
  const map = (pairs: [string, unknown][], indent: string) =>
    block(
      "{",
      pairs.map(([path, value]) => `${JSON.stringify(path)}: ${JSON.stringify(value)}`),
      "}",
      indent,
    );
  const cases = results.map((result, index) => {
    const indent = "      ";
    const fields = [
      `"name": ${JSON.stringify(result.name)}`,
      `"settings": ${map(
        [...all[index]].filter(([path]) => !shared.has(path)),
        indent,
      )}`,
      `"figures": ${block(
        "[",
        figuresOf(result).map((line) => JSON.stringify(line)),
        "]",
        indent,
      )}`,
    ];
    return block("{", fields, "}", "    ");
  });
  return `${block("{", [`"format": ${BASELINE_FORMAT}`, `"revision": ${REVISION}`, `"settings": ${map([...shared], "  ")}`, `"cases": ${block("[", cases, "]", "  ")}`], "}", "")}\n`;
}

export function parseBaseline(text: string, file: string): Baseline {
  const remedy = "Restore it, or write a new one with `whetstone check --update`.";
  let data: { format?: unknown } | null;
  try {
    data = JSON.parse(text);
  } catch (error) {
    throw new Refusal(`${file}: this baseline is not valid JSON (${messageOf(error)}). ${remedy}`);
  }
  if (Number(data?.format) > BASELINE_FORMAT)
    throw new Refusal(`${file}: this baseline has format ${data?.format}, which needs a newer Whetstone.`);
  const { data: baseline, error } = stored.safeParse(data);
  if (!baseline)
    throw new Refusal(
      `${file}: this is not a baseline (${error.issues[0].path.join(".")}: ${error.issues[0].message}). ${remedy}`,
    );
  return baseline;
}
