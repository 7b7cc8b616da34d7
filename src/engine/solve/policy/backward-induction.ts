import { lazily } from "../../../lazily.ts";
import { tail } from "../../../tail.ts";
import type { Budget } from "../../explore/budget.ts";
import type { RuleModel } from "../../explore/rule-model.ts";
import type { Game } from "../../model/game.ts";
import type { Payoff } from "../payoff.ts";
import { stepValues } from "./bellman.ts";
import type { Policy } from "./policy.ts";
import { eachIn, isIn, type Layer, reachableStates, Shares } from "./reachable.ts";

/** Best play of one track. */
export interface TrackSolution {
  value: number;
  policy: Policy;
  /** By step: the most that any policy can ask of the pool. */
  mayAsk?: number[];
}

/** The options that one move takes, by the number of each decision less `offset`. */
interface Choices {
  offset: number;
  options: Uint8Array | Uint16Array;
}

const WORK = { state: 30, branch: 2 };

/** The options of all moves as one, if they never differ in a situation that two moves have. */
function timeless(
  model: RuleModel,
  layers: Layer[],
  choices: Choices[],
  rowAt: (state: number, t: number) => number,
): Choices | undefined {
  const { firstNode, decision, decisions } = model.rows;
  const [options, isSet] = [new Uint16Array(decisions), new Uint8Array(decisions)];
  let agree = true;
  for (let t = layers.length - 1; t > 0 && agree; t--)
    eachIn(layers[t], (state) => {
      const row = rowAt(state, t);
      for (let node = firstNode[row]; node < firstNode[row + 1]; node++) {
        const number = decision[node];
        if (number < 0) continue;
        const option = choices[t].options[number - choices[t].offset];
        agree &&= isSet[number] === 0 || options[number] === option;
        options[number] = option;
        isSet[number] = 1;
      }
    });
  return agree ? { offset: 0, options } : undefined;
}

/** Solves a track with a cap or a fixed length, from the last step back to the first, with the whole pool at hand. */
export function backwardInduction(game: Game, model: RuleModel, payoff: Payoff, budget: Budget): TrackSolution {
  const { rows, states } = model;
  const moves = game.steps + (model.hasFinish ? 1 : 0);
  let move = { t: 0, phase: 0, balance: 0 };
  function rowAt(state: number, t: number): number {
    if (t !== move.t) move = { t, phase: model.phaseAt(t), balance: game.balance(t) };
    return model.row(state, move.phase, move.balance);
  }
  const branchAt = (row: number) => rows.firstBranch[rows.firstChoice[rows.firstNode[row]]];

  const shares = new Shares(rows, states);
  /** By move: the first and the last of its rows, the most that one asks of the pool, and the work of going through them. */
  const spans: { first: number; last: number; asks: number; work: number }[] = [];
  const layers = reachableStates(
    model,
    moves,
    tail.dust,
    (state, t, chance, into) => {
      const row = rowAt(state, t);
      shares.find(row);
      const from = branchAt(row);
      const to = branchAt(row + 1);
      into.add(rows.next, shares.ofBranch, from, to, chance, states.size);
      const work = WORK.state + WORK.branch * (to - from);
      spans[t] ??= { first: row, last: row, asks: 0, work: 0 };
      const span = spans[t];
      if (row < span.first) span.first = row;
      if (row > span.last) span.last = row;
      if (rows.least[row] > span.asks) span.asks = rows.least[row];
      span.work += work;
      return work;
    },
    budget,
  );

  const bellman = stepValues(rows, payoff.update(), states.size);
  /** By node: how many decisions come before it. */
  const before = new Int32Array(rows.nodes + 1);
  let mostOptions = 0;
  for (let node = 0; node < rows.nodes; node++) {
    before[node + 1] = before[node] + +(rows.decision[node] >= 0);
    mostOptions = Math.max(mostOptions, rows.firstChoice[node + 1] - rows.firstChoice[node]);
  }

  /** Goes back through the moves, and tells `keep` of each one's choices and of the values after it. Gives the first value. */
  function sweep(keep: (t: number, choices: Choices, after: Float64Array) => void): number {
    const { after, solve } = bellman;
    const ends = payoff.byEnd.subarray(0, after.length);
    const now = new Float64Array(after.length);
    after.set(ends);
    for (let t = layers.length - 1; t > 0; t--) {
      const { first, last, work } = spans[t];
      const offset = before[rows.firstNode[first]];
      const options = new (mostOptions > 256 ? Uint16Array : Uint8Array)(before[rows.firstNode[last + 1]] - offset);
      const { from, flags } = layers[t];
      now.set(ends.subarray(from, from + flags.length), from);
      for (let place = 0; place < flags.length; place++)
        if (flags[place] === 1) now[from + place] = payoff.step + solve(rowAt(from + place, t), options, offset, false);
      budget.spend(2 * work);
      keep(t, { offset, options }, after);
      const spent = layers[t + 1];
      if (spent) after.set(ends.subarray(spent.from, spent.from + spent.flags.length), spent.from);
      after.set(now.subarray(from, from + flags.length), from);
    }
    return model.starts.reduce((mean, chance, state) => mean + chance * after[state], 0);
  }

  const choices: Choices[] = [];
  let bytes = 0;
  const value = sweep((t, found) => {
    const later = choices[t + 1];
    const isSame =
      later?.offset === found.offset &&
      later.options.length === found.options.length &&
      found.options.every((option, place) => option === later.options[place]);
    choices[t] = isSame ? later : found;
    bytes += isSame ? 0 : found.options.byteLength;
    budget.needs(bytes);
  });
  // Only advice and diaries ask what options are worth, so the values are found again for them.
  const valuesAfter = lazily(() => {
    const kept: Float64Array[] = [];
    sweep((t, _, after) => {
      const { from = 0, flags = [] } = layers[t + 1] ?? {};
      kept[t] = after.slice(from, from + flags.length);
    });
    return kept;
  });

  let watched: { t: number; row: number; rows: number; values: typeof bellman } | undefined;

  const always = timeless(model, layers, choices, rowAt);
  const policy: Policy = {
    settled: always ? 1 : layers.length,
    at(state, t) {
      const made = always ?? (isIn(layers[t], state) ? choices[t] : undefined);
      return made && { row: rowAt(state, t), option: (node) => made.options[rows.decision[node] - made.offset] ?? 0 };
    },
    worth({ t, row, node }) {
      const later = valuesAfter()[t] ?? [];
      if (watched?.t !== t || watched.rows !== rows.size) {
        // The row may have been built since.
        const values = watched?.rows === rows.size ? watched.values : stepValues(rows, payoff.update(), states.size);
        values.after.set(payoff.byEnd.subarray(0, values.after.length));
        values.after.set(later, layers[t + 1]?.from);
        watched = { t, row: -1, rows: rows.size, values };
      }
      if (watched.row !== row) watched.values.solve(row, new Uint16Array(0), 0, true);
      watched.row = row;
      const first = rows.firstChoice[rows.firstNode[row]];
      return watched.values.worths.slice(rows.firstChoice[node] - first, rows.firstChoice[node + 1] - first);
    },
    isSolved: (state, t) => isIn(layers[t], state),
  };
  return { value, policy, mayAsk: layers.map((_, t) => spans[t]?.asks ?? 0) };
}
