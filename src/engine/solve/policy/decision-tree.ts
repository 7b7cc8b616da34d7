import type { Option } from "../../model/decision.ts";
import type { State } from "../../model/system.ts";

/** A fixed option, or the one that equals something which the player sees. */
export type Preference = { option: Option } | { seen: string };

/** Compares something that the player sees with a value, or with an `other` thing. */
export type Test = { key: string; sign: "<=" | "<" | "==" } & ({ value: Option } | { other: string });

/** A leaf takes the first of its picks that is on offer, and otherwise the habit. */
export type DecisionTree = { take: Preference[] } | { test: Test; yes: DecisionTree; no: DecisionTree };

function passes(test: Test, seen: State): boolean {
  const [ours, theirs] = [seen[test.key], "other" in test ? seen[test.other] : test.value];
  return test.sign === "=="
    ? ours === theirs
    : test.sign === "<"
      ? Number(ours) < Number(theirs)
      : Number(ours) <= Number(theirs);
}

/** The place of the option that some picks take. */
export function placeTaken(picks: Preference[], options: readonly Option[], seen: State): number {
  for (const pick of picks) {
    const place = options.indexOf("option" in pick ? pick.option : seen[pick.seen]);
    if (place >= 0) return place;
  }
  return 0;
}

export const preferencesFor = (tree: DecisionTree, seen: State): Preference[] =>
  "take" in tree ? tree.take : preferencesFor(passes(tree.test, seen) ? tree.yes : tree.no, seen);

export const comparisonsIn = (tree: DecisionTree): number =>
  "take" in tree ? 0 : 1 + comparisonsIn(tree.yes) + comparisonsIn(tree.no);

/** Every tree that has one branch in the place of a comparison. */
export const prunings = (tree: DecisionTree): DecisionTree[] =>
  "take" in tree
    ? []
    : [
        tree.yes,
        tree.no,
        ...prunings(tree.yes).map((yes) => ({ ...tree, yes })),
        ...prunings(tree.no).map((no) => ({ ...tree, no })),
      ];

/** What the player sees, and what each of some candidate leaves would lose there. */
export interface Example {
  seen: State;
  losses: Float64Array;
}

interface Split {
  test: Test;
  /** The loss that it saves. Where none does, the one that sorts the examples best is tried, as the next may then pay. */
  saved: number;
  sorted: number;
}

function totalOf(examples: Example[], width: number): Float64Array {
  const total = new Float64Array(width);
  for (const { losses } of examples) for (let leaf = 0; leaf < width; leaf++) total[leaf] += losses[leaf];
  return total;
}

/** The least of some losses, and Gini's impurity between the two least. */
function scoreOf(losses: ArrayLike<number>, less?: ArrayLike<number>): [least: number, impurity: number] {
  let [least, next] = [Infinity, Infinity];
  for (let leaf = 0; leaf < losses.length; leaf++) {
    const loss = Math.max(0, losses[leaf] - (less?.[leaf] ?? 0));
    if (loss < least * (1 - 1e-9)) [least, next] = [loss, least];
    else if (loss < next && loss > least * (1 + 1e-9)) next = loss;
  }
  return [least, next < Infinity ? (least * next) / (least + next) : least];
}

const MOST_PAIRED = 6;
/** A test that is harder to remember must do so much better. */
const MARGIN = { plain: 1 + 1e-9, harder: 1.05 };

