import { replay, tell } from "../../analysis/explain/explain.ts";
import { firstStepOdds } from "../../analysis/explain/odds.ts";
import { Refusal } from "../../errors.ts";
import { printable, withoutEmptyColumns } from "../../report/article.ts";
import { plainCell } from "../../report/cells.ts";
import type { Case } from "../../scenario/case.ts";
import { numberIn } from "../../scenario/syntax/scalars.ts";
import { plain } from "../../stats/format.ts";
import { quoted, singular } from "../../words.ts";
import { loadScenario } from "../inputs.ts";
import { FORMAT_OPTION, flag, type Given, SCENARIO_OPTIONS, text, wholeNumber } from "../options.ts";
import { printTables } from "../publish.ts";
import { firstCase, jsonText, note, print, working } from "../terminal.ts";

export const options = {
  percentile: text("A campaign this unlucky: 50 is typical, 95 is bad luck"),
  dice: text("Replay these faces, such as 33,2,1,3"),
  odds: flag("The first step's outcomes and their chances"),
  ...SCENARIO_OPTIONS,
  ...FORMAT_OPTION,
};

type Arguments = Given<typeof options> & { file: string };

async function printOdds(one: Case, given: Arguments): Promise<void> {
  const outcomes = firstStepOdds(one);
  if (given.json) return print(jsonText({ case: one.name, outcomes }));
  const rows = outcomes.map(({ track = "", chance, outcome, counts }) => [
    track,
    plainCell(chance, (share) => `${plain(100 * share)}%`),
    outcome,
    Object.entries(counts)
      .map(([name, count]) => `${name} ${plain(count)}`)
      .join(", "),
  ]);
  const title = `The first ${singular(one.rulebook.system.unit)}`;
  await printTables(given, [withoutEmptyColumns({ title, head: ["Track", "Chance", "Outcome", "Adds"], rows })]);
}

function percentileIn(typed: string): number {
  const value = numberIn(typed) ?? 0;
  if (value > 0 && value < 100) return value;
  throw new Refusal(`--percentile: ${quoted(typed)} is not allowed. Allowed: a number between 0 and 100, such as 95.`);
}

export async function handler(given: Arguments): Promise<void> {
  if ([given.percentile, given.dice, given.odds || undefined].filter((choice) => choice !== undefined).length > 1)
    throw new Refusal("Give only one of --percentile, --dice and --odds.");
  // A solve on this thread would keep a listener waiting, and there is no file to leave half written.
  process.removeAllListeners("SIGINT");
  const scenario = loadScenario(given.file, given);
  const one = firstCase(scenario, given);
  if (given.odds) return printOdds(one, given);
  const faces = given.dice
    ?.split(/[\s,]+/)
    .filter((face) => face)
    .map((face) => wholeNumber(face === "00" ? "100" : face, "--dice", 1, 2e9));
  const percentile = given.percentile === undefined ? undefined : percentileIn(given.percentile);
  const story = faces
    ? replay(one, faces)
    : await working(given, ({ evaluate }) => tell(one, scenario.seed, percentile, evaluate));
  for (const text of story.notes) note(given, `Note: ${text}`);
  const lines = [...(story.about ? [story.about, ""] : []), ...story.diary, "", story.outcome];
  print(given.json ? jsonText(story) : `${lines.map(printable).join("\n")}\n`);
}
