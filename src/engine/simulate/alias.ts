const DRAWS = 0x100000000;

/** A 32-bit draw falls in column `draw >>> shift`. Below that column's cut it picks the column, else its alias. */
export interface AliasTable {
  shift: number;
  cuts: number[];
  aliases: number[];
}

export const columnsFor = (outcomes: number): number => 1 << Math.max(1, 32 - Math.clz32(outcomes - 1));

/** Vose's alias method. Weights need not sum to 1; each gets its share of the draws to within a few in 2³². */
export function aliasTable(weights: readonly number[]): AliasTable {
  const columns = columnsFor(weights.length);
  const span = DRAWS / columns;
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  const draws: number[] = [];
  const cuts: number[] = [];
  const aliases: number[] = [];
  const short: number[] = [];
  const full: number[] = [];
  // Rounding the running sum makes the draws add up exactly.
  for (let column = 0, sum = 0, given = 0; column < columns; column++) {
    if (column < weights.length) sum += weights[column];
    draws.push(Math.round((sum / total) * DRAWS) - given);
    given += draws[column];
    cuts.push(0);
    aliases.push(column);
    (draws[column] < span ? short : full).push(column);
  }
  for (let column = short.pop(); column !== undefined; column = short.pop()) {
    const donor = full[full.length - 1];
    cuts[column] = column * span + draws[column];
    aliases[column] = donor;
    draws[donor] -= span - draws[column];
    if (draws[donor] < span) short.push(full.pop() as number);
  }
  return { shift: Math.clz32(columns) + 1, cuts, aliases };
}

/** The outcome that an unsigned 32-bit draw picks. */
export function pickedBy({ shift, cuts, aliases }: AliasTable, draw: number): number {
  const column = draw >>> shift;
  // It has no branch, which the processor would often guess wrongly.
  return column + ((aliases[column] - column) & -(draw >= cuts[column]));
}
