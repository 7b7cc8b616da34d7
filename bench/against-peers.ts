import { join } from "node:path";
import type { Result } from "../src/stats/result.ts";
import { demand, type Parts, report } from "./report.ts";
import { overRounds, throughput, timed } from "./timing.ts";

/** Trials for about two seconds of Whetstone's time, and for half a second of C's. */
const WORKLOADS = {
  crowded: [1.2e6, 5e4],
  delve: [2e6, 1e6],
  "delve-watched": [2e6, 1e6],
  "delve-by-habit": [2e6, 1e6],
  party: [2e6, 1e6],
  chapter: [1e6, 5e5],
  characteristic: [1.5e8, 6e6],
  seasons: [2e6, 8e4],
  campaigns: [2e8, 3e6],
  veteran: [5e6, 2.5e5],
};
const ROLLED = { campaigns: 2e6, delve: 1e5 };
/** The workloads that every peer has. */
const MAIN = ["campaigns", "seasons", "crowded"];

interface Peer {
  command: string[];
  /** Its trials, as a share of C's. */
  share: number;
}

function ifRuns(peer: Peer, program: string, ...words: string[]): Peer | undefined {
  if (timed(program, words)) return peer;
  console.log(`Skipping a peer: \`${program}\` is missing or cannot run it.`);
  return undefined;
}

export function builtC(scratch: string): Peer | undefined {
  const binary = join(scratch, "peer");
  return ifRuns({ command: [binary], share: 1 }, "gcc", "-O3", "-march=native", "bench/peers/peer.c", "-o", binary);
}

const otherPeers = (): (Peer | undefined)[] => [
  ifRuns({ command: ["python3", "bench/peers/peer.py"], share: 0.8 }, "python3", "-c", "import numpy"),
  { command: [process.execPath, "bench/peers/peer.js"], share: 0.08 },
];

/** A peer's trials a second. Its means must be within five standard errors of Whetstone's. */
function race({ command: [program, ...words] }: Peer, workload: string, trials: number, { cases: [ours] }: Result) {
  const output = timed(program, [...words, workload, String(trials)])?.stdout ?? "";
  const { seconds, ...means } = JSON.parse(output) as Record<string, number>;
  for (const [name, mean] of Object.entries(means)) {
    const { mean: own, sd, se } = ours.metrics[name];
    const allowed = 5 * Math.hypot(se, sd / Math.sqrt(trials)) + 1e-6;
    demand(Math.abs(mean - own) < allowed, `${name} is ${own}, but ${[program, ...words].join(" ")} finds ${mean}`);
  }
  return trials / seconds;
}

function compare(
  workload: keyof typeof WORKLOADS,
  trials: number,
  peers: (Peer | undefined)[],
  ...options: string[]
): void {
  const [rate, ...ratios] = overRounds(() => {
    const ours = throughput(`bench/${workload}.yaml`, trials, 1, ...options);
    const rateOf = (peer: Peer) => race(peer, workload, Math.round(WORKLOADS[workload][1] * peer.share), ours.result);
    return [ours.rate / 1e6, ...peers.map((peer) => (peer ? ours.rate / rateOf(peer) : 0))];
  });
  const [againstC, ...others] = ratios.map((ratio, index) => (peers[index] ? ratio : undefined));
  const label = `\`${[workload, ...options].join(" ")}\``;
  report(label, againstC?.withRange ?? "", rate.median, ...others.map((ratio) => ratio?.median ?? ""));
}

const namesIn = <Name extends string>(record: Record<Name, unknown>) => Object.keys(record) as Name[];

export const AGAINST_PEERS: Parts = {
  ...Object.fromEntries(
    namesIn(WORKLOADS).map((workload) => [
      workload,
      (scratch: string) =>
        compare(workload, WORKLOADS[workload][0], [builtC(scratch), ...(MAIN.includes(workload) ? otherPeers() : [])]),
    ]),
  ),
  roll(scratch) {
    for (const workload of namesIn(ROLLED)) compare(workload, ROLLED[workload], [builtC(scratch)], "--method", "roll");
  },
};
