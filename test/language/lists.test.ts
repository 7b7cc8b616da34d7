import { describe, expect, test } from "vitest";
import { sortedFaces } from "../../src/dice/sorted-faces.ts";
import { compileExpression } from "../../src/language/compile.ts";
import { poolOf } from "../../src/language/pool.ts";
import { parseExpression } from "../../src/language/syntax/parse.ts";
import { printed } from "../../src/language/syntax/print.ts";
import { played, refusalOf, ruleFile, solved } from "../support/rule-text.ts";
import { expectExactDistributions, preparedOf, sampled } from "../support/sampling.ts";

const evaluated = (text: string) => compileExpression(parseExpression({ text, at: "" }), { names: [] }).evaluate({});
const meanOf = async (step: string, keys?: string, scenario?: string) =>
  (await solved(ruleFile(step, keys, scenario))).metrics.x.mean;
const DECK = `state: { x: 0, deck: '[2 of "omen", 3 of "calm"]' }\nsteps: 2`;

test.each<[string, unknown]>([
  ["1..4", [1, 2, 3, 4]],
  ["3..2", []],
  ["1 + 1..2 * 2", [2, 3, 4]],
  ["size([4 of 1..13])", 52],
  ['[2 of "a", "b", 0 of "c"]', ["a", "a", "b"]],
  ["[1..2, 7]", [1, 2, 7]],
  ["[[1, 2], [3]][2]", [3]],
  ["[1, 2] * [3, 4] - 1", [2, 7]],
  ["round([0.1, 0.2] * 5)", [1, 1]],
  ["[0.1, 1] + 0.2 == 0.3", [true, false]],
  ["not (2 <= [1, 2, 3] <= 2 or [true, false, false])", [false, false, true]],
  ["[size([]), sum([]), sum([true, true]), count([1, 5] > 2)]", [0, 0, 2, 1]],
  ["[any([] > 1), all([] > 1), any([1, 2] > 1), all([1, 2] > 1)]", [false, true, true, false]],
  ["[min([4, 2], 3), max(0, []), max([1, 9])]", [2, 0, 9]],
  ["sort([2, 10, -1])", [10, 2, -1]],
  ['sort(["b", "C", "a", "é", "z"])', ["a", "b", "C", "z", "é"]],
  ["sort([false, true])", [true, false]],
  ["[highest([1, 5, 3], 2), lowest([1, 5, 3], 2), lowest([1], 4), lowest([1], 0)]", [[5, 3], [3, 1], [1], []]],
  ["filter([4, 1, 6], [4, 1, 6] > 2)", [4, 6]],
  ["join([1], 2, [], [true])", [1, 2, 1]],
  ["without([1, 2, 1, 3], [1, 3, 3, 9])", [2, 1]],
  ['without(["Ace", "two"], "ACE")', ["two"]],
  ["matches([2, 5, 5, 1, 2, 5])", [3, 2, 1]],
  ['matches(["a", "b", "A"])', [2, 1]],
  ["copies([5, 2, 5, 5, 2, 1])", [3, 2, 3, 3, 2, 1]],
  ["[straight([6, 2, 3, 3, 1, 4.5]), straight([]), straight([0.5])]", [3, 0, 0]],
  ["[4 in 3..5, 3.5 in 3..5, 6 not in 3..5, 99999 in 1..1000000]", [true, false, true, true]],
  ["[1, 4] in [4, 5]", [false, true]],
  [
    "[-2 ^ 2, 2 ^ -1, 0 ^ 0, 2 ^ 3 ^ 2, 8 ^ (1 / 3), (-8) ^ (1 / 3), 1.1 ^ 2, 2 * 3 ^ 2]",
    [-4, 0.5, 1, 512, 2, -2, 1.21, 18],
  ],
  ["[2 ^ 0.5, 1.05 ^ 30.25]", [Math.SQRT2, 1.05 ** 30.25].map((power) => expect.closeTo(power, 12))],
])("%s is %j, and so is its one spelling", (text, value) => {
  expect(evaluated(text)).toEqual(value);
  expect(evaluated(printed(parseExpression({ text, at: "" })))).toEqual(value);
});

