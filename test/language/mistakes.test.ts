import fc from "fast-check";
import { expect, test } from "vitest";
import { checkStatements } from "../../src/language/compile.ts";
import { Mistake } from "../../src/language/source.ts";
import { parseBlock } from "../../src/language/syntax/parse.ts";
import { refusalOf, ruleFile, solved } from "../support/rule-text.ts";

const KEYS =
  "state: { x: 0 }\nrules: { needed: 3, mode: { default: slow, options: [slow, fast] } }\nmetrics: { gold: {} }\nsteps: 2";

test.each([
  ["x = neded", "3:9", 'unknown name "neded". Did you mean "needed"?'],
  ["x = 1\nif x > 0:\n  x = (2 + 3", "5:17", "expected a closing ), but the line ends"],
  ["if x > 0\n  x = 1", "3:13", "expected a colon"],
  ["if x > 0 then x = 1", "3:14", "Write a colon"],
  ["if x > 0:\nx = 1", "3:5", "nothing follows `if x > 0:`"],
  ["x = 1\n  x = 2", "4:7", "indent"],
  ["else: x = 1", "3:5", "has no `if`"],
  ["if x == 1 or 2: x = 0", "3:18", "`2` is a number, but true or false is needed"],
  ["if x > 1 && x < 3: x = 0", "3:14", "Write `and`"],
  ["x = 2@3d6", "3:10", "Write faces(3d6)[2]."],
  ["x = [highest 3 of 4d6]", "3:18", "Write 4d6kh3."],
  ["x = d{1, 2, 4, 4}", "3:10", "write [1, 2, 4, 4][d4]."],
  ["x = 3d6x10", "3:12", "Write 3d6! to explode, or 3d6 * 10"],
  ["x = x % 2", "3:11", "write `mod`"],
  ["x = 2,5", "3:10", "2.5"],
  ["x = $fee", "3:9", "$vars do not reach"],
  ["x = 1 if x > 0", "3:9", "needs an `else`"],
  ["X2 = 1", "3:5", '"X2" is set but never read, and it lasts only for this step. Did you mean "x"?'],
  ["streak = 0\nstreak += 1", "3:5", "never read"],
  ["if d6 > 3: gain = 1\nx = gain", "4:9", '"gain" may not be set'],
  ["repeat 2: gain = 1\nx = gain", "4:9", '"gain" may not be set'],
  ["needed = 4", "3:5", "is a setting"],
  ["rules.needed += 4", "3:5", "is a setting"],
  ["x = mode + 1", "3:9", "`mode` is a word, but a number is needed"],
  ['if mode == "fsat": x = 1', "3:16", 'Did you mean "fast"?'],
  ["if mode == fast: x = 1", "3:16", 'Put a word in quotes: "fast"'],
  ["x = gold", "3:9", "counted metric, which cannot be read"],
  ["gold = 1", "3:5", "only by += and -="],
  ["d6 = 1\nx = 2", "3:5", "reads as dice"],
  ["max = 1\nx = 2", "3:5", "reserved"],
  ["x = flor(1)", "3:9", 'Did you mean "floor"?'],
  ["x = neededd6", "3:9", "needed"],
  ["x = 5d10>=8", "3:9", "5d10cs>=8"],
  ["break", "3:5", "`end step`"],
  ['say "{d6}"', "3:11", "cannot roll dice"],
  [`x = ${"(".repeat(40)}1${")".repeat(40)}`, "3:41", "limit of 32 brackets"],
  [`x = 1${"+1".repeat(300)}`, "3:9", "limit of 200 operations"],
  [`x = 1${"0".repeat(20)}`, "3:9", "passes the limit"],
])("%j is refused at %s", async (step, place, words) => {
  const refusal = await refusalOf(ruleFile(step, KEYS));
  expect(refusal).toContain(`s.yaml:${place}: `);
  expect(refusal).toContain(words);
});

