import { isChoice } from "../../analysis/facts/variants.ts";
import { isLasting } from "../../stats/finishing.ts";
import { exactly, percent } from "../../stats/format.ts";
import { clearSign } from "../../stats/intervals.ts";
import { type CaseResult, type Interval, own, type Result, type Worth } from "../../stats/result.ts";
import { spoken } from "../../stats/spoken.ts";
import { capitalized, singular } from "../../words.ts";
import { type Cell, type Table, withoutEmptyColumns } from "../article.ts";
import { plainCell } from "../cells.ts";
import { namingColumns } from "./case-table.ts";

const figure = (value: number) => spoken(exactly(value), {}, Math.abs(value) < 100 ? 1 : 0);

function gapCell(value?: number, interval?: Interval, inDoubt = false): Cell {
  if (value === undefined || !interval) return "";
  if (inDoubt) return "not clear";
  const isNoise = clearSign(interval) === 0 && interval[1] - interval[0] >= 1e-4;
  return { text: isNoise ? "not clear" : spoken({ value, interval }, {}, Math.abs(value) < 100 ? 1 : 0), value };
}

/** What each of some variants buys in time and costs in money. Only a player's choices get advice. */
export function worthTable({ cases, worth }: Result, only?: readonly CaseResult[]): Table | undefined {
  const byName = new Map(cases.map((one) => [one.name, one]));
  const caseOf = (row: Worth) => byName.get(row.case) as CaseResult;
  const rows = worth.filter(
    (row) => (only?.includes(caseOf(row)) ?? true) && isChoice(caseOf(row), byName.get(row.against) as CaseResult),
  );
  if (rows.length === 0) return undefined;
  const { about, variant } = byName.get(rows[0].against) as CaseResult;
  const [time, cost] = [about.time, about.cost].map((metric) => own(about.units, metric ?? "") ?? metric ?? "");
  const names = namingColumns(rows.map(caseOf));
  const lasts = isLasting(about);
  const timeCell = ({ timeSaved, timeSavedCi95: [low, high], timeInDoubt }: Worth) =>
    lasts ? gapCell(-timeSaved, [-high, -low], timeInDoubt) : gapCell(timeSaved, [low, high], timeInDoubt);
  const feeCell = ({ breakEvenFee: fee, timeInDoubt, costInDoubt }: Worth): Cell => {
    if (timeInDoubt || costInDoubt) return "";
    return fee === null ? "never paid" : (fee ?? 1) <= 0 ? "none" : plainCell(fee, figure);
  };
  const priceOf = ({ price, extraCostCi95 }: Worth) =>
    extraCostCi95 && clearSign(extraCostCi95) > 0 ? price : undefined;
  const rivalOf = (row: Worth) => {
    const rival = byName.get(row.beatenBy ?? "");
    return rival && isChoice(rival, caseOf(row)) ? rival.variant : "";
  };
  return withoutEmptyColumns({
    title: `Is it worth it, against "${variant}"?`,
    note: rows.some((row) => caseOf(row).unfinished >= 0.0005)
      ? "Unfinished campaigns count as they stood."
      : undefined,
    whole: true,
    head: [
      ...names.map(({ head }) => head),
      `${capitalized(time)} ${lasts ? "gained" : "saved"}`,
      `Extra ${cost}`,
      "Break-even fee",
      "Finishes first",
      `${capitalized(cost)} a ${singular(time)} saved`,
      "Beaten by",
    ],
    rows: rows.map((row) => [
      ...names.map(({ cell }) => cell(caseOf(row))),
      timeCell(row),
      gapCell(row.extraCost, row.extraCostCi95, row.costInDoubt),
      feeCell(row),
      plainCell(lasts ? undefined : row.finishesFirst, percent),
      plainCell(priceOf(row), figure),
      rivalOf(row),
    ]),
  });
}
