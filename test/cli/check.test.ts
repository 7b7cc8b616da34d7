import { cpSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { workspace } from "../support/command.ts";

const GUARDED = "system: step-die\nbaseline: { tolerance: 1% }\n";

test("a baseline is required, stable, and shows what moved", async () => {
  const { run, read, write } = workspace({ "s.yaml": GUARDED });
  expect(await run("check", "s.yaml")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("whetstone check --update s.yaml"),
  });
  await run("check", "--update", "s.yaml");
  const first = read("s.baseline.json");
  expect([
    (await run("check", "--update", ".")).status,
    read("s.baseline.json"),
    (await run("check", ".")).status,
  ]).toEqual([0, first, 0]);

  write("s.yaml", `${GUARDED}rules: { ladder: [22, 12, 10, 8, 6, 4] }`);
  const { status, stdout } = await run("check", "s.yaml", "--markdown", "out/diff.md");
  expect([status, stdout]).toEqual([
    1,
    expect.stringContaining("ladder changed; mean days 64 → 66; median days 60 → 61"),
  ]);
  expect(read("out/diff.md")).toContain("| mean days | 64 → 66 | +3.1% | BEYOND 1% |");

  write("s.yaml", `${GUARDED}rules: { costPerDay: 2.01 }`);
  expect(await run("check", "s.yaml")).toMatchObject({ status: 0, stdout: expect.stringContaining("within 1%") });
  write("s.yaml", `${GUARDED}variants: { base: {}, more: {} }`);
  expect(await run("check", "s.yaml")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("case added: more"),
  });
});

test("a baseline of format 1 still opens", async () => {
  const { run } = workspace({ "s.yaml": GUARDED, "s.baseline.json": readFileSync("test/cli/format-1.baseline.json") });
  expect(await run("check", "s.yaml")).toMatchObject({ status: 0, stdout: expect.stringContaining("nothing moved") });
});

test("--against shows what moved although the baselines were updated", async () => {
  const { run, write, path } = workspace({ "rules/s.yaml": GUARDED });
  const main = workspace();
  await run("check", "--update", "rules");
  cpSync(path("rules"), main.path("rules"), { recursive: true });
  write("rules/s.yaml", `${GUARDED}rules: { range: 2 }`);
  await run("check", "--update", "rules");
  expect((await run("check", "rules")).status).toBe(0);
  expect(await run("check", "rules", "--against", main.folder)).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("64 → 32"),
  });
});

test("a failure is annotated at its line, and written as JUnit with its text intact", async () => {
  const expectations =
    'expect:\n  - { metric: days, atMost: 99 }\n  - { name: "<a>, b: 5%\\n::error::x\\e", metric: days, atMost: 9 }';
  const { runWith, read } = workspace({ "s.yaml": `system: step-die\n${expectations}` });
  const { status, stdout } = await runWith({ GITHUB_ACTIONS: "true" }, ["check", "s.yaml", "--junit", "junit.xml"]);
  expect([status, stdout.match(/^\s*::.*/gm)]).toEqual([
    1,
    [
      "::error file=s.yaml,line=4,col=5,title=<a>%2C b%3A 5%25 %3A%3Aerror%3A%3Ax\ufffd::The mean time is 64 days, but should be at most 9 days.",
    ],
  ]);
  expect(read("junit.xml")).toMatch(
    /<testsuite name="s.yaml" tests="2" failures="1" errors="0">.*<testcase name="&lt;a&gt;, b: 5% ::error::x\ufffd" classname="s.yaml"><failure /,
  );
});

test.each([
  [{ "s.yaml": "system: step-die" }, "s.yaml", 2, "Nothing to check"],
  [{ "s.yaml": "system: step-die" }, ".", 2, "Nothing to check"],
  [{ "s.yaml": "system: step-die\nexpect: []" }, ".", 2, "Nothing to check"],
  [
    { "ok.yaml": "system: step-die\nexpect: [{ metric: days, atMost: 99 }]", "s.yaml": "system: step-die\nexpcet: []" },
    ".",
    2,
    'Did you mean "expect"',
  ],
  [
    {
      "s.yaml": "system: step-die\nexpect: [{ metric: days, atMost: 99 }]",
      "tsconfig.json": '{ "extends": "./base.json" }',
    },
    ".",
    0,
    "1 passed",
  ],
  [
    { "ok.yaml": "system: step-die\nexpect: [{ metric: days, atMost: 99 }]", "s.yaml": "expect: [" },
    ".",
    2,
    "is not closed",
  ],
  [{ "s.yaml": GUARDED, "s.baseline.json": "<<<<<<< HEAD" }, ".", 2, "not valid JSON"],
  [{ "s.yaml": GUARDED, "s.baseline.json": '{ "format": 2 }' }, ".", 2, "newer Whetstone"],
  [
    { "s.yaml": "system: step-die\nmethod: simulate\ntrials: 1000\nexpect: [{ metric: days, atMost: 64 }]" },
    ".",
    3,
    "raise `trials`",
  ],
])("checking %j as %s exits with %i", async (files, path, status, text) => {
  const done = await workspace(files).run("check", path);
  expect([done.status, done.stdout + done.stderr]).toEqual([status, expect.stringContaining(text)]);
});
