import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { workspace } from "../support/command.ts";

const PASSES = "system: step-die\nexpect: [{ metric: days, atMost: 70 }]\n";
const FAILS = "system: step-die\nexpect: [{ metric: days, atMost: 7 }]\n";
const GUARDED = "system: step-die\nbaseline: { tolerance: 1% }\n";

const statuses = (stdout: string) =>
  Object.fromEntries(
    JSON.parse(stdout).scenarios.map(({ file, status, isNew }: Record<string, string>) => [
      file.replaceAll("\\", "/"),
      isNew ? "new" : status,
    ]),
  );

test("a folder's scenarios are all checked or named, and other files are left alone", async () => {
  const { run, path } = workspace({
    "all/base.json": '{"system":"step-die","expect":[{"metric":"days","atMost":70}]}',
    "all/hard.yaml": "extends: base.json\nrules: { successes: 9 }",
    "all/reports/a.yaml": FAILS,
    "all/wide.yaml": Buffer.from(`\uFEFF${PASSES}`, "utf16le"),
    "elsewhere/b.yaml": FAILS,
    "all/.drafts/c.yaml": FAILS,
    "all/d.yaml.txt": FAILS,
    "all/plain.yaml": "system: step-die",
    "all/rule.yaml": "setup: { n: 1 }\nstep: n = 1",
    "all/tsconfig.json": '{ "extends": "./other.json", "include": [] }',
    "all/reports/a/result.json": '{"format":1,"cases":[{"system":"step-die"}]}',
  });
  symlinkSync(path("elsewhere"), path("all/linked"), "junction");
  symlinkSync(path("all"), path("all/reports/circle"), "junction");
  const { stdout, stderr } = await run("check", "all", "--json");
  expect(statuses(stdout)).toEqual({
    "all/base.json": "pass",
    "all/hard.yaml": "fail",
    "all/linked/b.yaml": "fail",
    "all/reports/a.yaml": "fail",
    "all/wide.yaml": "pass",
  });
  expect(stderr.match(/[\w.]+(?=\.\n)/g)).toEqual(["c.yaml", "d.yaml.txt", "plain.yaml"]);
});

test.each([".", "s.yaml"])("checking %s refuses a baseline that no scenario uses", async (target) => {
  const { run } = workspace({ "s.yaml": PASSES, "s.baseline.json": "{}" });
  expect(await run("check", target)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("uses s.baseline.json"),
  });
});

test("--against finds each baseline at its own path in a folder or a git ref, and names what is new or gone", async () => {
  const { run, write, folder } = workspace({ "a.yaml": GUARDED, "gone.yaml": GUARDED });
  const old = workspace({ "a.yaml": GUARDED, "gone.yaml": GUARDED });
  const git = (...words: string[]) =>
    execFileSync("git", ["-c", "user.name=test", "-c", "user.email=test@example.com", ...words], {
      cwd: folder,
      stdio: "pipe",
    });
  await old.run("check", "--update", ".");
  write("a.baseline.json", Buffer.from(`\ufeff${old.read("a.baseline.json")}`, "utf16le"));
  write("gone.baseline.json", old.read("gone.baseline.json"));
  git("init");
  git("add", ".");
  git("commit", "-m", "First");
  git("rm", "gone.yaml", "gone.baseline.json");
  write("a.yaml", `${GUARDED}rules: { range: 2 }`);
  write("sub/a.yaml", GUARDED);
  for (const other of [old.folder, "HEAD"]) {
    const { stdout, stderr } = await run("check", ".", "--against", other, "--json");
    expect(statuses(stdout)).toEqual({ "a.yaml": "fail", "sub/a.yaml": "new" });
    expect(stderr).toContain("has gone.baseline.json, which no scenario uses now");
    expect(await run("check", "sub", "--against", other)).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/new/i),
    });
  }
  expect(await run("check", ".", "--against", "mian")).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/neither a folder nor a commit.*Git says:\n.*mian/),
  });
});
