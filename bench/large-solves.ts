import type { Result } from "../src/stats/result.ts";
import { builtC } from "./against-peers.ts";
import { demand, report } from "./report.ts";
import { overRounds, runOf, timed } from "./timing.ts";

const SOLVED = ["apprentice", "ageing", "wanderer"];

/** Whole commands that solve large rules, beside C's solve of `apprentice`, and a first look beside start-up. */
export function largeSolves(scratch: string): void {
  const peer = builtC(scratch);
  if (!peer) return;
  const ratios = overRounds(() => {
    const { seconds, skill } = JSON.parse(timed(peer.command[0], ["apprentice", "1"])?.stdout ?? "");
    const runs = SOLVED.map((name) => runOf(`bench/${name}.yaml`, 1, 1, "--method", "exact"));
    const { mean } = (JSON.parse(runs[0].stdout) as Result).cases[0].metrics.skill;
    demand(Math.abs(mean - skill) < 1e-6, `best play reaches a skill of ${mean}, but C finds ${skill}`);
    const firstLook = runOf("bench/party.yaml", 1000).seconds / runOf("bench/campaigns.yaml", 1000).seconds;
    return [...runs.map((run) => run.seconds / seconds), firstLook];
  });
  for (const [index, name] of SOLVED.entries())
    report(`time to solve \`${name}\`, over C's for \`apprentice\``, ratios[index].withRange);
  report("time for 1,000 trials of `party`, over start-up", ratios[SOLVED.length].withRange);
}
