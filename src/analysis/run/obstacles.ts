import { Refusal } from "../../errors.ts";
import { type Case, gameOfCase } from "../../scenario/case.ts";
import { settingTerm } from "../../scenario/labels.ts";
import type { Setting } from "../../scenario/schema/setting.ts";
import { asKind } from "../../scenario/schema/shape.ts";
import type { CaseResult } from "../../stats/result.ts";
import type { Evaluate } from "../evaluate.ts";
import type { Blocked, Obstacle } from "../facts/findings.ts";
import { neighbours, plainSettingsOf, withSetting } from "../settings.ts";

const TRIALS = 1024;
/** The changed cases that the search may answer. */
const MOST_TRIED = 150;

/** Values that might free the way, the furthest first. */
function otherValues(setting: Setting): unknown[] {
  const { shape, value } = setting;
  const [number, near] = [asKind(shape, "number"), neighbours(setting)];
  if (!number || typeof value !== "number" || near.length === 0) return near;
  const higher = [100, 10, 2].map((times) => Math.min(times * (Math.abs(value) + 1), number.max ?? Infinity));
  return [...new Set([...higher, number.min ?? Math.min(0, value), ...near])].filter((other) => other !== value);
}

/** Finds, by changing one setting at a time, what keeps the first hopeless case from its goal. */
export async function blockedIn(
  cases: readonly Case[],
  seed: string,
  evaluate: Evaluate,
): Promise<Blocked | undefined> {
  /** Undefined if the rules refuse the case, or it cannot be answered. */
  async function resultOf(one: Case | undefined): Promise<CaseResult | undefined> {
    try {
      if (!one || !gameOfCase(one).goal) return undefined;
      const query = { method: "auto", seed, trials: TRIALS, detail: "means" } as const;
      return (await evaluate([one], query, (result) => result))[0];
    } catch (error) {
      if (error instanceof Refusal) return undefined;
      throw error;
    }
  }
  const finishing = async (one: Case | undefined) => 1 - ((await resultOf(one))?.unfinished ?? 1);

  async function obstaclesOf(one: Case): Promise<Obstacle[]> {
    const found: (Obstacle & { isLimit: boolean; share: number })[] = [];
    let tries = MOST_TRIED;
    for (const setting of plainSettingsOf(one))
      for (const to of otherValues(setting)) {
        const share = tries-- > 0 && (await finishing(withSetting(one, setting.path, to)));
        if (!share) continue;
        // A setting that is no obstacle once it is taken away is a limit, such as a purse.
        const isLimit = Boolean(await finishing(withSetting(one, setting.path, null)));
        found.push({ label: settingTerm(one, setting.path).label, from: setting.value, to, isLimit, share });
        break;
      }
    const isRaised = ({ from, to }: Obstacle) => Number(Number(to) > Number(from));
    return found
      .sort((a, b) => Number(b.isLimit) - Number(a.isLimit) || isRaised(b) - isRaised(a) || b.share - a.share)
      .map(({ label, from, to }) => ({ label, from, to }));
  }

  for (const one of cases) {
    const result = await resultOf(one);
    // A few trials that all fail prove nothing.
    if (result?.unreachable || (result?.trials === null && result.unfinished === 1))
      return { case: one.name, obstacles: await obstaclesOf(one) };
  }
  return undefined;
}
