import { TooLarge } from "../../errors.ts";
import type { Chain } from "../explore/chain.ts";
import type { RowWriter, WrittenRow } from "./horizon-rows.ts";

/** The most balances that one step may need to tell apart. */
const MOST_BALANCES = 4096;

/** One track's rows in one phase, written as trials first need them. */
export class HorizonTables {
  /** Where each state has a list of `length` rows, by balance from 0. The last serves higher balances too. */
  lists = 0;
  length = 0;
  /** For each state that there is room for, the highest balance that its list serves. */
  private serves = new Float64Array();
  /** By state. */
  private readonly lastRows: (WrittenRow | undefined)[] = [];

  constructor(
    private readonly writer: RowWriter,
    private readonly chain: Chain,
    /** By the chain's row, for all its phases. */
    private readonly written: Map<number, WrittenRow>,
    private readonly phase: number,
  ) {}

  private write(state: number, balance: number): WrittenRow {
    const row = this.chain.row(state, this.phase, balance);
    const written = this.written.get(row) ?? this.writer.write(this.chain, row);
    this.written.set(row, written);
    return written;
  }

  row(state: number, balance: number): WrittenRow {
    const last = this.lastRows[state];
    if (last !== undefined && last.least <= balance && balance <= last.most) return last;
    const row = this.write(state, balance);
    this.lastRows[state] = row;
    return row;
  }

  /** Makes the lists of some states, in rising order, serve every balance up to `most`. */
  list(states: number[], most: number): void {
    for (let index = states.length - 1; index >= 0; index--) {
      const state = states[index];
      if (this.serves[state] >= most) continue;
      const top = this.row(state, most);
      if (top.least >= MOST_BALANCES) throw new TooLarge("one step can spend too many units of its pool");
      if (state < this.serves.length && top.least < this.length) this.writeList(state, top);
      else {
        this.startAgain(state + 1, top.least + 1);
        index = states.length;
      }
    }
  }

  /** Gives up the lists for larger ones. */
  private startAgain(states: number, length: number): void {
    if (length > this.length) this.length = Math.ceil(1.25 * length);
    this.serves = new Float64Array(states > this.serves.length ? 2 * states : this.serves.length).fill(-1);
    this.lists = this.writer.machine.claim(4 * this.length * this.serves.length);
  }

  private writeList(state: number, top: WrittenRow): void {
    for (let balance = Math.min(top.most, this.length - 1), row = top; balance >= 0; balance--) {
      if (balance < row.least) row = this.write(state, balance);
      this.writer.machine.words[this.lists / 4 + state * this.length + balance] = row.middle;
    }
    this.serves[state] = top.most;
  }
}
