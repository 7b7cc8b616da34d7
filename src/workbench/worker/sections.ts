import { settingTerm } from "../../scenario/labels.ts";
import type { Draft } from "../../scenario/layers/draft.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import type { Node } from "../../scenario/syntax/node.ts";
import { formatPath, type Path, parsePath, samePath } from "../../scenario/syntax/paths.ts";
import { looseValue } from "../../scenario/syntax/scalars.ts";
import { distinct } from "../../stats/result.ts";
import { capitalized } from "../../words.ts";
import { allParts, type Control, type Part, type Section } from "../controls.ts";
import { asTyped, sliderFor } from "./control.ts";
import { type Panel, settingParts } from "./parts.ts";

const startsWith = (path: Path, start: Path) => samePath(path.slice(0, start.length), start);
const pathOf = ({ path }: Part) => parsePath(path) ?? [];

/** Each plain value that a tree writes, with its path. */
function leavesOf(node: Node, path: Path = []): [Path, string][] {
  if (node.kind === "scalar") return [[path, node.text]];
  if (node.kind === "list")
    return node.items.flatMap((item, index) =>
      leavesOf(item, item.kind === "scalar" ? path : [...path, `${index + 1}`]),
    );
  return node.entries.flatMap(({ key, value }) => leavesOf(value, [...path, ...(parsePath(key) ?? [key])]));
}

const writtenIn = ({ layers, variants }: Draft) =>
  [...layers, ...variants.flatMap((variant) => variant.layers)].flatMap((layer) => leavesOf(layer));

function variableControls({ cases }: Scenario, panel: Panel): Control[] {
  const each = cases.map((one) => one.given().vars);
  return [...each[0]].flatMap(([name, node]): Control[] => {
    const path = ["vars", name];
    const value = looseValue(node);
    const differs = each.some(
      (vars) => vars.has(name) && asTyped(looseValue(vars.get(name) as Node)) !== asTyped(value),
    );
    if (differs) panel.onDiffering(path, cases[0]);
    if (differs || node.kind !== "scalar" || panel.isBound(path)) return [];
    return [
      {
        kind: "control",
        path: formatPath(path),
        label: panel.label(path, cases[0]),
        description: `Wherever the scenario says $${name}`,
        value: asTyped(value),
        on: typeof value === "boolean" ? "true" : undefined,
        slider: typeof value === "number" ? sliderFor(value, { min: value < 0 ? undefined : 0 }) : undefined,
      },
    ];
  });
}

/** What the scenario's `controls` names, then the rest, folded away. */
function chosen(parts: Part[], paths: Path[]): Section[] {
  const named = (path: Path) => {
    const whole = parts.filter((part) => startsWith(pathOf(part), path));
    const inner = parts.flatMap((part) => (part.kind === "control" ? [] : part.items));
    const ofItems = inner.flatMap(({ label, parts: its }) =>
      allParts(its)
        .filter((part) => part.kind === "control" && startsWith(pathOf(part), path))
        .map((part) => ({ ...part, label: `${label}: ${part.label}` })),
    );
    return whole.length > 0 ? whole : ofItems;
  };
  const shown = distinct(paths.flatMap(named));
  return [
    { title: "What matters here", parts: shown },
    { title: "Everything else", folded: true, parts: parts.filter((part) => !shown.includes(part)) },
  ];
}

/**
 * The panel, and the labels of the settings that it leaves out because the cases differ in them. What the author wrote
 * in the `original` comes first, so that no control changes its place when it is moved.
 */
export function controlsOf(
  scenario: Scenario,
  original = scenario.source.draft,
): { sections: Section[]; fixed: string[] } {
  const { cases, controls, source } = scenario;
  const swept = Object.keys(cases[0].at).map((axis) => parsePath(axis) ?? []);
  const bound = [
    ...swept,
    ...writtenIn(source.draft)
      .filter(([, text]) => text.includes("$"))
      .map(([path]) => path),
  ];
  const leaves = source.draft.layers.flatMap((layer) => leavesOf(layer));
  const fixed: string[] = [];
  const panel: Panel = {
    label: (path, one) => capitalized(settingTerm(one, path).label),
    isBound: (path) => bound.some((other) => startsWith(path, other)),
    formulaAt(path) {
      const [, text] = leaves.findLast(([other]) => samePath(other, path)) ?? [];
      return text?.includes("$") ? text : undefined;
    },
    onDiffering: (path, one) => fixed.push(settingTerm(one, path).label),
  };
  const parts = [...variableControls(scenario, panel), ...settingParts(cases, panel)];

  const isRule = (part: Part) => pathOf(part)[0] === "rules";
  const written = writtenIn(original);
  const mentioned = parts.map(pathOf).filter((path) => written.some(([other]) => startsWith(other, path)));
  // A switch keeps its parts beside it.
  const isWritten = (part: Part) => mentioned.some((path) => startsWith(pathOf(part), path));
  const [given, others] = [parts.filter(isWritten), parts.filter((part) => !isWritten(part))];
  const setup = given.filter((part) => !isRule(part));
  const rest = others.filter((part) => !isRule(part));
  const isPlain = ({ kind }: Part) => kind === "control";
  const character = setup.length > 0 ? [...setup.filter(isPlain), ...setup.filter((part) => !isPlain(part))] : rest;
  const sections = controls
    ? chosen(parts, controls)
    : [
        { title: "The character", parts: character },
        { title: "The rules", parts: [...given, ...others].filter(isRule) },
        { title: "More about the character", parts: setup.length > 0 ? rest : [] },
      ];
  return { sections: sections.filter((section) => section.parts.length > 0), fixed: distinct(fixed) };
}
