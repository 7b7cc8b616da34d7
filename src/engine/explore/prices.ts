import { RowTable } from "../model/row-table.ts";
import { cancelling, cleaned, type Ledger } from "../model/step/ledger.ts";

/** The price of a move that counts and spends nothing. */
export const FREE = 0;

/** What moves count, in parts, and spend of the pool, in its units. Equal prices have one number. */
export class Prices {
  readonly table: RowTable;
  private readonly row: Float64Array;

  constructor(readonly counters: number) {
    this.table = new RowTable(counters + 1);
    this.row = new Float64Array(counters + 1);
    this.table.idOf(this.row);
  }

  count(price: number, counter: number): number {
    return this.table.data[price * (this.counters + 1) + counter];
  }

  counts(price: number): number[] {
    const counts: number[] = [];
    for (let counter = 0; counter < this.counters; counter++) counts.push(this.count(price, counter));
    return counts;
  }

  spend(price: number): number {
    return this.count(price, this.counters);
  }

  /** The price of what a ledger has counted, with this spending. */
  of({ counts, largest }: Pick<Ledger, "counts" | "largest">, spend: number): number {
    const { row, counters } = this;
    let isFree = spend === 0;
    for (let counter = 0; counter < counters; counter++) {
      row[counter] = cleaned(counts[counter], cancelling(largest, counter));
      isFree &&= row[counter] === 0;
    }
    row[counters] = spend;
    return isFree ? FREE : this.table.idOf(row);
  }

  sum(first: number, second: number): number {
    if (first === FREE || second === FREE) return first + second;
    const { row } = this;
    for (let place = 0; place < row.length; place++) {
      const a = this.count(first, place);
      const b = this.count(second, place);
      row[place] = a * b < 0 ? cleaned(a + b, Math.min(Math.abs(a), Math.abs(b))) : a + b;
    }
    return this.table.idOf(row);
  }
}
