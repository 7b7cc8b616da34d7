import type { System } from "../../engine/model/system.ts";
import { type Table, withoutEmptyColumns } from "../../report/article.ts";
import { clauseEntries, clausesAsYaml } from "../../scenario/change/describe-clauses.ts";
import { diskFiles } from "../../scenario/files/load.ts";
import { loadRuleModule } from "../../scenario/files/rule-module.ts";
import { isModulePath, isTextPath, systemIn } from "../../scenario/layers/draft.ts";
import { settingEntries } from "../../scenario/schema/describe.ts";
import { child } from "../../scenario/syntax/node.ts";
import { textSystem } from "../../scenario/text-system/system.ts";
import { BUILT_IN } from "../../systems/index.ts";
import { FORMAT_OPTION, type Given, oneOf, SCENARIO_OPTIONS } from "../options.ts";
import { formatOf, printTables } from "../publish.ts";
import { jsonText, print } from "../terminal.ts";

export const options = { json: SCENARIO_OPTIONS.json, ...FORMAT_OPTION };

/** A built-in system or a rule's file, as the command line names it. */
export function systemNamed(typed: string): { system: System; reference: string } {
  if (isModulePath(typed)) return { system: loadRuleModule(typed, "").system, reference: typed };
  if (isTextPath(typed)) {
    const root = systemIn(diskFiles().read(typed, ""));
    const inline = child(root, "system");
    return { system: textSystem(inline?.kind === "map" ? inline : root).system, reference: typed };
  }
  const reference = oneOf(typed, "system", [...BUILT_IN.keys()]);
  return { system: BUILT_IN.get(reference) as System, reference };
}

function described(system: System) {
  const { name, summary = "", unit } = system;
  const declared = Object.entries(system.metrics ?? {}).filter(([, { finding }]) => !finding);
  return {
    name,
    summary,
    unit,
    settings: settingEntries(system),
    state: declared.flatMap(([name, { meaning = "", hidden }]) => (hidden ? { name, meaning } : [])),
    metrics: declared
      .filter(([, { hidden }]) => !hidden)
      .map(([name, { meaning = "", unit }]) => ({
        name,
        meaning,
        unit: typeof unit === "string" ? unit : undefined,
      })),
    decisions: Object.entries(system.decisions ?? {}).map(([name, { meaning = "" }]) => ({ name, meaning })),
    clauses: clauseEntries(system),
  };
}

export async function handler(given: Given<typeof options> & { name?: string }): Promise<void> {
  if (given.name === undefined) {
    const all = [...BUILT_IN.values()].map(described);
    return given.json
      ? print(jsonText(all))
      : printTables(given, [{ head: ["System", "What it is"], rows: all.map(({ name, summary }) => [name, summary]) }]);
  }
  const { system } = systemNamed(given.name);
  const one = described(system);
  if (given.json) return print(jsonText(one));
  const meaning = (entry: (typeof one.settings)[number]) => `${entry.reading ? "Reading. " : ""}${entry.meaning}`;
  const format = formatOf(given);
  const { MARKUPS } = await import("../../report/formats.ts");
  const printClauses = () => {
    if (!system.clauses || format === "csv") return;
    const { paragraph, code } = MARKUPS[format];
    const lead =
      "Clauses, as written. To change one, copy it into a scenario and edit it. It can also read the settings.";
    print(`\n${paragraph(lead)}\n\n${code(clausesAsYaml(system))}\n`);
  };
  if (format === "table") {
    // Four columns of prose do not fit a terminal.
    const settings = one.settings.map(
      (entry) =>
        `${entry.path}${entry.default ? ` [${entry.default}]` : ""}: ${meaning(entry)}${entry.meaning ? ". " : ""}Allowed: ${entry.allowed}.`,
    );
    const { heading, list } = MARKUPS.table;
    const section = (title: string, entries: { name: string; meaning: string }[]) =>
      entries.length > 0
        ? [title, list(entries.map(({ name, meaning }) => (meaning ? `${name}: ${meaning}` : name)))]
        : [];
    const sections = [
      ...section("Metrics", one.metrics),
      ...section("More of the state, for your own metrics and `timeBy`", one.state),
      ...section("Decisions, for `play`", one.decisions),
    ];
    print(
      `${[heading(one.summary ? `${one.name}: ${one.summary}` : one.name), "Settings [defaults]", list(settings), ...sections].join("\n\n")}\n`,
    );
    return printClauses();
  }
  const tables: Table[] = [
    {
      head: ["Setting", "Default", "Allowed", "Meaning"],
      rows: one.settings.map((entry) => [entry.path, entry.default, entry.allowed, meaning(entry)]),
    },
    { head: ["Metric", "Meaning"], rows: one.metrics.map(({ name, meaning }) => [name, meaning]) },
    { head: ["State", "Meaning"], rows: one.state.map(({ name, meaning }) => [name, meaning]) },
    { head: ["Decision", "Offered"], rows: one.decisions.map(({ name, meaning }) => [name, meaning]) },
  ];
  await printTables(given, tables.filter(({ rows }) => rows.length > 0).map(withoutEmptyColumns));
  printClauses();
}
