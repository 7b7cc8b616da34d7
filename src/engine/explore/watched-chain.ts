import { add } from "../../language/compile/arithmetic.ts";
import { endingOf, type Game } from "../model/game.ts";
import type { Metric, Wait } from "../model/metrics/metrics.ts";
import { RowTable } from "../model/row-table.ts";
import { COUNTER_PARTS, fromParts } from "../model/step/ledger.ts";
import { holds } from "../model/waits.ts";
import type { Budget } from "./budget.ts";
import type { Chain, ChainedGame } from "./chain.ts";
import { SparseModel } from "./sparse-model.ts";
import { States } from "./states.ts";

const BRANCH_WORK = 60;

/** A wait, with where a state keeps its flag and, while it is on, the running totals that it reads. */
interface Watch {
  wait: Wait;
  flag: number;
  /** With no counter, it counts the steps. */
  totals: { counter?: number; slot: number }[];
}

/** Some neighbouring tracks, which one chain must hold because some waits read them together. */
interface Span {
  first: number;
  last: number;
  waits: Wait[];
}

/** The product of some chains with some waits. Its measures are the chains', and then 1 for each wait that is still on. */
class WatchedChain extends SparseModel {
  readonly name?: string;
  readonly hasFinish: boolean;
  readonly isTimed: boolean;
  readonly states: States;
  readonly starts: number[] = [];
  private readonly watches: Watch[];
  private readonly ending: ReturnType<typeof endingOf>;
  private readonly from: Float64Array;
  private readonly to: Float64Array;
  /** The members' states so far in a step, and then its price. */
  private readonly partial: [RowTable, RowTable];

  constructor(
    private readonly game: Game,
    private readonly members: Chain[],
    private readonly span: Span,
    budget: Budget,
  ) {
    super(game.tracks.length + span.first, game.steps, members[0].prices, budget);
    let width = members.length;
    this.watches = span.waits.map((wait) => ({
      wait,
      flag: width++,
      totals: wait.reads.flatMap((metric) => {
        const { source } = game.metrics[metric];
        return source.kind === "steps"
          ? { slot: width++ }
          : source.kind === "counter"
            ? { counter: source.counter, slot: width++ }
            : [];
      }),
    }));
    this.name = members.length === 1 ? members[0].name : undefined;
    this.hasFinish = members.some(({ hasFinish }) => hasFinish);
    this.isTimed = members.some(({ isTimed }) => isTimed) || span.waits.some(({ after }) => after > 0);
    this.ending = endingOf(game);
    [this.from, this.to] = [new Float64Array(width + 1), new Float64Array(width + 1)];
    this.partial = [new RowTable(members.length + 1), new RowTable(members.length + 1)];
    const measures = members.reduce((sum, { states }) => sum + states.columns.length, span.waits.length);
    this.states = new States(width, measures, (row, values) => {
      let measure = 0;
      for (const [member, { states }] of members.entries())
        for (const column of states.columns) values[measure++] = column[row[member]];
      for (const watch of this.watches) values[measure++] = +this.isOn(watch, row);
      return members[0].states.standing(row[0]);
    });
    for (const { flag } of this.watches) this.to[flag] = 1;
    budget.spend(BRANCH_WORK * (members.reduce((ways, { starts }) => ways * starts.length, 1) - 1));
    this.addStarts(0, 1);
  }

  /** Adds every way in which the members from this one on can start. */
  private addStarts(member: number, chance: number): void {
    if (member === this.members.length) {
      this.starts[this.states.idOf(this.to)] = chance;
      this.budget.needs(this.states.bytes());
    } else
      for (const [state, share] of this.members[member].starts.entries()) {
        this.to[member] = state;
        this.addStarts(member + 1, chance * share);
      }
  }

  /** Whether a wait counts a step that begins in this state. */
  private isOn({ wait, flag, totals }: Watch, row: Float64Array): boolean {
    if (row[flag] === 0) return false;
    const { ending, members } = this;
    for (const [member, { states }] of members.entries())
      states.measure(row[member], ending.measures[this.span.first + member]);
    for (const { counter, slot } of totals)
      if (counter === undefined) ending.steps = row[slot];
      else ending.counts[counter] = row[slot] * COUNTER_PARTS;
    ending.standing = members[0].states.standing(row[0]);
    return holds(this.game, wait, ending) === Boolean(wait.isWhile);
  }

  protected phaseKey(t: number): string {
    return `${this.members.map((member) => member.phaseAt(t))} ${this.watches.map(({ wait }) => t > wait.after)}`;
  }

