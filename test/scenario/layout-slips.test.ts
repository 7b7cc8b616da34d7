import { expect, test } from "vitest";
import { Refusal } from "../../src/errors.ts";
import { defineSystem, z } from "../../src/index.ts";
import { fromData, fromText } from "../support/scenarios.ts";

const STATEMENTS = "    if d6 >= 4:\n      ticks += 1\n";
const CLOCK = `title: Clock
system:
  unit: days
  state: { ticks: 0 }
  step: |
${STATEMENTS}  done: ticks >= 6
`;

function messageFor(text: string): string {
  try {
    fromText(text);
    return "";
  } catch (error) {
    if (error instanceof Refusal) return error.message;
    throw error;
  }
}

test.each<[right: string | RegExp, typed: string, line: number, words: string]>([
  [/^ {2}/gm, "", 3, "`unit` is part of the rule, so indent it and the rule's other lines under `system:`."],
  ["  done", "done", 8, "`done` is part of the rule, so indent it under `system:`."],
  [/^system:\n {2}|^ {2}/gm, "", 2, "under a line that says `system:`"],
  ["step: |", "step:", 6, "a `|` is missing"],
  ["step: |", "step:\n    roll = d6", 5, "Write `step: |`"],
  [`|\n${STATEMENTS}`, "if d6 >= 4: ticks += 1\n", 5, "Write `step: |`"],
  ["step: |", "steps: |", 5, "`steps` is how many steps there are"],
  ["step: |", "step: | ticks += 1", 5, "nothing may follow the `|`"],
  ["  done", "    done", 8, "`done` is indented too far. Line it up with `step`."],
  ["  done", "   done", 8, "if it is a key, with `step`"],
  [/state: .*|\n {2}done.*/g, "", 3, "it needs `done`"],
  [/state: [\s\S]*/g, "step: ticks += 1\n  state:\n    ticks: 0\n    done: ticks >= 6", 7, "Line it up with `state`"],
  [STATEMENTS, "  if d6 >= 4:\n    ticks += 1\n", 6, "indent the statements further than `step: |`"],
  [STATEMENTS, "  ticks += 1\n", 6, "indent the statements further than `step: |`"],
  ["0 }", "0", 4, "this `{` is not closed"],
  ["0 }", "[0, 1 }", 4, "this `[` is not closed"],
  ["0 }", "0 }}", 4, "this `}` closes nothing"],
  ["{ ticks: 0 }", "{ticks:0}", 4, "as in `ticks: 0`"],
  ["ticks: 0", "ticks = 0", 4, "as in `ticks: 0`"],
  ["ticks: 0", "ticks: 0 gold: 0", 4, "a comma is missing"],
  ["unit: days", "unit:days", 3, "as in `unit: days`"],
  ["unit: days", "unit = days", 3, "as in `unit: days`"],
  ["system:", "system", 2, "as in `system:`"],
  ["  state", "   state", 4, "indented too far, as `unit` has its value already"],
  ["  state", " state", 4, "does not line up"],
  ["Clock", '"Clock', 1, 'this " is never closed'],
  ["Clock", '"Fast" or slow?', 1, "after its closing quote"],
  ["Clock", "Clock: is it fair?", 1, "holds a colon"],
  ["  done", "  sweep: {}\n  done", 8, "`sweep` belongs to the scenario"],
])("%j typed as %j is told once, at line %i", (right, typed, line, words) => {
  const message = messageFor(CLOCK.replace(right, typed));
  expect(message).toContain(words);
  expect(message).toMatch(new RegExp(`^s\\.yaml:${line}:.*$`));
});

test("a clause's statements need their bar too", () => {
  const text = "system: step-die\nchange:\n  after:\n    roll = d6\n    if success: gold += roll\n";
  expect(messageFor(text)).toBe(
    "s.yaml:3:3: a `|` is missing. Write `after: |`, with the statements indented beneath it.",
  );
});

test("no slip of one character is told in a library's words", () => {
  const file = `${CLOCK}sweep: { vars.a: [1, 2] }\nvars: { a: 1 }\nexpect:\n  - { name: "Soon", metric: days, atMost: 9 }\n`;
  const messages = [...file].flatMap((_, at) =>
    ["", " ", "\n", ":", "{", "]", '"', "- "].map((typed) =>
      messageFor(file.slice(0, at) + typed + file.slice(at + 1)),
    ),
  );
  expect(messages.filter((message) => message).length).toBeGreaterThan(1000);
  const foreign = /implicit|flow (map|seq)|scalar|token|mapping|collection|invalid input|too (small|big)|undefined/i;
  expect(messages.filter((message) => foreign.test(message))).toEqual([]);
});

test.each([
  [z.number().positive().default(1), 0, "it must be more than 0."],
  [z.array(z.number()).min(2).default([1, 2]), [1], "it must have at least 2 items."],
  [z.string().regex(/^a/).default("a"), "b", "this value is not allowed here."],
])("a check with no words of its own gets ours: %#", (size, value, words) => {
  const system = defineSystem({
    name: "any",
    unit: "days",
    setup: z.object({ size }),
    model: () => ({ start: () => ({ n: 0 }), steps: 1, step: () => {} }),
  });
  expect(() => fromData({ system, setup: { size: value } })).toThrow(`setup.size: ${words}`);
});
