import { TooLarge } from "../../../errors.ts";
import { objectionToName } from "../../../language/scope.ts";
import { Budget } from "../../explore/budget.ts";
import type { Option } from "../../model/decision.ts";
import type { Game } from "../../model/game.ts";
import type { State } from "../../model/system.ts";
import {
  comparisonsIn,
  type DecisionTree,
  expressionOf,
  GrowingTree,
  type Preference,
  placeTaken,
  preferencesFor,
  prunings,
} from "./decision-tree.ts";
import type { Manner, Meeting, Situation, Situations } from "./situations.ts";

const MOST_COMPARISONS = 6;
/** The share of best play's gain over the habit that a short rule may lose. */
const SPARED = 0.1;
/** A rule meets other situations than best play does, so it is grown again with those too. */
const ROUNDS = 3;
const MOST = { examples: 20_000, options: 12, ordered: 4, work: 1.5e9 };

/** A short way to make the open decisions. Those that it leaves out go by habit. */
export interface Thumb {
  /** By decision, as `play.choose` takes it. */
  choose: Record<string, string>;
  /** The same as data. */
  trees: Record<string, DecisionTree>;
}

type Trees = Map<string, DecisionTree>;

const readsTime = (tree: DecisionTree): boolean =>
  "test" in tree && (tree.test.key === "t" || readsTime(tree.yes) || readsTime(tree.no));

