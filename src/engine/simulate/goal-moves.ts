import type { Outcome } from "../explore/chain.ts";
import { columnsFor } from "./alias.ts";

/** A node of a goal's graph. An outcome's `next` is a node's index, and there are none where every trial ends. */
export interface GoalNode {
  state: number;
  outcomes: Outcome[];
}

/** What one draw can do: so many steps, which add so much to the counters' lanes and lead to a row. */
export interface Move {
  chance: number;
  steps: number;
  lanes: number[];
  next: number;
}

export interface MoveRow {
  moves: Move[];
  /** The step that is repeated at the start of its moves. A move that would pass the cap is cut back to these. */
  wait?: Move;
}

const MOST_COLUMNS = 256;
/** The columns that all nodes together may spend on folding waits. */
const COLUMN_ALLOWANCE = 1 << 17;
/** A row need not grow for a tail as thin as this. */
const TAIL = 0.002;

/** A node's likeliest way of staying put. */
const waitAmong = (steps: Move[], node: number): Move | undefined =>
  steps.filter(({ next }) => next === node).sort((a, b) => b.chance - a.chance)[0];

export const followedBy = (first: Move, second: Move): Move => ({
  chance: first.chance * second.chance,
  steps: first.steps + second.steps,
  lanes: first.lanes.map((sum, lane) => (sum + second.lanes[lane]) | 0),
  next: second.next,
});

/** Whether a row of so many moves has room for some more, while so much chance is still to be shared out. */
export const hasRoom = (moves: number, more: number, chance: number, mostColumns = MOST_COLUMNS): boolean =>
  moves + more <= (chance > TAIL ? mostColumns : Math.min(mostColumns, columnsFor(moves)));

/** A row for each node, from its single steps. A run of waits is folded into the step that ends it. */
export function plainRows(graph: Move[][]): MoveRow[] {
  const mostColumns = Math.min(MOST_COLUMNS, columnsFor(Math.ceil(COLUMN_ALLOWANCE / graph.length)));
  return graph.map((steps, node) => {
    const wait = waitAmong(steps, node);
    if (!wait) return { moves: steps };
    const exits = steps.filter((step) => step !== wait);
    const moves = [...exits];
    let waits = wait;
    while (waits.steps < MOST_COLUMNS && hasRoom(moves.length + 1, exits.length, waits.chance, mostColumns)) {
      for (const exit of exits) moves.push(followedBy(waits, exit));
      waits = followedBy(waits, wait);
    }
    moves.push(waits);
    return { wait, moves };
  });
}
