import { spawnSync } from "node:child_process";
import { expect, test, vi } from "vitest";
import { buildScenario, charts, loadScenario, Refusal, run } from "../src/index.ts";

const scenario = buildScenario({ system: "step-die", method: "exact" });
const circular: Record<string, unknown> = {};
circular.setup = circular;

test.each<[string, () => unknown]>([
  ["`workers` takes a whole number from 1", () => run(scenario, { workers: 0 })],
  ["`workers` takes a whole number from 1", () => run(scenario, { workers: 1.5 })],
  ["`set` takes values by path", () => run(scenario, { set: "setup.level=2" as never })],
  ["`onProgress` takes a function", () => run(scenario, { onProgress: true as never })],
  ["`signal` takes an AbortSignal", () => run(scenario, { signal: new AbortController() as never })],
  ['trials: "NaN" is not allowed', () => run(scenario, { trials: Number.NaN })],
  ["options are an object", () => run(scenario, null as never)],
  ['run takes what loadScenario or buildScenario returns, not "a.yaml"', () => run("a.yaml" as never)],
  ["buildScenario takes an object", () => buildScenario(null as never)],
  ["system: it is required", () => buildScenario({ system: null as never })],
  ["defineSystem", () => buildScenario({ system: { model: 1 } as never })],
  ["holds itself", () => buildScenario({ system: "step-die", ...circular })],
  ["loadScenario takes the path", () => loadScenario(undefined as never)],
  ["charts takes the result", () => charts(scenario as never)],
])("the library refuses: %s", async (message, call) => {
  const error = await (async () => call())().catch((thrown) => thrown);
  expect(error).toBeInstanceOf(Refusal);
  expect((error as Refusal).message).toContain(message);
});

test("a misspelt option earns a warning", async () => {
  const warning = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
  await run(scenario, { trails: 5 } as never);
  expect(warning.mock.calls).toEqual([
    [expect.stringContaining('"trails". Did you mean "trials"?'), "WhetstoneWarning"],
  ]);
  warning.mockRestore();
});

test("a refusal that nobody catches prints its message, and little else", () => {
  const program = 'import { buildScenario } from "./dist/index.js"; buildScenario({ system: "step-dye" });';
  const { stderr } = spawnSync(process.execPath, ["--input-type=module", "-e", program], { encoding: "utf8" });
  expect(stderr).toContain('unknown system "step-dye". Did you mean "step-die"?');
  expect(stderr.length).toBeLessThan(3000);
});
