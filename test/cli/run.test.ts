import { existsSync, readdirSync } from "node:fs";
import { resolve } from "node:path";
import { describe, expect, test } from "vitest";
import { workspace } from "../support/command.ts";

const PAIR =
  "title: Teacher?\nsystem: step-die\ntrials: 50000\nvariants: { solo: {}, teacher: { setup.teacher: true } }\n";

test("a run prints the answer, and writes a report whose result is the JSON's very bytes", async () => {
  const { run, runBuilt, read, path } = workspace({ "pair.yaml": PAIR });
  const { status, stdout, stderr } = runBuilt("run", "pair.yaml");
  expect([status, stderr]).toEqual([0, expect.stringMatching(/^Report: reports.pair.index.html\n$/)]);
  expect(stdout).toMatch(/"teacher" finishes in 36 days instead of 64, for the same 128 gp/);
  const charts = ["distribution", "finished", "time-and-money"].flatMap((id) => [`${id}.svg`, `${id}.vl.json`]);
  expect(readdirSync(path("reports/pair")).sort()).toEqual(
    [".whetstone-report", ...charts, "index.html", "result.json", "summary.csv"].sort(),
  );
  expect(read("reports/pair/result.json")).toBe((await run("run", "pair.yaml", "--json", "--workers", "3")).stdout);
});

test("options go on top of the file, and --json writes no report", async () => {
  const { json, path } = workspace({ "pair.yaml": PAIR });
  const result = await json(
    "run",
    "pair.yaml",
    "--case",
    "Teacher",
    "--set",
    "setup.teacher.fee=5",
    "--trials",
    "1",
    "--trials",
    "10k",
    "--seed",
    "007",
  );
  expect(result).toMatchObject({
    format: 1,
    seed: "007",
    cases: [{ name: "teacher", trials: 10_000, setup: { teacher: { fee: 5 } } }],
  });
  expect(existsSync(path("reports"))).toBe(false);
});

test("--metric over two axes prints a grid for each variant", async () => {
  const words = ["run", "grid.yaml", "--metric", "gained", "--no-report", "--format"];
  const { run } = workspace({
    "grid.yaml": `extends: ${JSON.stringify(resolve("scenarios/con-odds-map.yaml"))}
sweep: { setup.value: [6, 8], setup.skill: [20, 30, 40] }`,
  });
  expect((await run(...words, "markdown")).stdout).toMatch(
    /\*\*teacher: Chance of raising CON\*\*\n\n\| CON \\\\ Resilience \| 20 \| 30 .*\n.*\n\| 6 \| 30% \| 40% /,
  );
  expect((await run(...words, "bbcode")).stdout).toContain("[tr][td]6[/td][td]30%[/td]");
  expect((await run(...words, "csv")).stdout).toContain("\n6,0.3,0.4,");
});

test("--at-step reads a curve", async () => {
  const { run } = workspace({
    "s.yaml": "system: kung-fu\nmethod: exact\nsetup: { skills: { A: { rating: 50, plan: neglect } } }",
  });
  expect(
    (await run("run", "s.yaml", "--metric", "a.rating", "--at-step", "8", "--no-report", "--format", "csv")).stdout,
  ).toContain("base,48\n");
});

test.each(["step-die", "characteristic", "kung-fu", "experience-roll", resolve("scenarios/rules/usage-die.ts")])(
  "the starter for %s runs as it is",
  async (system) => {
    const { run, write, json } = workspace();
    write("s.yaml", (await run("init", system)).stdout);
    expect((await json("run", "s.yaml", "--trials", "100")).cases[0].trials).toBe(100);
    expect((await run("systems", system)).stdout).toContain("setup.");
  },
);

