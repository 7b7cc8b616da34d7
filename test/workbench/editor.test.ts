import { readFileSync } from "node:fs";
import { CompletionContext, type CompletionResult } from "@codemirror/autocomplete";
import { EditorState } from "@codemirror/state";
import { highlightTree, tagHighlighter, tags } from "@lezer/highlight";
import { describe, expect, test } from "vitest";
import { BUILT_IN } from "../../src/systems/index.ts";
import { completionFrom, type Offer } from "../../src/workbench/editor/completion.ts";
import { scenarioLanguage } from "../../src/workbench/editor/language.ts";
import { meaningAt } from "../../src/workbench/editor/meaning.ts";
import { newLine } from "../../src/workbench/editor/new-line.ts";
import { wordsOf } from "../../src/workbench/worker/words.ts";
import { fromData } from "../support/scenarios.ts";

// In these texts, ‸ marks the cursor or the pointer.

const own = fromData({
  system: {
    steps: 1,
    rules: { needed: { default: 3, meaning: "Good days to finish" }, bare: 2 },
    each: { party: { talent: { default: 1, meaning: "Dice a week" } } },
    state: { xp: 0 },
    step: "xp += needed + bare + talent",
  },
  setup: { party: { Knight: {} } },
}).all[0].rulebook.system;
const words = wordsOf([own, ...BUILT_IN.values()]);

const unmarked = (text: string) => [text.replace("‸", ""), text.indexOf("‸")] as const;
const pointed = (text: string) => meaningAt(...unmarked(text), words)?.meaning;
const inStep = (line: string) => `system:\n  step: |\n    roll = 1\n    ${line}`;

describe("pointing", () => {
  test.each([
    ["‸sweep: {}", /every combination/],
    ["‸setup: {}", /^Who trains/],
    ["system:\n  ‸done: xp > 3", /^The goal/],
    ["system:\n  rules: { ‸needed: 3 }", /^Good days to finish. By default `3`$/],
    ["system:\n  each:\n    party: { ‸talent: 1 }", /^Dice a week/],
    ["variants:\n  a: { setup.abilities.w‸is: 3 }", /^Wisdom score/],
    ["expect:\n  - { ‸atMost: 3 }", /highest value/],
    ["change:\n  ‸check: |\n    roll = 1", new RegExp(`^${BUILT_IN.get("step-die")?.clauses?.check.meaning}`)],
    ["system:\n  done: xp >= ‸needed", /^Good days/],
    [inStep("xp += ‸bare"), /^A setting of rule/],
    [inStep("xp += ‸talent"), /^Dice a week/],
    [inStep("xp += ‸count(roll > 3)"), /^How many conditions/],
    [inStep("xp += ‸FLOOR(3)"), /^Rounds down/],
    [`system:\n  state: { deck: '[3 ‸of "omen"]' }`, /^So many of one item/],
    ["setup: { value: ‸3d6 }", /mean 10.5/],
  ])("at %j", (text, meaning) => expect(pointed(text)).toMatch(meaning));

  test.each(
    `‸if a:|‸else:|‸elif a:|‸repeat 2:|‸while a:|‸for a in b:|for a ‸in b:|‸table d6:|‸break|end ‸step|1: ‸nothing|‸say "a"|a ‸and b|a ‸or b|‸not a|a ‸mod 2|‸true|‸false|‸t|‸choose("a", 1)|‸setup.a`.split(
      "|",
    ),
  )("at the keyword in %s", (line) => expect(pointed(inStep(line))).toMatch(/^[A-Z].{10}/));

  test.each([
    inStep("‸count = 3"),
    inStep('say "‸if 3d6"'),
    inStep("# ‸if 3d6"),
    inStep("xp = ‸d20bonus"),
    inStep("xp = ‸d1!"),
    "title: Is ‸3d6 enough?",
    "labels: { days: days ‸in hall }",
  ])("at %j says nothing", (text) => expect(pointed(text)).toBeUndefined());

  // 4d6kh3 is 15869/1296, 3d20kl1 is the sum of k³/8000, and a d6! has the mean 3.5 × 6/5.
  test.each([
    ["‸d20", "mean 10.5, from 1 to 20"],
    ["‸d%", "mean 50.5, from 1 to 100"],
    ["‸4dF", "mean 0, from −4 to 4"],
    ["‸d66", "mean 38.5, from 11 to 66"],
    ["‸4d6kh3", "mean 12.24, from 3 to 18"],
    ["‸3d20kl1", "mean 5.51, from 1 to 20"],
    ["‸2d6ro<=2", "mean 8.33, from 2 to 12"],
    ["‸2d6rr1", "mean 8, from 4 to 12"],
    ["‸5d10cs>=8", "mean 1.5, from 0 to 5"],
    ["‸2d6!", "mean 8.4, from 2 with no upper limit"],
    ["‸2d6!>=5", "mean 10.5, from 2 with no upper limit"],
    ["‸d6!-1", "mean 4.2, from 1 with no upper limit"],
    ["‸30d6!", "mean 126, with no upper limit"],
    ["‸d6!cs>=6", "mean 0.2"],
    ["‸2d6!=5", "mean 7, from 2 to 12"],
    ["‸2d6>=5", "mean 7, from 2 to 12"],
    ["(pool)‸d10", "depend on it"],
    ["‸2d(size)", "depend on it"],
    ["‸5d10cs>=(target)", "depend on it"],
    ["‸900d100", "too large to work out here"],
  ])("at the dice %s", (dice, end) => expect(pointed(inStep(`xp = ${dice}`))?.slice(-end.length)).toBe(end));
});