test.each(["exact", "roll", "simulate"])(
  "what shows only in play is refused with its line and state, under %s",
  async (method) => {
    const refusal = (step: string) => refusalOf(ruleFile(`x += 1\n${step}`, KEYS), `method: ${method}\ntrials: 100`);
    expect(await refusal("gold += [5][x]")).toBe(
      "s.yaml:4:5: in `gold += [5][x]`, it asks for item 2 of a list of 1 item, which are counted from 1. The state was: x 2.",
    );
    expect(await refusal("gold += 1 / (d2 - x)")).toMatch(/^s.yaml:4:5: .*divides by zero.* x 1\.$/);
    expect(await refusal("gold += (x / 2)d6")).toMatch(/^s.yaml:4:5: .*the number of dice is 0.5.* x 1\.$/);
    expect(await refusal("while x > 0: gold += 1")).toMatch(/^s.yaml:4:5: .*Can this one end\?.* x 1\.$/);
    expect(await refusal("while d6 > 0: gold += 1")).toMatch(/^s.yaml:4:5: .*end\?.* x 1\.$/);
    expect(await refusal("while x != 0:\n  a = d2\n  gold += a * d2")).toMatch(
      /^s.yaml:[456]:\d: .*end\? The state was: x 1\.$/,
    );
    expect(await refusal("repeat 99: x = x * x + 1")).toMatch(/^s.yaml:4:16: .*passed the limit/);
  },
);

test("dice that may have been meant as one roll, and d66, earn notes", async () => {
  const notes = async (step: string) => (await solved(ruleFile(step))).notes.join();
  expect(await notes("if d20 == 1: x = 1\nelse if 1D20 > 15: x = 2")).toContain("`1D20` is rolled afresh");
  expect(await notes("if d20 > d20: x = 1\nelse if d6 > 3: x = 2")).toBe("");
  expect(await notes("x = 1 if d6 == 6 else 2 if d6 == 5 else 0")).toContain("rolled afresh for `d6 == 5`");
  expect(await notes("x = d66")).toContain("tens and units");
});

test("any text compiles, or is refused at a place in it", () => {
  const pieces = [
    ...[
      "x",
      "y",
      " = ",
      " += ",
      "if ",
      "else",
      "elif ",
      ":",
      "\n",
      "\n  ",
      "\t",
      "repeat ",
      "while ",
      "break",
      "end step",
    ],
    ...[
      "say ",
      '"',
      "{",
      "}",
      "(",
      ")",
      "[",
      "]",
      ",",
      "2",
      "0",
      ".5",
      "d",
      "d6",
      "!",
      "kh",
      "cs",
      "r",
      ">=",
      "<",
      " ",
    ],
    ...[" and ", "not ", "-", "*", "min(", "choose(", "#", "%", "é", "😀", "true", "x = ", "x = d6", "if x > 1:"],
  ];
  const text = fc.oneof(fc.string({ unit: fc.constantFrom(...pieces), maxLength: 12 }), fc.string({ unit: "binary" }));
  fc.assert(
    fc.property(fc.constantFrom("", "x = ", "if ", "x = 2d6"), text, (start, rest) => {
      const source = { text: start + rest, at: { file: "f", line: 1, column: 1 } };
      try {
        checkStatements(
          parseBlock(source),
          { names: [{ name: "x", role: "state", type: "number" }], decides: true },
          source,
        );
      } catch (error) {
        expect(error).toBeInstanceOf(Mistake);
        expect((error as Mistake).message).toMatch(/^f:1:\d+: /);
      }
    }),
    { seed: 5, numRuns: 6000 },
  );
});

test.each([
  ["x = ", "-", "x"],
  ["x = ", "not ", "true"],
  ["x = ", "1 if true else ", "2"],
  ["x = [1]", "[1]", ""],
  ["x = ", "max(", ""],
  ["x = ", "(1)d(", ""],
  ["", "if true: ", "x = 1"],
  ["x = 1", " < 2", ""],
])("%j with thousands of %j is refused", async (start, piece, end) => {
  for (const times of [1200, 30_000])
    expect(await refusalOf(ruleFile(start + piece.repeat(times) + end))).toContain("limit");
});

test("a rule whose only metric is a finding is refused", async () => {
  const file = ruleFile("x = d6 == 1", "steps: 1\nstate: { x: false }\nmetrics: { x: { finding: It burns } }");
  expect(await refusalOf(file)).toContain("no metric to report");
});
