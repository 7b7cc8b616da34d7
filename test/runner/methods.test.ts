import { expect, test } from "vitest";
import { buildScenario, run } from "../../src/index.ts";

test("a case with no exact answer is refused by name, with the cause and the remedy", async () => {
  const setup = { seasons: 10, life: 22, skills: { A: { tries: 3 }, B: { tries: 2 }, C: { rating: 30 } } };
  const scenario = buildScenario({ system: "kung-fu", variants: { crowded: { setup } } });
  await expect(run(scenario, { method: "exact" })).rejects.toThrow(
    /"crowded".*budget can run short.*method to simulate/,
  );
});
