import type { Option } from "../../model/decision.ts";
import type { State } from "../../model/system.ts";
import type { Manner, Meeting, Situation } from "./situations.ts";

/** What a row calls the number of a decision among those of its name in one step, from 1. */
export const NTH = "nth";

/** What to do in some situations. */
export interface PolicyRow {
  decision: string;
  /**
   * What the player sees, as far as it matters: a range of numbers, both ends included, or a value. `t` is the step,
   * and `nth` counts how often the decision has come up in it.
   */
  when: Record<string, [from: number, to: number] | Option>;
  choice: Option;
  /** The share of campaigns that meet this row. */
  share: number;
  /** About how much of the objective is lost if the habit is followed in its place. Absent if that may never end. */
  worth?: number;
}

/** Situations that look alike. */
interface Point {
  seen: State;
  /** The choice in the likeliest of them. */
  choice: Option;
  nodes: number[];
}

type Tree = { choice: Option } | { key: string; parts: { upTo: Option; tree: Tree }[] };

const byValue = (a: Option, b: Option) =>
  typeof a === "number" && typeof b === "number" ? a - b : `${typeof a}${a}` < `${typeof b}${b}` ? -1 : a === b ? 0 : 1;

/** Points that differ in some of `keys`, and whether one choice is made throughout each. The likeliest comes first. */
function joined(points: Point[], keys: string[]): { points: Point[]; agree: boolean } {
  const alike = new Map<string, Point>();
  let agree = true;
  for (const { seen, choice, nodes } of points) {
    const look = keys.map((key) => seen[key]).join("\n");
    const point = alike.get(look) ?? { seen, choice, nodes: [] };
    alike.set(look, point);
    agree &&= point.choice === choice;
    for (const node of nodes) point.nodes.push(node);
  }
  return { points: [...alike.values()], agree };
}

const partOf = ({ key, parts }: Extract<Tree, { key: string }>, seen: State) =>
  parts.find(({ upTo }) => byValue(seen[key], upTo) <= 0) ?? parts[parts.length - 1];

const leafOf = (tree: Tree, seen: State): { choice: Option } =>
  "choice" in tree ? tree : leafOf(partOf(tree, seen).tree, seen);

/** Splits on each key in turn, and joins neighbouring numbers wherever one's choices serve for the other. */
function treeOf(points: Point[], [key, ...rest]: string[]): Tree {
  const [{ choice }] = points;
  if (points.every((point) => point.choice === choice)) return { choice };
  const groups = new Map<Option, Point[]>();
  for (const point of points) if (!groups.get(point.seen[key])?.push(point)) groups.set(point.seen[key], [point]);
  const serves = (tree: Tree, some: Point[]) => some.every(({ seen, choice }) => leafOf(tree, seen).choice === choice);
  const parts: { upTo: Option; tree: Tree; held: Point[] }[] = [];
  for (const [upTo, held] of [...groups].sort(([a], [b]) => byValue(a, b))) {
    const last = typeof upTo === "number" && typeof parts.at(-1)?.upTo === "number" ? parts.at(-1) : undefined;
    const tree = last && serves(last.tree, held) ? last.tree : treeOf(held, rest);
    if (last && (tree === last.tree || serves(tree, last.held)))
      Object.assign(last, { upTo, tree, held: last.held.concat(held) });
    else parts.push({ upTo, tree, held });
  }
  return parts.length === 1 ? parts[0].tree : { key, parts };
}

/** Each leaf's points, with the keys that lead to it. */
function leavesOf(tree: Tree, points: Point[], keys: string[]): { choice: Option; keys: string[]; points: Point[] }[] {
  if ("choice" in tree) return points.length > 0 ? [{ choice: tree.choice, keys, points }] : [];
  const parts = tree.parts.map((part) => ({ part, held: points.filter(({ seen }) => partOf(tree, seen) === part) }));
  const firstMet = ({ held }: (typeof parts)[number]) =>
    held.reduce((first, { nodes }) => nodes.reduce((a, b) => Math.min(a, b), first), Infinity);
  // A ladder is climbed down as often as up, so the first column runs in the direction in which it is met.
  if (keys.length === 0 && firstMet(parts[parts.length - 1]) < firstMet(parts[0])) parts.reverse();
  return parts.flatMap(({ part, held }) => leavesOf(part.tree, held, [...keys, tree.key]));
}

