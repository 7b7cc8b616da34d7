import { unmetReason } from "../analysis/check/words.ts";
import type { Query } from "../analysis/evaluate.ts";
import { type Candidate, type TargetReading, TUNING_RISK, type Tuning } from "../analysis/search/tune.ts";
import { parsePath } from "../scenario/syntax/paths.ts";
import { isNotable } from "../stats/finishing.ts";
import { exactly, inWords, percent } from "../stats/format.ts";
import { cutsShort } from "../stats/metric.ts";
import { capitalized, followedBy, grouped, listed, plural } from "../words.ts";
import { type Cell, type Table, withoutEmptyColumns } from "./article.ts";
import { CUT_SHORT, forCase, settingsWords, statWords, withoutThe } from "./case-words.ts";
import { estimateCell, plainCell, settingCell, withUnit } from "./cells.ts";
import { methodOf } from "./result-article.ts";
import { folded, type SearchArticle } from "./search-article.ts";
import { settingsYaml } from "./snippet.ts";
import { axisCell } from "./tables/case-table.ts";
import { demandWords, figureOf, findingWords, shouldWords } from "./target-words.ts";

const MOST_LISTED = 15;
const MOST_TOLD = 2;
/** A target's name heads its column if all the names together are no longer than this. */
const NAMES_THAT_FIT = 50;

const MISSES: Record<NonNullable<TargetReading["miss"]>, string> = {
  high: "too high",
  low: "too low",
  hidden: "not known",
  unmet: "condition not met",
  exploit: "has an exploit",
};

/** What the winner gives, as whole sentences: its misses, or else its first targets. */
function targetSentences({ targets }: Candidate): string[] {
  const missed = targets.filter(({ miss }) => miss);
  const told = (missed.length > 0 ? missed : targets).slice(0, MOST_TOLD).map((one) => {
    const end = one.miss === "hidden" ? "campaigns that end early hide the true figure" : shouldWords(one);
    const words = one.unmet ? findingWords(one) : `${findingWords(one)}, ${one.miss ? "but" : "and"} ${end}`;
    return `${one.miss && one.name ? `It misses "${one.name}": ${words}` : capitalized(words)}.`;
  });
  return missed.length > MOST_TOLD ? [...told, `It misses ${plural(missed.length - MOST_TOLD, "more target")}.`] : told;
}

function verdictOf(tuning: Tuning): string {
  const { candidates, figure, target, scale, words, where, expectations } = tuning;
  const [best] = candidates;
  if (best.exploit)
    return "Every candidate has an exploit: best play improves the objective without limit. The figures are the habit's.";
  if (best.unmet && candidates.every(({ unmet }) => unmet))
    return `No candidate has a figure for ${words}, as ${unmetReason(best.unmet)}.`;
  const amount = best.unmet ? "unknown" : Number.isFinite(best.value) ? inWords(best, scale) : "never reached";
  const gives = `${settingsWords(best.at, tuning.terms)}${figure ? `, where ${words} is ${amount}${forCase(where)}` : ""}`;
  const [count, meeting] = [plural(candidates.length, "candidate"), candidates.filter(({ met }) => met).length];
  if (target !== undefined) return `The closest to ${inWords(exactly(target), scale)} is ${gives}.`;
  if (expectations === 0) return `Of ${count}, the best is ${gives}.`;
  const lead = best.met
    ? `${grouped(meeting)} of ${count} ${meeting === 1 ? "meets" : "meet"} every target. The best is ${gives}.`
    : `No candidate meets every target. The nearest is ${gives}.`;
  return [lead, ...(figure && best.met ? [] : targetSentences(best))].join(" ");
}

function answerOf(tuning: Tuning): string {
  const { candidates, scale, figure, where } = tuning;
  const [best] = candidates;
  const spent = tuning.beside.flatMap(({ label, scale }, index) => {
    const mean = best.beside[index];
    return mean?.value ? inWords(mean, { unit: scale.unit ?? label }) : [];
  });
  const mayFail = isNotable(best.unfinished) && !scale.odds;
  const finishing = best.unfinished === 1 ? "No trial finishes." : `Only ${percent(1 - best.unfinished)} finish.`;
  return [
    verdictOf(tuning),
    spent.length > 0 &&
      `${mayFail ? "Succeed or fail, it" : "It"} takes ${listed(spent, "and")} on average${figure ? "" : forCase(where)}.`,
    mayFail && finishing,
  ]
    .filter((part) => part)
    .join(" ");
}

interface Column {
  head: string;
  cell(one: Candidate): Cell;
}

const tableOf = (columns: Column[], candidates: Candidate[]): Table =>
  withoutEmptyColumns({
    head: columns.map(({ head }) => head),
    rows: candidates.map((one) => columns.map(({ cell }) => cell(one))),
  });

const noteOn = ({ exploit, givesUp, cutShort, unmet }: Candidate): string => {
  if (exploit) return "has an exploit; the figures are the habit's";
  if (unmet) return unmetReason(unmet);
  return givesUp ? "finishes too seldom to count" : cutShort ? CUT_SHORT : "";
};

