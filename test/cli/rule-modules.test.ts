import { expect, test } from "vitest";
import { workspace } from "../support/command.ts";

/** A rule that waits for a 1 on a die, so that its mean is the die's sides. */
const waiting = ({ head = "", setup = "", sides = "4", step = "" }) => `import { defineSystem, z } from "whetstone";
${head}
export default defineSystem({
  name: "wait", unit: "days", setup: z.object({ ${setup} }),
  model: ({ setup }) => ({
    start: () => ({ over: false }),
    step(state, dice) { ${step}; state.over = dice.roll(${sides}) === 1; },
    done: (state) => state.over,
  }),
});`;

const SCENARIO = "system: ./rule.mjs\nmethod: exact\n";
const means = ({ cases }: { cases: { metrics: { days: { mean: number } } }[] }) =>
  cases.map(({ metrics }) => metrics.days.mean);

test("what a rule prints goes to stderr, from the main thread and from workers", () => {
  const rule = waiting({
    head: 'console.log("loading");',
    step: 'console.log("stepping"); process.stdout.write("raw")',
  });
  const { runBuilt } = workspace({ "s.yaml": SCENARIO, "rule.mjs": rule });
  const { stdout, stderr } = runBuilt("run", "s.yaml", "--json", "--workers", "1");
  expect([means(JSON.parse(stdout)), stderr]).toEqual([[4], expect.stringMatching(/loading.*stepping\nraw/s)]);
  expect(JSON.parse(runBuilt("explain", "s.yaml", "--odds", "--json").stdout).outcomes).toHaveLength(2);
});

test("a default import from CommonJS is its exports", async () => {
  const head = 'import a from "./a.cjs"; import b from "./b.js"; import c from "./c.json"; import d from "./d.mjs";';
  const { json } = workspace({
    "s.yaml": SCENARIO,
    "rule.mjs": waiting({ head, sides: "a.sides + b() + c.sides + d" }),
    "a.cjs": "module.exports = { sides: 1 };",
    "b.js": "module.exports = () => 2;",
    "c.json": '{ "sides": 4 }',
    "d.mjs": "export default 8;",
  });
  expect(means(await json("run", "s.yaml"))).toEqual([15]);
});

test("every branch of a discriminated union can be given, and none takes another's keys", async () => {
  const setup = `die: z.discriminatedUnion("kind", [
    z.object({ kind: z.literal("plain"), sides: z.int() }),
    z.object({ kind: z.literal("doubled"), half: z.int().default(5) }),
  ]).default({ kind: "plain", sides: 6 })`;
  const { json, run, write } = workspace({
    "rule.mjs": waiting({ setup, sides: "setup.die.sides ?? 2 * setup.die.half" }),
    "s.yaml": `${SCENARIO}setup: { die: { kind: plain, sides: 3 } }
variants: { a: {}, b: { setup.die.kind: Doubled }, c: { setup: { die: { kind: doubled, half: 4 } } }, d: { setup.die: null } }`,
  });
  expect(means(await json("run", "s.yaml"))).toEqual([3, 10, 8, 6]);
  write("s.yaml", `${SCENARIO}setup: { die: { kind: doubled, sides: 3 } }`);
  expect((await run("run", "s.yaml")).stderr).toContain(
    "setup.die.sides: it does not go with the others here, which take kind and half",
  );
  write("s.yaml", `${SCENARIO}setup: { die: { kind: odd } }`);
  expect((await run("run", "s.yaml")).stderr).toContain("Allowed: plain or doubled");
});

test("a transform is applied once, even to a function, and results show the setting as it was given", async () => {
  const setup = "half: z.int().min(1).default(3).transform((half) => () => 2 * half)";
  const { json, run } = workspace({ "s.yaml": SCENARIO, "rule.mjs": waiting({ setup, sides: "setup.half()" }) });
  const result = await json("run", "s.yaml", "--workers", "1");
  expect([means(result), result.cases[0].setup]).toEqual([[6], { half: 3 }]);
  expect(
    (await json("tune", "s.yaml", "--vary", "setup.half=1..5", "--metric", "days", "--target", "8")).candidates[0].at,
  ).toEqual({ "setup.half": 4 });
  expect((await run("init", "rule.mjs")).stdout).toContain("half: 3");
});

test("a percent sign on a setting that may be a share earns a note", async () => {
  const { run } = workspace({
    "s.yaml": `${SCENARIO}setup: { p: 25% }`,
    "rule.mjs": waiting({ setup: "p: z.number()" }),
  });
  expect((await run("run", "s.yaml", "--json")).stderr).toContain(
    "setup.p is read as 25. If 25% means 0.25, write that.",
  );
});
