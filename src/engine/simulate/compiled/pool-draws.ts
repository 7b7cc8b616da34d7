import { SeededDice } from "../../../dice/seeded-dice.ts";
import { spreadOf } from "../../../dice/spread.ts";
import { streamOf } from "../../../dice/stream.ts";
import { TooLarge, unlessTooLarge } from "../../../errors.ts";
import { type Checked, constantOf } from "../../../language/check/checked.ts";
import type { Code } from "../../../language/compile/code.ts";
import { poolKey, poolsOf } from "../../../language/compile/runtime.ts";
import type { Pool } from "../../../language/pool.ts";
import { poolIfAny } from "../../../language/pool.ts";
import type { AliasTable } from "../alias.ts";
import { cellTable } from "../cell-table.ts";
import { UNDECIDED } from "../layout.ts";
import { Noise } from "../noise.ts";

const MOST_TOTALS = 4096;
const MOST_CELLS = 4096;
const FEW_DRAWS = 1 / 128;
/** Totals are drawn ahead, so many at a time. A branch on one then need not wait for the draw. */
const STOCK = 256;
/** A pool's number below this finds its stock in a list. */
const FEW = 64;
/** Where a pool's numbers are worked out in play, a block draws from no more than so many, and rolls the rest. */
const MOST_POOLS = 512;

/** Whether a pool's table could cost more than it saves. Where its numbers are worked out in play, there may be many. */
const isHuge = ({ dice, sides, keep }: Pool, isOneOfMany: boolean) =>
  dice * sides > (isOneOfMany ? 400 : 2000) || (keep !== undefined && dice > 30);

/** Equally likely cells that each hold a total, and an alias table for those that totals share. */
interface Totals {
  cells: Int32Array;
  leftOver: AliasTable;
  values: number[];
}

/** Undefined for a pool that is better rolled. */
function totalsOf(pool: Pool, isOneOfMany: boolean): Totals | undefined {
  const spread = isHuge(pool, isOneOfMany) ? undefined : unlessTooLarge(() => spreadOf(pool));
  if (!spread || spread instanceof TooLarge || spread.values.length > MOST_TOTALS) return undefined;
  const { values, chances } = spread;
  const table = cellTable(chances, MOST_CELLS, FEW_DRAWS);
  const cells = new Int32Array(table.cells).fill(UNDECIDED);
  for (let total = 0, filled = 0; total < values.length; filled += table.whole[total++])
    cells.fill(values[total], filled, filled + table.whole[total]);
  return { cells, leftOver: table.leftOver, values };
}

/** Draws two cells with each word. Lists the places that are left undecided, and gives their count. */
function fill(stock: Int32Array, cells: Int32Array, words: Int32Array, undecided: Int32Array): number {
  const mask = (cells.length - 1) | 0;
  const mark = UNDECIDED | 0;
  let open = 0;
  for (let word = 0, place = 1; word < words.length; word++, place = (place + 2) | 0) {
    const bits = words[word];
    const low = cells[bits & mask];
    const high = cells[(bits >>> 16) & mask];
    stock[place] = low;
    stock[(place + 1) | 0] = high;
    if (low === mark) undecided[open++] = place;
    if (high === mark) undecided[open++] = place + 1;
  }
  return open;
}

/** Writes code that takes each pool's total from a stock: how many are left, and then those. */
export class PoolDraws {
  private readonly noise = new Noise(STOCK / 2);
  private readonly seconds = new Noise(16);
  private readonly undecided = new Int32Array(STOCK);
  private readonly faces = new SeededDice(streamOf());
  private readonly totals = new WeakMap<Int32Array, Totals>();
  /** Each leaves nothing behind of the last block. */
  private readonly resets: (() => void)[] = [];

  constructor(private readonly code: Code) {}

  seed(key: string): void {
    this.noise.seed(key);
    this.seconds.seed(`${key} again`);
    this.faces.reseed(streamOf(key, "faces"));
    for (const reset of this.resets) reset();
  }

  private readonly rolled = (pool: Pool): number => {
    this.faces.startStep();
    return this.faces.pool(pool);
  };

  private decided({ leftOver: { shift, cuts, aliases }, values }: Totals): number {
    const draw = this.seconds.next();
    return values[draw < cuts[draw >>> shift] ? draw >>> shift : aliases[draw >>> shift]];
  }

  /** Fills a stock, and takes one total from it. */
  private readonly restock = (stock: Int32Array): number => {
    const totals = this.totals.get(stock) as Totals;
    const open = fill(stock, totals.cells, this.noise.refill(), this.undecided);
    for (let place = 0; place < open; place++) stock[this.undecided[place]] = this.decided(totals);
    stock[0] = STOCK - 1;
    return stock[STOCK];
  };

  private stockOf(totals: Totals): Int32Array {
    const stock = new Int32Array(STOCK + 1);
    this.totals.set(stock, totals);
    return stock;
  }

  private draw(stock: string): string {
    const left = this.code.temporary();
    return `((${left} = ${stock}[0]) === 0 ? ${this.code.constant(this.restock)}(${stock}) : (${stock}[0] = ${left} - 1, ${stock}[${left}]))`;
  }

  private fixed(pool: Pool): string {
    const { code } = this;
    const totals = totalsOf(pool, false);
    if (!totals) return `${code.constant(this.rolled)}(${code.constant(pool)})`;
    const stock = this.stockOf(totals);
    this.resets.push(() => stock.fill(0, 0, 1));
    return this.draw(code.constant(stock));
  }

  total({ form, parts }: Checked & { kind: "dice" }, numbers: string[]): string {
    const { code } = this;
    const pools = poolsOf(form);
    const known = parts.map(constantOf) as (number | undefined)[];
    const open = [...known.keys()].filter((place) => known[place] === undefined);
    const fixed = open.length === 0 ? poolIfAny(form, known as number[]) : undefined;
    if (fixed) return this.fixed(fixed);

    const tables = new WeakMap<Pool, Totals | undefined>();
    const stocks = new Map<number | string, Int32Array | null>();
    const few = new Array<Int32Array | null>(FEW).fill(null);
    this.resets.push(() => {
      stocks.clear();
      few.fill(null);
    });
    const find = (...given: number[]): Int32Array | null => {
      const key = poolKey(form, given);
      if (stocks.has(key) || stocks.size === MOST_POOLS) return stocks.get(key) ?? null;
      const pool = pools(...given);
      if (!tables.has(pool)) tables.set(pool, totalsOf(pool, true));
      const totals = tables.get(pool);
      const stock = totals ? this.stockOf(totals) : null;
      stocks.set(key, stock);
      if (open.length === 1 && given[open[0]] in few) few[given[open[0]]] = stock;
      return stock;
    };
    const held = numbers.map((number, place) => (open.includes(place) ? code.temporary() : number));
    const [stock, first] = [code.temporary(), held[open[0]]];
    const listed =
      open.length === 1 ? `(${first} >= 0 && ${first} < ${FEW} ? ${code.constant(few)}[${first}] : null) ?? ` : "";
    return `(${open.map((place) => `${held[place]} = ${numbers[place]}, `).join("")}
      (${stock} = ${listed}${code.constant(find)}(${held})) === null
        ? ${code.constant(this.rolled)}(${code.constant(pools)}(${held}))
        : ${this.draw(stock)})`;
  }
}
