import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { builtC } from "./against-peers.ts";
import { type Parts, report } from "./report.ts";
import { overRounds, runOf, throughput, timed, whetstone } from "./timing.ts";

const CAMPAIGNS = "bench/campaigns.yaml";
const CHARACTERISTIC = "bench/characteristic.yaml";
const CROWDED = "bench/crowded.yaml";
const PEAK_MEMORY = 'data:text/javascript,process.on("exit", () => console.error(process.resourceUsage().maxRSS))';

function ratios(labels: string[], round: () => number[]): void {
  for (const [index, { withRange }] of overRounds(round).entries()) report(labels[index], withRange);
}

function written(file: string, scenario: object): string {
  writeFileSync(file, JSON.stringify(scenario));
  return file;
}

const sweep = (scratch: string, cases: number) =>
  written(join(scratch, `sweep-${cases}.json`), {
    system: "step-die",
    sweep: { "setup.maxDays": `3001..${3000 + cases}` },
  });

function character(scratch: string, skills: number, seasons: number, freeKf?: number): string {
  const named = Array.from({ length: skills }, (_, index) => [`S${index}`, { rating: 30 + (index % 20) }]);
  return written(join(scratch, `character-${skills}-${seasons}.json`), {
    system: "kung-fu",
    setup: { seasons, freeKf, skills: Object.fromEntries(named) },
  });
}

/** The seconds that each run takes, less the command's start-up. */
function net(...runs: [file: string, trials: number][]): number[] {
  const startUp = runOf(CAMPAIGNS, 100).seconds;
  return runs.map(([file, trials]) => runOf(file, trials).seconds - startUp);
}

export const SCALING: Parts = {
  sweep(scratch) {
    ratios(
      [
        "throughput of 1,000 `campaigns` cases of 100,000 trials, over one of 1e8",
        "milliseconds for each of the `campaigns` cases",
        "time for 1,000 cases, over 100",
      ],
      () => {
        const [one, thousand, hundred] = net([CAMPAIGNS, 1e8], [sweep(scratch, 1000), 1e5], [sweep(scratch, 100), 1e5]);
        return [one / thousand, thousand, thousand / hundred];
      },
    );
    const differing = written(join(scratch, "differing.json"), {
      ...parse(readFileSync(CHARACTERISTIC, "utf8")),
      sweep: { "setup.skill": "31..55", "setup.teacher.teaching": "41..80" },
    });
    ratios(["the same for `characteristic`, with skill and teaching swept"], () => {
      const [one, thousand] = net([CHARACTERISTIC, 1e8], [differing, 1e5]);
      return [one / thousand];
    });
  },

  sensitivity: () =>
    ratios(['seconds for `sensitivity` of "mean rating" in `crowded-budget`, two workers'], () => [
      whetstone(["sensitivity", "scenarios/crowded-budget.yaml", "--metric", "mean rating", "--workers", "2", "--json"])
        .seconds,
    ]),

  workers(scratch) {
    ratios(["speed of two workers over one: a million trials of `crowded`, whole command"], () => [
      runOf(CROWDED, 1e6).seconds / runOf(CROWDED, 1e6, 2).seconds,
    ]);
    ratios(["throughput of two workers over one, on a long run of `crowded`"], () => [
      throughput(CROWDED, 4e6, 2).rate / throughput(CROWDED, 2e6).rate,
    ]);
    const peer = builtC(scratch)?.command[0];
    const seconds = (script: string) => timed("sh", ["-c", script, peer as string])?.seconds ?? Number.NaN;
    if (peer)
      ratios(["the same for two C processes"], () => [
        (2 * seconds('"$0" crowded 80000')) / seconds('"$0" crowded 80000 & "$0" crowded 80000; wait'),
      ]);
  },

  size(scratch) {
    cpSync("src", join(scratch, "src"), { recursive: true });
    const module = join(scratch, "src/systems/step-die/mine.ts");
    writeFileSync(module, 'export { stepDie as default } from "./rule.ts";');
    const copy = written(join(scratch, "copy.json"), { system: module });
    ratios(["throughput of a user's copy of `step-die`, over the original"], () => [
      throughput(copy, 4e8).rate / throughput(CAMPAIGNS, 4e8).rate,
    ]);
    ratios(["time for 100 skills, over 10", "time for 400 seasons, over 40"], () => {
      const sizes = [
        [10, 40],
        [100, 40],
        [10, 400],
      ];
      const [small, wide, long] = net(
        ...sizes.map(([skills, seasons]): [string, number] => [character(scratch, skills, seasons, 200), 2e5]),
      );
      return [wide / small, long / small];
    });
  },

  "start-up": (scratch) =>
    ratios(
      ["wall time of a million campaigns with `--json`, over `node -e 0`", "the same with the full report"],
      () => {
        const best = (run: () => number | undefined) => Math.min(...[0, 1, 2].map(() => run() ?? Number.NaN));
        const bare = best(() => timed(process.execPath, ["-e", "0"])?.seconds);
        return [["--json"], ["--out", join(scratch, "report")]].map(
          (words) => best(() => whetstone(["run", CAMPAIGNS, ...words]).seconds) / bare,
        );
      },
    ),

  memory(scratch) {
    for (const [label, file, trials] of [
      ["`campaigns`, 1e6 trials", CAMPAIGNS, 1e6],
      ["`campaigns`, 1e9 trials", CAMPAIGNS, 1e9],
      ["`crowded`, 1e6 trials", CROWDED, 1e6],
      ["`crowded`, 1e7 trials", CROWDED, 1e7],
      ["20,000 cases of 1,000 trials", sweep(scratch, 20_000), 1e3],
      ["1,000 skills over 40 seasons, 10,000 trials", character(scratch, 1000, 40), 1e4],
      ["1,000 skills over 40 seasons, 100,000 trials", character(scratch, 1000, 40), 1e5],
    ] as const) {
      const { stderr } = whetstone(
        ["run", file, "--json", "--workers", "2", "--trials", String(trials)],
        ["--import", PEAK_MEMORY],
      );
      report(label, (Number(stderr.trim().split("\n").at(-1)) / 1024).toFixed(0));
    }
  },
};
