import { SeededDice } from "../../../dice/seeded-dice.ts";
import { spreadOf } from "../../../dice/spread.ts";
import { streamOf } from "../../../dice/stream.ts";
import { TooLarge, unlessTooLarge } from "../../../errors.ts";
import { type Checked, constantOf } from "../../../language/check/checked.ts";
import { poolKey, poolsOf, type Spread } from "../../../language/compile/runtime.ts";
import { isPlain, type Pool, type PoolForm, poolIfAny } from "../../../language/pool.ts";
import { type AliasTable, pickedBy } from "../alias.ts";
import { cellTable } from "../cell-table.ts";
import { NOISE } from "../layout.ts";
import { Noise } from "../noise.ts";
import type { Board } from "./board.ts";

const MOST_TOTALS = 4096;
/** The most cells for one pool, and those for each of many. */
export const CELLS = { most: 4096, ofRow: 2048 };
const FEW_DRAWS = 1 / 256;
/** Where one of a pool's numbers is worked out in play, those below this have a row of cells each. */
export const ROWS = 32;
/** A block draws from no more than so many other pools of one form, and rolls the rest. */
const MOST_POOLS = 512;

/** Whether a pool's table could cost more than it saves. Where its numbers are worked out in play, there may be many. */
const isHuge = ({ dice, sides, keep }: Pool, isOneOfMany: boolean) =>
  dice * sides > (isOneOfMany ? 400 : 2000) || (keep !== undefined && dice > 30);

/** Equally likely cells that each hold a total, or else NaN where an alias table decides. */
interface Totals {
  cells: Float32Array;
  leftOver: AliasTable;
  values: number[];
}

/** Undefined for a pool that is better rolled. */
function totalsOf(pool: Pool, isOneOfMany: boolean): Totals | undefined {
  const spread = isHuge(pool, isOneOfMany) ? undefined : unlessTooLarge(() => spreadOf(pool));
  if (!spread || spread instanceof TooLarge || spread.values.length > MOST_TOTALS) return undefined;
  return tabulated(spread, isOneOfMany);
}

function tabulated({ values, chances }: Spread, isOneOfMany: boolean): Totals {
  const table = isOneOfMany ? cellTable(chances, CELLS.ofRow, -1) : cellTable(chances, CELLS.most, FEW_DRAWS);
  const cells = new Float32Array(table.cells).fill(Number.NaN);
  for (let total = 0, filled = 0; total < values.length; filled += table.whole[total++])
    cells.fill(values[total], filled, filled + table.whole[total]);
  return { cells, leftOver: table.leftOver, values };
}

/** How the total of some dice is drawn. */
export interface Draw {
  /** The places of those of its numbers that are worked out in play. */
  open: number[];
  draw(noise: number, ...open: number[]): number;
  /** One plain die needs no table. */
  die?: { sides: number; unfair: number };
  /** Its cells in memory, if it has any there, with a row for each value of an open number. `bound` is the largest size of a total. */
  table?: { address: number; cells: number; bound: number };
}

/** Draws each pool's total from a table, with 16 bits of noise. */
export class PoolDraws {
  private readonly seconds = new Noise(64);
  private readonly faces = new SeededDice(streamOf());
  private readonly known = new Map<string, Draw>();
  /** Each leaves nothing behind of the last block. */
  private readonly resets: (() => void)[] = [];

  constructor(private readonly board: Board) {}

  seed(key: string): void {
    this.board.machine.seed(key);
    this.seconds.seed(`${key} again`);
    this.faces.reseed(streamOf(key, "faces"));
    for (const reset of this.resets) reset();
  }

  of({ form, parts, chances }: Checked & { kind: "dice" }): Draw {
    const numbers = parts.map(constantOf) as (number | undefined)[];
    const key = JSON.stringify([form, numbers, chances]);
    if (!this.known.has(key)) {
      const fixed = numbers.includes(undefined) ? undefined : poolIfAny(form, numbers as number[]);
      const loaded = chances && this.tabled(tabulated({ values: chances.map((_, face) => face + 1), chances }, false));
      this.known.set(key, loaded ?? (fixed ? this.fixed(fixed) : this.varying(form, numbers)));
    }
    return this.known.get(key) as Draw;
  }

