import { TooLarge } from "../../errors.ts";
import type { Chain, Outcome, Row } from "../chain.ts";
import { aliasTable } from "./alias.ts";
import { CELLS, OUTCOME_COUNTS, OUTCOME_SPEND, SHARED } from "./layout.ts";
import type { Machine } from "./machine.ts";

/** The most balances that one step may need to tell apart. */
const MOST_BALANCES = 4096;

/** A row as the kernel reads it, with what the sampler asks about it before each step. */
export interface WrittenRow extends Row {
  address: number;
  /** Equal for rows whose outcomes all spend and count the same; -1 if this row's outcomes differ. */
  price: number;
  leastSpend: number;
  mostSpend: number;
}

/** A lookup table from state (and balance) to row, in the machine's memory. */
interface Index {
  address: number;
  capacity: number;
  /** Balances from `top` up share a column. */
  top: number;
}

/** Gives each outcome its whole cells, and puts the fractions left over in an alias table. */
function writeRow(machine: Machine, outcomes: Outcome[]): number {
  const whole = outcomes.map(({ chance }, index) => (index < SHARED ? Math.floor(chance * CELLS + 1e-12) : 0));
  const leftOver = outcomes.map(({ chance }, index) => Math.max(0, chance * CELLS - whole[index]));
  const table = leftOver.some((weight) => weight > 0) ? aliasTable(leftOver) : { shift: 0, cuts: [], aliases: [] };
  const before = 8 + 8 * table.cuts.length;
  const outcomeBytes = OUTCOME_COUNTS + 8 * outcomes[0].counts.length;
  const address = machine.claim(before + CELLS + outcomes.length * outcomeBytes) + before;
  const { bytes, words, floats } = machine;
  words[address / 4 - 1] = table.shift;
  table.cuts.forEach((cut, column) => {
    words[address / 4 - 4 - 2 * column] = cut;
    words[address / 4 - 3 - 2 * column] = table.aliases[column];
  });
  let cell = address;
  outcomes.forEach(({ next, spend, counts }, index) => {
    bytes.fill(index, cell, cell + whole[index]);
    cell += whole[index];
    const at = address + CELLS + index * outcomeBytes;
    words[at / 4] = next;
    words[(at + OUTCOME_SPEND) / 4] = spend;
    floats.set(counts, (at + OUTCOME_COUNTS) / 8);
  });
  bytes.fill(SHARED, cell, address + CELLS);
  return address;
}

/** One track's rows in one phase, written as trials first need them. */
export class HorizonTables {
  private readonly written = new Map<Row, WrittenRow>();
  private readonly prices = new Map<string, number>();
  /** By state: the row that the plain index points at. */
  private readonly current: (WrittenRow | undefined)[] = [];
  /** By state: its rows from the balance `mostBalance` down, once the pooled index has them. */
  private readonly ladders: (WrittenRow[] | undefined)[] = [];
  private mostBalance = 0;
  private plain: Index = { address: 0, capacity: 0, top: 0 };
  private pooled: Index = { address: 0, capacity: 0, top: 1 };

  constructor(
    private readonly machine: Machine,
    private readonly chain: Chain,
    private readonly phase: number,
  ) {}

  private write(state: number, balance: number): WrittenRow {
    const row = this.chain.row(state, this.phase, balance);
    let written = this.written.get(row);
    if (!written) {
      const { outcomes, least, most } = row;
      const [price, ...others] = new Set(outcomes.map(({ spend, counts }) => `${spend} ${counts}`));
      if (!this.prices.has(price)) this.prices.set(price, this.prices.size);
      written = {
        outcomes,
        least,
        most,
        address: writeRow(this.machine, outcomes),
        price: others.length > 0 ? -1 : (this.prices.get(price) as number),
        leastSpend: outcomes.reduce((least, { spend }) => Math.min(least, spend), Infinity),
        mostSpend: outcomes.reduce((most, { spend }) => Math.max(most, spend), 0),
      };
      this.written.set(row, written);
    }
    return written;
  }

  private emptyIndex(top: number): Index {
    const capacity = 2 * this.chain.states.length + 16;
    return { address: this.machine.claim(4 * capacity * (top + 1)), capacity, top };
  }

  /** Makes sure that the plain index has room for every state found so far. */
  plainIndex(): Index {
    if (this.plain.capacity < this.chain.states.length) {
      this.plain = this.emptyIndex(0);
      this.current.length = 0;
      for (let state = 0; state < this.plain.capacity; state++) this.current.push(undefined);
    }
    return this.plain;
  }

  /** The row for a state at a balance, which the plain index then points at. */
  point(state: number, balance: number): WrittenRow {
    let row = this.current[state];
    if (row === undefined || balance < row.least || balance > row.most) {
      row = this.write(state, balance);
      this.current[state] = row;
      this.machine.words[this.plain.address / 4 + state] = row.address;
    }
    return row;
  }

  /** An index of the given states' rows at every balance up to `most`. */
  pooledIndex(states: readonly number[], most: number): Index {
    if (most > this.mostBalance) this.ladders.length = 0;
    this.mostBalance = Math.max(this.mostBalance, most);
    let fresh = states.filter((state) => this.ladders[state] === undefined);
    if (fresh.length === 0) return this.pooled;
    let { top } = this.pooled;
    for (const state of fresh) {
      const ladder = [this.write(state, this.mostBalance)];
      top = Math.max(top, ladder[0].least);
      if (top > MOST_BALANCES) throw new TooLarge("one step can spend too many units of its pool");
      for (let { least } = ladder[0]; least > 0; least = ladder[ladder.length - 1].least)
        ladder.push(this.write(state, least - 1));
      this.ladders[state] = ladder;
    }
    if (top > this.pooled.top || this.pooled.capacity < this.chain.states.length) {
      this.pooled = this.emptyIndex(top);
      fresh = [...this.ladders.keys()];
    }
    for (const state of fresh) {
      const at = this.pooled.address / 4 + state * (top + 1);
      for (const { address, least, most } of this.ladders[state] ?? [])
        this.machine.words.fill(address, at + least, at + Math.min(most, top) + 1);
    }
    return this.pooled;
  }
}
