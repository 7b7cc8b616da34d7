import { expect, test } from "vitest";
import { type Aim, tune } from "../../src/analysis/search/tune.ts";
import { textOf } from "../../src/report/article.ts";
import { tuningArticle } from "../../src/report/tuning-article.ts";
import { axisOf } from "../../src/scenario/layers/sweep.ts";
import { nodeOf } from "../../src/scenario/syntax/node.ts";
import jackpot from "../support/jackpot.ts";
import { evaluate, fromData } from "../support/scenarios.ts";
import voyage from "../support/voyage.ts";

async function tuned(
  data: Parameters<typeof fromData>[0],
  vary: Record<string, unknown[]>,
  aim: Aim,
  method: "auto" | "simulate" = "auto",
) {
  const axes = Object.entries(vary).map(([key, values]) =>
    axisOf({ key, value: nodeOf(values, "--vary"), at: "--vary" }),
  );
  return tune(fromData(data), axes, aim, { method, seed: "1", trials: 65_536 }, evaluate);
}

const least = (metric: string): Aim => ({ figure: { metric, stat: "mean" }, sense: -1 });
const d100 = { system: voyage, setup: { die: 100, wage: 2 } };

test.each([
  ["wrecks", [100, 50, 0], least("days"), 0],
  ["wrecks", [100, 50, 0], least("gold"), 0],
  ["cap", [1, 50, 100], least("days"), 100],
  ["cap", [10, 100], { figure: { metric: "days", stat: "mean" }, target: 10 } as Aim, 100],
])("no value of %s among %j wins by not finishing", async (setting, values, aim, best) => {
  for (const method of ["auto", "simulate"] as const) {
    const { candidates } = await tuned(d100, { [`setup.${setting}`]: values }, aim, method);
    expect(candidates[0].at).toEqual({ [`setup.${setting}`]: best });
    expect(candidates.slice(1).every(({ givesUp, met }) => givesUp && !met)).toBe(true);
  }
});

test("a few trials that give up save nothing either", async () => {
  const fixed = { system: voyage, setup: { die: 100, fee: 50 } };
  const { candidates } = await tuned(fixed, { "setup.wrecks": [3, 0] }, least("gold"));
  expect(candidates[0].at).toEqual({ "setup.wrecks": 0 });
});

test("a target is not met by giving up, unless the designer says how much of that is allowed", async () => {
  // With 50 wrecks the mean is 13.25 days, but half never arrive. A quarter arrive by day 25 either way.
  const quick = { metric: "days", atMost: 20 };
  const early = { metric: "days", stat: "p25", atMost: 25 };
  const allowance = { metric: "unfinished", atMost: "60%" };
  const met = async (...targets: object[]) =>
    (await tuned({ ...d100, expect: targets }, { "setup.wrecks": [0, 50] }, {})).candidates.filter((one) => one.met)
      .length;
  expect(await met(quick)).toBe(0);
  expect(await met(quick, allowance)).toBe(0);
  expect(await met(early)).toBe(1);
  expect(await met(early, allowance)).toBe(2);
});

test("without targets, none is said to be met; time, cost and finishing stand beside each candidate", async () => {
  const { answer, tables } = tuningArticle(
    await tuned(d100, { "setup.wrecks": [100, 0] }, least("days")),
    "Voyage",
    "",
  );
  expect(answer).toBe(
    "Of 2 candidates, the best is 0 wrecks, where the mean time is 50.5 days. It takes 101 gp on average.",
  );
  expect([tables[0].head, ...tables[0].rows.map((row) => row.map(textOf))]).toEqual([
    ["Wrecks", "Mean time (days)", "Mean gold (gp)", "Finish", "Note"],
    ["0", "50.5", "101", "100%", ""],
    ["100", "1", "2", "0%", "finishes too seldom to count"],
  ]);
});

test("a candidate is not dropped before its rare prize has had time to come up", async () => {
  const rare = { system: jackpot, setup: { odds: 12_000, knowledge: "range" } };
  const most: Aim = { figure: { metric: "gold", stat: "mean" }, sense: 1 };
  const { candidates } = await tuned(rare, { "setup.wage": [5, 6] }, most, "simulate");
  expect(candidates.map(({ trials }) => trials)).toEqual([65_536, 65_536]);
});

test("a * makes an axis of each skill, so that every mix is tried", async () => {
  const two = { system: "kung-fu", setup: { seasons: 2, skills: { Sword: { rating: 30 }, Ride: { rating: 30 } } } };
  const most: Aim = { figure: { metric: "Ride.rating", stat: "mean" }, sense: 1 };
  for (const path of ["skills.*.tries", "setup.skills.*.tries"]) {
    const { candidates } = await tuned(two, { [path]: [1, 2] }, most);
    expect(candidates.map(({ at }) => Object.values(at).join()).sort()).toEqual(["1,1", "1,2", "2,1", "2,2"]);
    expect(candidates[0].at["setup.skills.Ride.tries"]).toBe(2);
  }
  await expect(tuned(two, { "skills.*.trys": [1] }, most)).rejects.toThrow("matches no setting");
});

test("a lead that is owed to a few failures does not win", async () => {
  // Sinking the 3 longest of 100 voyages gives 47.56 days, or 49.03 for each that arrives, against 50.5.
  const { candidates } = await tuned(d100, { "setup.wrecks": [3, 0] }, least("days"));
  expect(candidates[0].at).toEqual({ "setup.wrecks": 0 });
});

test("a target is not hit by a few failures", async () => {
  const aim: Aim = { figure: { metric: "days", stat: "mean" }, target: 47.5 };
  const { candidates } = await tuned(d100, { "setup.wrecks": [3, 0] }, aim);
  expect(candidates.map(({ met }) => met)).toEqual([false, false]);
});
