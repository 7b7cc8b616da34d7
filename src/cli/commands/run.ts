import { readFileSync } from "node:fs";
import { join } from "node:path";
import { runScenario } from "../../analysis/run/run.ts";
import { Refusal } from "../../errors.ts";
import { unmetNotes } from "../../report/tables/caveats.ts";
import { gridsOf } from "../../report/tables/grids.ts";
import type { Runner } from "../../runner/runner.ts";
import { type FileScenario, nameOfFile } from "../../scenario/files/load.ts";
import { filesOfRule } from "../../scenario/files/rule-imports.ts";
import type { Estimator } from "../../stats/estimator.ts";
import { figureName } from "../../stats/figure.ts";
import type { Estimate } from "../../stats/intervals.ts";
import type { CaseResult } from "../../stats/result.ts";
import { loadScenario } from "../inputs.ts";
import {
  FIGURE_OPTIONS,
  figureOf,
  flag,
  type Given,
  METHOD_OPTIONS,
  oneOf,
  PRECISION_OPTION,
  REPORT_OPTIONS,
  SCENARIO_OPTIONS,
  text,
  wholeNumber,
} from "../options.ts";
import { commandLine, formatOf, reportFolder, usualFolder } from "../publish.ts";
import { type Origin, publishResult, resultText } from "../publish-result.ts";
import { jsonText, print, working } from "../terminal.ts";
import { watching } from "../watch.ts";

export const options = {
  ...METHOD_OPTIONS,
  ...PRECISION_OPTION,
  ...SCENARIO_OPTIONS,
  ...FIGURE_OPTIONS,
  ...REPORT_OPTIONS,
  detail: text("`full` prints every figure, and keeps histograms and curves above 100 cases"),
  shard: text("I/N: do one part of the run, for `merge`; needs --json"),
  watch: flag("Run again whenever the scenario, a file that it extends or its rule, or what that imports, changes"),
};

type Arguments = Given<typeof options> & { files: string[] };

const isFull = ({ detail }: Arguments) => detail !== undefined && oneOf(detail, "--detail", ["full"]) === "full";

async function originOf(file: string, scenario: FileScenario, given: Arguments, { evaluate }: Runner): Promise<Origin> {
  const { pageBundleOf } = await import("../../workbench/files/page-bundle.ts");
  return {
    name: nameOfFile(file),
    command: commandLine("run", file, given),
    bundle: await pageBundleOf(scenario, file, evaluate),
  };
}

async function runOneShard(given: Arguments, typed: string): Promise<void> {
  const [file, ...others] = given.files;
  if (!given.json || others.length > 0 || given.watch)
    throw new Refusal("--shard takes one scenario and needs --json. Send its output to a file for `merge`.");
  const [index, count = "", ...rest] = typed.split("/");
  const of = wholeNumber(rest.length > 0 || count === "" ? typed.concat("/?") : count, "--shard I/N: N", 1, 100_000);
  const part = [wholeNumber(index, "--shard I/N: I", 1, of), of];
  const scenario = loadScenario(file, given);
  const { modulesOf } = await import("../../workbench/files/page-bundle.ts");
  const rules = modulesOf(scenario)
    .flatMap(filesOfRule)
    .map((module) => readFileSync(module, "utf8").replaceAll("\r", ""));
  for (const { text } of new Set(scenario.all.map(({ rulebook }) => rulebook)))
    if (text)
      rules.push(JSON.stringify(text, (key, value) => (key === "at" || key === "stretches" ? undefined : value)));
  const { runShard } = await import("../../runner/shards.ts");
  const shard = await working(given, async (runner) =>
    runShard(scenario, runner, part, isFull(given), rules, await originOf(file, scenario, given, runner)),
  );
  print(jsonText(shard));
}

/** Loads and checks one input. What it returns does the work, and gives the JSON if that is wanted. */
function prepare(file: string, given: Arguments, seen?: Set<string>) {
  seen?.add(file);
  const scenario = loadScenario(file, given, seen);
  if (given.metric === undefined && (given.stat ?? given["at-step"]) !== undefined)
    throw new Refusal("--stat and --at-step need --metric.");
  const figure = given.metric === undefined ? undefined : figureOf(given.metric, given, scenario);
  const out = given.out !== undefined && given.files.length > 1 ? join(given.out, nameOfFile(file)) : given.out;
  const folder = reportFolder({ ...given, out }, usualFolder(file));
  const full = isFull(given);

  return async (runner: Runner) => {
    const estimates: (Estimate | undefined)[] = [];
    const onCase = (_: CaseResult, index: number, estimate: Estimator) => {
      estimates[index] = figure && estimate(figure);
    };
    const result = await runScenario(scenario, runner.evaluate, { full, figure, onCase });
    if (figure && !estimates.some((found) => found))
      throw new Refusal(unmetNotes(result.cases, figure.metric).join(" ") || `No case has a ${figureName(figure)}.`);
    const report = folder === undefined ? undefined : { folder, origin: await originOf(file, scenario, given, runner) };
    return async () => {
      await publishResult(
        given,
        result,
        report,
        figure && gridsOf(result.cases, estimates, figure, formatOf(given) === "csv"),
      );
      return given.json ? resultText(result) : "";
    };
  };
}

async function runAll(given: Arguments, seen?: Set<string>, signal?: AbortSignal): Promise<void> {
  const jobs = given.files.map((file) => prepare(file, given, seen));
  const publishers = await working(
    given,
    async (runner) => {
      const done = [];
      for (const job of jobs) done.push(await job(runner));
      return done;
    },
    signal,
  );
  const texts = [];
  for (const [index, publish] of publishers.entries()) {
    if (index > 0 && !given.json) print("\n");
    texts.push(await publish());
  }
  if (given.json) print(texts.length === 1 ? texts[0] : `[\n${texts.join(",")}]\n`);
}

export async function handler(given: Arguments): Promise<void> {
  const names = given.files.map((file) => nameOfFile(file).toLowerCase());
  const twin = names.findIndex((name, index) => names.indexOf(name) < index);
  if (twin >= 0)
    throw new Refusal(
      `${given.files[names.indexOf(names[twin])]} and ${given.files[twin]} have the same name, so their reports would collide. Rename one, or run them apart.`,
    );
  if (given.shard !== undefined) return runOneShard(given, given.shard);
  if (!given.watch) return runAll(given);
  let { open } = given;
  await watching(async (seen, signal) => {
    await runAll({ ...given, open }, seen, signal);
    open = false;
  });
}
