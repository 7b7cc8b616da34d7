import fc from "fast-check";
import { expect, test } from "vitest";
import type { Fact, FactOf } from "../../../src/analysis/facts/facts.ts";
import { branchesOf, type Condition } from "../../../src/analysis/facts/rule-of-thumb.ts";
import { type DecisionTree, preferencesFor, type Test } from "../../../src/engine/solve/policy/decision-tree.ts";
import type { Ask, CaseResult } from "../../../src/stats/result.ts";
import { answered, casesOf, type Figures, figures, madeCase } from "../../support/generated-results.ts";

// Each claim is checked against the raw figures, by comparing every pair that it covers.

const RUNS = { seed: 25, numRuns: 600 };
const raw = ({ metrics }: CaseResult) => metrics.x.mean;
const lineOf = ({ means }: Figures, { variant }: CaseResult) => means[Number(variant)];

/** A difference is beyond doubt at twice its margin, which is √2 times that of either figure. */
const clear = ({ margin }: Figures, a: number, b: number) =>
  Math.abs(a - b) > 2 * Math.SQRT2 * margin ? Math.sign(a - b) : 0;

/** The ways in which any later figure clearly differs from any earlier one. */
const waysIn = (made: Figures, line: number[]) =>
  [...new Set(line.flatMap((early, index) => line.slice(index + 1).map((late) => clear(made, late, early))))]
    .filter((way) => way)
    .sort();

/** Checks every fact of one kind, and that the results have such facts at all. */
function holds<Kind extends Fact["kind"]>(
  kind: Kind,
  results: fc.Arbitrary<Figures>,
  check: (fact: FactOf<Kind>, made: Figures, answer: string) => void,
  { place, ask }: { place?: (point: number) => Record<string, number>; ask?: Ask } = {},
): void {
  let seen = 0;
  const property = fc.property(results, (made) => {
    const { facts, answer } = answered(casesOf(made, place), ask);
    expect(answer).not.toMatch(/undefined|NaN|Infinity/);
    for (const fact of facts.filter((each) => each.kind === kind)) {
      seen++;
      check(fact as FactOf<Kind>, made, answer);
    }
  });
  fc.assert(property, RUNS);
  expect(seen).toBeGreaterThan(10);
}

const SWEPT = figures([2, 6], [2, 4]);
const GRID = { place: (point: number) => ({ "rules.a": point >> 1, "rules.b": point & 1 }) };

test("a line rises, falls or stays just as its figures do, and no peak or trough goes untold", () =>
  holds("line", figures([1, 1], [2, 6]), ({ courses: [course], plateau }, made, answer) => {
    const [line] = made.means;
    const ways = waysIn(made, line);
    expect([raw(course.lowest), raw(course.highest)]).toEqual([Math.min(...line), Math.max(...line)]);
    if (plateau)
      for (const value of line.slice(Number(plateau.at["rules.n"])))
        expect(clear(made, value, line[line.length - 1])).toBe(0);
    if (course.shape === "uneven") return expect(answer).toContain("unevenly");
    expect([/ falls /.test(answer), / rises /.test(answer), / stays /.test(answer)]).toEqual([
      ways.includes(-1),
      ways.includes(1),
      ways.length === 0,
    ]);
    for (const { way, from, to } of course.legs)
      expect(waysIn(made, line.slice(Number(from.at["rules.n"]), Number(to.at["rules.n"]) + 1))).toEqual([way]);
  }));

test("a variant is highest throughout only if it is above every other at every point", () =>
  holds("leader", SWEPT, ({ line: { cases }, way, level }, made, answer) => {
    const ours = lineOf(made, cases[0]);
    const signs = ours.map((value, point) =>
      made.means.filter((line) => line !== ours).map((line) => clear(made, value, line[point])),
    );
    expect(signs.flat()).not.toContain(-way);
    expect(level.map(({ at }) => at["rules.n"])).toEqual(
      signs.flatMap((each, point) => (each.includes(0) ? point : [])),
    );
    expect(new RegExp(`"${cases[0].variant}" is ${way > 0 ? "high" : "low"}e(r|st) throughout`).test(answer)).toBe(
      level.length === 0,
    );
  }));

