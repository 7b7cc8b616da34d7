import { expect, test } from "vitest";
import { workspace } from "../support/command.ts";

// Five digits make 100,000 states, which is more than the tables hold.
const DIGITS = `import { defineSystem, z } from "whetstone";
export default defineSystem({
  name: "digits", unit: "days", setup: z.object({}),
  model: () => ({ steps: 5, start: () => ({ x: 0 }), step(s, d) { s.x = s.x * 10 + d.roll(10) - 1; }, measure: (s) => ({ x: s.x % 7 }) }),
});`;

test("a rule that outgrows its tables gives the same result in shards as whole", async () => {
  const { run, write } = workspace({ "r.mjs": DIGITS, "s.yaml": "system: ./r.mjs\ntrials: 20000" });
  for (const index of [1, 2])
    write(`${index}.json`, (await run("run", "s.yaml", "--shard", `${index}/2`, "--json")).stdout);
  const merged = await run("merge", "1.json", "2.json", "--json");
  expect([merged.status, merged.stdout]).toEqual([0, (await run("run", "s.yaml", "--json")).stdout]);
});