/** Situations that are all but never met are left out, so a share is good to about six decimals. */
const rounded = (share: number) => (share > 1 - 1e-6 ? 1 : Number(share.toPrecision(10)));

function rangeOf(values: Option[]): PolicyRow["when"][string] {
  values.sort(byValue);
  const [from, to] = [values[0], values[values.length - 1]];
  return typeof from === "number" && typeof to === "number" ? [from, to] : from;
}

/** The leaves that are left after dropping each of `spares` in turn, where the choice does not need it. */
function leavesWithout(spares: string[], points: Point[], keys: string[]) {
  for (const spare of spares) {
    const fewer = keys.filter((key) => key !== spare);
    const without = joined(points, fewer);
    if (without.agree) [keys, points] = [fewer, without.points];
  }
  return leavesOf(treeOf(points, keys), points, []);
}

const seenIn = ({ decision, t }: Situation): State => ({
  ...decision.state,
  ...decision.sees,
  ...(t !== undefined && { t }),
});

/** Plays as some rows say, and by habit where there is none. */
export const byTheRows = (rows: PolicyRow[]): Manner => ({
  isTimed: rows.some(({ when }) => "t" in when),
  take(situation) {
    const { name, options } = situation.decision;
    const seen = seenIn(situation);
    const fits = ([key, range]: [string, PolicyRow["when"][string]]) => {
      const value = key === NTH && !(NTH in seen) ? situation.nth() : (seen[key] ?? null);
      return Array.isArray(range)
        ? typeof value === "number" && range[0] <= value && value <= range[1]
        : range === value;
    };
    const row = rows.find(({ decision, when }) => decision === name && Object.entries(when).every(fits));
    return row ? Math.max(0, options.indexOf(row.choice)) : 0;
  },
});

/**
 * One decision's rows, from its situations with the likeliest first. They are in terms of what the rule says that the
 * player sees, with more of the state where that does not settle the choice. `hidden` is set if nothing does.
 *
 * A row gives the choice that is played, even where another is as good: that one may lead where the table has no row,
 * or round a loop for ever.
 */
export function policyRows(met: Meeting[], meets: (nodes: number[]) => number): { rows: PolicyRow[]; hidden: boolean } {
  const situations = met.map(({ situation }) => situation);
  const { name } = situations[0].decision;
  const all = met.map(
    ({ situation, node }): Point => ({ seen: seenIn(situation), choice: situation.choice, nodes: [node] }),
  );
  const keysOf = (holders: object[]) => [...new Set(holders.flatMap(Object.keys))].filter((key) => key !== "t");
  const shown = keysOf(situations.map(({ decision }) => decision.sees));
  const unshown = keysOf(all.map(({ seen }) => seen)).filter((key) => !shown.includes(key));
  const keys = [...shown, ...unshown, "t"];
  let { points, agree } = joined(all, keys);
  if (!agree && !keys.includes(NTH)) {
    for (const [index, { nth }] of situations.entries()) all[index].seen[NTH] = nth();
    const counted = joined(all, [...keys, NTH]);
    if (counted.agree && all.every(({ seen }) => seen[NTH] !== null)) {
      ({ points, agree } = counted);
      keys.push(NTH);
    }
  }
  const [more, seen] = [unshown.toReversed(), shown.toReversed()];
  let leaves = leavesWithout([...more, "t", ...seen], points, keys);
  // The step can stand in for the state that really decides, at the price of a row for each step.
  if (leaves.some((leaf) => leaf.keys.includes("t")) && unshown.length > 0) {
    const timeless = leavesWithout(["t", ...more, ...seen], points, keys);
    if (timeless.length < leaves.length) leaves = timeless;
  }
  const lost = new Map(met.map(({ situation, node, visits }) => [node, visits * situation.losses()[0]]));
  const worthOf = (nodes: number[]) => {
    const worth = nodes.reduce((sum, node) => sum + (lost.get(node) as number), 0);
    return worth < Infinity ? Number(worth.toPrecision(6)) : undefined;
  };
  const rows = leaves.map((leaf) => ({
    decision: name,
    when: Object.fromEntries(leaf.keys.map((key) => [key, rangeOf(leaf.points.map(({ seen }) => seen[key] ?? null))])),
    choice: leaf.choice,
    share: rounded(meets(leaf.points.flatMap(({ nodes }) => nodes))),
    worth: worthOf(leaf.points.flatMap(({ nodes }) => nodes)),
  }));
  return { rows, hidden: !agree };
}
