import {
  appendFileSync,
  existsSync,
  fstatSync,
  mkdirSync,
  readFileSync,
  type Stats,
  statSync,
  truncateSync,
} from "node:fs";
import { dirname, resolve } from "node:path";
import { Refusal } from "../../errors.ts";
import { reasonFor } from "../../scenario/files/text-file.ts";

/** A kind of file that `check` writes. */
interface Kind {
  name: string;
  /** Whether a file that is there already is of this kind, and so may be replaced. */
  holds(text: string, file: string): boolean;
}

const isTally = (text: string) => /\d+ passed, \d+ failed|^Whetstone could not check/m.test(text);

const KINDS = {
  junit: {
    name: "JUnit XML",
    holds: (text, file) => /<testsuite/.test(text) || (/\.xml$/i.test(file) && !/<\w/.test(text)),
  },
  // A document with a title of its own, such as a README, is someone's work.
  markdown: {
    name: "a check's Markdown",
    holds: (text, file) => !/^# /m.test(text) && (isTally(text) || /\.(md|markdown)$/i.test(file)),
  },
  // One that a merge has damaged is no longer JSON.
  baseline: {
    name: "a baseline",
    holds: (text) => /"(format|cases)"/.test(text) || !/^\W*(system|extends)\W/im.test(text),
  },
} satisfies Record<string, Kind>;

export type OutputKind = keyof typeof KINDS;

const statsOf = (file: string): Stats | undefined => (existsSync(file) ? statSync(file) : undefined);

const isSame = (one?: Stats, other?: Stats) => Boolean(one?.ino) && one?.dev === other?.dev && one?.ino === other?.ino;

/** This process's own stream, if the file is that, as /dev/stdout is. */
const streamAt = (stats: Stats | undefined) =>
  [process.stdout, process.stderr].find(({ fd }) => isSame(stats, fstatSync(fd)));

/** The file to which all the commands of a step in GitHub Actions add. */
const isStepSummary = (stats: Stats | undefined) => isSame(stats, statsOf(process.env.GITHUB_STEP_SUMMARY ?? ""));

/** Whether writing would replace a file, as it would not a pipe, a device or the step summary. */
const isReplaced = (file: string, stats = statsOf(file)) =>
  stats?.isFile() && !streamAt(stats) && !isStepSummary(stats) && !/^\/(dev\/fd|proc)\//.test(file);

/** Refuses a file that an output of this kind must not replace. */
export function checkOutput(file: string, kind: OutputKind): void {
  const { name, holds }: Kind = KINDS[kind];
  const remedy =
    kind === "baseline" ? "Move it away." : `--${kind} takes the name of the file to write, before the scenarios.`;
  if (statsOf(file)?.isDirectory()) throw new Refusal(`${file} is a folder. ${remedy}`);
  const text = isReplaced(file) ? readFileSync(file, "utf8") : "";
  const isInput = kind !== "baseline" && /\.(ya?ml|json|[cm]?[jt]s)$/i.test(file);
  if (isInput || (text.trim() !== "" && !holds(text, file)))
    throw new Refusal(`${file} is not ${name}, so it will not be written over. ${remedy}`);
}

/** Checks where the reports will go, and empties an earlier JUnit file, so that CI cannot take it for this check's. */
export function clearReports(given: { junit?: string; markdown?: string }): void {
  const asked = (["junit", "markdown"] as const).flatMap((kind) => (given[kind] ? [[given[kind], kind] as const] : []));
  const refusals = asked.flatMap(([file, kind]) => {
    try {
      checkOutput(file, kind);
      if (isReplaced(file) && kind === "junit") truncateSync(file);
      return [];
    } catch (error) {
      return [error instanceof Refusal ? error : new Refusal(`Cannot write ${file}: ${reasonFor(error)}.`)];
    }
  });
  if (refusals.length > 0) throw refusals[0];
  const [first, second] = asked.map(([file]) => resolve(file));
  if (second !== undefined && first === second && (statsOf(first) === undefined || isReplaced(first)))
    throw new Refusal("--junit and --markdown name the same file.");
}

/** Replaces a file whole, or not at all. Anything else is added to. */
export async function save(file: string, text: string): Promise<void> {
  const { sync: writeWhole } = (await import("write-file-atomic")).default;
  try {
    const stats = statsOf(file);
    const stream = streamAt(stats);
    if (stream) stream.write(text);
    else if (stats && !isReplaced(file))
      appendFileSync(file, isStepSummary(stats) && stats.size > 0 ? `\n\n${text}` : text);
    else {
      mkdirSync(dirname(file), { recursive: true });
      writeWhole(file, text);
    }
  } catch (error) {
    throw new Refusal(`Cannot write ${file}: ${reasonFor(error)}.`);
  }
}