test.each([
  [["rnu"], 'Did you mean "run"'],
  [[], "Name a command"],
  [["run"], "Usage: whetstone run"],
  [["run", "pair.yaml", "--trails", "5"], 'Did you mean "--trials"'],
  [["run", "pair.yaml", "--trials", "1,5"], "--trials: trials: this number has a decimal comma"],
  [["run", "pair.yaml", "--workers", "0"], "--workers"],
  [["run", "pair.yaml", "--set", "level"], "not PATH=VALUE"],
  [["run", "pair.yaml", "--case", "taecher"], 'Did you mean "teacher"'],
  [["run", "missing.yaml"], "missing.yaml: it cannot be read: no such file"],
  [["run", "sub"], "this is a folder"],
  [["run", "latin.yaml"], "latin.yaml:2:8: the file is not UTF-8"],
  [["run", "big.yaml"], "limit of 5 MB"],
  [["run", "pair.yaml", "sub/pair.yaml"], "the same name"],
  [["run", "pair.yaml", "--trials", "1e12", "--out", "pair.yaml/report"], "Cannot write the report"],
  [["run", "pair.yaml", "--trials", "1e12", "--out", "sub"], "was not written by an earlier report"],
  [["run", resolve("bench/crowded.yaml"), "--method", "exact"], "budget can run short"],
  [["run", "pair.yaml", "--shard", "1/2", "--json", "--precision", "1%"], "--shard cannot be used with a precision"],
  [["tune", "pair.yaml", "--vary", "rules.range=1..2"], "nothing to tune towards"],
  [["tune", "pair.yaml", "--vary", "rules.rnage=1..2", "--minimize", "days"], 'Did you mean "range"'],
])("%j exits with 2 and says why", async (words, reason) => {
  const latin = Buffer.from("system: step-die\ntitle: Épée", "latin1");
  const { run } = workspace({
    "pair.yaml": PAIR,
    "sub/pair.yaml": PAIR,
    "sub/index.html": "mine",
    "latin.yaml": latin,
    "big.yaml": words[1] === "big.yaml" ? "#".repeat(5_000_001) : "",
  });
  expect(await run(...words)).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(reason) });
});

test("a new report removes the last one's stale charts, and nothing else", async () => {
  const { run, path, write } = workspace({ "pair.yaml": PAIR });
  await run("run", "pair.yaml", "--out", "out");
  write("out/notes.txt", "mine");
  await run("run", "pair.yaml", "--out", "out", "--case", "solo");
  expect(["time-and-money.svg", "notes.txt", "finished.svg"].map((name) => existsSync(path(`out/${name}`)))).toEqual([
    false,
    true,
    true,
  ]);
});

test("sensitivity and tune give their JSON, a report, and an exit code", async () => {
  const { run, json, path } = workspace({ "s.yaml": "system: step-die\nexpect: [{ metric: days, atMost: 1 }]" });
  expect(await json("sensitivity", "s.yaml", "--metric", "days")).toMatchObject({
    base: 64,
    effects: expect.arrayContaining([expect.objectContaining({ path: "rules.range", to: 2, value: 32 })]),
  });
  const tuning = await json(
    "tune",
    "s.yaml",
    "--vary",
    "rules.range=1,2",
    "rules.ladder=[20,4],[12,4]",
    "--metric",
    "days",
    "--target",
    "14",
  );
  expect(tuning.candidates[0]).toMatchObject({
    at: { "rules.range": 2, "rules.ladder": [20, 4] },
    value: 14,
    met: true,
  });
  expect(await run("tune", "s.yaml", "--vary", "rules.range=[1, 2]")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("rules:\n  range: 2"),
  });
  await run("sensitivity", "s.yaml");
  expect(
    ["tune/candidates.svg", "sensitivity/tornado.svg"].map((name) => existsSync(path(`reports/s/${name}`))),
  ).toEqual([true, true]);
});

describe("shards", () => {
  const scenario =
    "system: kung-fu\ntrials: 70000\nsetup: { seasons: 4, skills: { 2: {}, 1: { tries: 3 } } }\nvariants: { a: {}, b: { setup.life: 24 } }\nrules: { combatPenalty: 1 }";
  const space = workspace({ "s.yaml": scenario });
  const { run, write, read } = space;
  const shard = async (part: string, ...more: string[]) => {
    const name = `${[part.replace("/", "-"), ...more].join("")}.json`;
    write(name, (await run("run", "s.yaml", "--shard", part, "--json", ...more)).stdout);
    return name;
  };

  test.each(["simulate", "auto"])(
    "merge into the very bytes of the whole run and its report, with --method %s",
    async (method) => {
      const files = [];
      for (const part of ["3/3", "1/3", "2/3"]) files.push(await shard(part, "--method", method));
      expect((await run("merge", ...files, "--json")).stdout).toBe(
        (await run("run", "s.yaml", "--json", "--method", method)).stdout,
      );
      await run("merge", ...files, "--out", "merged");
      await run("run", "s.yaml", "--method", method, "--out", "whole");
      expect(read("merged/index.html") === read("whole/index.html")).toBe(true);
    },
  );

  test("that are missing, doubled, mismatched or damaged are refused", async () => {
    const [first, second, other] = [await shard("1/2"), await shard("2/2"), await shard("2/2", "--seed", "other")];
    write("edited.json", read(second).replace(/"weight":\d/, '"weight":9'));
    for (const [reason, ...files] of [
      ["Missing shard: 2/2", first],
      ["given twice", first, first, second],
      ["mismatched", first, other],
      ["has been changed", first, "edited.json"],
      ["not a whole shard", first, "s.yaml"],
    ])
      expect(await run("merge", ...files)).toMatchObject({ status: 2, stderr: expect.stringContaining(reason) });
  });
});
