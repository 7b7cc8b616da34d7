import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { overRounds, report, throughput, timed, whetstone } from "./timing.ts";

const CAMPAIGNS = "bench/campaigns.yaml";
const PEAK_MEMORY = 'data:text/javascript,process.on("exit", () => console.error(process.resourceUsage().maxRSS))';

export function scaling(scratch: string): void {
  const ratio = (what: string, round: () => number) => report(what, overRounds(() => [round()])[0].text);
  const file = (name: string, scenario: object) => {
    writeFileSync(join(scratch, name), JSON.stringify(scenario));
    return join(scratch, name);
  };
  const seconds = (scenario: string, trials: number, workers = 1) =>
    whetstone(["run", scenario, "--json", "--trials", String(trials), "--workers", String(workers)]).seconds;
  /** Less the command's start-up. */
  const net = (scenario: string, trials: number, workers = 1) =>
    seconds(scenario, trials, workers) - seconds(CAMPAIGNS, 1, workers);

  ratio("two workers, times one", () => net(CAMPAIGNS, 2e8) / net(CAMPAIGNS, 2e8, 2));
  const sweep = (cases: number) =>
    file(`sweep-${cases}.json`, { system: "step-die", sweep: { "setup.maxDays": `3001..${3000 + cases}` } });
  ratio("1,000 cases of 100,000 trials, times one of 1e8", () => net(CAMPAIGNS, 1e8) / net(sweep(1000), 1e5));

  cpSync("src", join(scratch, "src"), { recursive: true });
  const copied = join(scratch, "src/systems/step-die");
  writeFileSync(join(copied, "mine.ts"), 'export { stepDie as default } from "./rule.ts";');
  const copy = file("copy.json", { system: join(copied, "mine.ts") });
  ratio(
    "a user's copy of step-die, times the original",
    () => throughput(copy, 1e8).rate / throughput(CAMPAIGNS, 1e8).rate,
  );

  const character = (skills: number, seasons: number) => {
    const named = Array.from({ length: skills }, (_, index) => [`S${index}`, { rating: 30 + (index % 20) }]);
    return file(`character-${skills}-${seasons}.json`, {
      system: "kung-fu",
      setup: { seasons, freeKf: 200, skills: Object.fromEntries(named) },
    });
  };
  ratio("time for 100 skills, over 10", () => net(character(100, 40), 5e5) / net(character(10, 40), 5e5));
  ratio("time for 400 seasons, over 40", () => net(character(10, 400), 5e5) / net(character(10, 40), 5e5));
  ratio("time for 1,000 cases, over 100", () => net(sweep(1000), 1e5) / net(sweep(100), 1e5));

  const bare = () => Math.min(...[0, 1, 2].map(() => timed(process.execPath, ["-e", "0"])?.seconds ?? Number.NaN));
  const best = (words: string[]) => Math.min(...[0, 1, 2].map(() => whetstone(["run", CAMPAIGNS, ...words]).seconds));
  ratio("a million campaigns with --json, times `node -e 0`", () => best(["--json"]) / bare());
  ratio("the same with the full report", () => best(["--out", join(scratch, "report")]) / bare());

  for (const [workload, trials] of [
    ["campaigns", "1e6"],
    ["campaigns", "1e9"],
    ["crowded", "1e6"],
    ["crowded", "1e7"],
  ]) {
    const { stderr } = whetstone(
      ["run", `bench/${workload}.yaml`, "--json", "--workers", "2", "--trials", trials],
      ["--import", PEAK_MEMORY],
    );
    report(
      `peak memory in MB: ${workload}, ${trials} trials, two workers`,
      (Number(stderr.trim().split("\n").at(-1)) / 1024).toFixed(0),
    );
  }
}
