import fc from "fast-check";
import { expect, test } from "vitest";
import { everyOutcome } from "../../src/dice/every-outcome.ts";
import type { FaceDice } from "../../src/dice/face-dice.ts";
import { NotedDice } from "../../src/dice/noted-dice.ts";
import { TooLarge } from "../../src/errors.ts";
import { gameOfCase } from "../../src/scenario/case.ts";
import { everyFall, generatedListSteps, LIST_KEYS } from "../support/generated-lists.ts";
import { generatedSteps } from "../support/generated-rules.ts";
import { ruleFile, solved } from "../support/rule-text.ts";
import { expectExactDistributions } from "../support/sampling.ts";
import { fromText } from "../support/scenarios.ts";

const fileOf = (step: string) => ruleFile(step, "state: { x: 1 }\nmetrics: { gold: }\nsteps: 1");

/** The means of x, of its square and of gold, from every run of faces through the code that rolls them. */
function bruteForce(file: string): number[] {
  const game = gameOfCase(fromText(file).cases[0]);
  const ledger = game.ledger();
  const means = [0, 0, 0];
  let paths = 0;
  everyOutcome(
    (path) => {
      if (++paths > 5000) throw new TooLarge();
      const state = game.tracks[0].start(path);
      const faces = new NotedDice({ roll: (sides: number) => path.roll(sides), startStep() {} } as FaceDice, () => {});
      ledger.clear();
      game.tracks[0].step(state, faces, ledger);
      return game.tracks[0].view(state).x as number;
    },
    (x, chance) => {
      for (const [index, value] of [x, x * x, ledger.counts[0] / 1e4].entries()) means[index] += chance * value;
    },
  );
  return means;
}

test("merging paths changes no figure of a generated rule", async () => {
  const property = fc.asyncProperty(generatedSteps(["d2", "d3", "2d2kh1"]).map(fileOf), async (file) => {
    let means: number[];
    try {
      means = bruteForce(file);
    } catch (error) {
      fc.pre(!(error instanceof TooLarge));
      throw error;
    }
    const { x, gold } = (await solved(file)).metrics;
    expect([x.mean, x.sd ** 2 + x.mean ** 2, gold.mean]).toEqual(means.map((mean) => expect.closeTo(mean, 6)));
  });
  await fc.assert(property, { seed: 6, numRuns: 80 });
});

test("a generated rule's exact means agree with its rolled ones", async () => {
  const trials = 4000;
  const property = fc.asyncProperty(
    generatedSteps(["d4", "3d4dl1", "2dF", "3d6!cs>=5", "d3ro1"]).map(fileOf),
    async (file) => {
      const [exact, rolled] = [await solved(file), await solved(file, `method: roll\ntrials: ${trials}`)];
      for (const name of ["x", "gold"]) {
        const { mean, sd } = exact.metrics[name];
        expect(Math.abs(rolled.metrics[name].mean - mean)).toBeLessThanOrEqual((4.5 * sd) / Math.sqrt(trials) + 1e-9);
      }
    },
  );
  await fc.assert(property, { seed: 7, numRuns: 15, endOnFailure: true });
});

test("a generated rule over lists is solved as a plain brute force finds it", async () => {
  const property = fc.asyncProperty(generatedListSteps, async (step) => {
    const means = everyFall(step);
    fc.pre(means !== undefined);
    const { x, gold } = (await solved(ruleFile(step.text, LIST_KEYS))).metrics;
    const scale = Math.max(1, means[1]);
    expect([x.mean, (x.sd ** 2 + x.mean ** 2) / scale, gold.mean], step.text).toEqual(
      means.with(1, means[1] / scale).map((mean) => expect.closeTo(mean, 6)),
    );
  });
  await fc.assert(property, { seed: 8, numRuns: 250, endOnFailure: true });
});

test.each(["compiled", "roll"] as const)("a generated rule over lists is sampled as it is solved: %s", (how) => {
  const property = fc.property(generatedListSteps, ({ text }) =>
    expectExactDistributions(ruleFile(text, LIST_KEYS), how),
  );
  fc.assert(property, { seed: 9, numRuns: 40, endOnFailure: true });
});
