import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { loadScenarioFile } from "../../src/scenario/files/load.ts";
import { Problems } from "../../src/scenario/problems.ts";
import { type Scenario, scenarioOf, withSettings } from "../../src/scenario/scenario.ts";
import { parsePath } from "../../src/scenario/syntax/paths.ts";
import { parseYaml } from "../../src/scenario/syntax/yaml.ts";
import { allParts } from "../../src/workbench/controls.ts";
import { projectOnDisk } from "../../src/workbench/files/project-on-disk.ts";
import { type Change, withChanges } from "../../src/workbench/text/change.ts";
import { withClauseVariant } from "../../src/workbench/text/clause.ts";
import type { Project } from "../../src/workbench/text/project.ts";
import { clausesOf } from "../../src/workbench/worker/clauses.ts";
import { draftOf } from "../../src/workbench/worker/load.ts";
import { controlsOf } from "../../src/workbench/worker/sections.ts";
import { fromText, resultOf } from "../support/scenarios.ts";

const edited = (text: string, ...changes: Change[]) => withChanges({ main: "s", files: { s: text } }, changes).files.s;

describe("a change is written where the setting stands, and nothing else moves", () => {
  test.each<[string, string, Change, string]>([
    [
      "a value with a comment",
      "setup:\n  level:   2 # young\n",
      ["setup.level", "5"],
      "setup:\n  level:   5 # young\n",
    ],
    [
      "a dotted key in another spelling",
      "Rules.cost-per-day: 2\n",
      ["rules.costPerDay", "3"],
      "Rules.cost-per-day: 3\n",
    ],
    [
      "a new key in braces",
      "setup: { level: 2 } # a\n",
      ["setup.abilities.wis", "9"],
      "setup: { level: 2, abilities: { wis: 9 } } # a\n",
    ],
    [
      "a new key in a block",
      "setup:\n    level: 2 # a\n\n# b\nseed: 1\n",
      ["setup.hours", "8"],
      "setup:\n    level: 2 # a\n    hours: 8\n\n# b\nseed: 1\n",
    ],
    ["a new section", "system: x\nexpect: []", ["rules.range", "2"], "system: x\nrules:\n  range: 2\nexpect: []"],
    ["an empty section", "setup:\nseed: 1\n", ["setup.level", "2"], "setup: { level: 2 }\nseed: 1\n"],
    [
      "a part of what was only switched on",
      "setup: { teacher: yes }",
      ["setup.teacher.fee", "3"],
      "setup: { teacher: { fee: 3 } }",
    ],
    [
      "a block switched off",
      "setup:\n  teacher:\n    fee: 3\n  # b\n  level: 2\n",
      ["setup.teacher", "false"],
      "setup:\n  teacher: false\n  # b\n  level: 2\n",
    ],
    [
      "a map that is on already",
      "setup: { teacher: { fee: 3 } }",
      ["setup.teacher", "true"],
      "setup: { teacher: { fee: 3 } }",
    ],
    ["a list of numbers", "rules: { ladder: [8, 4] }", ["rules.ladder", "12, 6"], "rules: { ladder: [12, 6] }"],
    ["a decimal comma, left for the reader to refuse", "rules: { a: 1 }", ["rules.a", "1,5"], 'rules: { a: "1,5" }'],
    [
      "text that looks like YAML",
      "setup: { name: a }",
      ["setup.name", "b }\nsystem: x.js #"],
      'setup: { name: "b }\\nsystem: x.js #" }',
    ],
    ["an empty box", "setup: { level: 2 }", ["setup.level", " "], 'setup: { level: "" }'],
    [
      "a new item",
      "setup:\n  phases:\n  - from: 3 # a\n",
      ["setup.phases.2", "{ from: 9 }"],
      "setup:\n  phases:\n  - from: 3 # a\n  - { from: 9 }\n",
    ],
    [
      "a removed item",
      "setup:\n  phases:\n    - from: 3\n      life: 2\n    # b\n    - from: 9\n",
      ["setup.phases.1", "null"],
      "setup:\n  phases:\n    # b\n    - from: 9\n",
    ],
    [
      "the last item removed",
      "setup:\n  phases:\n  - from: 3\nseed: 1",
      ["setup.phases.1", "null"],
      "setup:\n  phases: []\nseed: 1",
    ],
    [
      "a removed name with a dot",
      "setup: { skills: { v1.2: {}, B: {} } }",
      ['setup.skills."v1.2"', "null"],
      "setup: { skills: { B: {} } }",
    ],
  ])("%s", (_, before, change, after) => expect(edited(before, change)).toBe(after));
});

