import { TooLarge } from "../../errors.ts";
import type { Chain, Outcome, Row } from "../chain.ts";
import { aliasTable } from "./alias.ts";
import { CELLS, OUTCOME_COUNTS, OUTCOME_NEXT, ROW_OUTCOMES, STATE_BYTES, UNDECIDED } from "./layout.ts";
import type { Machine } from "./machine.ts";

/** The most balances that one step may need to tell apart. */
const MOST_BALANCES = 4096;

/** The bytes in an outcome, and in a trial's account. */
export const accountSize = (counters: number): number => Math.ceil((OUTCOME_COUNTS + 8 * counters) / 16) * 16;

/** A row as the kernel reads it, with what the sampler asks about it before each step. */
export interface WrittenRow extends Row {
  address: number;
  /** Equal for rows whose outcomes all spend and count the same; -1 if this row's outcomes differ. */
  price: number;
  leastSpend: number;
  mostSpend: number;
}

/** The addresses of a state's rows for each balance from 0. The one at `end` serves all higher ones up to `most`. */
export interface RowList {
  address: number;
  end: number;
  most: number;
}

/** Gives each chance its whole cells, and puts the fractions left over in an alias table. */
function writeCells(machine: Machine, chances: number[]): number {
  const whole = chances.map((chance, index) => (index < CELLS - 1 ? Math.floor(chance * CELLS + 1e-12) : 0));
  const leftOver = chances.map((chance, index) => Math.max(0, chance * CELLS - whole[index]));
  const table = leftOver.some((weight) => weight > 0) ? aliasTable(leftOver) : { shift: 0, cuts: [], aliases: [] };
  const before = 16 + 8 * table.cuts.length;
  const address = machine.claim(before + CELLS) + before;
  const { bytes, words } = machine;
  words[address / 4 - 1] = table.shift;
  table.cuts.forEach((cut, column) => {
    words[address / 4 - 4 - 2 * column] = cut;
    words[address / 4 - 3 - 2 * column] = table.aliases[column];
  });
  let cell = address;
  for (const [index, count] of whole.entries()) {
    bytes.fill(index + 1, cell, cell + count);
    cell += count;
  }
  bytes.fill(0, cell, address + CELLS);
  return address;
}

/** Writes rows. Those with equal chances share their cells, so that far more of them stay in the processor's cache. */
export class RowWriter {
  private readonly cells = new Map<string, number>();

  constructor(readonly machine: Machine) {}

  write(state: number, outcomes: Outcome[]): number {
    const { machine } = this;
    const chances = outcomes.map(({ chance }) => chance);
    const key = chances.join();
    if (!this.cells.has(key)) this.cells.set(key, writeCells(machine, chances));
    const size = accountSize(outcomes[0].counts.length);
    const address = machine.claim(ROW_OUTCOMES + (outcomes.length + 1) * size);
    const { bytes, words } = machine;
    words[address / 4] = this.cells.get(key) as number;
    let at = address + ROW_OUTCOMES;
    bytes.fill(0, at, at + size);
    words[(at + OUTCOME_NEXT) / 4] = state * STATE_BYTES + UNDECIDED;
    for (const { next, spend, counts } of outcomes) {
      at += size;
      words[at / 4] = 4 * spend;
      words[(at + OUTCOME_NEXT) / 4] = next * STATE_BYTES;
      for (const [counter, count] of counts.entries()) machine.setLong(at + OUTCOME_COUNTS + 8 * counter, count);
    }
    return address;
  }
}

/** One track's rows in one phase, written as trials first need them. */
export class HorizonTables {
  private readonly written = new Map<Row, WrittenRow>();
  private readonly prices = new Map<string, number>();
  /** By state. */
  private readonly lastRows: (WrittenRow | undefined)[] = [];
  private readonly lists: (RowList | undefined)[] = [];

  constructor(
    private readonly writer: RowWriter,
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
        address: this.writer.write(state, outcomes),
        price: others.length > 0 ? -1 : (this.prices.get(price) as number),
        leastSpend: outcomes.reduce((least, { spend }) => Math.min(least, spend), Infinity),
        mostSpend: outcomes.reduce((most, { spend }) => Math.max(most, spend), 0),
      };
      this.written.set(row, written);
    }
    return written;
  }

  row(state: number, balance: number): WrittenRow {
    const last = this.lastRows[state];
    if (last !== undefined && last.least <= balance && balance <= last.most) return last;
    const row = this.write(state, balance);
    this.lastRows[state] = row;
    return row;
  }

  /** A state's rows for every balance up to `balance`. */
  list(state: number, balance: number): RowList {
    const known = this.lists[state];
    if (known !== undefined && balance <= known.most) return known;
    const top = this.write(state, balance);
    if (top.least > MOST_BALANCES) throw new TooLarge("one step can spend too many units of its pool");
    const address = this.writer.machine.claim(4 * (top.least + 1));
    for (let left = top.least; left >= 0; ) {
      const row = this.write(state, left);
      this.writer.machine.words.fill(row.address, address / 4 + row.least, address / 4 + left + 1);
      left = row.least - 1;
    }
    const list = { address, end: address + 4 * top.least, most: top.most };
    this.lists[state] = list;
    return list;
  }
}
