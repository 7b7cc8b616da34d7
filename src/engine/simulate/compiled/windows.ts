import type { Tally } from "../../model/tally.ts";

const MOST_CELLS = 1 << 23;

/** The whole values of one measure that have cells. Those of each member and point lie in a row of their own. */
export interface Window {
  least: number;
  width: number;
  first: number;
}

/**
 * Counts the values of a rule's measures at some points of a trial. What falls outside a measure's window goes straight
 * to its tallies, so the windows change no result.
 */
export class Windows {
  readonly cells: Int32Array;
  readonly windows: Window[] = [];
  /** By measure: the least and the most whole value that has been missed. */
  readonly missed: [number, number][];
  /** Gives the tallies that a member's measure adds to at a point. */
  talliesAt: (measure: number, member: number, point: number) => Tally[] = () => [];
  private tallies: Tally[][][] = [];

  /** `members` says how many have each measure. A window is laid well around the values that were `seen` of it. */
  constructor(
    private readonly members: number[],
    private readonly points: number,
    seen: [number, number][] = [],
  ) {
    const widest = Math.floor(MOST_CELLS / points / members.reduce((a, b) => a + b, 1));
    let first = 0;
    for (const [measure, count] of members.entries()) {
      const [least, most] = seen[measure] ?? [1, 0];
      const slack = Math.min(8 + most - least, Math.floor((widest - (most - least + 1)) / 2));
      const width = least > most || slack < 0 ? 0 : most - least + 1 + 2 * slack;
      this.windows.push({ least: width && least - slack, width, first });
      first += width * points * count;
    }
    this.cells = new Int32Array(first);
    this.missed = members.map(() => [Infinity, -Infinity]);
  }

  private add(measure: number, row: number, value: number, weight: number): void {
    this.tallies[measure] ??= [];
    this.tallies[measure][row] ??= this.talliesAt(measure, Math.floor(row / this.points), row % this.points);
    const tallies = this.tallies[measure][row];
    for (let index = 0; index < tallies.length; index++) tallies[index].add(value, weight);
  }

  readonly miss = (measure: number, row: number, value: number): void => {
    this.add(measure, row, value + 0, 1);
    if ((value | 0) !== value || Math.abs(value) > 1e8) return;
    const missed = this.missed[measure];
    missed[0] = Math.min(missed[0], value);
    missed[1] = Math.max(missed[1], value);
  };

  /** Empties the cells into their tallies. */
  flush(): void {
    const { cells } = this;
    for (const [measure, { least, width, first }] of this.windows.entries())
      for (let row = 0, cell = first; row < this.members[measure] * this.points; row++)
        for (let place = 0; place < width; place++, cell++)
          if (cells[cell] > 0) this.add(measure, row, least + place, cells[cell]);
    cells.fill(0);
    this.tallies = [];
  }
}
