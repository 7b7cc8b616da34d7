import { expect, test } from "vitest";
import { workspace } from "../support/command.ts";

const RULE = `import { defineSystem, z } from "whetstone";
import { SIDES } from "./die.mjs";
export default defineSystem({
  name: "wait",
  unit: "days",
  setup: z.object({}),
  model: () => ({
    start: () => ({ over: false }),
    step(state, dice) { state.over = dice.roll(SIDES) <= 1; },
    done: (state) => state.over,
  }),
});`;

const FILES = {
  "s.yaml": "system: ./rule.mjs\ntrials: 40000\n",
  "rule.mjs": RULE,
  "die.mjs": "export const SIDES = 4;",
};

test("shards merge only if their rule's code is the same", async () => {
  const { run, read, write } = workspace(FILES);
  const shard = async (index: number) =>
    write(`${index}.json`, (await run("run", "s.yaml", "--shard", `${index}/2`, "--json")).stdout);
  const merged = async (edits: Record<string, string>) => {
    for (const [name, text] of Object.entries({ ...FILES, ...edits })) write(name, text);
    await shard(2);
    return await run("merge", "1.json", "2.json", "--json");
  };
  await shard(1);
  expect(JSON.parse((await merged({})).stdout).cases[0]).toMatchObject({
    trials: 40_000,
    metrics: { days: { exact: 4 } },
  });
  const refused = { status: 2, stdout: "", stderr: expect.stringContaining("mismatched") };
  expect(await merged({ "rule.mjs": RULE.replace("<= 1", "<= 2") })).toEqual(refused);
  expect(await merged({ "die.mjs": "export const SIDES = 6;" })).toEqual(refused);
  write("2.json", read("2.json").replace('"index":2', '"index":1'));
  expect((await run("merge", "2.json")).stderr).toContain("has been changed since it was written");
});

test("shards merge only if their rule's text is the same, wherever its file lies", async () => {
  const scenario = (sides: number) => `trials: 40000\nsystem: { state: { n: 0 }, step: n = d${sides}, done: n == 1 }`;
  const { run, write } = workspace({
    "s.yaml": scenario(4),
    "moved/s.yaml": `\n${scenario(4)}`,
    "other/s.yaml": scenario(6),
  });
  const shard = async (file: string, index: number) =>
    write(`${index}.json`, (await run("run", file, "--shard", `${index}/2`, "--json")).stdout);
  await shard("s.yaml", 1);
  for (const [file, status] of [
    ["moved/s.yaml", 0],
    ["other/s.yaml", 2],
  ] as const) {
    await shard(file, 2);
    expect((await run("merge", "1.json", "2.json", "--json")).status, file).toBe(status);
  }
});
