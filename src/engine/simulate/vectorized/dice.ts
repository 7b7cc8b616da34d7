import { SeededDice } from "../../../dice/seeded-dice.ts";
import { spreadOf } from "../../../dice/spread.ts";
import { streamOf } from "../../../dice/stream.ts";
import { TooLarge, unlessTooLarge } from "../../../errors.ts";
import type { Pool } from "../../../language/pool.ts";
import { cellTable } from "../cell-table.ts";
import { TOTALS, UNDECIDED } from "../layout.ts";
import type { Batch } from "./batch.ts";
import { type Column, columnOf, Fractions } from "./column.ts";

/** A pool's totals, as the kernel reads them. */
interface TotalsTable {
  words: Int32Array;
  cells: number;
  /** The size of its largest total. */
  most: number;
}

const MOST_CELLS = 4096;
const FEW_DRAWS = 1 / 128;
const MOST_TOTALS = 4096;

/** Whether a pool's table could cost more than it saves. */
const isHuge = ({ dice, sides, keep }: Pool) => dice * sides > 2000 || (keep !== undefined && dice > 30);

function newTable(pool: Pool): TotalsTable | null {
  const spread = isHuge(pool) ? null : unlessTooLarge(() => spreadOf(pool));
  if (!spread || spread instanceof TooLarge || spread.values.length > MOST_TOTALS) return null;
  const { values, chances } = spread;
  const { cells, whole, leftOver } = cellTable(chances, MOST_CELLS, FEW_DRAWS);
  const { shift, cuts, aliases } = leftOver;
  const words = new Int32Array(cells + 1 + 3 * cuts.length).fill(UNDECIDED, 0, cells);
  for (let total = 0, filled = 0; total < values.length; filled += whole[total++])
    words.fill(values[total], filled, filled + whole[total]);
  words.set([shift, ...cuts.flatMap((cut, column) => [cut, values[column] ?? 0, values[aliases[column]]])], cells);
  return { words, cells, most: Math.max(1, -values[0], values[values.length - 1]) };
}

/** Null for a pool that is better rolled. */
const tables = new WeakMap<Pool, TotalsTable | null>();

/** Dice for many trials at once. A pool's total is one draw. */
export class BatchDice {
  private readonly faces = new SeededDice(streamOf());
  private passes = 0;

  constructor(private readonly batch: Batch) {}

  seed(key: string): void {
    this.batch.machine.seed(key);
    this.faces.reseed(streamOf(key, "faces"));
    this.passes = 0;
  }

  totals(pool: Pool, count: number): Column {
    const { batch, faces } = this;
    if (!tables.has(pool)) tables.set(pool, newTable(pool));
    const table = tables.get(pool);
    if (!table) {
      const roll = () => {
        faces.startStep();
        return faces.pool(pool);
      };
      return columnOf(batch, new Float64Array(count).map(roll));
    }
    const totals = new Fractions(batch.borrow(), table.most);
    // Pools whose size is worked out in play can be too many to keep in the kernels' memory.
    batch.machine.words.set(table.words, TOTALS / 4);
    batch.machine.kernels.drawTotals(4 * count, totals.words, table.cells, this.passes++);
    return totals;
  }
}