test("lines cross where they change places, and only there", () => {
  holds("crossing", figures([2, 3], [2, 5]), ({ stretches }, made) => {
    for (const { sign, pairs } of stretches)
      for (const [one, base] of pairs) expect(clear(made, raw(one), raw(base))).toBe(sign);
    expect(stretches.map(({ sign }) => sign)).toEqual(expect.arrayContaining([1, -1]));
    expect(stretches.flatMap(({ pairs }) => pairs)).toHaveLength(made.means[0].length);
  });
  const property = fc.property(SWEPT, (made) => {
    const isAbove = (a: number[], b: number[]) => a.some((value, point) => clear(made, value, b[point]) > 0);
    const crosses = made.means.some((a) => made.means.some((b) => isAbove(a, b) && isAbove(b, a)));
    expect(answered(casesOf(made)).facts.some(({ kind }) => kind === "crossing" || kind === "reordered")).toBe(crosses);
  });
  fc.assert(property, RUNS);
});

test("a sweep makes no difference only if it moves no variant at any point", () =>
  holds("ends", SWEPT, ({ ends, isFlat }, made) => {
    expect(isFlat).toBe(made.means.every((line) => waysIn(made, line).length === 0));
    const columns = [0, -1].map((end) => made.means.map((line) => line.at(end) as number));
    expect(ends.map(({ lowest, highest }) => [raw(lowest), raw(highest)])).toEqual(
      columns.map((column) => [Math.min(...column), Math.max(...column)]),
    );
  }));

test("variants are level only if they are so at every point", () =>
  holds("level", figures([2, 2], [2, 2]), (_, made) => {
    expect(made.means[0].map((value, point) => clear(made, value, made.means[1][point]))).toEqual([0, 0]);
  }));

test("a setting matters more for the variant that it moves further, and not at all for one that it leaves still", () =>
  holds("reach", SWEPT, ({ most, least, still }, made) => {
    const span = (line: number[]) => Math.max(...line) - Math.min(...line);
    expect(span(lineOf(made, most.cases[0]))).toBeGreaterThanOrEqual(1.499 * span(lineOf(made, least.cases[0])));
    for (const { cases } of still) expect([span(lineOf(made, cases[0])), made.margin]).toEqual([0, 0]);
  }));

test("two variants have no difference only if they are equal, however small they are", () =>
  holds("pair", figures([2, 2], [1, 1]), (_, made, answer) => {
    const sign = clear(made, made.means[1][0], made.means[0][0]);
    const none = made.margin ? "no clear difference" : "no difference";
    expect(answer).toMatch(new RegExp(`${["less", none, "more"][sign + 1]}\\.$`));
  }));

test("a ranking starts with the highest, and parts only those that clearly differ", () =>
  holds("ranking", figures([3, 7], [1, 1]), ({ places }, made) => {
    expect(places.flat().map(raw)).toEqual(made.means.flat().sort((a, b) => b - a));
    for (const [index, place] of places.entries()) {
      for (const one of place) expect(clear(made, raw(one), raw(place[0]))).toBe(0);
      if (index > 0) expect(clear(made, raw(places[index - 1][0]), raw(place[0]))).toBe(1);
    }
  }));

test("on a grid, a figure rises with a setting only if it never falls with it", () =>
  holds(
    "effects",
    figures([1, 1], [6, 6]),
    ({ effects }, made) => {
      const [all] = made.means;
      const lines = [
        [
          [0, 2, 4],
          [1, 3, 5],
        ],
        [
          [0, 1],
          [2, 3],
          [4, 5],
        ],
      ];
      const ways = lines.map(
        (some) =>
          new Set(
            some.flatMap((line) =>
              waysIn(
                made,
                line.map((point) => all[point]),
              ),
            ),
          ),
      );
      expect(effects.map((effect) => new Set(effect.ways))).toEqual(ways);
    },
    GRID,
  ));

