import { expect, test } from "vitest";
import { loadScenario, run } from "../../src/index.ts";
import { VOYAGE_FILE } from "../support/by-hand.ts";
import { workspace } from "../support/command.ts";

// With a d1, a voyage takes delay + 1 days, so the mean tells which layer won.
const LAYERS = [
  "extends: base.yaml",
  "setup: { delay: 19 }",
  "sweep: { setup.delay: [29] }",
  "set: { setup.delay: 39 }",
];
const { json, path } = workspace({
  "base.yaml": `system: ${VOYAGE_FILE}\nmethod: exact\nsetup: { die: 1, delay: 9 }`,
  ...Object.fromEntries(LAYERS.map((_, top) => [`${top}.yaml`, LAYERS.slice(0, top + 1).join("\n")])),
});
const days = async (top: number, set = {}) =>
  (await run(loadScenario(path(`${top}.yaml`)), { set })).cases[0].metrics.days.mean;

test("each layer of a file beats those before it, and the library's `set` beats them all", async () => {
  for (const top of LAYERS.keys())
    expect([await days(top), await days(top, { "setup.delay": 59 })], LAYERS[top]).toEqual([10 * (top + 1), 60]);
});

test("--set beats the file's `set`, and --vary beats --set", async () => {
  const set = ["3.yaml", "--set", "setup.delay=59"];
  expect((await json("run", ...set)).cases[0].metrics.days.mean).toBe(60);
  expect((await json("tune", ...set, "--vary", "setup.delay=69", "--minimize", "days")).candidates[0].value).toBe(70);
});

test("an option beats the file's key of the same name", async () => {
  const result = await json("run", "0.yaml", "--method", "roll", "--trials", "7", "--seed", "mine");
  expect(result).toMatchObject({ seed: "mine", cases: [{ method: "roll", trials: 7 }] });
});
