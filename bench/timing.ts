import { spawnSync } from "node:child_process";
import { median } from "simple-statistics";
import type { Result } from "../src/stats/result.ts";

export const ROUNDS = 5;

/** Runs a program to its end. Undefined if it is not installed, or fails. */
export function timed(program: string, words: string[]) {
  const started = performance.now();
  const { status, stdout, stderr } = spawnSync(program, words, { encoding: "utf8", maxBuffer: 1e9 });
  return status === 0 ? { seconds: (performance.now() - started) / 1000, stdout, stderr } : undefined;
}

export function whetstone(words: string[], nodeOptions: string[] = []) {
  const done = timed(process.execPath, [...nodeOptions, "dist/cli.js", ...words]);
  if (!done) throw new Error(`whetstone ${words.join(" ")} failed`);
  return done;
}

export const runOf = (file: string, trials: number, workers = 1, ...options: string[]) =>
  whetstone(["run", file, "--json", "--trials", String(trials), "--workers", String(workers), ...options]);

/** Trials a second of the built command, start-up aside: from the gap between a long run and a short one. */
export function throughput(file: string, trials: number, workers = 1, ...options: string[]) {
  const [short, long] = [trials / 10, trials].map((some) => runOf(file, some, workers, ...options));
  return { rate: (0.9 * trials) / (long.seconds - short.seconds), result: JSON.parse(long.stdout) as Result };
}

const rounded = (value: number) => Number(value.toPrecision(value < 10 ? 2 : 3));

/** The median and range of some figures over several rounds. Each round measures both sides of a ratio together. */
export function overRounds(round: () => number[]): { median: string; withRange: string }[] {
  const rounds = Array.from({ length: ROUNDS }, round);
  return rounds[0].map((_, figure) => {
    const values = rounds.map((figures) => figures[figure]);
    const [middle, least, most] = [median(values), Math.min(...values), Math.max(...values)].map(rounded);
    return { median: String(middle), withRange: `${middle} (${least} to ${most})` };
  });
}
