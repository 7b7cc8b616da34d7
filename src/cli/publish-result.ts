import { resultTooLarge } from "../analysis/run/assemble.ts";
import { LIMITS } from "../limits.ts";
import type { Table } from "../report/article.ts";
import { notesOf, resultArticle } from "../report/result-article.ts";
import { followUpSheets } from "../report/tables/follow-ups.ts";
import type { Result } from "../stats/result.ts";
import type { PageBundle } from "../workbench/files/page-bundle.ts";
import { type CommonArguments, oneOf } from "./options.ts";
import { printArticle, printTables, saveReport } from "./publish.ts";
import { jsonText, note, tellUser } from "./terminal.ts";

/** What a report needs besides the result. */
export interface Origin {
  name: string;
  command: string;
  bundle: PageBundle;
}

export function resultText(result: Result): string {
  try {
    const text = jsonText(result);
    if (text.length <= LIMITS.resultBytes) return text;
  } catch (error) {
    // Past about 512 MB there is no string to measure.
    if (!(error instanceof RangeError)) throw error;
  }
  throw resultTooLarge();
}

/** What `--format csv` prints: the follow-up questions that the scenario asks, or else every metric's figures. */
async function sheetsOf(result: Result): Promise<Table[]> {
  const asked = followUpSheets(result).filter(({ key }) => result.ask?.[key] !== undefined);
  return asked.length > 0 ? asked.map(({ table }) => table) : [(await import("../report/csv.ts")).summaryTable(result)];
}

/** Tells a run's notes and, unless JSON is wanted, prints it and writes its report. `grids` stand in for the usual text. */
export async function publishResult(
  given: CommonArguments & { detail?: string },
  result: Result,
  report?: { folder: string; origin: Origin },
  grids?: Table[],
): Promise<void> {
  for (const { isWarning, text } of notesOf(result))
    if (isWarning) tellUser(text);
    else note(given, `Note: ${text}`);
  if (given.json) return;
  if (grids) await printTables(given, grids);
  else
    await printArticle(
      given,
      resultArticle(result, given.detail === undefined ? "brief" : oneOf(given.detail, "--detail", ["full"])),
      () => sheetsOf(result),
    );
  if (!report) return;
  const { runReport } = await import("../workbench/files/report-files.ts");
  await saveReport(
    given,
    report.folder,
    await runReport(result, resultText(result), report.origin.bundle, report.origin.command),
  );
}