describe("the faces of a pool", () => {
  test("are found as sorted outcomes only", () => {
    const { values, chances } = sortedFaces(poolOf({ die: "plain" }, [10, 10, 1, 1, 1, 1]), 100_000);
    expect([values.length, chances.reduce((a, b) => a + b)]).toEqual([92_378, expect.closeTo(1, 12)]);
  });

  test.each([
    "4d6kh3",
    "4d6dh1",
    "3d6ro1kl2",
    "3d4!",
    "3d4!kh2",
    "3d4!dl1",
    "2d4!!",
    "3d4!!kl2",
    "3dF",
    "2d66",
    "0d6",
    "2d6dl5",
  ])("of %s add up to its total, by every method", async (dice) => {
    // Adding 0 to each keeps the list from being rolled as plain dice.
    const step = `x = sum(faces(${dice}) + 0)`;
    expect(await meanOf(step)).toBeCloseTo(await meanOf(`x = ${dice}`), 9);
    for (const how of ["compiled", "roll"] as const) expectExactDistributions(ruleFile(step), how);
  });

  test.each([
    ["x = sum(highest(faces(40d20), 3))", "x = 40d20kh3"],
    ["roll = faces(40d20)\nx = count(roll > 15)", "x = 40d20cs>=16"],
    ["roll = faces(40d20)\nkept = lowest(roll, 2)\nx = sum(kept)", "x = 40d20kl2"],
    ["x = count(4.5 > faces(40d20))", "x = 40d20cs<=4"],
    ["x = max(faces(40d20))", "x = 40d20kh1"],
    ["x = sum(highest(faces((x)d6), 2))", "x = 0"],
    ["x = sum([100 of 3d6])", "x = 300d6"],
    ["x = count([30 of 3d6] >= 11)", "x = 30d2cs2"],
  ])("%j is solved as %j is, however many ways its dice can fall", async (step, plain) => {
    expect(await meanOf(step)).toBeCloseTo(await meanOf(plain), 9);
  });

  test("are read once for all states", async () => {
    const step =
      "roll = faces(8d10)\nwidth = max(matches(roll))\nif width > 1 and x < 300: x += width + count(roll == 10)";
    const { method, metrics } = await solved(ruleFile(step, "state: { x: 0 }\nsteps: 100"), "method: auto");
    expect([method, metrics.x.max]).toEqual(["exact", 315]);
  });

  test("may be those of a dice setting, which may differ among members", async () => {
    const keys = "each: { party: { pool: 2d4 } }\nstate: { x: 0 }\nshared: { y: 0 }\nsteps: 1";
    const { metrics } = await solved(
      ruleFile("x = size(faces(pool))", keys, "setup: { party: { A: {}, B: { pool: 5d6kh3 } } }"),
    );
    expect([metrics["A.x"].mean, metrics["B.x"].mean]).toEqual([2, 3]);
  });
});

test.each([
  // Each mean is worked out by hand.
  ['if draw(deck) == "OMEN": x += 1', DECK, 0.8],
  ['x += count(draw(deck, 2) == "omen") ^ 2', DECK, 2],
  ['if draw(deck) == "omen": x += 1\ndeck = [2 of "omen", 2 of "calm"]', DECK, 0.9],
  ["x += draw(deck)", "state: { x: 0, deck: '[4 of 1..13]' }\nsteps: 3", 21],
  [
    "x += draw(deck) + max(deck) / 2\nif size(deck) == 1: deck = join(deck, 4)",
    "state: { x: 0, deck: [2, 0] }\nsteps: 2",
    5.25,
  ],
  ["x += draw(deck) > 31", "state: { x: 0, deck: '[31 of 1, 2 of 32]' }\nsteps: 2", 4 / 33],
  ["x = max(matches(faces((x + 2)d2))) - 1", "state: { x: 0 }\nsteps: 2", 0.875],
  ["x = sum(cards)", "rules: { cards: 1..4 }\nstate: { x: 0 }\nsteps: 1", 10],
  ["hand = 1..3\nx = draw(hand) * 10 + sum(hand)", undefined, 24],
  ["hand = join(hand, card)\nx = count(hand == card)", "setup: { card: ace }\nstate: { x: 0, hand: [] }\nsteps: 3", 3],
  ['if "b" in hand: x = 7\nhand = join(hand, "b")', "state: { x: 0, hand: [] }\nsteps: 2", 7],
  ["stats[d2] += d4\nx = stats[1]", "state: { x: 0, stats: [10, 20] }\nsteps: 2", 12.5],
  ["list = [1, 2, 3]\nfor item in list:\n  list[3] = 0\n  x += item", undefined, 6],
  ["for each in 1..4: x += 1", undefined, 4],
  ["x = chance(0.25, 2) + chance(9, 6) + chance(-1, 6)", undefined, 1.125],
  ["x = same(d6) + passes(30)", "define:\n  same(a): a == a\n  passes(x): d100 <= x\nstate: { x: 0 }\nsteps: 1", 1.3],
  ["x = outer(5)", "define:\n  outer(x): inner + x\n  inner: x * 2\nstate: { x: 1 }\nsteps: 1", 7],
  ["x = sum(2)", "define:\n  sum(a): a + 1\nstate: { x: 0 }\nsteps: 1", 3],
  ["table d100:\n  01-05: x = 100\n  06–95: nothing\n  96-00: x = 20", undefined, 6],
  ["table d6 - 4:\n  -3..-1: y = 6\n  0: y = 3\n  1 or more: y = 0\nx = y", undefined, 3.5],
  ["table d4 / 2:\n  1+: x = 4\n  else: nothing", undefined, 2],
  ["repeat 3:\n  table d2:\n    1: break\n    2: x += 8", undefined, 7],
  ['x = size(cards) + count(cards == "b")', `rules: { cards: '[3 of "a", "b"]' }\nstate: { x: 0 }\nsteps: 1`, 5],
  ["x = sum(cards)", "rules: { cards: [3 of 2, 1] }\nstate: { x: 0 }\nsteps: 1", 7],
  // No new word is reserved.
  [
    "faces = 2\ncount = [1, 2]\ntable = [5]\ntable[1] += faces\nfor = 1\nin = 1\nof = 2\nnothing = 3\nx = table[1] + count(count > in) + for + of + nothing",
    undefined,
    14,
  ],
  ['if mood == "lost in woods": x = 1', "state: { x: 0, mood: lost in woods }\nsteps: 1", 1],
])("%j has its mean by every method", async (step, keys, mean) => {
  expect(await meanOf(step, keys)).toBeCloseTo(mean, 9);
  for (const how of ["compiled", "tables", "roll"] as const) expectExactDistributions(ruleFile(step, keys), how);
});

