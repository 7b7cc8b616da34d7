import { expect, test } from "vitest";
import { baselineText, parseBaseline } from "../../../src/analysis/check/baseline.ts";
import { check } from "../../../src/analysis/check/check.ts";
import { evidenceOf } from "../../../src/report/evidence.ts";
import { impactOf } from "../../../src/report/impact.ts";
import { variants } from "../../support/by-hand.ts";
import { checked, checkedChange, scenarioWith } from "../../support/questions.ts";
import { evaluate } from "../../support/scenarios.ts";

// A d100 of days at 2 gp each. Faces above 60 sink on day 1, so as they stood the mean is 18.7 days and p95 is 55.
const setup = { die: 100, wrecks: 40, wage: 2 };
const metrics = { slowest: { of: "days", party: 3, take: "max" }, soon: { chance: "days <= 90" } };
const verdict = async (target: object, keys: object = {}) =>
  (await checked({ setup, metrics, expect: [target], ...keys })).expectations[0];
const pair = variants({ safe: { wrecks: 0 }, risky: {} });
const sweep = { sweep: { "setup.wrecks": [0, 40] } };

test.each<[object, string, object?]>([
  [{ metric: "days", stat: "p95", atMost: 1000 }, "fail"],
  [{ metric: "days", stat: "p95", atLeast: 1000 }, "pass"],
  [{ metric: "days", stat: "p50", between: [48, 52] }, "pass"],
  [{ metric: "days", stat: "p50", atMost: 40 }, "fail"],
  [{ metric: "days", atMost: 1000 }, "inconclusive"],
  [{ metric: "days", atMost: 10 }, "fail"],
  [{ metric: "days", atLeast: 10 }, "pass"],
  [{ metric: "gold", atMost: 50 }, "inconclusive"],
  [{ metric: "slowest", atMost: 100 }, "inconclusive"],
  [{ metric: "soon", atLeast: "95%" }, "inconclusive"],
  [{ metric: "finished", t: 90, between: ["58%", "62%"] }, "pass"],
  [{ metric: "days", ratioTo: "safe", atMost: 0.9 }, "inconclusive", pair],
  [{ metric: "days", stat: "p95", minus: "safe", atMost: 0 }, "fail", pair],
  [{ metric: "days", stat: "p95", along: "setup.wrecks", trend: "never-rises" }, "fail", sweep],
  [{ metric: "days", along: "setup.wrecks", trend: "never-rises" }, "inconclusive", sweep],
  [{ metric: "days", stat: "p95", minus: "a", atMost: 0 }, "inconclusive", variants({ a: {}, b: {} })],
  // A cap of 30 days stops faces 31 to 60, which may yet arrive. The wrecks never do.
  [{ metric: "days", stat: "p50", atMost: 55 }, "inconclusive", { setup: { ...setup, cap: 30 } }],
  [{ metric: "days", stat: "p75", atMost: 1000 }, "fail", { setup: { ...setup, cap: 30 } }],
])("where two in five sink, %j is %s by either method", async (target, status, keys = {}) => {
  expect((await verdict(target, keys)).status).toBe(status);
  expect((await verdict(target, { ...keys, method: "simulate", trials: 20_000 })).status).toBe(status);
});

test("the message gives the cause, and for a mean what to ask instead", async () => {
  expect(evidenceOf(await verdict({ metric: "days", stat: "p95", atMost: 60 }))).toBe(
    "The 95th percentile of the time should be at most 60 days. It has no figure. Here 40% of campaigns get stuck and never finish.",
  );
  expect(evidenceOf(await verdict({ metric: "days", atMost: 60 }))).toMatch(
    /is 18\.7 days, .* But 40% .*Ask for `finished`/,
  );
});

test("a change that sinks ships is told by the odds, and speeds up nobody", async () => {
  const change = async (wrecks: number) =>
    (await checkedChange(variants({ ship: { die: 100 } }), variants({ ship: { die: 100, wrecks } }))).baseline;
  const [many, few] = [await change(40), await change(8)];
  expect(many && impactOf(many)).toMatch(/lowers the chance of finishing for "ship" by 40 points/);
  // The odds stay within the tolerance of 10%, and the mean falls from 50.5 to (92 × 93 / 2 + 8) / 100 = 42.86.
  expect(few && impactOf(few)).toMatch(/lowers mean days for "ship" by 15%.* Up to 8% of campaigns do not/);
});

const hiring = (teacher: string) => ({
  system: "step-die",
  setup: { modifier: 3, teacher: true },
  vars: { die: 6 },
  play: { choose: { teacher } },
});

test("a fixed choice is a setting of the case, and its change is told", async () => {
  const { results, baseline } = await checkedChange(hiring("true"), hiring("die >= $die"));
  expect(results[0].choose).toEqual({ teacher: "die >= 6" });
  expect(baseline?.settings).toEqual([{ path: "play.choose.teacher", old: "true", new: "die >= 6", cases: ["base"] }]);
});

test("a baseline from before choices and the share that finishes were stored still passes, with nothing to tell", async () => {
  const scenario = scenarioWith({ ...hiring("true"), baseline: { tolerance: "1%" } });
  const [{ results }] = await check([{ scenario }], evaluate);
  const { revision: _, settings, cases } = JSON.parse(baselineText(results));
  const { "play.choose.teacher": choice, ...others } = settings;
  const [finished, ...figures] = cases[0].figures;
  expect([choice, finished.metric]).toEqual(["true", "finished"]);
  const old = JSON.stringify({ format: 1, settings: others, cases: [{ ...cases[0], figures }] });
  const [{ baseline }] = await check([{ scenario, baseline: parseBaseline(old, "old.json") }], evaluate);
  expect(baseline).toMatchObject({ status: "pass", settings: [], moved: [] });
});
