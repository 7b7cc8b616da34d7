import type { CaseVerdict, Verdict } from "../analysis/check/check.ts";
import { percent } from "../stats/format.ts";
import { capitalized, grouped, plural } from "../words.ts";
import { amountOf, demandWords, findingWords, shouldWords, type Told } from "./target-words.ts";

const toldOf = ({ cases: [worst], words }: Verdict): CaseVerdict & Told => ({ ...worst, words });

/** Whether the scenario gives a target a name of its own. */
export const isNamed = ({ name, demand }: Verdict): boolean => name !== demand;

/** " (35.9 days to 36.1 days, after 4,096 trials)". */
function marginOf(told: CaseVerdict & Told): string {
  const { interval, trials, value } = told;
  if (trials === null || !Number.isFinite(value)) return "";
  if (interval[0] === interval[1]) return ` (after ${plural(trials, "trial")})`;
  const ends = interval.map((end) => (Number.isFinite(end) ? amountOf(Number(end.toPrecision(4)), told) : "no limit"));
  return ` (${interval.some(Number.isFinite) ? ends.join(" to ") : "with no known margin"}, after ${plural(trials, "trial")})`;
}

/** What campaigns that ended early do to the figure. */
function earlyEndsOf({ stuck, hiddenByStuck, hiddenByCap, cutShort }: CaseVerdict, { stuckWhere }: Verdict): string[] {
  if (!stuck)
    return hiddenByCap ? ["The cap hides the true figure."] : cutShort ? ["The cap cuts the figure short."] : [];
  return [
    `${hiddenByStuck ? "But" : "Here"} ${percent(stuck.share)} of campaigns${stuckWhere ? ` for ${stuckWhere}` : ""} get stuck and never finish.`,
    ...(hiddenByStuck ? ["Ask for `finished` by a step `t`, or for a percentile that enough campaigns reach."] : []),
  ];
}

/** How the case that is told stands among the others. */
function othersOf({ cases, status, words }: Verdict): string[] {
  if (cases.length === 1) return [];
  const all = plural(cases.length, words.step ? "step" : "case");
  const alike = cases.filter((one) => one.status === status).length;
  const some = alike === cases.length ? `all ${all}` : `${grouped(alike)} of the ${all}`;
  if (status === "pass") return [`It holds in ${some}, and this is the nearest to a miss.`];
  if (status === "inconclusive") return [`It is unsettled in ${some}.`];
  return [`It misses in ${some}${alike > 1 ? ", and this is the worst" : ""}.`];
}

/** A target and what was found in its worst case, in whole sentences. */
export function evidenceOf(verdict: Verdict): string {
  const told = toldOf(verdict);
  const { where } = told.words;
  const demand = `${capitalized(demandWords(told))}.`;
  const found = capitalized(`${findingWords(told)}${marginOf(told)}`);
  if (told.exploit) return `${demand} But ${where && `for ${where}, `}an exploit improves the objective without limit.`;
  const main = Number.isFinite(told.value)
    ? `${found}, ${verdict.status === "fail" ? "but" : "and"} ${shouldWords(told)}.`
    : `${demand} ${capitalized(findingWords(told, "it"))}.`;
  return [main, ...earlyEndsOf(told, verdict), ...othersOf(verdict)].join(" ");
}