describe("a change that would not reach every case from there goes under `set`", () => {
  test.each([
    ["a variant sets it", "setup: { level: 2 }\nvariants: { a: { setup.level: 3 } }"],
    ["a variant has its own system", "setup: { level: 2 }\nvariants: { a: { system: x } }"],
    ["it is swept", "sweep: { setup.level: 1..3 }"],
    ["an alias shares it", "setup: &all { level: 2 }\nvars: *all"],
    ["it is merged in", "setup: { <<: { level: 2 } }"],
  ])("%s", (_, text) => {
    const once = edited(text, ["setup.level", "5"]);
    expect([once, edited(once, ["setup.level", "6"])]).toEqual([5, 6].map((n) => `${text}\nset:\n  setup.level: ${n}`));
  });

  test("what an extended file sets is kept", () => {
    const files = { s: "extends: base", base: "set: { setup.level: 3, rules.range: 2 }" };
    expect(withChanges({ main: "s", files }, [["setup.level", "5"]]).files.s).toBe(
      "extends: base\nset:\n  rules.range: 2\n  setup.level: 5",
    );
  });
});

test.each([
  ["no variants", "system: step-die # mine\nsetup: { modifier: 1 }", 44],
  [
    "variants in braces",
    "system: step-die # mine\nvariants: { taught: { setup.teacher: true }, solo: {} }\nseed: 1",
    36,
  ],
  [
    "variants in a block",
    "system: step-die # mine\nvariants:\n    taught:\n        setup: { teacher: yes }\nseed: 1",
    36,
  ],
  ["JSON", '{ "system": "step-die", "setup": { "hours": 8 } } # mine', 36],
  ["a changed clause", "system: step-die # mine\nvariants:\n  sure: { change.check: success = true }", 7],
])("a clause that is opened in a scenario with %s plays as the first variant does", async (_, text, days) => {
  const load = (project: Project) => fromText(project.files.s);
  const before = { main: "s", files: { s: text } };
  const [clause] = clausesOf(load(before).cases[0]);
  const { project, line } = withClauseVariant(before, clause);
  const { cases } = await resultOf({ ...load(project), method: "exact" });
  expect(cases.at(-1)?.name).toBe("changed check");
  for (const one of [cases[0], cases.at(-1)]) expect(one?.metrics.days.mean).toBeCloseTo(days, 5);
  expect(project.files.s).toContain("# mine");
  expect(project.files.s.split("\n")[line - 1].trim()).toBe(clause.text.split("\n").at(-1)?.trim());
  expect(withClauseVariant(project, clause).project).toBe(project);
});

const SHIPPED = readdirSync("scenarios").filter((name) => name.endsWith(".yaml"));

test.each(SHIPPED)("each control of %s does what --set does, and keeps the comments", (name) => {
  const scenario = loadScenarioFile(`scenarios/${name}`);
  const { project, modules } = projectOnDisk(`scenarios/${name}`, (file) => readFileSync(file, "utf8"));
  const library: Scenario["source"]["library"] = (system, at) =>
    scenario.source.library(typeof system === "string" ? (modules.get(system) ?? system) : system, at);
  const outcome = (make: () => Scenario) => {
    try {
      return make().cases.map(({ name, settings }) => [name, settings]);
    } catch {
      return "refused";
    }
  };
  const comments = (text: string) => text.match(/(^| )#.*/gm);
  const { sections, fixed } = controlsOf(scenario);
  const controls = allParts(sections.flatMap(({ parts }) => parts)).filter((part) => part.kind === "control");
  // A scenario that sweeps its only setting has no control.
  expect(controls.length + fixed.length).toBeGreaterThan(0);
  for (const { path, value, on, options, slider } of controls.filter(
    (_, index) => index % Math.ceil(scenario.cases.length / 8) === 0,
  )) {
    const text = on
      ? value === "true"
        ? "false"
        : on
      : (options?.at(-1) ?? (slider ? `${slider.min + slider.step}` : "3"));
    const changed = withChanges(project, [[path, text]]);
    const set = { path: parsePath(path) ?? [], value: parseYaml(text, "--set", false) };
    expect(
      outcome(() => scenarioOf(draftOf(changed, new Problems()), library)),
      path,
    ).toEqual(outcome(() => withSettings(scenario, [set])));
    expect(comments(changed.files[name]), path).toEqual(comments(project.files[name]));
  }
});