/** The columns that the table and the spreadsheet share. `nameOf` names the time and the cost. */
function sharedColumns(tuning: Tuning, nameOf: (one: Tuning["beside"][number]) => string) {
  const { candidates, target, expectations, scale } = tuning;
  const someUnfinished = candidates.some(({ unfinished }) => cutsShort(unfinished));
  const spent = tuning.beside.map(
    (one, index): Column => ({
      head: withUnit(capitalized(statWords("mean", nameOf(one))), one.scale),
      cell: ({ beside: { [index]: mean } }) => (mean ? estimateCell(mean, one.scale) : ""),
    }),
  );
  const outcome: Column[] = [
    { head: "Finish", cell: (one) => plainCell(someUnfinished ? 1 - one.unfinished : undefined, percent) },
    {
      head: target === undefined ? "Met" : "Met (within 1%)",
      cell: ({ met }) => (target === undefined && expectations === 0 ? "" : met ? "yes" : "no"),
    },
  ];
  const remarks: Column[] = [
    { head: "Trials", cell: ({ trials }) => plainCell(trials ?? undefined) },
    { head: "Note", cell: noteOn },
  ];
  return { value: (one: Candidate) => (one.unmet ? "" : estimateCell(one, scale)), spent, outcome, remarks };
}

/** Every candidate, under the scenario's own paths and names. */
export function tuningSheet(tuning: Tuning): Table {
  const { candidates, label, scale } = tuning;
  const { value, spent, outcome, remarks } = sharedColumns(tuning, ({ metric }) => metric);
  const columns: Column[] = [
    ...Object.keys(candidates[0].at).map((path): Column => ({ head: path, cell: ({ at }) => settingCell(at[path]) })),
    { head: withUnit(capitalized(label), scale), cell: value },
    ...spent,
    ...outcome,
    { head: "Misses", cell: ({ failed }) => failed.join("; ") },
    ...remarks,
    ...candidates[0].targets.flatMap((_, index): Column[] => [
      {
        head: `Target ${index + 1}`,
        cell: ({ targets: { [index]: one } }) => plainCell(Number.isFinite(one.value) ? one.value : undefined),
      },
      { head: `Target ${index + 1} miss`, cell: ({ targets: { [index]: one } }) => (one.miss ? MISSES[one.miss] : "") },
    ]),
  ];
  return tableOf(columns, candidates);
}

function targetCell(one: TargetReading): Cell {
  const way = one.words.step && (one.miss === "high" || one.miss === "low") && (one.value > 0 ? "rises" : "falls");
  const miss = one.miss && !one.unmet ? ` (${way || MISSES[one.miss]})` : "";
  return { text: `${figureOf(one)}${miss}`, value: Number.isFinite(one.value) ? one.value : null };
}

function candidateTable(tuning: Tuning): Table {
  const { candidates, figure, words, where, scale, terms } = tuning;
  const { value, spent, outcome, remarks } = sharedColumns(tuning, ({ label }) => label);
  const [{ at, targets }] = candidates;
  const namesFit = targets.map(({ name }) => name).join("").length <= NAMES_THAT_FIT;
  const heads = targets.map(({ name }, index) => (namesFit && name) || `Target ${index + 1}`);
  const columns: Column[] = [
    ...Object.keys(at).map(
      (path): Column => ({ head: capitalized(terms[path].label), cell: (one) => axisCell(one.at[path], terms[path]) }),
    ),
    ...(figure ? [{ head: withUnit(capitalized(withoutThe(words)), scale), cell: value }] : []),
    ...heads.map((head, index): Column => ({ head, cell: (one) => targetCell(one.targets[index]) })),
    ...spent,
    ...outcome,
    ...remarks,
  ];
  const notes = [
    ...targets.map(
      (one, index) => `${heads[index]}${namesFit || !one.name ? "" : ` is "${one.name}"`}: ${demandWords(one)}.`,
    ),
    targets.some(({ cases }) => cases > 1) && "A target shows its worst case.",
    where && targets.length > 0 && spent.length > 0 && `The other figures are for ${where}.`,
  ];
  return {
    ...tableOf(columns, candidates.slice(0, MOST_LISTED)),
    title: candidates.length > MOST_LISTED ? `The best ${MOST_LISTED} of ${grouped(candidates.length)}` : undefined,
    note: notes.filter((note) => note).join(" ") || undefined,
  };
}

export function tuningMethod({ candidates }: Tuning, { method, seed }: Pick<Query, "method" | "seed">): string {
  const sampled = method === "roll" ? "roll" : "simulate";
  return methodOf(
    candidates.map(({ trials }) => ({ trials, method: trials === null ? "exact" : sampled })),
    seed,
    TUNING_RISK,
  );
}

export function tuningArticle(tuning: Tuning, title: string, method: string): SearchArticle {
  const { candidates, target, skipped, expectations } = tuning;
  const [best] = candidates;
  const table = candidateTable(tuning);
  const names = candidates.slice(0, MOST_LISTED).map(({ at }) => capitalized(settingsWords(at, tuning.terms)));
  const hasTargets = target !== undefined || expectations > 0;
  return {
    title: followedBy(title, `which settings ${hasTargets ? "hit the target" : "do best"}?`),
    answer: answerOf(tuning),
    findings:
      skipped > 0 ? [`The rules refuse ${plural(skipped, "combination")}. The first: ${tuning.skippedBecause}`] : [],
    tables: [table],
    narrowTables: [folded(table, Object.keys(best.at).length, "Settings", names)],
    snippet: settingsYaml(Object.entries(best.at).map(([path, value]) => [parsePath(path) ?? [path], value])),
    method,
  };
}
