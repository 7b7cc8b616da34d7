import { describe, expect, test } from "vitest";
import { buildScenario, type Result, run } from "../../../src/index.ts";
import { tosses, variants, voyages } from "../../support/by-hand.ts";

// A voyage takes delay + 1d`die` days, which is delay + (die + 1) / 2 on average, and costs fee + wage × days.
const answer = async (result: Promise<Result>) => (await result).answer;

describe("one case", () => {
  test("gives its time and cost, its middle and its bad end", async () => {
    expect(await answer(voyages({ setup: { die: 100, wage: 2, fee: 10 } }))).toBe(
      "It takes 50.5 days and 111 gp on average. Half finish within 50 days, and the unluckiest 5% need 95 or more.",
    );
  });

  test("is told by its exact mean, though it was sampled", async () => {
    expect(await answer(voyages({ setup: { die: 127 }, method: "simulate", trials: 200 }))).toMatch(
      /^It takes 64 days/,
    );
  });

  test("says 1 day", async () => {
    expect(await answer(voyages({ setup: { die: 1 } }))).toBe("It always takes 1 day.");
  });

  test("leads with the odds of a goal that is in doubt, and owns up to the cap if asked for the time", async () => {
    // 1d10 capped at 6: 60% finish, and the mean as they stood is (1 + 2 + 3 + 4 + 5 + 5 × 6) / 10 = 4.5.
    const setup = { die: 10, cap: 6 };
    expect(await answer(voyages({ setup }))).toMatch(/^The chance of finishing within 6 days is 60%\. .*4\.5 days/);
    expect(await answer(voyages({ setup, ask: "days" }))).toMatch(
      /at least 4\.5 days.* 40% do not finish within 6 days/,
    );
  });

  test("without a goal, gives the course and the range of nine in ten", async () => {
    // Of 64 ways to toss six coins, 1 has no heads (1.6%) and 7 have at most one (10.9%), so 5% is 1 and 95% is 5.
    expect(await answer(tosses({ setup: { weeks: 6, start: 10 } }))).toBe(
      "In 6 weeks, score climbs from 10 to 13 on average. Nine in ten are between 11 and 15.",
    );
  });

  test("tells a wait by its median and the share still waiting", async () => {
    // The first head: half on the first toss, and none in three tosses for 1 in 8.
    const metrics = { "weeks to a head": { firstTime: "score", atLeast: 1 } };
    expect(await answer(tosses({ setup: { weeks: 3 }, metrics }))).toMatch(
      /^Half get to a head within 1 week; 12\.5% are still short after 3 weeks\./,
    );
  });
});

describe("a verdict", () => {
  // The barge takes 5 days at 10 gp. A d3 takes 2 days, so it costs the same at a fee of 30.
  const verdict = (sloop: object, keys = {}) =>
    answer(
      voyages({ setup: { die: 9, wage: 10 }, ask: { worth: "sloop" }, ...variants({ barge: {}, sloop }), ...keys }),
    );

  test.each([
    [{ die: 3, fee: 30 }, 'Yes, at a fee of up to 30 gp: "sloop" finishes in 2 days instead of 5, for the same 50 gp.'],
    [
      { die: 3, fee: 42 },
      'Only if a day is worth 4 gp to you: "sloop" finishes in 2 days instead of 5, for 62 gp instead of 50. It pays for itself at a fee of up to 30 gp.',
    ],
    [{ delay: 1 }, 'No: "sloop" takes 6 days instead of 5, for 60 gp instead of 50.'],
    [{ delay: 1, wage: 1 }, 'Only to save money: "sloop" takes 6 days instead of 5, for 6 gp instead of 50.'],
  ])("weighs %j", async (sloop, words) => {
    expect(await verdict(sloop)).toBe(words);
  });

  test("says where the gain runs out, or turns", async () => {
    const along = (dice: number[]) =>
      verdict({ die: "$die" }, { vars: { die: 1 }, labels: { "vars.die": "sail" }, sweep: { "vars.die": dice } });
    expect(await along([3, 7, 9])).toMatch(/^Yes.*at sail 3, .* "sloop" saves 1 day at sail 7, and nothing at 9\./);
    expect(await along([3, 7, 13])).toMatch(/^Of the values tried, only up to sail 7: .* at 13 it loses 2 days\./);
  });
});

