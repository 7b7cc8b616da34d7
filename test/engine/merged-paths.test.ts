import fc from "fast-check";
import { expect, test } from "vitest";
import { MergedPaths } from "../../src/engine/explore/merged-paths.ts";
import { stateHash } from "../../src/engine/model/step/state.ts";

// Some of these hash alike, such as 0, false and null.
const value = fc.constantFrom(0, -0, 1, 97, 0.1 + 0.2, 0.3, 2 ** 53, true, false, null, "", "a", "1");
const amount = fc.constantFrom(0, 1, 0.5);
const path = fc.record({
  state: fc.oneof(fc.record({ a: value }), fc.record({ b: value }), fc.constantFrom({ a: 1, b: 1 }, { b: 1, a: 1 })),
  spent: amount,
  counts: fc.tuple(amount),
  rounds: fc.nat(1),
});

test("paths are merged where their JSON is equal, and nowhere else", () => {
  const textOf = ({ state, spent, counts, rounds }: Record<string, unknown>) =>
    JSON.stringify([state, spent, counts, rounds]);
  fc.assert(
    fc.property(fc.array(path, { minLength: 200, maxLength: 400 }), (paths) => {
      const merged = new MergedPaths();
      const expected = new Map<string, number>();
      for (const one of paths) {
        merged.add(one.state, one, 1, one.rounds);
        expected.set(textOf(one), (expected.get(textOf(one)) ?? 0) + 1);
      }
      expect(merged.all().map((met) => [textOf({ ...met }), met.chance])).toEqual([...expected]);
    }),
    { seed: 1, numRuns: 30 },
  );
});

test("states that differ only in the names of their fields seldom share a hash, which would make merging quadratic", () => {
  const hashes = Array.from({ length: 1000 }, (_, item) => stateHash({ [`item${item}`]: true }));
  expect(new Set(hashes).size).toBeGreaterThan(990);
});
