import { tidy } from "../../engine/model/histogram.ts";
import { Refusal } from "../../errors.ts";
import { type Case, gameOfCase } from "../../scenario/case.ts";
import { settingTerm } from "../../scenario/labels.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import type { Setting } from "../../scenario/schema/setting.ts";
import { asKind } from "../../scenario/schema/shape.ts";
import { child, type Node } from "../../scenario/syntax/node.ts";
import { formatPath, type Path } from "../../scenario/syntax/paths.ts";
import { byPoint, type CaseResult, groupBy, own, type Worth } from "../../stats/result.ts";
import type { Evaluate, Query } from "../evaluate.ts";
import type { Blocked } from "../facts/findings.ts";
import { neighbours, plainSettingsOf, priceSetting, withSetting } from "../settings.ts";
import { blockedIn } from "./obstacles.ts";

/** What can only be learned by trying other settings than the scenario's own. Plain data. */
export interface Probes {
  /** The labels of the settings that the user gave and that change nothing. */
  idle: string[];
  /** By case name. */
  breakEvenFees: [string, Pick<Worth, "breakEvenFee" | "extraFee" | "feeUnit">][];
  blocked?: Blocked;
}

export const NO_PROBES: Probes = { idle: [], breakEvenFees: [] };

const MOST_CASES = 100;
/** The steps of all tracks that the search for idle settings may solve, a goal counting as GOAL_STEPS. */
const MOST_STEPS = 6000;
const GOAL_STEPS = 50;
/** With room for fewer solutions than this, the search could prove nothing. */
const FEWEST_SOLUTIONS = 12;

const isGiven = (tree: Node, path: Path) =>
  path.reduce(
    (node: Node | undefined, key) => (node?.kind === "list" ? node.items[Number(key) - 1] : child(node, key)),
    tree,
  ) !== undefined;

/** Values far from and near to a setting's, the likeliest to matter first. */
function trialValues(setting: Setting): unknown[] {
  const number = asKind(setting.shape, "number");
  const near = neighbours(setting);
  if (!number || typeof setting.value !== "number" || near.length === 0) return near;
  return [
    Math.max(number.min ?? 0, -100),
    Math.min(2 * Math.abs(setting.value) + 10, number.max ?? Infinity),
    ...near,
    null,
  ];
}

async function idleSettings(
  { cases, seed }: Scenario,
  evaluate: Evaluate,
  unsolved: Iterable<Case>,
): Promise<string[]> {
  const given = cases.flatMap((one) => {
    const { tree } = one.given();
    const swept = Object.keys(one.at);
    return plainSettingsOf(one)
      .filter(
        (setting) =>
          isGiven(tree, setting.path) && setting.value !== setting.shape.default && trialValues(setting).length > 0,
      )
      .filter(({ path }) => !/^\d+$/.test(path[path.length - 1]) && !swept.includes(formatPath(path)))
      .map((setting) => ({ one, setting }));
  });
  let stepsLeft = MOST_STEPS;
  const known = new Map<Case, string | undefined>([...unsolved].map((one) => [one, undefined]));
  /** The exact figures as text, or undefined if they would cost too much. */
  async function figures(one: Case): Promise<string | undefined> {
    if (known.has(one) || stepsLeft < 0) return known.get(one);
    const text = ({ metrics, unfinished }: CaseResult) =>
      [unfinished, ...Object.values(metrics).flatMap(({ mean, sd }) => [mean, sd])]
        .map((value) => value.toPrecision(9))
        .join();
    try {
      const { goal, steps, tracks } = gameOfCase(one);
      const cost = goal ? GOAL_STEPS : steps * tracks.length;
      stepsLeft -= cost;
      if (cost > MOST_STEPS / FEWEST_SOLUTIONS) return undefined;
      known.set(one, (await evaluate([one], { method: "exact", seed, trials: 1, detail: "means" }, text))[0]);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      known.set(one, undefined);
    }
    return known.get(one);
  }

  async function isIdle(uses: typeof given): Promise<boolean> {
    let tried = false;
    for (const { one, setting } of uses) {
      const base = await figures(one);
      if (base === undefined) return false;
      for (const value of trialValues(setting)) {
        const other = withSetting(one, setting.path, value);
        if (other && (await figures(other)) !== base) return false;
        tried ||= other !== undefined;
      }
    }
    return tried;
  }

  const idle: string[] = [];
  const byPath = [...groupBy(given, ({ setting }) => formatPath(setting.path))];
  const rulesFirst = byPath.sort(([a], [b]) => Number(b.startsWith("rules")) - Number(a.startsWith("rules")));
  for (const [, uses] of rulesFirst)
    if (await isIdle(uses)) idle.push(settingTerm(uses[0].one, uses[0].setting.path).label);
  return idle;
}

const FEES = [0, 10, 20];

/** The fee at which a case costs as much as `first`, if cost is a straight line in the fee. */
async function breakEven(one: Case, first: Case, query: Query, evaluate: Evaluate): Promise<number | null | undefined> {
  const setting = priceSetting(one);
  const priced = FEES.flatMap((fee) => (setting && withSetting(one, setting.path, fee)) ?? []);
  if (priced.length < FEES.length) return undefined;
  const costs = await evaluate([first, ...priced], query, ({ metrics, about }) => own(metrics, about.cost ?? ""));
  const [base, free, middle, dear] = costs;
  if (!base || !free || !middle || !dear) return undefined;
  const noise = 4 * (free.se + dear.se) + 1e-9 * Math.abs(dear.mean);
  if (Math.abs(dear.mean - free.mean) <= 1e-9 * Math.abs(free.mean)) return null;
  if (Math.abs(free.mean + dear.mean - 2 * middle.mean) > noise) return undefined;
  const fee = ((base.mean - free.mean) * FEES[2]) / (dear.mean - free.mean);
  return tidy(Number(fee.toPrecision(base.se + dear.se > 0 ? 2 : 9)));
}

/**
 * `mayBeBlocked` can leave out the cases that are already known to finish. `unsolved` holds the cases that are known to
 * have no cheap exact answer.
 */
export async function probe(
  scenario: Scenario,
  evaluate: Evaluate,
  mayBeBlocked = scenario.cases,
  unsolved: Iterable<Case> = [],
): Promise<Probes> {
  // Each setting that is tried would mean finding best play again.
  if (scenario.cases.length > MOST_CASES || scenario.cases.some(({ play }) => play?.objective)) return NO_PROBES;
  const query: Query = { method: "auto", seed: scenario.seed, trials: 100_000, detail: "figures" };
  const breakEvenFees: Probes["breakEvenFees"] = [];
  for (const [first, ...others] of byPoint(scenario.cases))
    for (const one of others) {
      const fee = await breakEven(one, first, query, evaluate);
      const price = fee === undefined ? undefined : priceSetting(one);
      if (!price) continue;
      const extraFee = tidy(Number(price.value ?? 0) - Number(priceSetting(first)?.value ?? 0));
      breakEvenFees.push([one.name, { breakEvenFee: fee, extraFee, feeUnit: settingTerm(one, price.path).unit }]);
    }
  const blocked = await blockedIn(mayBeBlocked, scenario.seed, evaluate);
  return { idle: await idleSettings(scenario, evaluate, unsolved), breakEvenFees, blocked };
}
