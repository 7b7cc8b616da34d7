import { plainData } from "../../json.ts";
import { ONLY_VARIANT } from "../../stats/result.ts";
import { BUILT_IN } from "../../systems/index.ts";
import { listed, matching } from "../../words.ts";
import type { Assignment, Case } from "../case.ts";
import { changeIn } from "../change/change.ts";
import { type Labels, type Naming, settingsGivenBy } from "../labels.ts";
import { Problems, refuse } from "../problems.ts";
import type { Library } from "../rulebook.ts";
import { readValue } from "../schema/read-value.ts";
import { asKind } from "../schema/shape.ts";
import { isNull, type Node } from "../syntax/node.ts";
import { formatPath, pathLabel, valueLabel } from "../syntax/paths.ts";
import { booleanOf, looseValue } from "../syntax/scalars.ts";
import type { Draft } from "./draft.ts";
import { layerShape } from "./layer-shape.ts";
import { addingNewName } from "./new-names.ts";
import { type Found, find, overlay } from "./overlay.ts";
import type { MetricsWith } from "./own-metrics.ts";
import { playIn } from "./read-play.ts";
import { isFound, isVarsPath, Stack, type Target } from "./settle.ts";
import { type Axis, pointsOf } from "./sweep.ts";
import type { Vars } from "./vars.ts";

/** After so many problems, the rest of a large sweep would only repeat them. */
const ENOUGH_PROBLEMS = 2000;

/** An assigned value as results name it: one spelling for all the ways of typing it. */
export function spelled(value: Node, { path, shape }: Found, vars: Vars): unknown {
  if (!shape || isNull(value)) return plainData(looseValue(value));
  if (value.kind === "scalar" && asKind(shape, "object") && booleanOf(value) !== undefined) return booleanOf(value);
  const problems = new Problems();
  const node = overlay(undefined, value, shape, path, { problems, vars }) ?? value;
  const read = readValue(node, shape, path, problems);
  return plainData(problems.added > 0 ? looseValue(node) : (read ?? null));
}

/** Assignments that some of these cases have taken, by their paths, all in one spelling. */
export function spelledAt(cases: readonly Case[], assignments: readonly Assignment[]): Record<string, unknown> {
  const spell = ({ path, value }: Assignment): [string, unknown] => {
    for (const one of cases) {
      const { tree, vars } = one.given();
      const name = isVarsPath(path) ? matching(path[1], [...vars.keys()]) : undefined;
      const target = name === undefined ? find(tree, layerShape(one.rulebook.system), path) : { path: ["vars", name] };
      if (isFound(target)) return [formatPath(target.path), spelled(value, target, vars)];
    }
    return [formatPath(path), plainData(looseValue(value))];
  };
  return Object.fromEntries(assignments.map(spell));
}

function caseName(variant: string | undefined, at: Record<string, unknown>): string {
  const paths = Object.keys(at);
  const labels = paths.map(pathLabel);
  const label = (index: number) =>
    labels.filter((other) => other === labels[index]).length > 1 ? paths[index] : labels[index];
  const parts = paths.map((path, index) => `${label(index)} ${valueLabel(at[path])}`);
  return [...(variant === undefined ? [] : [variant]), ...parts].join(", ") || ONLY_VARIANT;
}

function caseOf(
  stack: Stack,
  heading: Pick<Case, "name" | "variant" | "at" | "naming"> & { metrics: MetricsWith },
  assignments: Assignment[],
  { tree, vars }: { tree: Node; vars: Vars },
  problems: Problems,
): Case | undefined {
  const settings = stack.settings(tree, problems);
  return (
    settings && {
      ...heading,
      rulebook: stack.rulebook,
      settings,
      metrics: heading.metrics(vars, problems),
      change: changeIn(tree, stack.rulebook.system, problems),
      play: playIn(tree, vars, problems),
      given: () => stack.tree(assignments, new Problems()),
      changed(more) {
        const own = new Problems();
        const all = [...assignments, ...more];
        const changed = caseOf(stack, heading, all, stack.tree(all, own), own);
        own.refuseIfAny();
        return changed as Case;
      },
    }
  );
}

/** For each axis, then each of `set`: the setting that it names in some case, or else why none has it. */
function targetsOf(stacks: Stack[], points: Assignment[][], set: Assignment[]): Target[] {
  const best: Target[] = [];
  for (const point of points) {
    for (const stack of stacks)
      stack.tree([...point, ...set], new Problems()).targets.forEach((target, index) => {
        if (best[index] === undefined || (isFound(target) && !isFound(best[index]))) best[index] = target;
      });
    if (best.every(isFound)) break;
  }
  return best;
}

/** Every variant at every point of the sweep, with `set` on top. */
export function expand(
  draft: Draft,
  library: Library,
  axes: Axis[],
  given: Assignment[],
  metrics: MetricsWith,
  labels: Labels,
  problems: Problems,
): Case[] {
  const variants = draft.variants.length > 0 ? draft.variants : [{ name: ONLY_VARIANT, layers: [], system: undefined }];
  const stacks = variants.map(({ system, layers }) => {
    const { at } = draft.rest;
    const reference =
      system ??
      draft.system ??
      refuse(
        at,
        "system",
        `it is required. Name ${listed([...BUILT_IN.keys()], "or")}, as in \`system: step-die\`, or write your own rule beneath it.`,
      );
    const rulebook = library(reference, at);
    return system
      ? new Stack(rulebook, layers, draft.layers, problems)
      : new Stack(rulebook, [...draft.layers, ...layers], [], problems);
  });

  const points = pointsOf(axes);
  const asGiven = targetsOf(stacks, points, given);
  const set = given.map((one, index) => addingNewName(one, asGiven[axes.length + index], problems));
  const targets = asGiven.every(isFound) ? asGiven : targetsOf(stacks, points, set);
  [...axes, ...set.map(({ path, value }) => ({ path, at: value.at }))].forEach(({ path, at }, index) => {
    const target = targets[index];
    if (!isFound(target))
      problems.add(at, formatPath(path), { ...target, message: `no case has this setting: ${target.message}` });
  });

  const cases: Case[] = [];
  const names = new Set<string>();
  const namings: Naming[] = [];
  for (const point of targets.every(isFound) ? points : points.slice(0, 1)) {
    const assignments = [...point, ...set];
    const trees = stacks.map((stack) => stack.tree(assignments, problems));
    const at = Object.fromEntries(
      point.map(({ path, value }, index) => {
        const target = isFound(targets[index]) ? targets[index] : { path };
        return [formatPath(target.path), spelled(value, target, trees[0].vars)];
      }),
    );
    variants.forEach(({ name: variant }, index) => {
      const name = caseName(draft.variants.length > 0 ? variant : undefined, at);
      if (names.has(name))
        problems.add(axes[0].at, "sweep", `a value is given twice, so two cases would be "${name}".`);
      names.add(name);
      namings[index] ??= { labels, standsFor: settingsGivenBy(trees[index]) };
      const made = caseOf(
        stacks[index],
        { name, variant, at, metrics, naming: namings[index] },
        assignments,
        trees[index],
        problems,
      );
      if (made) cases.push(made);
    });
    if (problems.added > ENOUGH_PROBLEMS) break;
  }
  return cases;
}
