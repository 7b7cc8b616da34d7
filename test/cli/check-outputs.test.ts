import { spawnSync } from "node:child_process";
import { lstatSync, readdirSync } from "node:fs";
import { basename, dirname } from "node:path";
import { expect, test } from "vitest";
import { CLI, workspace } from "../support/command.ts";

const PASSES = "system: step-die\nexpect: [{ metric: days, atMost: 70 }]\n";

test.each([
  ["--markdown", "a.yaml", PASSES],
  ["--junit", "a.baseline.json", '{ "format": 1 }'],
  ["--markdown", "README.md", "# Our rules"],
  ["--junit", "pom.xml", "<project/>"],
  ["--markdown", "notes", "Buy dice"],
])("%s does not replace %s", async (option, name, text) => {
  const { run, read } = workspace({ "s.yaml": PASSES, [name]: text });
  const { status, stderr } = await run("check", option, name, "s.yaml");
  expect([status, stderr, read(name)]).toEqual([2, expect.stringContaining("will not be written over"), text]);
});

test.skipIf(process.platform === "win32")("a pipe and stdout are written to, not replaced", () => {
  const { folder, path, read } = workspace({ "s.yaml": PASSES });
  const script =
    'mkfifo pipe; cat pipe > heard & "$0" "$1" check s.yaml --junit pipe --markdown /dev/stdout > out; wait';
  spawnSync("sh", ["-c", script, process.execPath, CLI], { cwd: folder, timeout: 60_000 });
  expect([lstatSync(path("pipe")).isFIFO(), read("heard"), read("out").match(/1 passed/g)]).toEqual([
    true,
    expect.stringContaining("<testcase"),
    ["1 passed", "1 passed"],
  ]);
});

test.each([["missing.yaml"], ["s.yaml", "--trails", "5"]])(
  "after a refusal of %s %s the reports say so",
  async (...words) => {
    const { run, read } = workspace({ "s.yaml": PASSES });
    const reports = ["--junit", "out.xml", "--markdown", "out.md"];
    await run("check", "s.yaml", ...reports);
    expect((await run("check", ...words, ...reports)).status).toBe(2);
    expect(read("out.xml")).toMatch(/tests="1" failures="0" errors="1".*could not check/);
    expect(read("out.md")).toMatch(/^Whetstone could not check/);
  },
);

test("JUnit names are unique, and annotations give paths from the repository's top", async () => {
  const twice = "{ name: baseline, metric: days, atMost: 99 }, { name: baseline, metric: days, atMost: 9 }";
  const { runWith, read, folder } = workspace({ "s.yaml": `system: step-die\nexpect: [${twice}]` });
  const { stdout } = await runWith({ GITHUB_ACTIONS: "true", GITHUB_WORKSPACE: dirname(folder) }, [
    "check",
    "./s.yaml",
    "--junit",
    "out.xml",
  ]);
  expect(read("out.xml").match(/(?<=<testcase name=")[^"]+/g)).toEqual(["baseline", "baseline (2)"]);
  expect(stdout).toContain(`::error file=${basename(folder)}/s.yaml,line=2,`);
});

test("the step summary is added to, whatever it holds", async () => {
  const { runWith, read, path } = workspace({ "s.yaml": PASSES, summary: "# Our build" });
  const check = async (file: string) =>
    (await runWith({ GITHUB_STEP_SUMMARY: path("summary") }, ["check", file, "--markdown", "summary"])).status;
  expect([await check("s.yaml"), await check("missing.yaml")]).toEqual([0, 2]);
  expect(read("summary")).toMatch(/^# Our build\n\n#+ Balance: pass.*\n\nWhetstone could not check/s);
});

test("a run clears the scratch folders of killed runs, and leaves a live one's", async () => {
  const { pid: dead } = spawnSync(process.execPath, ["--version"]);
  const live = `.writing-${process.ppid}-abc123`;
  const { run, path } = workspace({
    "s.yaml": "system: step-die\nmethod: exact",
    [`out/.writing-${dead}-abc123/index.html`]: "",
    "out/.writing-abc123/index.html": "",
    [`out/${live}/index.html`]: "",
  });
  await run("run", "s.yaml", "--out", "out");
  expect(readdirSync(path("out")).filter((name) => name.startsWith(".writing"))).toEqual([live]);
});
