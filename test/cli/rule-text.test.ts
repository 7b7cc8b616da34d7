import { expect, test } from "vitest";
import { workspace } from "../support/command.ts";

test("the starter rule runs, with the same bytes on workers and in shards, which must be of one rule", async () => {
  const { run: whetstone, write } = workspace();
  const starter = (await whetstone("init", "rule")).stdout;
  write("rule.yaml", starter);
  const run = async (...more: string[]) =>
    (await whetstone("run", "rule.yaml", "--json", "--trials", "40000", ...more)).stdout;
  const whole = await run("--workers", "2");
  const { days, gold } = JSON.parse(whole).cases[1].metrics;
  expect(gold.mean).toBeCloseTo(5 * days.mean);
  for (const shard of [1, 2]) write(`${shard}.json`, await run("--shard", `${shard}/2`));
  expect((await whetstone("merge", "1.json", "2.json", "--json")).stdout).toBe(whole);

  write("rule.yaml", starter.replace("roll == 1", "roll == 2"));
  write("2.json", await run("--shard", "2/2"));
  expect(await whetstone("merge", "1.json", "2.json")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("mismatched"),
  });
});
