import type { BalanceDiff, Move } from "../analysis/check/balance-diff.ts";
import { isChoicePath } from "../analysis/flat-settings.ts";
import { valueLabel } from "../scenario/syntax/paths.ts";
import { percent, plain } from "../stats/format.ts";
import { distinct, groupBy } from "../stats/result.ts";
import { capitalized, listed, plural, someOf } from "../words.ts";
import { forCase, statWords } from "./case-words.ts";
import { isClausePath } from "./clause-edit.ts";
import { type Edit, editedValue, editsIn, settingLabel } from "./diff-text.ts";

type Shift = Move & { old: number; new: number };

const MOST_SETTINGS = 3;
const ROLES: Move["role"][] = ["headline", "share", "time", "cost", undefined];

/** "adding d16 to ladder", "changing fee from 2 to 3". */
function editOf(edit: Edit): string {
  const { path, old, new: now, dice } = edit;
  const label = settingLabel(edit);
  if (isClausePath(path)) return `${now === null ? "restoring" : "changing"} ${label}`;
  if (isChoicePath(path)) return now === null ? `no longer fixing ${label}` : `fixing ${label} as "${now}"`;
  const written = (value: unknown) => editedValue(value, edit);
  if (Array.isArray(old) && Array.isArray(now)) {
    const without = (list: unknown[], index: number) => valueLabel(list.toSpliced(index, 1));
    const extra = (longer: unknown[], shorter: unknown[]) =>
      longer.find((_, index) => without(longer, index) === valueLabel(shorter));
    const [added, removed] = [extra(now, old), extra(old, now)];
    if (added !== undefined) return `adding ${dice ? "a " : ""}${written(added)} to the ${label}`;
    if (removed !== undefined) return `taking ${dice ? "a " : ""}${written(removed)} out of the ${label}`;
  }
  return `changing ${label} from ${written(old)} to ${written(now)}`;
}

/** A chance moves by points, and anything else by a share of what it was. */
const sizeOf = ({ old, new: now, scale }: Shift) => Math.abs(now - old) / (scale.odds ? 1 : Math.abs(old));

/** "by 57% (14 → 22 days)". */
function amountOf(shift: Shift): string {
  const { odds, unit } = shift.scale;
  const size = plain(Number((100 * sizeOf(shift)).toPrecision(sizeOf(shift) < 1 ? 2 : 3)));
  const ends = [shift.old, shift.new].map((value) => value * (odds ? 100 : 1));
  const brief = ends.map((value) => plain(Math.abs(value) < 100 ? Number(value.toPrecision(3)) : value));
  const [from, to] = brief[0] === brief[1] ? ends.map(plain) : brief;
  const span = odds || unit === "%" ? `${from}% → ${to}%` : `${from} → ${to}${unit ? ` ${unit}` : ""}`;
  return odds
    ? `by ${size} point${size === "1" ? "" : "s"} (${span})`
    : shift.old === 0
      ? `(${span})`
      : `by ${size}% (${span})`;
}

/** 'slows "solo"', 'raises mean gold for "solo"'. */
function effectOf({ where: who, label, role, scale, old, new: now, lasts, unfinished }: Shift): string {
  if (role === "time" && who && !lasts && !unfinished) return `${now > old ? "slows" : "speeds up"} ${who}`;
  const odds = role === "share" ? "the chance of finishing" : `the odds (${label})`;
  const what = scale.odds ? odds : statWords("mean", label);
  return `${now > old ? "raises" : "lowers"} ${what}${forCase(who)}`;
}

/** The means that have left their tolerance, by metric: the one that a designer would ask about first, then the rest. */
function shiftsOf({ moved }: BalanceDiff): Shift[][] {
  const shifts = moved.filter(
    (move): move is Shift => move.status === "fail" && move.old !== null && move.new !== null,
  );
  const bySize = shifts.toSorted((a, b) => sizeOf(b) - sizeOf(a) || 0);
  return [...groupBy(bySize, ({ metric }) => metric).values()].sort(
    (a, b) => ROLES.indexOf(a[0].role) - ROLES.indexOf(b[0].role),
  );
}

/** How far the leading metric has moved at most, to rank scenarios by. */
export const impactSize = (diff: BalanceDiff): number =>
  Math.min(1e9, shiftsOf(diff).map(([most]) => sizeOf(most))[0] ?? 0);

/** What changed and who feels it most, in a few sentences. Undefined if nothing did that is worth a reader's time. */
export function impactOf(diff: BalanceDiff): string | undefined {
  const { settings, moved, added, removed, compared } = diff;
  const [leading, ...others] = shiftsOf(diff);
  const edits = distinct(editsIn(diff).map(editOf));
  const cause =
    edits.length > MOST_SETTINGS
      ? `changing ${plural(distinct(settings.map(({ path }) => path)).length, "setting")}`
      : listed(edits, "and");
  const sentences: (string | false)[] = [];
  if (leading) {
    const [most] = leading;
    const opposite = leading.find((shift) => shift.new > shift.old !== most.new > most.old);
    const least = leading[leading.length - 1];
    const isEven = sizeOf(most) - sizeOf(least) < 0.005;
    let effect = `${effectOf(most)} ${amountOf(most)}`;
    if (opposite) effect += `, but ${effectOf(opposite)} ${amountOf(opposite)}`;
    else if (!isEven && least !== most)
      effect = `${effectOf(most)} most, ${amountOf(most)}, and ${least.where} least, ${amountOf(least)}`;
    else if (least !== most) effect += `, and ${plural(leading.length - 1, "more case")} as much`;
    const unfinished = leading.reduce((worst, shift) => Math.max(worst, shift.unfinished ?? 0), 0);
    const still = compared - leading.length;
    sentences.push(
      `${cause || "a change to the rule itself"} ${effect}.`,
      unfinished > 0 && `Up to ${percent(unfinished)} of campaigns do not finish, and count as they stood.`,
      still > 0 && `In ${plural(still, "other case")} it has no clear effect beyond the tolerance.`,
      others.length > 0 &&
        `It also moves ${someOf(
          others.map(([{ label }]) => label),
          3,
        )}.`,
    );
  } else if (cause)
    sentences.push(
      `${cause} ${diff.status === "inconclusive" ? "moves a mean by about the tolerance" : "moves no mean beyond the tolerance"}.`,
    );
  const metrics = (isOne: (move: Move) => unknown) => distinct(moved.filter(isOne).map(({ label }) => label));
  const lists = {
    "new cases": added,
    "cases removed": removed,
    "new metrics": metrics(({ old }) => old === null),
    "metrics removed": metrics((move) => move.new === null && !move.unmet),
    "metrics whose condition is no longer met": metrics(({ unmet }) => unmet),
  };
  for (const [what, names] of Object.entries(lists))
    sentences.push(
      names.length > 0 &&
        `${what}: ${someOf(
          names.map((name) => `"${name}"`),
          3,
        )}.`,
    );
  return sentences.flatMap((sentence) => (sentence ? capitalized(sentence) : [])).join(" ") || undefined;
}
