import { join } from "node:path";
import type { Result } from "../src/stats/result.ts";
import { demand, overRounds, report, throughput, timed } from "./timing.ts";

/** Trials for a few seconds of Whetstone's time. Only C has the last two. */
const WORKLOADS = { campaigns: 1e8, seasons: 2e6, crowded: 2e6, characteristic: 5e7, veteran: 5e6 };
const MAIN = ["campaigns", "seasons", "crowded"];

interface Peer {
  name: string;
  command: string[];
  /** Its trials, as a share of Whetstone's. */
  share: number;
  has(workload: string): boolean;
}

function installedPeers(scratch: string): Peer[] {
  const binary = join(scratch, "peer");
  const inMain = (workload: string) => MAIN.includes(workload);
  const candidates: [Peer, probe: string[]][] = [
    [
      { name: "C", command: [binary], share: 0.1, has: () => true },
      ["gcc", "-O3", "-march=native", "bench/peers/peer.c", "-o", binary],
    ],
    [
      { name: "NumPy", command: ["python3", "bench/peers/peer.py"], share: 0.04, has: inMain },
      ["python3", "-c", "import numpy"],
    ],
    [
      { name: "seedrandom", command: [process.execPath, "bench/peers/peer.js"], share: 0.003, has: inMain },
      [process.execPath, "-e", "0"],
    ],
  ];
  return candidates.flatMap(([peer, [program, ...words]]) => {
    if (timed(program, words)) return [peer];
    console.log(`Skipping ${peer.name}: \`${program}\` is missing or cannot run it.`);
    return [];
  });
}

/** A peer's trials a second, and how many standard errors its means are from Whetstone's at most. */
function race({ command: [program, ...words] }: Peer, workload: string, trials: number, { cases: [ours] }: Result) {
  const { seconds, ...means } = JSON.parse(
    timed(program, [...words, workload, String(trials)])?.stdout ?? "",
  ) as Record<string, number>;
  const gaps = Object.entries(means).flatMap(([name, mean]) => {
    const { mean: own, sd, se } = ours.metrics[name];
    return Math.abs(mean - own) / (Math.hypot(se, sd / Math.sqrt(trials)) + 1e-6);
  });
  return { rate: trials / seconds, gap: Math.max(...gaps) };
}

function compare(workload: string, trials: number, peers: Peer[], peerTrials: number, ...options: string[]): void {
  let worst = 0;
  const [rate, ...ratios] = overRounds(() => {
    const ours = throughput(`bench/${workload}.yaml`, trials, ...options);
    const theirs = peers.map((peer) => race(peer, workload, Math.round(peerTrials * peer.share), ours.result));
    worst = Math.max(worst, ...theirs.map(({ gap }) => gap));
    return [ours.rate / 1e6, ...theirs.map(({ rate }) => ours.rate / rate)];
  });
  report(`${[workload, ...options].join(" ")}: million trials a second`, rate.text);
  for (const [index, { name }] of peers.entries()) report(`  times ${name}`, ratios[index].text);
  if (peers.length > 0) demand("  largest gap between means, in standard errors", worst < 5, worst.toFixed(1));
}

export function againstPeers(scratch: string): void {
  const installed = installedPeers(scratch);
  for (const [workload, trials] of Object.entries(WORKLOADS)) {
    const peers = installed.filter(({ has }) => has(workload));
    compare(workload, trials, peers, trials);
  }
}

export function rollAgainstC(scratch: string): void {
  const peers = installedPeers(scratch).filter(({ name }) => name === "C");
  compare("campaigns", 3e6, peers, WORKLOADS.campaigns, "--method", "roll");
}
