import { settingText } from "../analysis/answer/axes.ts";
import type { BalanceDiff, Move } from "../analysis/check/balance-diff.ts";
import { unmetReason } from "../analysis/check/words.ts";
import { isChoicePath } from "../analysis/flat-settings.ts";
import { pathLabel, valueLabel } from "../scenario/syntax/paths.ts";
import { percent, plain } from "../stats/format.ts";
import { distinct, own, type Term } from "../stats/result.ts";
import { capitalized, grouped, plural, someOf } from "../words.ts";
import { type Table, withoutEmptyColumns } from "./article.ts";
import { statWords } from "./case-words.ts";
import { clauseEdit, isClausePath } from "./clause-edit.ts";

const MOST_MOVES = 60;

/** Old and new, with enough digits to tell them apart. */
function fromTo({ old, new: now, unmet }: Move): string {
  if (unmet) return `has no figure now, as ${unmetReason(unmet)}`;
  if (old === null || now === null) return old === null ? "new metric" : "metric removed";
  return plain(old) === plain(now) ? `${old} → ${now}` : `${plain(old)} → ${plain(now)}`;
}

const figureName = ({ stat, label, role }: Move) => (role === "share" ? "share finished" : statWords(stat, label));

export type Edit = BalanceDiff["settings"][number] & { term?: Term };

export const editsIn = ({ settings, terms }: BalanceDiff): Edit[] =>
  settings.map((edit) => ({ ...edit, term: own(terms, edit.path) }));

/** A setting in the game's words. A clause or a choice goes by its name. */
export function settingLabel({ path, term }: Edit): string {
  if (term) return term.label;
  if (isClausePath(path)) return `the clause "${pathLabel(path)}"`;
  if (isChoicePath(path)) return `the choice of ${path.replace(/^play\.choose\.?/, "")}`;
  return path.startsWith("play.") ? `what to ${pathLabel(path)}` : pathLabel(path) || path;
}

/** One of a setting's values: "d16", "5 gp", "+2". */
export const editedValue = (value: unknown, { dice, term }: Edit): string =>
  dice && typeof value === "number" ? `d${value}` : term ? settingText(value, term) : valueLabel(value);

const byUrgency = (moves: Move[]) =>
  moves.toSorted((a, b) => Number(b.status === "fail") - Number(a.status === "fail"));

/** "ladder changed; median days 60 → 62". */
export function diffSummary(diff: BalanceDiff): string {
  const { moved, added, removed } = diff;
  const settings = editsIn(diff);
  const first = byUrgency(moved)[0];
  const figures = moved.filter((move) => move.case === first.case && move.metric === first.metric);
  const parts = [
    settings.length > 0 && `${someOf(distinct(settings.map(settingLabel)), 4)} changed`,
    added.length > 0 && `case added: ${someOf(added, 3)}`,
    removed.length > 0 && `case removed: ${someOf(removed, 3)}`,
    ...figures.map((move) => `${figureName(move)} ${fromTo(move)}`),
    moved.length > figures.length && `${plural(moved.length - figures.length, "more figure")} moved`,
  ];
  return parts.filter((part) => part).join("; ") || "nothing moved";
}

export function diffTables(diff: BalanceDiff, against?: string): Table[] {
  const { moved, tolerance, caseWords } = diff;
  const verdicts = {
    pass: `within ${percent(tolerance)}`,
    fail: `${against === undefined ? "BEYOND" : "beyond"} ${percent(tolerance)}`,
    inconclusive: "too close to call",
  };
  const change = ({ old, new: now }: Move) =>
    old && now !== null ? `${now >= old ? "+" : "-"}${percent(Math.abs(now / old - 1))}` : "";
  const tables: Table[] = [
    {
      head: ["Setting", "Old → new", "In"],
      rows: editsIn(diff)
        .slice(0, MOST_MOVES)
        .map((edit) => [
          capitalized(settingLabel(edit)),
          isClausePath(edit.path)
            ? clauseEdit(edit.old, edit.new)
            : [edit.old, edit.new].map((value) => editedValue(value, edit)).join(" → "),
          edit.cases.length > 2
            ? plural(edit.cases.length, "case")
            : edit.cases.map((name) => own(caseWords, name) ?? name).join("; "),
        ]),
    },
    {
      title:
        moved.length > MOST_MOVES
          ? `${MOST_MOVES} of the ${grouped(moved.length)} figures that moved; --json gives them all`
          : undefined,
      head: ["Case", "Figure", "Old → new", "Change", "Tolerance"],
      rows: (moved.length > MOST_MOVES ? byUrgency(moved).slice(0, MOST_MOVES) : moved).map((move) => [
        move.where,
        figureName(move),
        fromTo(move),
        change(move),
        move.status ? verdicts[move.status] : "",
      ]),
    },
  ];
  return tables.filter(({ rows }) => rows.length > 0).map(withoutEmptyColumns);
}
