import { readdirSync } from "node:fs";
import { runScenario } from "../src/analysis/run/run.ts";
import { Runner } from "../src/runner/runner.ts";
import { inlineExecutor } from "../src/runner/task.ts";
import { loadScenarioFile } from "../src/scenario/files/load.ts";
import { nodeOf } from "../src/scenario/syntax/node.ts";
import { report } from "./report.ts";
import { overRounds, ROUNDS, runOf, timed, whetstone } from "./timing.ts";

const LISTS = "test/reference/lists";
const DICE = ["20d10cs>=8", "10d10!!kh5", "100d6"];

/** Prints the seconds that a new process takes to solve some dice, once it has solved a d6. */
const SOLVE = `import { buildScenario, run } from "./dist/index.js";
const solve = (dice) =>
  run(buildScenario({ system: { state: { total: 0 }, step: "total = " + dice, steps: 1 }, method: "exact" }));
await solve("1d6");
const started = performance.now();
await solve(process.argv[1]);
console.log((performance.now() - started) / 1000);`;

async function processorTime(workload: string): Promise<number> {
  const scenario = loadScenarioFile(`bench/${workload}.yaml`, { keys: { trials: nodeOf(1e8, "") } });
  const before = process.cpuUsage();
  await runScenario(scenario, new Runner(inlineExecutor()).evaluate);
  return process.cpuUsage(before).user;
}

/** Rules in text against the built-in ones, and large dice against the command's start-up. */
export async function ruleText(): Promise<void> {
  const ratios: number[] = [];
  for (let round = 0; round < ROUNDS; round++)
    ratios.push((await processorTime("campaigns")) / (await processorTime("campaigns-as-text")));
  const [tabled] = overRounds(() => [ratios.pop() as number]);
  report("throughput of `campaigns` as text, over the built-in rule", tabled.withRange);
  const shares = overRounds(() =>
    DICE.map((dice) => {
      const solving = Number(timed(process.execPath, ["--input-type=module", "-e", SOLVE, dice])?.stdout);
      return solving / whetstone(["--version"]).seconds;
    }),
  );
  const [slowest] = overRounds(() => {
    const seconds = readdirSync(LISTS).map((name) => runOf(`${LISTS}/${name}`, 1, 1, "--method", "exact").seconds);
    return [Math.max(...seconds) / runOf("bench/campaigns.yaml", 1000).seconds];
  });
  report("time for the slowest of the five reference rules over lists, over start-up", slowest.withRange);
  for (const [index, dice] of DICE.entries())
    report(`time to solve \`${dice}\`, over start-up`, shares[index].withRange);
}
