import { TooLarge } from "../../errors.ts";
import { grouped } from "../../words.ts";
import { type Chain, type Outcome, outcomesOf } from "../explore/chain.ts";
import { noteSizes } from "../model/step/ledger.ts";
import { cellTable } from "./cell-table.ts";
import { BESIDE, MOST_SPEND, MOST_STATES, ROWS, SPEND_SHIFT, UNDECIDED } from "./layout.ts";
import type { Machine } from "./machine.ts";

const MOST_CELLS = 256;
/** A row has no more cells than it takes to decide all but this share of draws at once. */
const FEW_DRAWS = 1 / 32;
/** Spending times a rate stays a whole number that a float holds exactly. */
const MOST_RATE = 1 << 24;

/**
 * The kernel picks a cell by a byte's low bits. With cells in bit-reversed order, a byte picks about the same place
 * in the order of outcomes from a row of any size, so two cases that share their dice have much the same luck.
 */
const REVERSED = Uint8Array.from({ length: MOST_CELLS }, (_, byte) =>
  [0, 1, 2, 3, 4, 5, 6, 7].reduce((reversed, bit) => 2 * reversed + ((byte >> bit) & 1), 0),
);

/** A row as the kernel reads it, with what the sampler asks about it before each step. */
export interface WrittenRow {
  /** The balances that it serves. */
  least: number;
  most: number;
  /** Its first outcome, and whether it has no other. */
  first: Outcome;
  isCertain: boolean;
  /** Each counter's largest gain and loss. */
  largest: number[];
  /** The place of its middle cell, counted from `ROWS`. */
  middle: number;
  /** Equal for rows whose outcomes all spend and count the same; -1 if this row's outcomes differ. */
  price: number;
  leastSpend: number;
  mostSpend: number;
}

/** How a row's chances are shared out: whole cells for each outcome, and an alias table of the fractions left over. */
interface Shares {
  cells: number;
  whole: number[];
  table: number;
}

/** Writes rows of 2 to 256 equally likely cells. */
export class RowWriter {
  /** What each counter gains for a unit spent. Trials add that from their spending, and only the rest cell by cell. */
  rates?: number[];
  /** Whether any cell so far has such a rest. */
  countsRest = false;
  private readonly shares = new Map<string, Shares>();
  private readonly prices = new Map<string, number>();
  /** By a row's size in bytes: the page that such rows are filling. */
  private readonly pages = new Map<number, { address: number; used: number }>();

  constructor(readonly machine: Machine) {}

  private sharesOf(chances: number[]): Shares {
    const key = chances.join();
    const known = this.shares.get(key);
    if (known) return known;
    const { cells, whole, leftOver } = cellTable(chances, MOST_CELLS, FEW_DRAWS);
    const { shift, cuts, aliases } = leftOver;
    const table = this.machine.claim(4 + 8 * cuts.length);
    this.machine.words.set([shift, ...cuts.flatMap((cut, column) => [cut, aliases[column]])], table / 4);
    this.shares.set(key, { cells, whole, table });
    return { cells, whole, table };
  }

  /** The address of an outcome's counts, less what its spending accounts for. It is equal for equal prices. */
  private priceOf({ spend, counts }: Outcome): number {
    const key = `${spend} ${counts}`;
    let address = this.prices.get(key);
    if (address === undefined) {
      const rateOf = (count: number) =>
        count % spend === 0 && Math.abs(count / spend) < MOST_RATE ? count / spend : 0;
      if (spend > 0) this.rates ??= counts.map(rateOf);
      const rest = counts.map((count, counter) => count - spend * (this.rates?.[counter] ?? 0));
      this.countsRest ||= rest.some((count) => count !== 0);
      address = this.machine.claim(8 + 8 * rest.length);
      this.machine.floats.set(rest, address / 8);
      this.prices.set(key, address);
    }
    return address;
  }

  /** Room for cells, at a multiple of their size, and as much again `BESIDE` them. */
  private claimCells(size: number): number {
    let page = this.pages.get(size);
    if (!page || page.used === BESIDE) page = { address: this.machine.claim(2 * BESIDE, size), used: 0 };
    this.pages.set(size, page);
    page.used += size;
    return page.address + page.used - size;
  }

  /** Beside the cells goes a list for the second draw: its alias table, then each outcome's cell and price. */
  write(chain: Chain, row: number): WrittenRow {
    if (chain.states.size > MOST_STATES) throw new TooLarge(`it has more than ${grouped(MOST_STATES)} states`);
    const outcomes = outcomesOf(chain, row);
    const largest = outcomes[0].counts.flatMap(() => [0, 0]);
    for (const { counts } of outcomes) noteSizes(largest, counts);
    const { cells, whole, table } = this.sharesOf(outcomes.map(({ chance }) => chance));
    const prices = outcomes.map((outcome) => this.priceOf(outcome));
    const first = this.claimCells(4 * cells) / 4;
    const list = this.machine.claim(4 + 8 * outcomes.length);
    const { words } = this.machine;
    let filled = 0;
    const fill = (count: number, cell: number, beside: number) => {
      for (const end = filled + count; filled < end; filled++) {
        const at = first + (REVERSED[filled * (MOST_CELLS / cells)] ^ (cells / 2));
        words[at] = cell;
        words[at + BESIDE / 4] = beside;
      }
    };
    let [leastSpend, mostSpend] = [Infinity, 0];
    words[list / 4] = table;
    outcomes.forEach(({ next, spend }, index) => {
      const cell = (Math.min(spend, MOST_SPEND) << SPEND_SHIFT) + 4 * next;
      fill(whole[index], cell, prices[index]);
      words[list / 4 + 1 + 2 * index] = cell;
      words[list / 4 + 2 + 2 * index] = prices[index];
      leastSpend = Math.min(leastSpend, spend);
      mostSpend = Math.max(mostSpend, spend);
    });
    fill(cells - filled, UNDECIDED, list);
    const price = prices.every((each) => each === prices[0]) ? prices[0] : -1;
    const [least, most] = [chain.rows.least[row], chain.rows.most[row]];
    return {
      least,
      most,
      first: outcomes[0],
      isCertain: outcomes.length === 1,
      largest,
      middle: 4 * first + 2 * cells - ROWS,
      price,
      leastSpend,
      mostSpend,
    };
  }
}
