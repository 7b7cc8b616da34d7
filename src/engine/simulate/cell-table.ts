import { type AliasTable, aliasTable } from "./alias.ts";

/** Chances shared out over equally likely cells, so that a few random bits decide most draws. */
export interface CellTable {
  /** A power of two. */
  cells: number;
  /** The cells that each outcome has to itself. */
  whole: number[];
  /** Decides a draw that lands on any other cell. */
  leftOver: AliasTable;
}

/** As few cells as leave at most `undecided` of the draws to the alias table, but no more than `mostCells`. */
export function cellTable(chances: number[], mostCells: number, undecided: number): CellTable {
  const wholeOf = (cells: number) => chances.map((chance) => Math.floor(chance * cells + 1e-12));
  let cells = 2;
  while (cells < mostCells && wholeOf(cells).reduce((a, b) => a + b) < cells * (1 - undecided)) cells *= 2;
  const whole = wholeOf(cells);
  const leftOver = chances.map((chance, index) => Math.max(0, chance * cells - whole[index]));
  return { cells, whole, leftOver: aliasTable(leftOver.some((weight) => weight > 0) ? leftOver : [1]) };
}