test("on a grid, a variant is higher in every case only if it is", () =>
  holds(
    "gaps",
    figures([2, 2], [4, 4]),
    (_, made, answer) => {
      const signs = made.means[1].map((value, point) => clear(made, value, made.means[0][point]));
      expect([
        /higher than "0" in every case/.test(answer),
        /lower than "0" in every case/.test(answer),
        /anywhere/.test(answer),
      ]).toEqual([1, -1, 0].map((way) => signs.every((sign) => sign === way)));
    },
    GRID,
  ));

test("a variant pays only from a threshold if it pays at every point past it, and at none before", () => {
  let seen = 0;
  const property = fc.property(figures([2, 2], [2, 5]), (made) => {
    const cases = casesOf(made).map(
      (one): CaseResult => ({ ...one, about: { ...one.about, better: { x: "higher" } } }),
    );
    for (const fact of answered(cases, { figures: [], worth: "1" }).facts) {
      if (fact.kind !== "threshold") continue;
      const turn = Number(fact.paying[0].one.at["rules.n"]);
      const pays = made.means[1].map((value, point) => clear(made, value, made.means[0][point]) > 0);
      expect(pays).toEqual(pays.map((_, point) => (fact.isUp ? point >= turn : point <= turn)));
      seen++;
    }
  });
  fc.assert(property, RUNS);
  expect(seen).toBeGreaterThan(10);
});

test('a time is "always" the same only if it is known never to differ', () => {
  const property = fc.property(
    fc.constantFrom(0, 1e-7, 0.005, 0.2),
    fc.constantFrom(0, 1e-6),
    fc.constantFrom(0, 1e-5),
    (late, margin, unfinished) => {
      const one = madeCase("0", {}, 3, margin);
      const histogram: [number, number][] = [
        [3, 1 - late],
        [4, late],
      ];
      const x = { ...one.metrics.x, sd: Math.sqrt(late * (1 - late)), histogram };
      const about = { ...one.about, goal: true, steps: null, unit: "x", time: "x" };
      const { answer } = answered([{ ...one, about, unfinished, metrics: { x } }]);
      expect(answer.startsWith("It always")).toBe(late + margin + unfinished === 0);
      expect(answer.includes("always")).toBe(late < 0.01);
    },
  );
  fc.assert(property, { ...RUNS, numRuns: 100 });
});

test("the branches of a rule of thumb choose just as its tree does, in any order", () => {
  const [key, value] = [fc.constantFrom("a", "b"), fc.integer({ min: 0, max: 4 })];
  const tests = fc.oneof(
    fc.record({ key, sign: fc.constantFrom("<=", "<=", "=="), value }),
    fc.constantFrom({ key: "a", sign: "<", other: "b" }, { key: "b", sign: "<", other: "a" }),
  ) as fc.Arbitrary<Test>;
  const leaf = fc.constantFrom("x", "y", "z").map((option): DecisionTree => ({ take: [{ option }] }));
  const tree = (depth: number): fc.Arbitrary<DecisionTree> =>
    depth === 0
      ? leaf
      : fc.oneof(leaf, { weight: 4, arbitrary: fc.record({ test: tests, yes: tree(depth - 1), no: tree(depth - 1) }) });
  function meets(seen: Record<string, number>, condition: Condition): boolean {
    const ours = seen[condition.key];
    if ("other" in condition) return ours < seen[condition.other] === condition.isLess;
    const { above = -Infinity, atMost = Infinity, is = ours, isNot } = condition;
    return ours > above && ours <= atMost && ours === is && !isNot.includes(ours);
  }
  const values = [-1, 0, 0.5, 1, 2, 2.5, 3, 4, 5];
  const property = fc.property(tree(3), (made) => {
    const branches = branchesOf(made);
    const states = values.flatMap((a) => values.map((b) => ({ a, b })));
    const taken = states.map((seen) =>
      branches.filter(({ when }) => when.some((all) => all.every((each) => meets(seen, each)))).map(({ take }) => take),
    );
    expect(taken).toEqual(states.map((seen) => [preferencesFor(made, seen)]));
  });
  fc.assert(property, { ...RUNS, numRuns: 300 });
});
