import type * as z from "zod";
import type { OwnMetric } from "../../engine/model/metrics/own-metrics.ts";
import type { Problems } from "../problems.ts";
import { envelope, type ownMetric } from "../schema/envelope.ts";
import { readValue } from "../schema/read-value.ts";
import { shapeOf } from "../schema/shape.ts";
import { child, entriesOf, type Node, type Scalar } from "../syntax/node.ts";
import { overlay } from "./overlay.ts";
import type { Vars } from "./vars.ts";

const FORMS =
  "write { chance: CONDITION } or { is: EXPRESSION }, either with `given: CONDITION` or without, { stepsWhile: CONDITION }, { firstTime: CONDITION }, { firstTime: METRIC, atLeast: N }, { of: PATTERN, take: mean, sum, min or max }, or { of: METRIC, party: N, take: sum, min, max or spread }.";

type Keys = z.output<typeof ownMetric>;

/** Which of the forms a scenario's own metric has, if any. */
function formOf(name: string, given: Keys, node: Node): OwnMetric | undefined {
  const { atLeast, atMost, after = 0, of, party, take } = given;
  const hasOnly = (first: keyof Keys, ...others: (keyof Keys)[]) =>
    first in given && Object.keys(given).every((key) => [first, ...others].includes(key as keyof Keys));
  const text = (key: keyof Keys) => child(node, key) as Scalar;
  if (hasOnly("chance", "given")) return { name, is: text("chance"), isChance: true, given: text("given") };
  if (hasOnly("is", "given")) return { name, is: text("is"), isChance: false, given: text("given") };
  if (hasOnly("stepsWhile")) return { name, stepsWhile: text("stepsWhile") };
  if (hasOnly("firstTime", "atLeast", "atMost", "after"))
    return { name, firstTime: text("firstTime"), atLeast, atMost, after };
  if (of === undefined || take === undefined || !hasOnly("of", "party", "take")) return undefined;
  if (party === undefined) return take === "spread" ? undefined : { name, of, take };
  return take === "mean" ? undefined : { name, of, party, take };
}

/** A scenario's own metrics, under one case's variables. */
export type MetricsWith = (vars: Vars, problems: Problems) => OwnMetric[];

export function ownMetricsIn(written: Node | undefined): MetricsWith {
  if (!written) return () => [];
  const [shape, path] = [shapeOf(envelope.shape.metrics), ["metrics"]];
  const hasVariables = JSON.stringify(written).includes("$");
  let metrics: OwnMetric[] | undefined;
  return (vars, problems) => {
    if (metrics && !hasVariables) return metrics;
    const before = problems.added;
    const node = overlay(undefined, written, shape, path, { problems, vars });
    const read = node && (readValue(node, shape, path, problems) as Map<string, Keys>);
    metrics = entriesOf(problems.added > before ? undefined : node).flatMap(
      ({ key, at, value }) =>
        formOf(key, read?.get(key) ?? {}, value) ?? problems.add(at, `metrics.${key}`, FORMS) ?? [],
    );
    return metrics;
  };
}
