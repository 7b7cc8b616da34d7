import type { Start } from "../explore/unrolled.ts";
import { aliasTable } from "./alias.ts";
import { Lanes } from "./goal-lanes.ts";
import { type GoalNode, type Move, plainRows } from "./goal-moves.ts";
import { addOpening } from "./goal-opening.ts";
import type { Machine } from "./machine.ts";

export interface GoalTables {
  /** The bytes in a record. */
  size: number;
  lanes: Lanes;
  /** The address of a trial's first record. */
  start: number;
  /** The node that each value of a record's first lane stands for, where a trial can end. */
  nodes: Map<number, GoalNode>;
  /** What a record's second lane holds at step 0. */
  stepsOffset: number;
}

/** Rows as they lie in the kernels' memory. */
interface Rows {
  words: Int32Array;
  /** What a record's first lane holds in each row. The first rows are the nodes'. */
  labels: number[];
  firstRow: number;
}

function writeMove(
  words: Int32Array,
  at: number,
  toRow: number,
  { steps, lanes }: Pick<Move, "steps" | "lanes">,
): void {
  words[at / 4] = toRow;
  words[at / 4 + 1] = steps;
  for (let lane = 0; lane < lanes.length; lane++) words[at / 4 + 2 + lane] = lanes[lane];
}

/**
 * Writes each row: the record of one wait, then the columns of an alias table. A column is the last draw that picks its
 * first move (in 16 bytes), and two moves.
 */
function writeRows(machine: Machine, steps: Move[][], starts: Start[], size: number, openingSteps: number): Rows {
  const rows = plainRows(steps);
  const firstRow = addOpening(steps, starts, rows, openingSteps);
  const columnBytes = 16 + 2 * size;
  const waitBytes = Math.ceil(size / 32) * 32;
  const first = machine.end;
  const placed = rows.map(({ moves }, index) => {
    if (moves.length === 0) return { label: ~index, address: 0 };
    const table = aliasTable(moves.map(({ chance }) => chance));
    const address = machine.claim(waitBytes + table.cuts.length * columnBytes) + waitBytes;
    return { label: address + table.shift, address, table };
  });
  machine.bytes.fill(0, first, machine.end);

  const { words } = machine;
  const write = (at: number, from: number, move: Move) => writeMove(words, at, placed[move.next].label - from, move);
  placed.forEach(({ label, address, table }, row) => {
    if (!table) return;
    const { wait, moves } = rows[row];
    if (wait) write(address - size, label, wait);
    for (let column = 0; column < table.cuts.length; column++) {
      const at = address + column * columnBytes;
      words[at / 4] = table.cuts[column] - 1;
      if (column < moves.length) write(at + 16, label, moves[column]);
      write(at + 16 + size, label, moves[table.aliases[column]]);
    }
  });
  return { words: words.subarray(first / 4, machine.end / 4), labels: placed.map(({ label }) => label), firstRow };
}

/** The rows of some small chains. Cases of a sweep that differ only in their prices, or in far caps, have equal ones. */
const kept = new Map<string, Rows>();
const MOST_KEPT = 16;
const SMALL_CHAIN = 200;
/** An opening has no room for many more steps than this, so caps beyond it need not differ. */
const LONGEST_OPENING = 2048;

function rowsOf(machine: Machine, steps: Move[][], starts: Start[], size: number, cap: number): Rows {
  const openingSteps = Math.min(cap, LONGEST_OPENING);
  if (steps.length > SMALL_CHAIN) return writeRows(machine, steps, starts, size, openingSteps);
  const key = JSON.stringify([machine.end, size, openingSteps, starts, steps]);
  const known = kept.get(key);
  if (known) {
    const address = machine.claim(known.words.byteLength, 4);
    machine.words.set(known.words, address / 4);
    return known;
  }
  const rows = writeRows(machine, steps, starts, size, openingSteps);
  if (kept.size === MOST_KEPT) kept.clear();
  kept.set(key, { ...rows, words: rows.words.slice() });
  return rows;
}

export function writeGoalTables(
  machine: Machine,
  graph: GoalNode[],
  starts: Start[],
  counters: number,
  cap: number,
): GoalTables {
  const lanes = new Lanes(graph, counters, cap);
  const steps = graph.map(({ outcomes }) =>
    outcomes.map(({ chance, counts, next }): Move => ({ chance, steps: 1, lanes: lanes.of(counts), next })),
  );
  const size = Math.ceil((2 + lanes.start.length) / 4) * 16;
  const start = machine.claim(size);
  const { labels, firstRow } = rowsOf(machine, steps, starts, size, cap);
  const stepsOffset = (0x80000000 - cap) | 0;
  machine.bytes.fill(0, start, start + size);
  writeMove(machine.words, start, labels[firstRow], { steps: stepsOffset, lanes: lanes.start });
  return { size, lanes, start, stepsOffset, nodes: new Map(graph.map((node, index) => [labels[index], node])) };
}
