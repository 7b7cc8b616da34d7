import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { chores } from "./chores.ts";

export const CLI = resolve("dist/cli.js");

const folders: string[] = [];
chores.afterFile.push(() => {
  for (const folder of folders.splice(0)) rmSync(folder, { recursive: true, force: true });
});

/** A fresh folder with some files in it, where the built command can be run. */
export function workspace(files: Record<string, string | Buffer> = {}) {
  const folder = mkdtempSync(join(tmpdir(), "whetstone-"));
  folders.push(folder);
  const path = (name: string) => join(folder, name);
  const write = (name: string, contents: string | Buffer) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), contents);
  };
  for (const [name, contents] of Object.entries(files)) write(name, contents);
  const runWith = (env: Record<string, string>, words: string[]) => {
    const options = {
      cwd: folder,
      env: { ...process.env, GITHUB_ACTIONS: "", ...env },
      maxBuffer: 1e9,
      timeout: 100_000,
    };
    const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...words], { ...options, encoding: "utf8" });
    return { status, stdout, stderr };
  };
  const run = (...words: string[]) => runWith({}, words);
  const json = (...words: string[]) => JSON.parse(run(...words, "--json").stdout);
  return { folder, path, write, run, runWith, json, read: (name: string) => readFileSync(path(name), "utf8") };
}
