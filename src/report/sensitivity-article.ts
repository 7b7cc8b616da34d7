import { settingText } from "../analysis/answer/axes.ts";
import type { Effect, Sensitivity } from "../analysis/search/sensitivity.ts";
import { valueLabel } from "../scenario/syntax/paths.ts";
import { figureName } from "../stats/figure.ts";
import { isNotable } from "../stats/finishing.ts";
import { exactly, gapInWords, inWords, percent } from "../stats/format.ts";
import { distinct } from "../stats/result.ts";
import { spoken } from "../stats/spoken.ts";
import { capitalized, followedBy, someOf } from "../words.ts";
import { type Article, withoutEmptyColumns } from "./article.ts";
import { CUT_SHORT, inCase } from "./case-words.ts";
import { settingCell, withUnit } from "./cells.ts";

export function sensitivityArticle(found: Sensitivity, title: string, method: string): Article {
  const { effects, scale, base, baseInterval, finished = 1, unranked } = found;
  const name = figureName(found);
  const margin = (value: number) => ({
    value,
    interval: baseInterval.map((end) => end - base + value) as [number, number],
  });
  const written = (value: number, how = scale) =>
    inWords(found.method === "exact" ? exactly(value) : margin(value), how);
  const said = (value: number) => spoken(found.method === "exact" ? exactly(value) : margin(value), scale, 1);
  const does = ({ path, term, from, to, value }: Effect) =>
    `changing ${term.label} (${path}) from ${settingText(from, term)} to ${settingText(to, term)} makes it ${said(value)}`;
  const clear = effects.filter(({ change, withinNoise }) => change !== 0 && !withinNoise);
  const reading = clear.find((effect) => effect.reading);
  const moving = new Set(
    [...effects.filter(({ change }) => change !== 0), ...(found.exploits ?? []), ...unranked].map(({ path }) => path),
  );
  const idle = distinct(effects.map(({ path }) => path)).filter((path) => !moving.has(path));
  const rows = effects
    .filter(({ change }) => change !== 0)
    .map((effect) => [
      effect.path,
      settingCell(effect.from),
      settingCell(effect.to),
      { text: written(effect.value, { odds: scale.odds }), value: effect.value },
      {
        text: effect.withinNoise
          ? "within noise"
          : `${effect.change > 0 ? "+" : "-"}${gapInWords({ value: effect.change, interval: effect.interval }, { odds: scale.odds })}`,
        value: effect.change,
      },
      [effect.reading && "a reading", effect.cutShort && CUT_SHORT].filter((note) => note).join("; "),
    ]);
  const odds = isNotable(1 - finished) ? `Only ${percent(finished)} finish, and the rest count as they stood. ` : "";
  const otherwise = found.exploits
    ? "A notch decides whether there is an exploit."
    : `No setting clearly moves it${unranked.length > 0 ? ", except through the odds of finishing" : ""}.`;
  const notches = unranked.map(({ path, to, finished: share }) => `${percent(share)} with ${path}: ${valueLabel(to)}`);
  return {
    title: followedBy(title, `what moves ${found.label}?`),
    answer: `${odds}${capitalized(found.label)}: ${said(base)}${found.stat === "mean" && !scale.odds ? " on average" : ""}${inCase(found.case)}${found.cutShort ? `, ${CUT_SHORT}` : ""}. ${clear[0] ? `The largest effect: ${does(clear[0])}.` : otherwise}`,
    findings: [
      ...(notches.length > 0
        ? [
            `Some notches are not ranked, as they may move it only by changing how many finish. That share is ${percent(finished)} now, ${someOf(notches, 5)}. Use --metric finished to rank them.`,
          ]
        : []),
      ...(reading ? [`Of the readings of an unclear text, this matters most: ${does(reading)}.`] : []),
      ...(found.exploit ? ["There is an exploit, so there is no best play. The figures are the habit's."] : []),
      ...(found.exploits ?? []).map(
        ({ path, to }) =>
          `With ${path}: ${valueLabel(to)} ${found.exploit ? "the exploit is gone" : "there is an exploit"}.`,
      ),
      ...found.breaking
        .slice(0, 3)
        .map(({ path, to }) => `With ${path}: ${valueLabel(to)} the goal can never be reached.`),
      ...(found.breaking.length > 3 ? [`So it is with ${found.breaking.length - 3} more; --json lists them.`] : []),
      ...(idle.length > 0
        ? [
            `One notch changes ${found.trials === null ? "nothing" : "none of the trials played"} in ${someOf(idle, 12)}.`,
          ]
        : []),
    ],
    tables:
      rows.length > 0
        ? [
            withoutEmptyColumns({
              title: "One notch of each setting",
              head: ["Setting", "From", "To", withUnit(capitalized(name), scale), "Change", "Note"],
              rows,
            }),
          ]
        : [],
    method,
  };
}
