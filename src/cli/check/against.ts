import { spawnSync } from "node:child_process";
import { existsSync, statSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { type Baseline, parseBaseline } from "../../analysis/check/baseline.ts";
import { Refusal } from "../../errors.ts";
import { LIMITS } from "../../limits.ts";
import { reasonFor, textOf } from "../../scenario/files/text-file.ts";
import { quoted } from "../../words.ts";
import { isBaselineFile, readBaseline } from "./baselines.ts";
import { filesUnder } from "./find-scenarios.ts";

/** Another version of the project. Paths are those of this one. */
export interface OtherVersion {
  /** Undefined if it has no such baseline. */
  read(file: string): Baseline | undefined;
  baselinesUnder(folder: string): string[];
}

export const isFolder = (path: string): boolean => existsSync(path) && statSync(path).isDirectory();

/** A folder and those above it, innermost first. */
const ancestors = (folder: string): string[] =>
  dirname(folder) === folder ? [folder] : [folder, ...ancestors(dirname(folder))];

const isWithin = (folder: string, outer: string) => ancestors(folder).includes(outer);

/** The folder of this version that `other` stands for. It never depends on which baselines `other` has. */
function rootFor(other: string, folder: string, named: string[]): string {
  const above = ancestors(folder);
  const isCheckout = (path: string) => existsSync(join(path, ".git"));
  const checkout = isCheckout(other) ? above.find(isCheckout) : undefined;
  if (checkout) return checkout;
  const start = [process.cwd(), ...named].find((outer) => isWithin(folder, outer)) ?? folder;
  const outer = ancestors(start).findLast(
    (root) => root !== start && !isWithin(start, other) && isFolder(join(other, relative(root, start))),
  );
  // `--against old/scenarios` stands for `scenarios`.
  const namesake = above.find((inner) => isWithin(inner, start) && basename(inner) === basename(other));
  return outer ?? (namesake && !isFolder(join(other, relative(start, namesake))) ? namesake : start);
}

function otherCheckout(typed: string, named: string[]): OtherVersion {
  const there = (folder: string) => join(typed, relative(rootFor(resolve(typed), resolve(folder), named), folder));
  return {
    read(file) {
      const path = join(there(dirname(file)), basename(file));
      return existsSync(path) ? readBaseline(path) : undefined;
    },
    baselinesUnder: (folder) =>
      (isFolder(there(folder)) ? filesUnder(there(folder)) : [])
        .filter(({ file, hidden }) => !hidden && isBaselineFile(file))
        .map(({ file }) => join(folder, relative(there(folder), file))),
  };
}

function gitRef(ref: string): OtherVersion {
  const git = (cwd: string, ...words: string[]) => {
    const { status, stdout, stderr, error } = spawnSync("git", words, { cwd, maxBuffer: LIMITS.resultBytes });
    if (status === 0) return stdout;
    const cause = error ? `Git could not be run: ${reasonFor(error)}.` : `Git says:\n${stderr.toString().trim()}`;
    throw new Refusal(
      `--against: ${quoted(ref)} is neither a folder nor a commit that git can read from ${cwd}${sep}. A shallow clone must fetch it first. ${cause}`,
    );
  };
  const listed = (folder: string, ...words: string[]) =>
    git(folder, "ls-tree", "-rz", "--name-only", "--end-of-options", ref, ...words)
      .toString()
      .split("\0");
  return {
    read(file) {
      const [folder, name] = [dirname(file), basename(file)];
      if (!listed(folder, `./${name}`).includes(name)) return undefined;
      const [bytes, origin] = [git(folder, "show", "--end-of-options", `${ref}:./${name}`), `${ref}:${file}`];
      return parseBaseline(textOf(bytes, origin), origin);
    },
    baselinesUnder: (folder) =>
      listed(folder)
        .filter((name) => isBaselineFile(name) && !/(^|\/)\./.test(name))
        .map((name) => join(folder, name)),
  };
}

/** What `--against` names: a folder if there is one, and otherwise a git ref. `paths` are those being checked. */
export const otherVersion = (typed: string, paths: readonly string[]): OtherVersion =>
  isFolder(typed)
    ? otherCheckout(
        typed,
        paths.filter(isFolder).map((path) => resolve(path)),
      )
    : gitRef(typed);
