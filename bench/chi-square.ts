/**
 * How many standard deviations [observed, expected] counts lie apart, by Pearson's statistic and the
 * Wilson–Hilferty cube root. Cells that expect fewer than 10 are pooled.
 */
export function chiSquareZ(cells: number[][]): number {
  const thin = cells.filter(([, expected]) => expected < 10);
  const pooled = [0, 1].map((side) => thin.reduce((sum, cell) => sum + cell[side], 0));
  const kept = [...cells.filter(([, expected]) => expected >= 10), ...(pooled[0] + pooled[1] > 0 ? [pooled] : [])];
  const statistic = kept.reduce(
    (sum, [observed, expected]) => sum + (observed - expected) ** 2 / Math.max(expected, 1),
    0,
  );
  const spread = 2 / (9 * (kept.length - 1));
  return (Math.cbrt(statistic / (kept.length - 1)) - 1 + spread) / Math.sqrt(spread);
}

/** The same for a sampled histogram of shares against an exact one. */
export function histogramZ(sampled: [number, number][], exact: [number, number][], trials: number): number {
  const [seen, due] = [new Map(sampled), new Map(exact)];
  const values = [...new Set([...seen.keys(), ...due.keys()])];
  return chiSquareZ(values.map((value) => [(seen.get(value) ?? 0) * trials, (due.get(value) ?? 0) * trials]));
}