function bestSplit(examples: Example[], keys: string[], width: number): Split | undefined {
  const total = totalOf(examples, width);
  const [loss, impurity] = scoreOf(total);
  let best: Split | undefined;
  function consider(test: Test, passing: Float64Array, margin: number): void {
    const [yes, no] = [scoreOf(passing), scoreOf(total, passing)];
    const gain = loss - yes[0] - no[0];
    const [saved, sorted] = [gain > 1e-9 * loss ? gain : 0, impurity - yes[1] - no[1]];
    if (
      saved > 0 || best?.saved ? saved > margin * (best?.saved ?? 0) : sorted > margin * (best?.sorted ?? 1e-9 * loss)
    )
      best = { test, saved, sorted };
  }
  if (loss === 0) return undefined;
  const numbers = keys.filter((key) => examples.every(({ seen }) => typeof seen[key] === "number"));
  const byKey = keys.map((key) => {
    const groups = new Map<Option, Example[]>();
    for (const one of examples) if (!groups.get(one.seen[key])?.push(one)) groups.set(one.seen[key], [one]);
    return { key, groups: Array.from(groups, ([value, some]) => ({ value, total: totalOf(some, width) })) };
  });
  for (const { key, groups } of byKey.filter(({ key }) => numbers.includes(key))) {
    const below = new Float64Array(width);
    for (const { value, total } of groups.sort((a, b) => Number(a.value) - Number(b.value)).slice(0, -1)) {
      for (let leaf = 0; leaf < width; leaf++) below[leaf] += total[leaf];
      consider({ key, sign: "<=", value }, below, MARGIN.plain);
    }
  }
  for (const { key, groups } of byKey.filter(({ groups }) => groups.length > 1))
    for (const { value, total } of groups)
      consider({ key, sign: "==", value }, total, numbers.includes(key) ? MARGIN.harder : MARGIN.plain);
  const paired = numbers.filter((key) => key !== "t").slice(0, MOST_PAIRED);
  for (const key of paired)
    for (const other of paired.filter((one) => one !== key)) {
      const test: Test = { key, sign: "<", other };
      consider(
        test,
        totalOf(
          examples.filter(({ seen }) => passes(test, seen)),
          width,
        ),
        MARGIN.harder,
      );
    }
  return best;
}

/** A tree that grows one comparison at a time, each where it saves the most. Of leaves that lose alike, the first is taken. */
export class GrowingTree {
  readonly split?: Split;
  private readonly take: Preference[];
  private branches?: [yes: GrowingTree, no: GrowingTree];

  constructor(
    private readonly examples: Example[],
    private readonly keys: string[],
    private readonly leaves: Preference[][],
  ) {
    const total = totalOf(examples, leaves.length);
    const least = Math.min(...total);
    this.take = leaves[total.findIndex((loss) => loss <= least * (1 + 1e-9))];
    this.split = bestSplit(examples, keys, leaves.length);
  }

  /** The leaves that can still be split. */
  buds(): GrowingTree[] {
    return this.branches?.flatMap((branch) => branch.buds()) ?? (this.split ? [this] : []);
  }

  grow(): void {
    const { test } = this.split as Split;
    const side = (isYes: boolean) =>
      new GrowingTree(
        this.examples.filter(({ seen }) => passes(test, seen) === isYes),
        this.keys,
        this.leaves,
      );
    this.branches = [side(true), side(false)];
  }

  /** As it stands, less the comparisons that change nothing. */
  tree(): DecisionTree {
    const [yes, no] = this.branches?.map((branch) => branch.tree()) ?? [];
    if (!yes) return { take: this.take };
    return JSON.stringify(yes) === JSON.stringify(no) ? yes : { test: (this.split as Split).test, yes, no };
  }
}

const written = (option: Option) =>
  typeof option !== "string" ? String(option) : option.includes('"') ? `'${option}'` : `"${option}"`;

const OPPOSITES = { "<=": ">", "<": ">=", "==": "!=" };

/** A tree as `play.choose` takes it. `isSure` says that each leaf is one pick, which is always on offer. */
export function expressionOf(tree: DecisionTree, isSure: boolean): string {
  if ("take" in tree) {
    const picks = tree.take.map((pick) => ("option" in pick ? written(pick.option) : pick.seen));
    return isSure ? picks[0] : `[${picks.join(", ")}]`;
  }
  const { test } = tree;
  const [yes, no] = [tree.yes, tree.no].map((branch) => expressionOf(branch, isSure));
  const condition = (sign: string) => `${test.key} ${sign} ${"other" in test ? test.other : written(test.value)}`;
  if (yes === "false" && no === "true") return condition(OPPOSITES[test.sign]);
  return yes === "true" && no === "false"
    ? condition(test.sign)
    : `${"take" in tree.yes ? yes : `(${yes})`} if ${condition(test.sign)} else ${no}`;
}
