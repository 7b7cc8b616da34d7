import { RowTable } from "../model/row-table.ts";
import type { Budget } from "./budget.ts";
import type { Rows } from "./rows.ts";
import type { States } from "./states.ts";

/** Totals past this are explored afresh, so that the limit on numbers is met where the rule meets it. */
const LARGEST = 1e12;
const WORK = { branch: 60, state: 300 };

/**
 * States of a chain that differ only in totals, which a step adds to and never reads, have the same outcomes but for a
 * shift in those. So only the first of them is explored.
 */
export class ShiftedRows {
  /** The step's number, and then a state without its totals. */
  private readonly kinds: RowTable;
  /** By kind: the state that was explored, and its row. */
  private readonly models: { state: number; row: number }[] = [];
  private readonly from: Float64Array;
  private readonly to: Float64Array;

  /** `totals` holds their places in a state. */
  constructor(
    private readonly totals: number[],
    private readonly states: States,
    private readonly rows: Rows,
    private readonly budget: Budget,
  ) {
    const { width } = states.table;
    this.kinds = new RowTable(width + 1);
    [this.from, this.to] = [new Float64Array(width), new Float64Array(width + 1)];
  }

  /** Adds a state's row, and gives its number. The first of each kind is left to `explore`. */
  build(state: number, t: number, explore: () => number): number {
    const { totals, states, rows, from, to } = this;
    const { table } = states;
    table.read(state, from);
    table.read(state, to)[table.width] = t;
    for (const slot of totals) {
      if (Math.abs(from[slot]) > LARGEST) return explore();
      to[slot] = 0;
    }
    const kind = this.kinds.idOf(to);
    const model = this.models[kind];
    if (!model) {
      this.models[kind] = { state, row: explore() };
      return this.models[kind].row;
    }
    table.read(model.state, to);
    for (const slot of totals) from[slot] -= to[slot];
    const [first, end, known] = [rows.firstBranch[model.row], rows.firstBranch[model.row + 1], states.size];
    for (let branch = first; branch < end; branch++) {
      table.read(rows.next[branch], to);
      for (let index = 0; index < totals.length; index++) to[totals[index]] += from[totals[index]];
      rows.addBranch(states.idOf(to), rows.chance[branch], rows.price[branch]);
    }
    rows.endChoice();
    rows.endNode();
    const row = rows.endRow(0, Infinity);
    this.budget.spend(WORK.branch * (end - first) + WORK.state * (states.size - known));
    return row;
  }
}
