import { everyOutcome, type PathDice } from "../../dice/every-outcome.ts";
import { TooLarge } from "../../errors.ts";
import { tail } from "../../tail.ts";
import { grouped } from "../../words.ts";
import { type Decision, playDeciding } from "../model/decision.ts";
import type { AnyTrack } from "../model/game.ts";
import type { Ledger } from "../model/step/ledger.ts";
import { type Conditions, playStep } from "../model/step/play-step.ts";
import { type Round, restore } from "../model/step/repeat.ts";
import { stateKey } from "../model/step/state.ts";
import type { State } from "../model/system.ts";

const MOST_ROUNDS = 2000;
/** How often a long loop is asked whether it can be cut. */
const ROUNDS_BETWEEN_LOOKS = 32;

/** From one node to another or, without `node`, to the state `next` at the step's end. */
export interface Branch {
  chance: number;
  /** What is counted on the way, in parts. */
  counts: number[];
  node?: StepNode;
  next: number;
  /** What the whole step has spent, at its end. */
  spend: number;
}

/** A decision, with a group of branches for each option; or a point at which paths meet, with one group. */
export interface StepNode {
  index: number;
  options: Branch[][];
  decision?: Decision;
}

/** A row of a Markov decision process: one step from one state, for any balance from `least` to `most`. */
export interface StepGraph {
  /** The root first, and each node before those that it leads to. */
  nodes: StepNode[];
  byHistory: Map<string, StepNode>;
  least: number;
  most: number;
}

/** The nodes that `root` leads to, numbered so that every branch points forward. */
function sorted(root: StepNode): StepNode[] {
  const order: StepNode[] = [];
  const seen = new Set([root]);
  for (const path = [{ node: root, branches: root.options.flat() }]; path.length > 0; ) {
    const { node, branches } = path[path.length - 1];
    const child = branches.pop()?.node;
    if (child && !seen.has(child)) {
      seen.add(child);
      path.push({ node: child, branches: child.options.flat() });
    } else if (branches.length === 0) {
      order.push(node);
      path.pop();
    }
  }
  for (const [index, node] of order.reverse().entries()) node.index = index;
  return order;
}

/** The best chance that any policy has of getting from `root` to one of `targets`. */
function bestChance(root: StepNode, targets: Set<StepNode>): number {
  const nodes = sorted(root);
  const chances: number[] = [];
  const sum = (branches: Branch[]) =>
    branches.reduce((total, { chance, node }) => total + (node ? chance * chances[node.index] : 0), 0);
  for (const node of nodes.reverse()) chances[node.index] = targets.has(node) ? 1 : Math.max(...node.options.map(sum));
  return chances[0];
}

interface Recording {
  track: AnyTrack;
  ledger: Ledger;
  /** Whether paths that meet after a loop's round become one. */
  merges: boolean;
  idOf(state: State): number;
  onPlays(plays: number): void;
}

/** Plays a step with every fall of the dice and every choice, and records where each leads. */
export function stepGraph(
  { track, ledger, merges, idOf, onPlays }: Recording,
  from: State,
  conditions: Conditions,
): StepGraph {
  const meeting = (): StepNode => ({ index: 0, options: [[]] });
  const root = meeting();
  let state: State;
  let dice: PathDice;
  /** The group to which the path that is being played adds its next branch. */
  let group: Branch[];

  function branch(node: StepNode | undefined, next = -1): void {
    const counts = Array.from(ledger.counts);
    const { pathChance: chance } = dice;
    const spend = ledger.spent;
    const isSame = (other: Branch) =>
      other.node === node &&
      other.next === next &&
      other.spend === spend &&
      other.counts.every((count, i) => count === counts[i]);
    // Looking further back costs more than a repeated branch does.
    const same = group.slice(-16).find(isSame);
    if (same) same.chance += chance;
    else group.push({ chance, counts, node, next, spend });
  }

  function enter(branches: Branch[], from: PathDice): void {
    group = branches;
    dice = from;
    dice.pathChance = 1;
    ledger.clear();
  }

  function decide(decision: Decision): number {
    const { index, branches } = dice.choose(() => {
      const kept = { ...decision, options: [...decision.options], sees: { ...decision.sees }, state: { ...state } };
      const node: StepNode = { index: 0, options: decision.options.map(() => []), decision: kept };
      branch(node);
      return node.options.map((branches, index) => ({ chance: 1, index, branches }));
    });
    enter(branches, dice);
    return index;
  }

  function repeat(round: Round): number {
    const outer = dice;
    const pause = (rounds: number) => ({
      chance: 1,
      rounds,
      node: meeting(),
      state: { ...state },
      spent: ledger.spent,
    });
    const resume = (at: ReturnType<typeof pause>, from: PathDice) => {
      restore(state, at.state);
      ledger.spent = at.spent;
      enter(at.node.options[0], from);
    };
    const ending = outer.choose(() => {
      const first = pause(0);
      branch(first.node);
      const endings: (typeof first)[] = [];
      for (let rounds = 0, open = [first]; open.length > 0; rounds++) {
        if (rounds > MOST_ROUNDS)
          throw new TooLarge(`the player can repeat a loop more than ${grouped(MOST_ROUNDS)} times in one step`);
        const met = new Map<string, typeof first>();
        for (const at of open) {
          const play = (inner: unknown) => {
            resume(at, inner as PathDice);
            return round(dice, rounds) ? rounds + 1 : rounds;
          };
          const keep = (made: number) => {
            const key = `${made} ${ledger.spent} ${stateKey(state)}`;
            if (!met.has(key)) met.set(key, pause(made));
            branch(met.get(key)?.node);
          };
          onPlays(everyOutcome(play, keep));
        }
        open = [];
        for (const found of met.values()) (found.rounds > rounds ? open : endings).push(found);
        const looks = (rounds + 1) % ROUNDS_BETWEEN_LOOKS === 0;
        if (looks && bestChance(first.node, new Set(open.map(({ node }) => node))) < tail.cut) break;
      }
      return endings;
    });
    resume(ending, outer);
    return ending.rounds;
  }

  const play = conditions.finish ? "finish" : "step";
  const recorded: AnyTrack = {
    ...track,
    [play]: () => playDeciding(track, play, { state, dice, ledger, phase: conditions.phase }, merges, decide),
  };
  ledger.least = 0;
  ledger.most = Infinity;
  ledger.repeat = (_, round) => repeat(round);
  everyOutcome(
    (rolled) => {
      state = { ...from };
      enter(root.options[0], rolled as PathDice);
      playStep(recorded, state, dice, ledger, conditions);
      onPlays(1);
    },
    () => branch(undefined, idOf(state)),
  );
  const nodes = sorted(root);
  const byHistory = new Map<string, StepNode>();
  for (const node of nodes) if (node.decision) byHistory.set(node.decision.history, node);
  return { nodes, byHistory, least: ledger.least, most: ledger.most };
}
