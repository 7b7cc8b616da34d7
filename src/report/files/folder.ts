import {
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmdirSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, resolve } from "node:path";
import { Refusal } from "../../errors.ts";
import { reasonFor } from "../../scenario/files/text-file.ts";

/** Lists the files that the last report in a folder wrote. */
const MANIFEST = ".whetstone-report";

/** Every name that a report can write. */
const REPORT_FILE =
  /^(index\.html|result\.json|(summary|odds|ahead|time-by)\.csv|(answer|odds|ahead|time-by|split|ways-to-play|distribution|finished|sweep|heat-map|ranges|ranges-at-the-end|drift|time-and-money|policy|frontier|tornado|candidates)(-\d+)?\.(vl\.json|svg))$/;

function ownFiles(folder: string): string[] {
  const manifest = join(folder, MANIFEST);
  return existsSync(manifest)
    ? readFileSync(manifest, "utf8")
        .split(/\r?\n/)
        .filter((name) => REPORT_FILE.test(name))
    : [];
}

/** Whether it is the scratch folder of a run that was killed. */
function isAbandoned(name: string): boolean {
  const [whole, pid] = /^\.writing-(?:(\d+)-)?[A-Za-z0-9]{6}$/.exec(name) ?? [];
  if (pid === undefined || Number(pid) === process.pid) return whole !== undefined;
  try {
    // Signal 0 only asks whether the process is there.
    return !process.kill(Number(pid), 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== "EPERM";
  }
}

/** Runs `work` with a scratch folder inside `folder`, and leaves nothing of its own behind. */
function staging(folder: string, work: (scratch: string) => void): void {
  let created: string | undefined;
  let scratch: string | undefined;
  try {
    created = mkdirSync(folder, { recursive: true });
    const ours = ownFiles(folder);
    const foreign = readdirSync(folder).find(
      (name) => REPORT_FILE.test(name) && (!ours.includes(name) || lstatSync(join(folder, name)).isDirectory()),
    );
    if (foreign)
      throw new Refusal(
        `${join(folder, foreign)} was not written by an earlier report, so it will not be replaced. Move it, or choose another folder with --out.`,
      );
    for (const name of readdirSync(folder).filter(isAbandoned))
      rmSync(join(folder, name), { recursive: true, force: true });
    scratch = mkdtempSync(join(folder, `.writing-${process.pid}-`));
    work(scratch);
  } catch (error) {
    throw error instanceof Refusal
      ? error
      : new Refusal(
          `Cannot write the report to ${folder}: ${reasonFor(error)}. Choose another folder with --out, or use --no-report.`,
        );
  } finally {
    if (scratch) rmSync(scratch, { recursive: true, force: true });
    for (
      let made = resolve(folder);
      created && made.startsWith(resolve(created)) && readdirSync(made).length === 0;
      made = dirname(made)
    )
      rmdirSync(made);
  }
}

/** Refuses a folder that a report could not be written to. */
export const checkFolder = (folder: string): void => staging(folder, () => {});

/**
 * Replaces a folder's report. Everything is written aside first, so a full disk leaves the old report
 * whole, and nothing here yields, so Ctrl-C waits until the new one is.
 */
export function writeFolder(folder: string, files: Map<string, string>): void {
  staging(folder, (scratch) => {
    const stale = ownFiles(folder).filter((name) => !files.has(name));
    const all = new Map([[MANIFEST, [...files.keys()].join("\n")], ...files]);
    for (const [name, text] of all) writeFileSync(join(scratch, name), text);
    for (const name of stale) rmSync(join(folder, name), { force: true });
    for (const name of all.keys()) renameSync(join(scratch, name), join(folder, name));
  });
}