describe("completion", () => {
  test("every key has a meaning of its own, which names no option of the command", () => {
    const unclear = wordsOf([...BUILT_IN.values()]).filter(
      ({ path, meaning }) => path.at(-1) !== "*" && (!meaning || /--\w|^A setting of/.test(meaning)),
    );
    expect(unclear.map(({ path }) => path.join("."))).toEqual([]);
  });

  test.each([
    ["setu‸", "setup", /^Who trains/],
    [inStep("xp = max(mat‸"), "matches", /`matches\(/],
    [inStep("xp = cei‸"), "ceil", /^Rounds up/],
    [inStep("xp = party.tal‸"), "talent", /^Dice a week/],
  ])("after %j offers %s", (text, label, meaning) => {
    const [doc, position] = unmarked(text);
    const result = completionFrom(() => words)(new CompletionContext(EditorState.create({ doc }), position, false));
    const offers: readonly Offer[] = (result as CompletionResult).options;
    expect(offers.find((offer) => offer.label === label)?.meaning).toMatch(meaning);
  });
});

test.each([
  ["system:‸", "system:\n  ‸"],
  ["system: ‸", "system: \n  ‸"],
  ["  step: |‸", "  step: |\n    ‸"],
  ["    if a: # why‸", "    if a: # why\n      ‸"],
  ["      19+:‸", "      19+:\n        ‸"],
  ["  -3..-1:‸", "  -3..-1:\n    ‸"],
  ["  - where:‸", "  - where:\n      ‸"],
  ["    if a:‸ b = 1", "    if a:\n      ‸b = 1"],
  ["    if a: b = 1‸", "    if a: b = 1\n    ‸"],
  ["  # as follows:‸", "  # as follows:\n  ‸"],
  ["  ‸  b = 1", "  \n  ‸  b = 1"],
])("Enter in %j", (before, after) => {
  const [doc, anchor] = unmarked(before);
  let state = EditorState.create({ doc, selection: { anchor } });
  newLine({ state, dispatch: (edit) => (state = edit.state) });
  expect([state.doc.toString(), state.selection.main.head]).toEqual(unmarked(after));
});

test.each([
  ["omens", ["of", "of", "table", "d20", "max", "d3", "if", "draw"]],
  ["matched-dice", ["faces", "d10", "max", "matches", "if", "max", "filter", "copies", "if", "else"]],
  ["mentor", ["filter", "min", "choose", "filter", "if", "else", "min", "count", "faces", "d6"]],
])("the keywords, functions and dice of %s are coloured", (name, expected) => {
  const text = readFileSync(`scenarios/${name}.yaml`, "utf8");
  const style = tagHighlighter([{ tag: [tags.keyword, tags.atom, tags.function(tags.variableName)], class: "word" }]);
  const coloured: string[] = [];
  highlightTree(scenarioLanguage.language.parser.parse(text), style, (from, to) => coloured.push(text.slice(from, to)));
  expect(coloured).toEqual(expected);
});
