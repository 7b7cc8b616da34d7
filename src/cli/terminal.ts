import { listen } from "../engine/model/heartbeat.ts";
import { orderedJson } from "../json.ts";
import { LIMITS } from "../limits.ts";
import { printable } from "../report/article.ts";
import { solvingText } from "../report/solving-text.ts";
import { type PoolOptions, withRunner } from "../runner/pool.ts";
import type { Progress, Runner } from "../runner/runner.ts";
import type { Case } from "../scenario/case.ts";
import type { Scenario } from "../scenario/scenario.ts";
import { grouped } from "../words.ts";
import { type CommonArguments, wholeNumber } from "./options.ts";

/** Data goes to stdout. */
export const print = (text: string): void => void process.stdout.write(text);

/** Everything else goes to stderr, a line at a time, with users' text made harmless. */
export const tellUser = (text: string): void =>
  void process.stderr.write(`${text.split("\n").map(printable).join("\n")}\n`);

export const note = ({ quiet }: CommonArguments, text: string): void => (quiet ? undefined : tellUser(text));

/** The case that a command about one case takes. */
export function firstCase({ cases }: Scenario, given: CommonArguments): Case {
  if (cases.length > 1)
    note(
      given,
      `Note: this is about "${cases[0].name}", the first of ${grouped(cases.length)} cases. Choose another with --case.`,
    );
  return cases[0];
}

export const jsonText = (value: unknown): string => `${orderedJson(value)}\n`;

function paceText({ done, total, states }: Progress, seconds: number): string {
  if (states) return solvingText(states);
  if (done === 0) return "";
  const left = Math.ceil(((total - done) * seconds) / done);
  const rate = grouped(Number((done / seconds).toPrecision(3)));
  return `${rate} trials/s  ${left < 120 ? `${left} s` : `${grouped(Math.round(left / 60))} min`} left`;
}

/** A bar on stderr with the rate and the time left, or with how far a solve has come. */
async function progressBar() {
  const { SingleBar } = (await import("cli-progress")).default;
  const bar = new SingleBar({
    format: "{bar} {percentage}%  {pace}",
    clearOnComplete: true,
    linewrap: true,
    barsize: 30,
    barCompleteChar: "█",
    barIncompleteChar: "░",
  });
  const started = performance.now();
  function update(progress: Progress) {
    const seconds = (performance.now() - started) / 1000;
    const pace = seconds < 0.3 ? "" : paceText(progress, seconds);
    if (!pace) return;
    if (!bar.isActive) bar.start(progress.total, progress.done, { pace });
    bar.setTotal(progress.total);
    bar.update(progress.done, { pace });
  }
  // `explain` finds best play on this thread, where no runner sees it.
  let shown = 0;
  const stopListening = listen((states) => {
    if (states > shown) update({ done: 0, total: 1, states });
    shown = states;
  });
  return {
    update,
    stop() {
      stopListening();
      bar.stop();
    },
  };
}

/** Runs `work` on worker threads, with a progress bar if there is a terminal to show it. */
export async function working<T>(
  given: CommonArguments,
  work: (runner: Runner) => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  const workers = given.workers === undefined ? undefined : wholeNumber(given.workers, "--workers", 1, LIMITS.workers);
  const bar = process.stderr.isTTY && !given.quiet ? await progressBar() : undefined;
  const options: PoolOptions = { workers, signal, onProgress: bar?.update };
  return withRunner(options, work).finally(bar?.stop);
}
