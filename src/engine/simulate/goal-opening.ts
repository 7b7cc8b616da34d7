import type { Start } from "../explore/unrolled.ts";
import { followedBy, hasRoom, type Move, type MoveRow } from "./goal-moves.ts";

/** The most changes of state in one draw. More would be quicker, but would make the sampler a second solver. */
const FOLDED = 4;
/** A node gets a row in the opening if this share of trials start a draw there. */
const BUSY = 0.002;
const MOST_MOVES = 2048;

/** Every way to go on from a node for `FOLDED` changes of state, or `mostSteps`, or as far as a row has room for. */
function foldedMoves(graph: Move[][], node: number, mostSteps: number): Move[] {
  const moves: Move[] = [];
  const none = { chance: 1, steps: 0, lanes: graph[node][0].lanes.map(() => 0), next: node };
  let open = [{ move: none, changes: 0 }];
  for (let steps = 0; steps < mostSteps && open.length > 0; steps++) {
    const chance = open.reduce((sum, { move }) => sum + move.chance, 0);
    const more = open.reduce((sum, { move }) => sum + graph[move.next].length - 1, 0);
    if (steps > 0 && !hasRoom(moves.length + open.length, more, chance)) break;
    const met: typeof open = [];
    for (const { move: before, changes: made } of open)
      for (const step of graph[before.next]) {
        const move = followedBy(before, step);
        const changes = made + (step.next === before.next ? 0 : 1);
        const same = met.find(
          ({ move: other }) => other.next === move.next && other.lanes.every((sum, lane) => sum === move.lanes[lane]),
        );
        if (same) same.move.chance += move.chance;
        else met.push({ move, changes });
      }
    open = [];
    for (const path of met)
      if (path.changes < FOLDED && graph[path.move.next].length > 0) open.push(path);
      else moves.push(path.move);
  }
  return [...moves, ...open.map(({ move }) => move)];
}

/**
 * Adds rows for a trial's first few draws, in which several moves are folded into one, and returns the row to start
 * from. Each draw has rows of its own, so the latest step at which a trial can use one is known, and none of their
 * moves passes the cap. Trials that leave the busy paths go on in the plain rows.
 */
export function addOpening(graph: Move[][], starts: Start[], rows: MoveRow[], cap: number): number {
  const first = starts.map(({ node, chance }): Move => ({ chance, steps: 0, lanes: [], next: node }));
  let arrivals = new Map(first.map((move) => [move.next, { chance: move.chance, latest: 0, moves: [move] }]));
  for (let room = MOST_MOVES; arrivals.size > 0; ) {
    const later: typeof arrivals = new Map();
    for (const [node, { chance, latest, moves: leadingHere }] of [...arrivals].sort(
      ([, a], [, b]) => b.chance - a.chance,
    )) {
      const steps = graph[node].length;
      if (chance < BUSY || latest >= cap || steps === 0 || !hasRoom(1, steps * steps, 1) || room <= 0) continue;
      const moves = foldedMoves(graph, node, Math.min(cap - latest, MOST_MOVES));
      room -= Math.max(moves.length, moves[moves.length - 1].steps);
      for (const move of leadingHere) move.next = rows.length;
      rows.push({ moves });
      for (const move of moves) {
        const arrival = later.get(move.next) ?? { chance: 0, latest: 0, moves: [] };
        arrival.chance += chance * move.chance;
        arrival.latest = Math.max(arrival.latest, latest + move.steps);
        arrival.moves.push(move);
        later.set(move.next, arrival);
      }
    }
    arrivals = later;
  }
  return first.length === 1 ? first[0].next : rows.push({ moves: first }) - 1;
}
