import { readFileSync } from "node:fs";
import { parse } from "yaml";
import { buildScenario, loadScenario, run } from "../src/index.ts";
import { Runner } from "../src/runner/runner.ts";
import { inlineExecutor } from "../src/runner/task.ts";
import type { Scenario } from "../src/scenario/scenario.ts";
import { histogramZ } from "./chi-square.ts";
import { falseAlarms, shiftsCaught, wrongOnRareEvents } from "./gate-experiment.ts";
import { demand, report } from "./report.ts";
import { rivals } from "./rivals.ts";

type Data = Record<string, unknown>;

const ONE_SKILL = { system: "kung-fu", setup: { seasons: 40, skills: { Sword: { rating: 30 } } } };

const TWO_SKILLS = { system: "kung-fu", setup: { seasons: 8, skills: { A: { rating: 30, tries: 3 }, B: {} } } };

const read = (workload: string) => parse(readFileSync(`bench/${workload}.yaml`, "utf8"));

/** Twelve weeks of delving. The purse makes it too large to solve, and affects nothing else. */
function delve(withPurse: boolean): Data {
  const { system } = read("delve");
  return { system: { ...system, steps: 12, step: withPurse ? system.step : system.step.replace(/.*purse.*\n/g, "") } };
}

/** Text that takes the compiled sampler's other paths. Again the purse only makes it too large. */
const guild = (withPurse: boolean): Data => ({
  system: {
    steps: 6,
    rules: { dice: [4, 6, 10] },
    state: { rank: 1, fame: 0, purse: 0 },
    step: [
      withPurse ? "purse += d1000" : "",
      "repeat (rank)d6cs>=5: fame += d(dice[rank]) / 2",
      "while d6 == 6: fame = floor(fame / (1 + d3 / 4))",
      "if rank < 3 and d600 <= 100 + 10 * fame: rank += 1",
    ].join("\n"),
  },
});

export async function accuracy(): Promise<void> {
  const fits: [label: string, metric: string, trials: number, sampled: Data, solved?: Data][] = [
    ["the days of `campaigns`", "days", 5e9, read("campaigns")],
    ["the same with a cap of 60 days", "days", 3e8, { system: "step-die", setup: { maxDays: 60 } }],
    ["the weeks of `characteristic`", "weeks", 5e8, read("characteristic")],
    ["a Kung Fu rating after 8 seasons, of two skills", "A.rating", 2e8, TWO_SKILLS],
    ["the KF that those skills cost", "kf", 1e8, TWO_SKILLS],
    [
      "what the second of two rivals buys",
      "second.bought",
      5e7,
      { system: rivals, setup: { together: false } },
      { system: rivals, setup: { together: true } },
    ],
    [
      "the fees of both rivals",
      "fees",
      5e7,
      { system: rivals, setup: { together: false } },
      { system: rivals, setup: { together: true } },
    ],
    ["the wounds after 12 weeks of `delve`", "wounds", 5e7, delve(true), delve(false)],
    ["the fame after 6 weeks in a guild", "fame", 5e7, guild(true), guild(false)],
  ];
  for (const [label, metric, trials, scenario, solved = scenario] of fits) {
    const [exact] = (await run(buildScenario(solved), { method: "exact" })).cases;
    const [sampled] = (await run(buildScenario(scenario), { trials })).cases;
    const z = histogramZ(sampled.metrics[metric].histogram ?? [], exact.metrics[metric].histogram ?? [], trials);
    report(label, trials.toExponential().replace("+", ""), z.toFixed(2));
    demand(Math.abs(z) < 4 && sampled.trials === trials, `${label} does not fit its exact distribution`);
  }
}

export async function solver(): Promise<void> {
  const { evaluate } = new Runner(inlineExecutor());
  const scenarios = {
    "all of `campaigns`": loadScenario("bench/campaigns.yaml"),
    "one skill over 40 seasons": buildScenario(ONE_SKILL),
    "all of `seasons`": loadScenario("bench/seasons.yaml"),
  };
  for (const [name, scenario] of Object.entries(scenarios)) {
    const times = [];
    for (let round = 0; round < 21; round++) {
      const started = performance.now();
      await evaluate(
        (scenario as Scenario).cases,
        { method: "exact", seed: "", trials: 1, curves: true },
        (result) => result,
      );
      times.push(performance.now() - started);
    }
    report(name, times[0].toFixed(0), times.toSorted((a, b) => a - b)[10].toFixed(0));
  }
}

export async function gate(): Promise<void> {
  const alarms = await falseAlarms(1000, 10_000);
  report("checks of 200 true expectations that fail, of 1,000", String(alarms));
  demand(alarms <= 3, "too many true expectations fail");
  for (const trials of [10, 1000]) {
    const { wrong, checks } = await wrongOnRareEvents(50, trials);
    report(`wrong verdicts on rare events from ${trials} trials, of ${checks}`, String(wrong));
    demand(wrong <= checks / 500, "too many verdicts are wrong");
  }
  for (const trials of [1e6, 1e5])
    report(
      `shifts of twice the tolerance caught at ${trials.toExponential()}, of 200`,
      String(await shiftsCaught(200, trials)),
    );
}