/** What a habit can read of a situation. */
function readableIn({ text, steps, capped }: Game, { decision, t }: Situation): State {
  const others = Object.entries(text ? decision.state : {}).filter(([key]) => key.includes("."));
  const own = Object.entries(decision.sees).filter(([key]) => !objectionToName(key));
  const known = [...own, ...others].filter(([, value]) => value !== null && !/^\[/.test(String(value)));
  return Object.fromEntries(capped ? [...known, ["t", Math.min(t as number, steps)]] : known);
}

/** Every order of so many of some options. */
const ordersOf = (options: Option[], length: number): Option[][] =>
  length === 0
    ? [[]]
    : options.flatMap((first) =>
        ordersOf(
          options.filter((other) => other !== first),
          length - 1,
        ).map((rest) => [first, ...rest]),
      );

/** What a leaf may take: the simplest first. */
function leavesFor(some: Situation[], keys: string[], seenIn: (situation: Situation) => State): Preference[][] {
  const times = new Map<Option, number>();
  for (const { decision, choice } of some)
    for (const option of decision.options) times.set(option, (times.get(option) ?? 0) + +(option === choice));
  const options = [...times.keys()]
    .filter((option) => option !== null)
    .sort((a, b) => (times.get(b) as number) - (times.get(a) as number))
    .slice(0, MOST.options);
  const offersVary = some.some(({ decision }) => decision.options.length < times.size);
  const orders =
    offersVary && options.length <= MOST.ordered
      ? [2, 3].flatMap((length) => (length < options.length ? ordersOf(options, length) : []))
      : [];
  const isOffered = (key: string) =>
    typeof options[0] === "number" && some.every((one) => one.decision.options.includes(seenIn(one)[key]));
  return [
    [],
    ...options.map((option) => [{ option }]),
    ...keys.filter(isOffered).map((seen) => [{ seen }]),
    ...orders.map((order) => order.map((option) => ({ option }))),
  ];
}

class Search {
  /** How often each situation has come up, under best play and under the rules that were tried. */
  private readonly weights = new Map<Situation, number>();
  private readonly readable = new Map<Situation, State>();
  private readonly tried = new Set<string>();
  private readonly budget = new Budget(MOST.work);
  private allowed = 0;
  best?: { trees: Trees; loss: number; size: number; met: Situation[] };

  constructor(
    private readonly game: Game,
    private readonly tracks: { situations: Situations; met: Meeting[] }[],
  ) {
    this.learn(
      tracks.flatMap(({ met }) => met),
      1,
    );
  }

  readonly seenIn = (situation: Situation): State => {
    if (!this.readable.has(situation)) this.readable.set(situation, readableIn(this.game, situation));
    return this.readable.get(situation) as State;
  };

  private learn(met: Meeting[], share: number): void {
    for (const { situation, visits } of met)
      this.weights.set(situation, (this.weights.get(situation) ?? 0) + share * visits);
  }

  /** Plays a rule, and keeps it if it is the best so far. Gives what it meets. */
  private judge(trees: Trees): Meeting[] {
    const key = JSON.stringify([...trees]);
    if (this.tried.has(key)) return [];
    this.tried.add(key);
    const take: Manner["take"] = (situation) => {
      const [tree, seen] = [trees.get(situation.decision.name), this.seenIn(situation)];
      return tree ? placeTaken(preferencesFor(tree, seen), situation.decision.options, seen) : 0;
    };
    const found = this.tracks.map(({ situations }) =>
      situations.lossOf({ take, isTimed: [...trees.values()].some(readsTime) }, this.budget),
    );
    const [loss, met] = [found.reduce((sum, one) => sum + one.loss, 0), found.flatMap((one) => one.met)];
    const size = [...trees.values()].reduce((sum, tree) => sum + comparisonsIn(tree), 0);
    // Where the habit may never end, only a rule that loses nothing is good enough.
    if (!this.best) this.allowed = loss < Infinity ? SPARED * loss : 0;
    const [isGood, wasGood] = [loss, this.best?.loss ?? Infinity].map((lost) => lost <= this.allowed * (1 + 1e-9));
    const isShorter = isGood && wasGood && size !== this.best?.size;
    if (!this.best || (isShorter ? size < this.best.size : loss < this.best.loss * (1 - 1e-9)))
      this.best = { trees, loss, size, met: met.map(({ situation }) => situation) };
    return met;
  }

  private seedlings(): [string, GrowingTree][] {
    const finite = [...this.weights.keys()].reduce(
      (most, one) => Math.max(most, ...one.losses().filter(Number.isFinite)),
      1,
    );
    const lossesOf = (one: Situation) =>
      one.losses().map((loss) => Math.min(loss, 1000 * finite) * (this.weights.get(one) as number));
    const dearest = Array.from(this.weights.keys(), (one) => ({ one, losses: lossesOf(one) }))
      .sort((a, b) => Math.max(...b.losses) - Math.max(...a.losses))
      .slice(0, MOST.examples);
    const names = [...new Set(Array.from(this.weights.keys(), ({ decision }) => decision.name))];
    return names.map((name) => {
      const all = [...this.weights.keys()].filter(({ decision }) => decision.name === name);
      const keys = Object.keys(this.seenIn(all[0])).filter((key) => all.every((one) => key in this.seenIn(one)));
      const leaves = leavesFor(all, keys, this.seenIn);
      const examples = dearest.flatMap(({ one, losses }) => {
        const seen = this.seenIn(one);
        const lossOf = (leaf: Preference[]) => losses[placeTaken(leaf, one.decision.options, seen)];
        return one.decision.name === name ? { seen, losses: Float64Array.from(leaves, lossOf) } : [];
      });
      this.budget.spend(examples.length * leaves.length * (keys.length + 4) * 100);
      return [name, new GrowingTree(examples, keys, leaves)];
    });
  }

  /** An early comparison may be needless once later ones are made. */
  prune(): void {
    for (let size = Infinity; this.best && this.best.size < size && this.best.loss <= this.allowed; ) {
      const { trees } = this.best;
      size = this.best.size;
      for (const [name, tree] of trees)
        for (const pruned of prunings(tree)) this.judge(new Map([...trees, [name, pruned]]));
    }
  }

  grow(): void {
    let met = this.judge(new Map());
    for (let round = 0; round < ROUNDS && !(this.best?.size === 0 && this.best.loss <= this.allowed); round++) {
      this.learn(met, round === 0 ? 0.01 : 1);
      const growing = this.seedlings();
      met = [];
      for (let size = 0; size <= MOST_COMPARISONS; size++) {
        const { best, allowed } = this;
        if (best && best.loss <= allowed && size >= best.size + +(round === 0)) break;
        const trees = growing
          .map(([name, one]) => [name, one.tree()] as const)
          .filter(([, tree]) => !("take" in tree && tree.take.length === 0));
        const found = this.judge(new Map(trees));
        if (found.length > 0) met = found;
        const [bud] = growing
          .flatMap(([, one]) => one.buds())
          .sort(
            ({ split: a }, { split: b }) => (b?.saved ?? 0) - (a?.saved ?? 0) || (b?.sorted ?? 0) - (a?.sorted ?? 0),
          );
        if (!bud) break;
        bud.grow();
      }
      // The rules with no comparison have been tried.
      if (met.length === 0 || (this.best && this.best.size <= 1 && this.best.loss <= this.allowed)) return;
    }
  }
}

/**
 * The shortest rule found that wins nine tenths of best play's gain over the habit, or else the best found with six
 * comparisons at most. It is grown as decision trees, with each situation weighed by how often it comes up times what a
 * wrong choice there loses. Undefined if none that was found is sure to end.
 */
export function ruleOfThumb(game: Game, tracks: { situations: Situations; met: Meeting[] }[]): Thumb | undefined {
  const search = new Search(game, tracks);
  try {
    search.grow();
    search.prune();
  } catch (error) {
    if (!(error instanceof TooLarge)) throw error;
    if (search.best?.trees.size === 0) return undefined;
  }
  const { best } = search;
  if (!best || best.loss === Infinity) return undefined;
  const rules = Array.from(best.trees, ([name, given]) => {
    const met = best.met.filter(({ decision }) => decision.name === name);
    const habits = new Set(met.map(({ decision }) => decision.options[0]));
    const [habit = null] = habits.size === 1 ? habits : [];
    const spelled = (tree: DecisionTree): DecisionTree =>
      "take" in tree
        ? tree.take.length === 0 && habit !== null
          ? { take: [{ option: habit }] }
          : tree
        : { ...tree, yes: spelled(tree.yes), no: spelled(tree.no) };
    const tree = spelled(given);
    const isSingle = (part: DecisionTree): boolean =>
      "take" in part ? part.take.length === 1 : isSingle(part.yes) && isSingle(part.no);
    const isOffered = (one: Situation) => {
      const [preference] = preferencesFor(tree, search.seenIn(one));
      return one.decision.options.includes(
        "option" in preference ? preference.option : search.seenIn(one)[preference.seen],
      );
    };
    const isSure =
      isSingle(tree) &&
      tracks.every(({ situations }) => situations.model.forcedIn(name).size === 0) &&
      met.every(isOffered);
    return { name, tree, expression: expressionOf(tree, isSure) };
  });
  return {
    choose: Object.fromEntries(rules.map(({ name, expression }) => [name, expression])),
    trees: Object.fromEntries(rules.map(({ name, tree }) => [name, tree])),
  };
}
