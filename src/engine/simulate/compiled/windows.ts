import type { Tally } from "../../model/tally.ts";
import type { Board } from "./board.ts";

const MOST_CELLS = 1 << 23;

/** The whole values of one measure that have cells, from the word `first` on. Each member and point has a row of them. */
interface Window {
  least: number;
  width: number;
  first: number;
}

/**
 * Counts the values of a rule's measures at some points of a trial. What falls outside a measure's window goes straight
 * to its tallies.
 */
export class Windows {
  /** By measure: where kernels find its `least`, `width` and `first`, and the rows that one member has. */
  readonly addresses: number[];
  /** Gives the tallies that a member's measure adds to at a point. */
  talliesAt: (measure: number, member: number, point: number) => Tally[] = () => [];
  private readonly windows: Window[];
  /** By measure: the least and the most whole value that has been missed. */
  private readonly missed: [number, number][];
  private tallies: Tally[][][] = [];

  /** `members` says how many have each measure. */
  constructor(
    private readonly board: Board,
    private readonly members: number[],
    readonly points: number,
  ) {
    this.addresses = members.map(() => board.claim(16));
    this.windows = members.map(() => ({ least: 0, width: 0, first: 0 }));
    this.missed = members.map(() => [Infinity, -Infinity]);
  }

  /** Lays each window well around the values that have been missed so far. */
  lay(): void {
    const { board, members, points } = this;
    const widest = Math.floor(MOST_CELLS / points / members.reduce((a, b) => a + b, 1));
    for (const [measure, [least, most]] of this.missed.entries()) {
      const slack = Math.min(8 + most - least, Math.floor((widest - (most - least + 1)) / 2));
      if (least > most || slack < 0) continue;
      const width = most - least + 1 + 2 * slack;
      const first = board.claim(4 * width * points * members[measure]) / 4;
      this.windows[measure] = { least: least - slack, width, first };
      board.machine.words.set(
        [least - slack, width, first, members[measure] > 1 ? points : 0],
        this.addresses[measure] / 4,
      );
    }
    this.tallies = [];
  }

  private add(measure: number, row: number, value: number, weight: number): void {
    this.tallies[measure] ??= [];
    this.tallies[measure][row] ??= this.talliesAt(measure, Math.floor(row / this.points), row % this.points);
    const tallies = this.tallies[measure][row];
    for (let index = 0; index < tallies.length; index++) tallies[index].add(value, weight);
  }

  /** Counts a measure's value in a member's turn, after `now` steps. */
  count(measure: number, member: number, now: number, value: number): void {
    const { least, width, first } = this.windows[measure];
    const row = (this.members[measure] > 1 ? member * this.points : 0) + (this.points > 1 ? now : 0);
    const isWhole = (value | 0) === value;
    if (isWhole && value >= least && value < least + width) {
      this.board.machine.words[first + row * width + (value | 0) - least]++;
      return;
    }
    this.add(measure, row, value + 0, 1);
    if (!isWhole || Math.abs(value) > 1e8) return;
    const missed = this.missed[measure];
    missed[0] = Math.min(missed[0], value);
    missed[1] = Math.max(missed[1], value);
  }

  /** Empties the cells into their tallies. */
  flush(): void {
    const { words } = this.board.machine;
    for (const [measure, { least, width, first }] of this.windows.entries()) {
      const rows = this.members[measure] * this.points;
      for (let row = 0, cell = first; row < rows; row++)
        for (let place = 0; place < width; place++, cell++)
          if (words[cell] > 0) this.add(measure, row, least + place, words[cell]);
      words.fill(0, first, first + rows * width);
    }
    this.tallies = [];
  }
}
