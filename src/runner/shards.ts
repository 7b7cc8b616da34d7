import { createHash } from "node:crypto";
import { Assembly, checkResultSize, figuresFor, keepsDetail } from "../analysis/run/assemble.ts";
import { type Probes, probe } from "../analysis/run/probes.ts";
import { queryOf } from "../analysis/run/run.ts";
import { mergedTotals, type Solution, type Totals } from "../engine/model/totals.ts";
import { Refusal } from "../errors.ts";
import { pairsIn, plainData } from "../json.ts";
import { headingOf } from "../scenario/case.ts";
import type { Scenario } from "../scenario/scenario.ts";
import { type CaseHeading, caseResult } from "../stats/case-result.ts";
import { estimatorOf } from "../stats/estimator.ts";
import type { Ask, Result } from "../stats/result.ts";
import { VERSION } from "../version.ts";
import { someOf } from "../words.ts";
import { type Answer, blocksIn, type Range, type Runner } from "./runner.ts";

/** One shard's part of a run. It is read only by the version that wrote it. */
export interface Shard<Extra = unknown> {
  shard: { index: number; count: number; version: string; layout?: number; run: string; checksum: string };
  /** By case index. */
  answers: [number, Answer][];
  /** What all shards have in common. The first carries it. */
  common?: { title: string; seed: string; ask?: Ask; detail: boolean; headings: string; probes: Probes; extra: Extra };
}

/** Rises when `answers` change their shape within one version. */
const LAYOUT = 3;

const digest = (value: unknown) => createHash("sha256").update(JSON.stringify(value)).digest("hex");

/** Objects as lists of pairs, because `JSON.parse` would sort names that are numbers. */
const asPairs = (value: unknown): unknown =>
  typeof value !== "object" || value === null
    ? value
    : Array.isArray(value)
      ? value.map(asPairs)
      : { pairs: pairsIn(value).map(asPairs) };

const fromPairs = (text: string) =>
  plainData(JSON.parse(text, (_, value) => (value?.pairs ? new Map(value.pairs) : value)));

/** Each case's blocks are cut into `count` runs, dealt out from a different shard for each case. */
export function rangeOfShard(index: number, count: number, place: number, blocks: number): Range {
  const part = (index - 1 + place + Math.floor(place / count)) % count;
  return [Math.ceil((blocks * part) / count), Math.ceil((blocks * (part + 1)) / count)];
}

/** `rules` is the text of any rule modules, so that shards of different rules do not merge. */
export async function runShard<Extra>(
  scenario: Scenario,
  runner: Runner,
  [index, count]: number[],
  full: boolean,
  rules: string[],
  extra: Extra,
): Promise<Shard<Extra>> {
  const { title, seed, ask, cases } = scenario;
  const query = {
    ...queryOf(scenario, "simulate"),
    isDefault: scenario.method === undefined,
    figures: figuresFor(ask),
  };
  if (query.precision)
    throw new Refusal(
      "--shard cannot be used with a precision, as no shard knows when all have played enough. Give --trials instead.",
    );
  const detail = keepsDetail(cases.length, full);
  checkResultSize(scenario, detail);
  const blocks = query.method === "exact" ? 1 : blocksIn(query.trials);
  const answers: Shard["answers"] = [];
  await runner.each(
    cases,
    query,
    (place) => rangeOfShard(index, count, place, blocks),
    (answer, place) => answers.push([place, answer]),
  );
  answers.sort(([a], [b]) => a - b);
  const headings = JSON.stringify(asPairs(cases.map(headingOf)));
  const common =
    index === 1
      ? { title, seed, ask, detail, headings, probes: await probe(scenario, runner.evaluate), extra }
      : undefined;
  const plays = cases.map(
    ({ play }) =>
      play && [
        play.choose.map(({ decision, source }) => [decision, source.text]),
        play.objective?.aim,
        play.objective?.source.text,
        play.vars,
      ],
  );
  // Where an expression stands in its file differs from one machine to the next.
  const metrics = JSON.stringify(
    cases.map((one) => one.metrics),
    (_, value) => value?.text ?? value,
  );
  const run = digest([title, ask, query, detail, headings, metrics, plays, rules]);
  return {
    shard: {
      index,
      count,
      version: VERSION,
      layout: LAYOUT,
      run,
      checksum: digest([index, count, run, answers, common]),
    },
    answers,
    common,
  };
}

function checkShards(files: { file: string; data: Shard }[]): void {
  const seen = new Map<number, string>();
  const [first] = files;
  for (const { file, data } of files) {
    if (typeof data?.shard?.index !== "number")
      throw new Refusal(`${file} is not the output of \`run --shard I/N --json\`.`);
    const { index, count, version, run, checksum } = data.shard;
    if (version !== VERSION)
      throw new Refusal(`${file} was written by Whetstone ${version}, and this is ${VERSION}. Run that shard again.`);
    if (data.shard.layout !== LAYOUT)
      throw new Refusal(`${file} was written by another build of Whetstone ${version}. Run that shard again.`);
    if (checksum !== digest([index, count, run, data.answers, data.common]))
      throw new Refusal(`${file} has been changed since it was written. Run that shard again.`);
    if (run !== first.data.shard.run || count !== first.data.shard.count)
      throw new Refusal(
        `${file} and ${first.file} are mismatched: they differ in scenario, seed, trials, method or number of shards.`,
      );
    if (seen.has(index)) throw new Refusal(`Shard ${index}/${count} is given twice: ${seen.get(index)} and ${file}.`);
    seen.set(index, file);
  }
  const { count } = first.data.shard;
  const missing = Array.from({ length: count }, (_, index) => index + 1).filter((index) => !seen.has(index));
  if (missing.length > 0)
    throw new Refusal(
      `Missing shard${missing.length > 1 ? "s" : ""}: ${someOf(
        missing.map((index) => `${index}/${count}`),
        10,
      )}.`,
    );
}

/** The result of the whole run. */
export function mergeShards<Extra>(files: { file: string; data: Shard<Extra> }[]): { result: Result; extra: Extra } {
  checkShards(files);
  const shards = files.map(({ data }) => data).sort((a, b) => a.shard.index - b.shard.index);
  const common = shards[0].common as NonNullable<Shard<Extra>["common"]>;
  const headings = fromPairs(common.headings) as CaseHeading[];
  const parts = headings.map((): Answer[] => []);
  for (const { answers } of shards) for (const [place, answer] of answers) parts[place].push(answer);

  const assembly = new Assembly(headings, common.detail, common.ask);
  parts.forEach((answers, place) => {
    const { plan } = answers[0];
    if (answers.some((answer) => answer.plan.method !== plan.method))
      throw new Refusal(
        `Some shards had to roll "${headings[place].name}" die by die, and others did not. Run them all with --method roll.`,
      );
    const totals = plan.solution ?? answers.map((answer) => answer.totals as Totals).reduce(mergedTotals);
    const result = caseResult(headings[place], plan, totals as Solution, assembly.needsCurves);
    assembly.add(result, place, estimatorOf(result, plan, totals as Solution));
  });
  return { result: assembly.result(common, common.probes), extra: common.extra };
}
