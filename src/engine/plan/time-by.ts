import { SeededDice } from "../../dice/seeded-dice.ts";
import { streamOf } from "../../dice/stream.ts";
import { RuleFault, TooLarge } from "../../errors.ts";
import { grouped } from "../../words.ts";
import { unrolled } from "../explore/unrolled.ts";
import type { Game } from "../model/game.ts";
import { tidy } from "../model/histogram.ts";
import type { Metric, Source } from "../model/metrics/metrics.ts";
import { playerOf } from "../model/step/play.ts";
import { chainIn, LinearSystem } from "../solve/linear-system.ts";
import type { Prepared } from "./prepared.ts";

/** Where the steps of a campaign go, by the value that some state has as each begins. */
export interface TimeBy {
  of: string;
  /** The campaigns that were rolled for it. Null where it is exact. */
  trials: number | null;
  /**
   * Ordered by `firstMet`, the mean number of steps before a step first begins at that value, in the campaigns where one
   * does. `se` is the standard error of `steps`.
   */
  values: { value: number | string | boolean; steps: number; se: number; firstMet: number }[];
}

type Found = Map<number, Omit<TimeBy["values"][0], "value">>;
type Measure = Source & { kind: "measure" };

const MOST = { values: 2000, work: 3e9, trials: 100_000, steps: 3_000_000 };
const FEWEST_TRIALS = 100;

function checkCount(values: number): void {
  if (values > MOST.values)
    throw new RuleFault(
      `what \`timeBy\` names takes more than ${grouped(MOST.values)} values. Split the time by something coarser`,
    );
}

/** Each value is made an end in turn. The steps before it, in the campaigns that come to it, are Σ visits × the chance of coming to it from there. */
function solved(prepared: Prepared, metric: number): Found {
  const { allowance } = prepared;
  const { game, chains } = prepared.chains();
  const { track, measure } = game.metrics[metric].source as Measure;
  const graph = unrolled(game, chains[track], allowance, game.capped ? { settled: Infinity } : {});
  const taken = chainIn(graph);
  const visits = new LinearSystem(taken, allowance).visits(graph.starts);
  const nodesOf = new Map<number, number[]>();
  for (let node = 0; node < graph.size; node++) {
    if (graph.source[node] < 0 || graph.t[node] > game.steps || visits[node] === 0) continue;
    const value = chains[track].states.columns[measure][graph.state[node]];
    if (!nodesOf.get(value)?.push(node)) nodesOf.set(value, [node]);
  }
  checkCount(nodesOf.size);
  allowance.expect(20 * nodesOf.size * graph.rows.branches);
  const sumOver = (nodes: number[], terms: Float64Array) => nodes.reduce((sum, node) => sum + terms[node], 0);
  return new Map(
    Array.from(nodesOf, ([value, nodes]) => {
      const [choices, isMet] = [taken.choices.slice(), new Float64Array(graph.size)];
      for (const node of nodes) [choices[node], isMet[node]] = [-1, 1];
      const system = new LinearSystem({ ...taken, choices }, allowance);
      const [before, mayMeet] = [system.visits(graph.starts), system.totals(isMet)];
      const waited = before.reduce((sum, times, node) => (choices[node] < 0 ? sum : sum + times * mayMeet[node]), 0);
      return [value, { steps: sumOver(nodes, visits), se: 0, firstMet: waited / sumOver(nodes, before) }];
    }),
  );
}

function rolled(game: Game, { track, measure }: Measure, most: number): { found: Found; trials: number } {
  const sums = new Map<number, { steps: number; squares: number; firsts: number; met: number }>();
  const [own, values] = [
    new Map<number, { steps: number; first: number }>(),
    new Float64Array(game.tracks[track].measures.length),
  ];
  const played = game.tracks[track];
  const playTrial = playerOf(
    { ...game, waits: [] },
    new SeededDice(streamOf("time by")),
    game.ledger(),
    (index, t, state) => {
      if (index !== track || t >= game.steps || played.standing(state) !== "going") return;
      played.measure(state, values);
      const spent = own.get(values[measure]) ?? { steps: 0, first: t };
      own.set(values[measure], spent);
      spent.steps++;
    },
  );
  let trials = 0;
  for (let steps = 0; trials < most && (steps < MOST.steps || trials < FEWEST_TRIALS); trials++) {
    own.clear();
    steps += playTrial().steps * game.tracks.length;
    for (const [value, spent] of own) {
      const { steps = 0, squares = 0, firsts = 0, met = 0 } = sums.get(value) ?? {};
      sums.set(value, {
        steps: steps + spent.steps,
        squares: squares + spent.steps * spent.steps,
        firsts: firsts + spent.first,
        met: met + 1,
      });
    }
    checkCount(sums.size);
  }
  const found: Found = new Map();
  for (const [value, { steps, squares, firsts, met }] of sums) {
    const mean = steps / trials;
    found.set(value, {
      steps: mean,
      se: Math.sqrt(Math.max(0, squares / trials - mean * mean) / trials),
      firstMet: firsts / met,
    });
  }
  return { found, trials };
}

const valueIn = ({ state, boolean }: Metric, number: number) =>
  state?.words?.[number - 1] ?? (boolean ? number !== 0 : number);

/** It is exact if the case `isSolved` and that does not take too long. Otherwise it rolls some campaigns, but no more than `trials`. */
export function timeByOf(prepared: Prepared, isSolved: boolean, trials: number): TimeBy {
  const { game } = prepared;
  const metric = game.metrics[game.timeBy as number];
  const exact = isSolved
    ? prepared.attempt(MOST.work, undefined, () => solved(prepared, game.timeBy as number))
    : undefined;
  const { found, trials: played } =
    exact && !(exact instanceof TooLarge)
      ? { found: exact, trials: null }
      : rolled(game, metric.source as Measure, Math.min(trials, MOST.trials));
  const values = Array.from(found, ([value, { steps, se, firstMet }]) => ({
    value,
    steps: tidy(steps),
    se: tidy(se),
    firstMet: tidy(firstMet),
  }))
    .filter(({ steps }) => steps > 1e-12)
    .sort((a, b) => a.firstMet - b.firstMet || a.value - b.value);
  return {
    of: metric.state?.name ?? metric.name,
    trials: played,
    values: values.map((row) => ({ ...row, value: valueIn(metric, row.value) })),
  };
}
