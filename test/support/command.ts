import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { vi } from "vitest";
import { dispatch } from "../../src/cli/dispatch.ts";
import { chores } from "./chores.ts";

export const CLI = resolve("dist/cli.js");

const folders: string[] = [];
chores.afterFile.push(() => {
  for (const folder of folders.splice(0)) rmSync(folder, { recursive: true, force: true });
});

const OUTSIDE_CI = { GITHUB_ACTIONS: "" };

/** Runs the command in this process, which it has to itself meanwhile: await each run before the next. */
async function runIn(folder: string, words: string[], env: Record<string, string>) {
  const heard = { stdout: "", stderr: "" };
  const listeners = (["stdout", "stderr"] as const).map((stream) =>
    vi.spyOn(process[stream], "write").mockImplementation((text) => {
      heard[stream] += text;
      return true;
    }),
  );
  for (const [name, value] of Object.entries({ ...OUTSIDE_CI, ...env })) vi.stubEnv(name, value);
  const home = process.cwd();
  process.chdir(folder);
  try {
    return { status: await dispatch(words), ...heard };
  } finally {
    process.chdir(home);
    vi.unstubAllEnvs();
    for (const listener of listeners) listener.mockRestore();
  }
}

/** A fresh folder with some files in it, where the command can be run. */
export function workspace(files: Record<string, string | Buffer> = {}) {
  const folder = mkdtempSync(join(tmpdir(), "whetstone-"));
  folders.push(folder);
  const path = (name: string) => join(folder, name);
  const write = (name: string, contents: string | Buffer) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), contents);
  };
  for (const [name, contents] of Object.entries(files)) write(name, contents);
  const runWith = (env: Record<string, string>, words: string[]) => runIn(folder, words, env);
  const run = (...words: string[]) => runWith({}, words);
  const json = async (...words: string[]) => JSON.parse((await run(...words, "--json")).stdout);
  /** For what needs a process of its own, or tests the build. */
  const runBuilt = (...words: string[]) => {
    const options = { cwd: folder, env: { ...process.env, ...OUTSIDE_CI }, maxBuffer: 1e9, timeout: 100_000 };
    const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...words], { ...options, encoding: "utf8" });
    return { status, stdout, stderr };
  };
  const read = (name: string) => readFileSync(path(name), "utf8");
  return { folder, path, write, read, run, runWith, json, runBuilt };
}

export type Workspace = ReturnType<typeof workspace>;