  /** The total of many plain dice, by Lemire's method. */
  private summed({ dice, sides }: Pool): number {
    const { kernels, words } = this.board.machine;
    const unfair = 0x10000 % sides;
    let total = dice;
    for (let left = dice; left > 0; ) {
      const count = left;
      kernels.makeNoise(2 * count);
      for (let half = 0; half < count; half++) {
        const product = Math.imul((words[NOISE / 4 + (half >> 1)] >>> (half << 4)) & 0xffff, sides);
        const isFair = (unfair - 1 - (product & 0xffff)) >> 31;
        total = (total + ((product >>> 16) & isFair)) | 0;
        left = (left + isFair) | 0;
      }
    }
    return total;
  }

  private rolled(pool: Pool): number {
    if (isPlain(pool)) return this.summed(pool);
    this.faces.startStep();
    return this.faces.pool(pool);
  }

  private drawn({ cells, leftOver, values }: Totals, noise: number): number {
    const total = cells[noise & (cells.length - 1)];
    return Number.isNaN(total) ? values[pickedBy(leftOver, this.seconds.next())] : total;
  }

  private fixed(pool: Pool): Draw {
    const { dice, sides } = pool;
    if (dice === 1 && isPlain(pool)) {
      // Lemire's method: the product's high half is the face, and its low half shows the few unfair draws.
      const unfair = 0x10000 % sides;
      const draw = (noise: number) =>
        ((noise * sides) & 0xffff) < unfair ? this.rolled(pool) : ((noise * sides) >> 16) + 1;
      return { open: [], draw, die: { sides, unfair } };
    }
    const totals = totalsOf(pool, false);
    return totals ? this.tabled(totals) : { open: [], draw: () => this.rolled(pool) };
  }

  private tabled(totals: Totals): Draw {
    const { cells, values } = totals;
    const bound = Math.max(-values[0], values[values.length - 1]);
    const table = { address: this.board.table(cells), cells: cells.length, bound };
    return { open: [], draw: (noise) => this.drawn(totals, noise), table };
  }

  private varying(form: PoolForm, known: (number | undefined)[]): Draw {
    const { board } = this;
    const open = [...known.keys()].filter((place) => known[place] === undefined);
    const [pools, numbers] = [poolsOf(form), [...known] as number[]];
    const [tables, used] = [new WeakMap<Pool, Totals | undefined>(), new Set<number | string>()];
    // Which lanes are in doubt sets their order, so no row may be filled before the block needs it.
    const rows: (Totals | undefined)[] = [];
    const address = open.length === 1 ? board.claim(4 * ROWS * CELLS.ofRow) : undefined;
    this.resets.push(() => {
      used.clear();
      rows.length = 0;
      if (address) board.machine.shorts.fill(Number.NaN, address / 4, address / 4 + ROWS * CELLS.ofRow);
    });
    const draw = (noise: number, ...given: number[]): number => {
      const [row] = given;
      if (rows[row]) return this.drawn(rows[row], noise);
      for (let index = 0; index < open.length; index++) numbers[open[index]] = given[index];
      const pool = pools(...numbers);
      const key = poolKey(form, numbers);
      if (used.size < MOST_POOLS) used.add(key);
      else if (!used.has(key)) return this.rolled(pool);
      if (!tables.has(pool)) tables.set(pool, totalsOf(pool, true));
      const totals = tables.get(pool);
      if (totals && address && (row & (ROWS - 1)) === row) {
        rows[row] = totals;
        board.machine.shorts.set(totals.cells, address / 4 + row * CELLS.ofRow);
      }
      return totals ? this.drawn(totals, noise) : this.rolled(pool);
    };
    return { open, draw, table: address ? { address, cells: CELLS.ofRow, bound: Infinity } : undefined };
  }
}
