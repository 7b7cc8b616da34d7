import { expect, test } from "vitest";
import { played, refusalOf, ruleFile, solved } from "../support/rule-text.ts";
import { expectExactDistributions } from "../support/sampling.ts";

const KEYS = "each: { party: { talent: 1 } }\nstate: { xp: talent }\nsteps: 1";
const PARTY = "setup: { party: { Knight: { talent: 2 }, Sword and Shield: { talent: 5 }, Fast-Talk: {} } }";
const meansOf = async (file: string) => Object.values((await solved(file)).metrics).map(({ mean }) => mean);

test.each([
  // Those who go later see what those before them have done.
  ["xp += Knight.xp", [4, 9, 5]],
  ["xp = sum(party.xp)", [8, 14, 23]],
  ["xp = talent-Fast-Talk.talent + (10 if xp > 1 and sword and shield.xp > 4 else 0)", [11, 14, 0]],
  ['if name == "knight": xp = max(party.talent)', [5, 5, 1]],
  ["if name == filter(party.name, party.xp == min(party.xp))[1]: xp += d3", [2, 5, 3]],
  ["name = 4\nxp = name", [4, 4, 4]],
])("%j gives the members %j by every method", async (step, means) => {
  const file = ruleFile(step, KEYS, PARTY);
  expect(await meansOf(file)).toEqual(means);
  for (const how of ["compiled", "tables", "roll"] as const) expectExactDistributions(file, how);
});

test("a goal, a metric and a habit may read the others", async () => {
  const race = ruleFile(
    "xp += d2",
    KEYS.replace("steps: 1", "done: any(party.xp >= 7)\nmetrics: { lead: { is: max(party.xp) - Knight.xp } }"),
    PARTY,
  );
  // Half the time the second reaches 7 at once, and the third then rests.
  const { steps, lead, "Fast-Talk.xp": last } = (await solved(race)).metrics;
  expect([steps.mean, last.mean, lead.mean]).toEqual([1.5, 1.75, 3]);
  expectExactDistributions(race);

  const helping = ruleFile(
    'if choose("help", false, true): xp += 10',
    KEYS,
    `${PARTY}\nplay: { choose: { help: xp < max(party.xp) and name != "Fast-Talk" } }\nmetrics: { all: { is: sum(party.xp) } }`,
  );
  expect(await meansOf(helping)).toEqual([12, 15, 1, 28]);
  expectExactDistributions(helping);
});

test("each member may have a deck, which the others can read", async () => {
  const file = ruleFile(
    "xp += draw(deck) + sum(Knight.deck)",
    KEYS.replace("xp: talent", "xp: 0, deck: 0..talent"),
    PARTY,
  );
  expect(await meansOf(file)).toEqual([3, 4.5, 2.5]);
  expectExactDistributions(file);
});

test("each variant's own members are read", async () => {
  const file = ruleFile(
    "xp = size(party.name)",
    KEYS,
    "setup: { party: { A: {} } }\nvariants: { two: { setup.party.B: {} }, one: {} }",
  );
  expect(await meansOf(file)).toEqual([2, 2]);
});

test.each([
  ["xp = Knigt.xp", PARTY, 'unknown name "Knigt.xp". Did you mean "Knight.xp"?'],
  ["xp = Sword and Sheld.xp", PARTY, 'Did you mean "Sword and Shield.xp"?'],
  ["xp = Knight.level", PARTY, "only its state and settings can be read: talent and xp."],
  ["Knight.xp = 1", PARTY, "can be read, but not changed"],
  ["xp = party.xp", "setup: { party: { Party: {} } }", "is a list"],
  ["xp = sum(party.xp)", "setup: { party: { Party: {} } }", "could mean two things"],
])("%j is refused", async (step, scenario, words) => {
  expect(await refusalOf(ruleFile(step, KEYS, scenario))).toContain(words);
});

test("a diary says whose turn it is and who gained what, and bookkeeping is kept out", async () => {
  const keys =
    "each: { party: }\nstate: { xp: 0 }\nshared: { free: false, week: 0 }\nmetrics: { gold: , free: { hidden: true } }\nbefore: free = true\nafter: week += 1\nsteps: 1";
  const file = ruleFile(
    "if free and d6 > 3:\n  free = false\n  xp += 1\ngold += 2",
    keys,
    "setup: { party: { Ann: {}, Bo: {} } }",
  );
  const { diary, metrics } = played(file, [2, 5]);
  expect(diary).toEqual([
    "Step 1:",
    "  Ann: d6 shows 2, gold +2",
    "  Bo: d6 shows 5, xp 0 → 1, gold +2",
    "  week 0 → 1",
  ]);
  expect(Object.keys(metrics ?? {})).toEqual(["Ann.xp", "Bo.xp", "week", "gold"]);
});

test("a habit that names no member serves all who share a goal, unless one has its own", async () => {
  const file = ruleFile(
    'xp += choose("gain", 0, 1, 2)',
    `${KEYS}\ndone: xp > 9`,
    `${PARTY}\nplay: { choose: { Knight.gain: 2, gain: 1 } }`,
  );
  expect(await meansOf(file)).toEqual([1, 4, 6, 2]);
});

test("a member's name may hold a stop or a stroke, and one that is misspelled in quotes earns a note", async () => {
  const file = ruleFile(
    'xp = St. John.talent/Read/Write.talent\nif name in ["St. Jon"]: xp = 0',
    KEYS,
    "setup: { party: { St. John: { talent: 6 }, Read/Write: { talent: 2 } } }",
  );
  expect(await meansOf(file)).toEqual([3, 3]);
  expect((await solved(file)).notes.join()).toContain('none of the party is called that. Did you mean "St. John"?');
});