  protected build(state: number, t: number, balance: number): number {
    const { members, prices, graph, from, to, watches, states } = this;
    const isFinish = t > this.game.steps;
    const counts = new Float64Array(prices.counters);
    states.table.read(state, from);
    for (const [index, { wait, flag }] of watches.entries()) {
      if (isFinish || t <= wait.after) continue;
      const isOn = states.columns[states.columns.length - watches.length + index][state];
      counts[wait.counter] = isOn * COUNTER_PARTS;
      if (!wait.isWhile) from[flag] = isOn;
    }

    let [table, onward] = this.partial;
    let [chances, least, most] = [[1], 0, Infinity];
    to.set(from);
    to[members.length] = prices.of({ counts, largest: this.ending.largest }, 0);
    table.clear();
    table.idOf(to);
    for (const [member, chain] of members.entries()) {
      if (isFinish && !chain.hasFinish) continue;
      const reached: number[] = [];
      onward.clear();
      for (let place = 0; place < table.size; place++) {
        const paid = table.read(place, to)[members.length];
        const spent = prices.spend(paid);
        const row = chain.row(to[member], chain.phaseAt(t), balance - spent);
        const { rows } = chain;
        least = Math.max(least, rows.least[row] + spent);
        most = Math.min(most, rows.most[row] + spent);
        for (let branch = rows.firstBranch[row]; branch < rows.firstBranch[row + 1]; branch++) {
          to[member] = rows.next[branch];
          to[members.length] = prices.sum(paid, rows.price[branch]);
          const id = onward.idOf(to);
          reached[id] = (reached[id] ?? 0) + chances[place] * rows.chance[branch];
        }
        this.budget.spend(BRANCH_WORK * (rows.firstBranch[row + 1] - rows.firstBranch[row]));
        this.budget.needs(onward.bytes());
      }
      [table, onward, chances] = [onward, table, reached];
    }

    graph.restart();
    for (let place = 0; place < table.size; place++) {
      const price = table.read(place, to)[members.length];
      for (const { flag, totals } of watches) {
        to[flag] = from[flag];
        for (const { counter, slot } of totals)
          to[slot] =
            from[flag] &&
            add(from[slot], counter === undefined ? +!isFinish : fromParts(prices.count(price, counter), 1, 0));
      }
      graph.addBranch(0, states.idOf(to), chances[place], price);
    }
    graph.storeOutcomes(this.rows);
    return this.rows.endRow(least, most);
  }
}

/** What is counted is a total over all tracks. Tracks that lie between those of a wait keep their order at the pool. */
function spansOf({ tracks, waits, metrics }: Game): Span[] {
  let spans = tracks.map((_, track): Span => ({ first: track, last: track, waits: [] }));
  for (const wait of waits) {
    const read = wait.reads.flatMap((metric) => {
      const { source } = metrics[metric];
      return source.kind === "measure" ? [source.track] : source.kind === "counter" ? [0, tracks.length - 1] : [];
    });
    const [from, to] = read.length > 0 ? [Math.min(...read), Math.max(...read)] : [0, 0];
    const met = spans.filter(({ first, last }) => first <= to && last >= from);
    const joined = {
      first: met[0].first,
      last: met[met.length - 1].last,
      waits: [...met.flatMap((span) => span.waits), wait],
    };
    spans = spans.flatMap((span) => (span === met[0] ? [joined] : met.includes(span) ? [] : [span]));
  }
  return spans;
}

/** A game's chains with its waits built in, and the game as those number its tracks and measures. */
export function watched(game: Game, chains: Chain[], budget: Budget): { game: ChainedGame; chains: Chain[] } {
  if (game.waits.length === 0) return { game, chains };
  const spans = spansOf(game);
  const measuresIn = (first: number, end: number) => game.tracks.slice(first, end).flatMap(({ measures }) => measures);
  const metrics = game.metrics.map((metric): Metric => {
    const { source } = metric;
    if (source.kind !== "measure" && source.kind !== "wait") return metric;
    const wait = source.kind === "wait" ? game.waits[source.wait] : undefined;
    const track = spans.findIndex(({ last, waits }) =>
      source.kind === "measure" ? source.track <= last : waits.includes(wait as Wait),
    );
    const { first, last, waits } = spans[track];
    const measure =
      source.kind === "measure"
        ? measuresIn(first, source.track).length + source.measure
        : measuresIn(first, last + 1).length + waits.indexOf(wait as Wait);
    return { ...metric, source: { kind: "measure", track, measure } };
  });
  const tracks = spans.map(({ first, last, waits }) => ({
    measures: [...measuresIn(first, last + 1), ...waits.map(() => "")],
  }));
  return {
    game: { ...game, metrics, tracks, waits: [] },
    chains: spans.map((span) =>
      span.waits.length > 0
        ? new WatchedChain(game, chains.slice(span.first, span.last + 1), span, budget)
        : chains[span.first],
    ),
  };
}
