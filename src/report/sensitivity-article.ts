import { settingText } from "../analysis/answer/axes.ts";
import type { Query } from "../analysis/evaluate.ts";
import type { Effect, Sensitivity } from "../analysis/search/sensitivity.ts";
import { figureName } from "../stats/figure.ts";
import { isNotable } from "../stats/finishing.ts";
import { exactly, gapInWords, inWords, percent } from "../stats/format.ts";
import type { Estimate } from "../stats/intervals.ts";
import { distinct } from "../stats/result.ts";
import { spoken } from "../stats/spoken.ts";
import { capitalized, followedBy, someOf } from "../words.ts";
import { type Table, withoutEmptyColumns } from "./article.ts";
import { CUT_SHORT, forCase, settingsWords, statWords, withoutThe } from "./case-words.ts";
import { settingCell, withUnit } from "./cells.ts";
import { methodOf } from "./result-article.ts";
import { folded, type SearchArticle } from "./search-article.ts";
import { axisCell } from "./tables/case-table.ts";

/** A figure that a notch gives, with the base's margin. */
const estimateOf = (value: number, { method, base, baseInterval }: Sensitivity): Estimate =>
  method === "exact"
    ? exactly(value)
    : { value, interval: [baseInterval[0] - base + value, baseInterval[1] - base + value] };

/** The notches that move the figure: in the game's words, or for a spreadsheet under the scenario's own paths and names. */
export function notchTable(found: Sensitivity, byKey: boolean): Table {
  const { effects, scale, label, stat } = found;
  const rows = effects
    .filter(({ change }) => change !== 0)
    .map((effect) => [
      byKey ? effect.path : capitalized(effect.term.label),
      ...[effect.from, effect.to].map((value) => (byKey ? settingCell(value) : axisCell(value, effect.term))),
      { text: inWords(estimateOf(effect.value, found), { odds: scale.odds }), value: effect.value },
      {
        text: effect.withinNoise
          ? "within noise"
          : `${effect.change > 0 ? "+" : "-"}${gapInWords({ value: effect.change, interval: effect.interval }, { odds: scale.odds })}`,
        value: effect.change,
      },
      [effect.reading && "a reading", effect.cutShort && CUT_SHORT].filter((note) => note).join("; "),
    ]);
  const words = stat === "mean" && !scale.odds ? statWords(stat, withoutThe(label)) : withoutThe(label);
  const table = {
    title: "One notch of each setting",
    head: ["Setting", "From", "To", withUnit(capitalized(byKey ? figureName(found) : words), scale), "Change", "Note"],
    rows,
  };
  return rows.length > 0 ? withoutEmptyColumns(table) : { head: ["Setting", "To", figureName(found)], rows };
}

export function sensitivityMethod(found: Sensitivity, { seed }: Pick<Query, "seed">): string {
  const method = found.method === "exact" ? "simulate" : found.method;
  const sampled = found.effects.flatMap(({ trials }) => (trials === null ? [] : ({ trials, method } as const)));
  return methodOf([found, ...sampled], seed);
}

export function sensitivityArticle(found: Sensitivity, title: string, method: string): SearchArticle {
  const { effects, scale, base, finished = 1, unranked, terms, unmet = [] } = found;
  const table = notchTable(found, false);
  const names = effects
    .filter(({ change }) => change !== 0)
    .map(
      ({ term, from, to }) => `${capitalized(term.label)}, from ${settingText(from, term)} to ${settingText(to, term)}`,
    );
  const turned = ({ path, to }: { path: string; to: unknown }) => settingsWords({ [path]: to }, terms);
  const said = (value: number) => spoken(estimateOf(value, found), scale, 1);
  const does = ({ term, from, to, value }: Effect) =>
    `changing ${term.label} from ${settingText(from, term)} to ${settingText(to, term)} makes it ${said(value)}`;
  const clear = effects.filter(({ change, withinNoise }) => change !== 0 && !withinNoise);
  const reading = clear.find((effect) => effect.reading);
  const moving = new Set(
    [
      ...effects.filter(({ change }) => change !== 0),
      ...(found.exploits ?? []),
      ...unranked,
      ...unmet,
      ...found.breaking,
    ].map(({ path }) => path),
  );
  const idle = distinct(effects.map(({ path }) => path))
    .filter((path) => !moving.has(path))
    .map((path) => terms[path].label);
  const odds = isNotable(1 - finished) ? `Only ${percent(finished)} finish, and the rest count as they stood. ` : "";
  const otherwise = found.exploits
    ? "A notch decides whether there is an exploit."
    : `No setting clearly moves it${unranked.length > 0 ? ", except through the odds of finishing" : ""}.`;
  const notches = unranked.map((notch) => `${percent(notch.finished)} with ${turned(notch)}`);
  return {
    title: followedBy(title, `what moves ${found.label}?`),
    answer: `${odds}${capitalized(found.label)}: ${said(base)}${found.stat === "mean" && !scale.odds ? " on average" : ""}${forCase(found.where)}${found.cutShort ? `, ${CUT_SHORT}` : ""}. ${clear[0] ? `The largest effect: ${does(clear[0])}.` : otherwise}`,
    findings: [
      ...(notches.length > 0
        ? [
            `Some notches are not ranked, as they may move it only by changing how many finish. That share is ${percent(finished)} now, ${someOf(notches, 5)}. To rank them, ask what moves the chance of finishing.`,
          ]
        : []),
      ...(reading ? [`Of the readings of an unclear text, this matters most: ${does(reading)}.`] : []),
      ...(found.exploit ? ["There is an exploit, so there is no best play. The figures are the habit's."] : []),
      ...(found.exploits ?? []).map(
        (notch) => `With ${turned(notch)}, ${found.exploit ? "the exploit is gone" : "there is an exploit"}.`,
      ),
      ...found.breaking.slice(0, 3).map((notch) => `With ${turned(notch)}, the goal can never be reached.`),
      ...(found.breaking.length > 3 ? [`So it is with ${someOf(found.breaking.slice(3).map(turned), 12)}.`] : []),
      ...(unmet.length > 0
        ? [`With ${someOf(unmet.map(turned), 5, "or")}, its condition is not met, so there is no figure.`]
        : []),
      ...(idle.length > 0
        ? [
            `One notch changes ${found.trials === null ? "nothing" : "none of the trials played"} in ${someOf(idle, 12)}.`,
          ]
        : []),
    ],
    tables: table.rows.length > 0 ? [table] : [],
    narrowTables: table.rows.length > 0 ? [folded(table, 3, "Setting", names)] : [],
    method,
  };
}