describe("variants", () => {
  test.each([
    [3, 'The time is 2 days for "new" against 5 for "old": 3 days less.'],
    [17, 'The time is 9 days for "new" against 5 for "old": 4 days more.'],
    [9, 'The time is 5 days for "new" against 5 for "old": no difference.'],
  ])("against a d9, a d%i is told in the right direction", async (die, words) => {
    expect(await answer(voyages(variants({ old: { die: 9 }, new: { die } })))).toBe(words);
  });

  test("are ranked, with ties together", async () => {
    const dice = { a: { die: 9 }, b: { die: 7 }, c: { die: 17 }, d: { die: 3 }, e: { die: 9 } };
    expect(await answer(voyages(variants(dice)))).toBe(
      'On average, the fastest is "d" (2 days), then "b" (4), then "a" and "e" (5 each). The slowest is "c" (9).',
    );
  });

  test("give a gap within the noise no direction", async () => {
    const text = await answer(
      voyages({ ...variants({ a: {}, b: {} }), ask: { metric: "finished", t: 2 }, method: "roll", trials: 1000 }),
    );
    expect(text).toMatch(/: no clear difference\.$/);
  });

  test("get the digits that tell them apart", async () => {
    // 100 + 2.5 and 100 + 3 would both be said as 103.
    const ships = variants({ a: { die: 4, delay: 100 }, b: { die: 5, delay: 100 } });
    expect(await answer(voyages(ships))).toMatch(/103 days for "b" against 102\.5 for "a"/);
  });
});

describe("a sweep", () => {
  test("has its ends, in rising order, and what it leaves alone", async () => {
    expect(await answer(voyages({ sweep: { "setup.die": [9, 3, 5] } }))).toBe(
      "With die going from 3 to 9, the time rises from 2 days to 5.",
    );
    expect(await answer(voyages({ sweep: { "setup.wage": [2, 4] } }))).toMatch(
      /time stays at 2\.5 days, and the cost rises from 5 gp to 10/,
    );
  });

  test("says where lines cross or are level", async () => {
    const lines = (dice: number[]) =>
      answer(
        voyages({
          vars: { x: 1 },
          ...variants({ mine: { die: "$x" }, fixed: { die: 11 } }),
          sweep: { "vars.x": dice },
        }),
      );
    expect(await lines([5, 11, 15])).toBe(
      'Against "fixed", "mine" is twice as fast at die 5 (3 days against 6), level at 11, and slower at 15 (8 against 6).',
    );
    expect(await lines([5, 9, 15])).toMatch(/They cross between 9 and 15\.$/);
    expect(await lines([5, 9, 11])).toMatch(/"mine" is faster except at 11, where it is level\.$/);
  });

  test("of two settings gives the corners, the directions and the stronger", async () => {
    expect(await answer(voyages({ sweep: { "setup.die": [3, 5, 7], "setup.delay": [0, 10, 20] } }))).toBe(
      "The time runs from 2 days (die 3, delay 0) to 24 (die 7, delay 20). It rises with die and rises with delay; over these ranges, delay matters more.",
    );
  });
});

describe("tracks", () => {
  // Nothing is left to chance: an untended skill loses 1 each season, and a refresh restores 1, up to the peak.
  const skills = (setup: object, keys = {}) =>
    answer(
      run(buildScenario({ system: "kung-fu", method: "exact", setup, rules: { atrophyChance: 100 }, ...keys }), {
        workers: 1,
      }),
    );
  const rusty = { rating: 40, peak: 50, plan: "refresh", refreshes: 1 };

  test("a course is told by its turns", async () => {
    const phases = [
      { from: 5, skills: { Sword: { plan: "neglect" } } },
      { from: 8, skills: { Sword: { plan: "refresh" } } },
    ];
    expect(await skills({ seasons: 12, skills: { Sword: rusty }, phases })).toBe(
      "Typically, Sword climbs from 40% to 44% by season 4, fades to 41% by season 7, and ends at 46%.",
    );
  });

  test("two variants are told by what the second gains and gives up", async () => {
    const idle = { ...rusty, plan: "neglect" };
    const variants = { a: {}, b: { "setup.skills": { Sword: { plan: "refresh" }, Ride: { plan: "maintain" } } } };
    expect(await skills({ seasons: 5, skills: { Sword: idle, Ride: rusty } }, { variants })).toBe(
      'Against "a", "b" gains 10 points of Sword (45% against 35%) and gives up 5 points of Ride (40% against 45%).',
    );
  });
});
