import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { everyOutcome } from "../../src/dice/every-outcome.ts";
import { FaceDice } from "../../src/dice/face-dice.ts";
import { OutOfDice, ScriptedDice, scriptedDice } from "../../src/dice/scripted-dice.ts";
import { type Notation, notationOf, parseNotation } from "../../src/language/notation.ts";

function solved(text: string): Map<number, number> {
  const chances = new Map<number, number>();
  everyOutcome(
    (dice) => dice.sum(text),
    (total, chance) => {
      expect(chances.has(total), "it forks once, on its result").toBe(false);
      chances.set(total, chance);
    },
  );
  return chances;
}

const sumOver = (chances: Map<number, number>, value: (total: number) => number) =>
  [...chances].reduce((sum, [total, chance]) => sum + value(total) * chance, 0);

const icepool = readFileSync(new URL("icepool.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n");

test.each(icepool.map((line) => JSON.parse(line)))("$dice has Icepool's figures", ({ dice, mean, atLeast, chance }) => {
  const chances = solved(dice);
  expect(sumOver(chances, () => 1)).toBeCloseTo(1, 13);
  expect(sumOver(chances, (total) => total)).toBeCloseTo(mean, 7);
  expect(sumOver(chances, (total) => +(total >= atLeast))).toBeCloseTo(chance, 8);
});

test.each([
  ["100d6", 350],
  ["0d6", 0],
  ["d(66)", 33.5],
  ["(1d4)d6", 8.75],
  ["1d(1d3*2)", 2.5],
  ["200d6!", 840],
  ["1d1000+1d1000", 1001],
  ["10d10!!kh10", 550 / 9],
  ["3d6!dl0", 12.6],
  [
    "max(d20,d20,d20,d20,d20,d20)",
    20 - Array.from({ length: 20 }, (_, face) => (face / 20) ** 6).reduce((a, b) => a + b),
  ],
])("%s has a mean of %d", (text, mean) => {
  expect(sumOver(solved(text), (total) => total)).toBeCloseTo(mean, 8);
});

/** Rolls every run of faces that has a chance above `least`. */
function bruteForce(text: string, least: number): { chances: Map<number, number>; unseen: number } {
  const found = { chances: new Map<number, number>(), unseen: 0 };
  const ranOut = { sides: 0 };
  class Listed extends FaceDice {
    constructor(private readonly faces: number[]) {
      super();
    }
    protected face(sides: number): number {
      ranOut.sides = sides;
      if (this.faces.length === 0) throw ranOut;
      return this.faces.shift() as number;
    }
  }
  const visit = (faces: number[], chance: number) => {
    try {
      const total = new Listed([...faces]).sum(text);
      found.chances.set(total, (found.chances.get(total) ?? 0) + chance);
    } catch (error) {
      if (error !== ranOut) throw error;
      const { sides } = ranOut;
      if (chance < least) found.unseen += chance;
      else for (let face = 1; face <= sides; face++) visit([...faces, face], chance / sides);
    }
  };
  visit([], 1);
  return found;
}

test("any pool is solved as its faces fall", () => {
  const pools = fc.tuple(
    fc.constantFrom("1d4", "2d4", "3d3", "2dF", "3d4"),
    fc.constantFrom("", "", "ro1", "rr1", "ro>=3", "rr(0)"),
    fc.constantFrom("", "", "!", "!!", "!2", "!!<=1"),
    fc.constantFrom("", "kh1", "kl2", "dl1", "dh1", "k4", "dl3"),
    fc.constantFrom("", "", "cs>=3", "cs1", "cs<=2"),
  );
  fc.assert(
    fc.property(pools, (parts) => {
      const text = parts.join("");
      fc.pre(typeof parseNotation(text) !== "string");
      const [exact, { chances, unseen }] = [solved(text), bruteForce(text, 1e-3)];
      expect(sumOver(exact, () => 1)).toBeCloseTo(1, 12);
      for (const total of new Set([...exact.keys(), ...chances.keys()])) {
        const gap = (exact.get(total) ?? 0) - (chances.get(total) ?? 0);
        expect(gap).toBeGreaterThan(-1e-12);
        expect(gap).toBeLessThan(unseen + 1e-12);
      }
    }),
    { seed: 4, numRuns: 120 },
  );
});

test.each([
  ["4d6kh3", [1, 6, 3, 4], 13],
  ["4d6dh1", [1, 6, 3, 4], 8],
  ["2d20kl", [12, 7], 7],
  ["2d6k5", [2, 3], 5],
  ["2d6ro<=2", [1, 2, 5], 7],
  ["2d6rr1", [1, 1, 2, 5], 7],
  ["2d6!", [6, 6, 1, 2], 15],
  ["2d6!kh1", [6, 3, 2], 6],
  ["2d6!!kh1", [6, 3, 2], 9],
  ["1d6ro1!", [6, 1, 4], 10],
  ["3d10cs>=8", [8, 7, 10], 2],
  ["4dF", [1, 2, 3, 3], 1],
  ["d66", [3, 5], 35],
  ["(2d6+6)*5", [1, 2], 45],
])("%s with %j is %d", (text, faces, total) => {
  const dice = new ScriptedDice(faces);
  expect([dice.sum(text), dice.used]).toEqual([total, faces.length]);
  expect(() => scriptedDice(faces.slice(0, -1)).sum(text)).toThrow(OutOfDice);
});

test.each([
  ["d100", "1d100"],
  ["2D6 + 6", "2d6+6"],
  ["6+2d6-1", "2d6+5"],
  ["1d3−1", "1d3-1"],
  ["1d8+1d4", "1d8+1d4"],
  ["d%", "1d100"],
  ["-2", "-2"],
  ["4D6K3", "4d6kh3"],
  ["d(66)", "1d(66)"],
  ["( 2d6 + 6 ) * 5", "(2d6+6)*5"],
  ["10-(d4-d6)", "-1d4+1d6+10"],
])("%s is spelled %s", (text, spelled) => {
  expect(notationOf(text).text).toBe(spelled);
});

test.each([
  ["2d6r1", "2d6ro1 to reroll once, or 2d6rr1"],
  ["5d10cs>7", "5d10cs>=7 to include the 7, or 5d10cs>=8 to leave it out"],
  ["2d6ro<3", "2d6ro<=3 to include the 3, or 2d6ro<=2"],
  ["2d6!>5", "2d6!>=5 to include the 5, or 2d6!>=6 to leave it out. To compare the total, write 2d6! > 5"],
  ["3d6x10", "3d6! to explode, or 3d6 * 10 to multiply"],
  ["5d10>=8", "5d10cs>=8 to count the dice, or 5d10 >= 8 to compare the total"],
  ["5d10>7", "5d10cs>=8 to count the dice, or 5d10 > 7"],
  ["4d6d1", "4d6dl1 to drop the lowest, or 4d6dh1"],
  ["4d6kh3!", "in this order"],
  ["4d6 kh3", "no space"],
  ["d1!", "explode for ever"],
  ["d2rr1!", "explode for ever"],
  ["d6rr<=6", "rerolled for ever"],
  ["0d6kh1", "a pool of none"],
  ["1001d6", "limit of 1,000"],
  ["1d10001", "limit of 10,000"],
  ["1d0", "sides is 0"],
  ["", "is not dice"],
  ["3d", "is not dice"],
  ["lots", "Write them like 3d6"],
])("%j is refused: %s", (text, reason) => {
  expect(parseNotation(text)).toContain(reason);
});

test("any text is dice whose spelling reads back the same, or has a reason why not", () => {
  const pieces = [..."012368dF+-*/ %x!<>=()", "d6", "2d4", "kh", "dl", "ro", "rr", "cs", ">=", "max(", ","];
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...pieces), maxLength: 6 }), (text) => {
      const read = parseNotation(text);
      if (typeof read === "string") expect(read).toContain("is not dice");
      else expect((parseNotation(read.text) as Notation).text).toBe(read.text);
    }),
    { seed: 2, numRuns: 5000 },
  );
});
