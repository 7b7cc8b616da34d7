import { createRequire } from "node:module";
import { basename, join } from "node:path";
import { Refusal } from "../errors.ts";
import type { Article, Chart, Table } from "../report/article.ts";
import { checkFolder, writeFolder } from "../report/files/folder.ts";
import { shellWord } from "../report/shell.ts";
import { nameOfFile } from "../scenario/files/load.ts";
import { type CommonArguments, oneOf } from "./options.ts";
import { jsonText, note, print } from "./terminal.ts";

// How commands hand over what they found. The heavy modules load only when they are needed.

export const formatOf = ({ format = "table" }: CommonArguments) =>
  oneOf(format, "--format", ["table", "markdown", "bbcode", "csv"]);

/** Where a report will go, checked before any work is done. Undefined if none is wanted. */
export function reportFolder(given: CommonArguments, usual: string): string | undefined {
  formatOf(given);
  if (given.json || given.report === false) {
    if (given.open) throw new Refusal("--open needs a report, which --json and --no-report leave out.");
    return undefined;
  }
  const folder = given.out ?? usual;
  checkFolder(folder);
  return folder;
}

export const usualFolder = (file: string, ...inside: string[]): string => join("reports", nameOfFile(file), ...inside);

export async function printTables(given: CommonArguments, tables: Table[]): Promise<void> {
  const format = formatOf(given);
  if (format === "csv") {
    const { csvOf } = await import("../report/csv.ts");
    print(
      tables.map((table) => (table.title ? csvOf({ head: [table.title], rows: [] }) : "") + csvOf(table)).join("\n"),
    );
  } else print(`${tables.map((await import("../report/formats.ts")).MARKUPS[format].table).join("\n\n")}\n`);
}

/** `sheets` are what stands for the article in a spreadsheet. */
export async function printArticle(
  given: CommonArguments,
  article: Article,
  sheets: () => Promise<Table[]> | Table[],
): Promise<void> {
  const format = formatOf(given);
  if (format === "csv")
    return printTables(
      given,
      (await sheets()).map((table) => ({ ...table, title: undefined })),
    );
  const { articleText, MARKUPS } = await import("../report/formats.ts");
  print(articleText(article, MARKUPS[format]));
}

const WORK_OPTIONS = [
  "set",
  "case",
  "seed",
  "trials",
  "method",
  "precision",
  "detail",
  "metric",
  "stat",
  "at-step",
  "target",
  "maximize",
  "minimize",
  "vary",
];

/** The command that gives the same figures again, without this machine's paths. */
export function commandLine(command: string, file: string, given: object): string {
  const options = WORK_OPTIONS.flatMap((name) =>
    [Reflect.get(given, name) ?? []].flat().map((value: string) => `--${name} ${shellWord(value)}`),
  );
  return ["whetstone", command, shellWord(basename(file)), ...options].join(" ");
}

export async function saveReport(
  given: CommonArguments,
  folder: string,
  files: Map<string, string>,
  what = "Report",
): Promise<void> {
  writeFolder(folder, files);
  const page = join(folder, "index.html");
  note(given, `${what}: ${page}`);
  if (!given.open) return;
  const { default: open } = createRequire(import.meta.url)("open") as typeof import("open");
  await open(page).catch(() => note(given, "No browser could be opened."));
}

/** Prints a sensitivity analysis or a tuning, and writes its report. */
export async function publishAnalysis(
  given: CommonArguments,
  folder: string | undefined,
  command: string,
  found: { json: object; article: Article; table: Table; chartAt(width: number): Chart },
): Promise<void> {
  if (given.json) return print(jsonText(found.json));
  await printArticle(given, found.article, () => [found.table]);
  if (!folder) return;
  const { analysisReport } = await import("../workbench/files/report-files.ts");
  await saveReport(given, folder, await analysisReport(found, jsonText(found.json), command));
}