test("a deck of a thousand cards is sampled", async () => {
  const { x } = (
    await solved(ruleFile("x = draw(deck)", "state: { x: 0, deck: 1..1000 }\nsteps: 3"), "method: auto\ntrials: 5000")
  ).metrics;
  expect(Math.abs(x.mean - 500.5)).toBeLessThan(4 * x.se);
});

test("which pools have tables does not depend on the blocks that were played before", () => {
  const file = ruleFile("n = 10 + d8\nx = max(matches(faces((n)d7)))", "state: { x: 0 }\nsteps: 1");
  const [fresh, used] = [preparedOf(file), preparedOf(file)];
  sampled(used, ["a", "b", "c"], 3);
  expect(sampled(used, ["d"], 500)).toEqual(sampled(fresh, ["d"], 500));
});

test("a scenario may set a list as rule text writes it", async () => {
  const keys = "rules: { cards: [omen, calm] }\nstate: { x: 0 }\nsteps: 1";
  expect(await meanOf('x = count(cards == "omen")', keys, `rules: { cards: '[3 of "omen", 9 of "calm"]' }`)).toBe(3);
});

test("a clause may keep a deck and a rolled start", async () => {
  const change = `change:\n  state: { deck: '[3 of true, 9 of false]', luck: d4, seen: [] }\n  test: |\n    success = draw(deck) or luck == 4\n    seen = join(seen, success)\n  increase: total = 99 * size(seen)`;
  const file = `system: characteristic\nsetup: { value: 8, skill: 43, maxAttempts: 2 }\n${change}`;
  expect((await solved(file)).metrics.gained.mean).toBeCloseTo(1 - (3 / 4) * (9 / 12) * (8 / 11), 9);
  for (const how of ["tables", "roll"] as const) expectExactDistributions(file, how);
});

test("a list in `choose` offers its items, and best play sees lists", async () => {
  const step = 'roll = faces(2d6)\nkeep = choose("keep", 0..2)\nx = sum(highest(roll, keep)) + sum([2 - keep of d6])';
  // The habit keeps none. The best keeps each die above 3: 2 × (3.5 + 5) / 2.
  expect(await meanOf(step)).toBe(7);
  expect(await meanOf(step, undefined, "play: { maximize: x }")).toBeCloseTo(8.5, 9);
  expect(await meanOf(step, undefined, "play: { choose: { keep: count(roll > 3) } }")).toBeCloseTo(8.5, 9);
  expectExactDistributions(ruleFile(step, undefined, "play: { maximize: x }"), "roll");
});

test("a diary shows the faces, the cards and the table's row", () => {
  const step = 'x = max(faces(2d6))\ntable draw(deck):\n  "omen", "doom": x += 1\n  else: nothing';
  expect(played(ruleFile(step, DECK.replace("steps: 2", "steps: 1")), [2, 5, 4]).diary).toEqual([
    'Step 1: d6 shows 2, 5, d5 shows 4, draws omen, row "omen", "doom", x 0 → 6, deck is now [calm, calm, calm, omen]',
  ]);
});

test.each([
  ["x = {d12, d10}kh2", "sum(highest(faces(d12, d10), 2))"],
  ["x = 2d6 keep highest", "Write 2d6kh1."],
  ["x = 4d6 drop lowest", "Write 4d6dl1."],
  ["x = 4d6 keep the 3 highest", "Write 4d6kh3."],
  ["x = highest(2d6)", "write 2d6kh1"],
  ["x = highest(4d6, 3)", "write 4d6kh3"],
  ["x = highest(faces(2d6))", "write max(faces(2d6))"],
  ["x = {1-2: injury}", "`table d6:`"],
  ["table d6:\n  1-2: injury", "A row holds statements"],
  ["roll = faces(3d10)\nif roll >= 8: x = 1", "`any(roll >= 8)`"],
  ["roll = d6\nif roll == 1-3: x = 1", "write roll in 1..3"],
  ["x = 2 ** x", "write ^"],
  ["x = sum(3d6)", "`faces(3d6)`"],
  ["x = count(5d10 >= 8)", "`faces(5d10)`"],
  ["x = count(faces(3d6))", "write size(…), and for their total, sum(…)"],
  ["x = size(faces(3d6cs6))", "faces takes dice alone"],
  ["x = sum([[1], [2]])", "a list of lists"],
  ["x = 1 in [1] == true", "does not chain"],
  ["x = draw([1, 2])", "draw takes a card out of a list in the state"],
  ["hand = [1]\nhand += 2\nx = size(hand)", "`hand = join(hand, …)`"],
  ["for i = 1 to 3: x = 1", "`for level in 1..3:`"],
  ["1-2: x = 1", "is in no table"],
  ["table d6:\n  x = 1", "starts with a row's heading"],
  ["table d6:\n  1-3: x = 1\n  3+: x = 2", "the rows `1-3:` and `3+:` both hold 3"],
  ["table d100:\n  00-49: x = 1", "`00` is always 100"],
  ["table d2 == 1:\n  true: x = 1", "use `if` and `else`"],
  ["table d6:\n  5-2: x = 1", "runs backward"],
  ["table d6:\n  else: x = 1\n  2: x = 2", "must be the last row"],
  ['table d6:\n  "a": x = 1', "headed by numbers"],
])("%j is refused before any work, with %j", async (step, words) => {
  expect(await refusalOf(ruleFile(step, "state: { x: 0 }\nsteps: 0"))).toContain(words);
});

test.each([
  ["table d6:\n  1-5: x = 1", "no row holds 6"],
  ["table d2 / 2:\n  1 or less: x = 1", "as ranges hold whole numbers"],
  ["x = size(draw(deck, 3))", "it draws 3 items from a deck of 2. The state was: x 3, deck ["],
  ["repeat 3: x = size([draw(deck)])", "it draws from an empty deck"],
  ["roll = faces(2d2)\nx = matches(roll)[2]", "item 2 of a list of 1 item"],
  ["roll = faces(2d2)\nodd = roll + [1, 2, 3]\nif x > 0: x = size(odd)", "it pairs a list of 2 items with one of 3"],
  ["x = max(filter([x], [false]))", "max(0, list)"],
  ["x = size(1..10001 + x)", "the limit of 10,000 items"],
  ["x = size(1..x + 0.5)", "must be whole"],
  ["x = (x - 4) ^ 0.5", "has no real value"],
  ["x = chance(1, x)", "must be above 0"],
  ['x = choose("stake", 1..x)', "no option"],
])("%j is refused in play by every method, with %j", async (step, words) => {
  const file = ruleFile(step, DECK);
  for (const method of ["exact", "roll"])
    expect(await refusalOf(file, `method: ${method}\ntrials: 1000`)).toContain(words);
  expect(() => sampled(preparedOf(file), ["a"])).toThrow(words);
});

test("a goal that the rule can overshoot is told so", async () => {
  const clock = (gain: string, cap = "\nsteps: 9") =>
    ruleFile(`ticks += ${gain}`, `state: { ticks: 0 }\ndone: ticks == 6${cap}`);
  const told =
    "ticks can go from 4 to 8 in one step, and is then not done. If passing the mark counts, write `ticks >= 6`";
  expect((await solved(clock("4"))).notes.join()).toContain(told);
  expect(await refusalOf(clock("4", ""), "trials: 1000")).toContain(told);
  expect((await solved(clock("d2 - 1"))).notes.join()).not.toContain("overshoot");
});

test.each([
  ["if d20 == 1: x = 1\nelse if d20 > 20 - x: x = 2", true],
  ["if d20 >= 5 and d20 <= 10: x = 1", true],
  ["if d6 == 1 or d6 == 2: x = 1", true],
  ["if d6 == 6 and d6 == 6: x = 1", false],
  ["if d20 >= 10 and d20 >= 15: x = 1", false],
  ["y = 3\nif d100 <= x: x = 1\nelse if d100 <= y: x = 2", false],
])("%j earns a note that its dice are rolled afresh: %s", async (step, isNoted) => {
  expect((await solved(ruleFile(step))).notes.join().includes("rolled afresh")).toBe(isNoted);
});
