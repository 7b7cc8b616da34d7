import type { Budget } from "../explore/budget.ts";

/** A sparse row of a matrix. */
interface Line {
  columns: number[];
  chances: number[];
}

/** Elimination may fill in so much work for each move within a cycle, and this much besides. */
const ELIMINATION = { perMove: 400, besides: 2e7 };
/** Sweeps go on until less than this share of the chance is still within the cycle. */
const LEFT_INSIDE = 1e-15;

/**
 * The equations x = b + P x of nodes that all lead to each other. `lines` holds P, without moves from a node to itself,
 * and `exits` the chance of leaving from each.
 *
 * They are factored by Gaussian elimination. Each pivot is the sum of the chances of leaving, never 1 less the chance of
 * staying (Grassmann, Taksar and Heyman), so a chain that leaves once in a million steps loses no digits. Where that
 * would fill the matrix, they are solved by Gauss–Seidel sweeps, which also follow the chance of being still inside.
 */
export class Cycle {
  private readonly lower: Line[] = [];
  private readonly upper: Line[] = [];
  private readonly pivots: number[] = [];
  private readonly isFactored: boolean;
  private readonly moves: number;

  constructor(
    private readonly lines: Line[],
    exits: number[],
    private readonly budget: Budget,
  ) {
    this.moves = lines.reduce((sum, { columns }) => sum + columns.length + 4, 0);
    this.isFactored = this.factor([...exits]);
    if (this.isFactored) return;
    this.lower.length = this.upper.length = 0;
    for (const [node, { chances }] of lines.entries()) this.pivots[node] = chances.reduce((a, b) => a + b, exits[node]);
  }

  private factor(exits: number[]): boolean {
    const { lines, lower, upper, pivots } = this;
    const row = new Float64Array(lines.length);
    // Any row may lead to the last node, which lies outside the band.
    const last = lines.length - 1;
    const endOfBand = (columns: number[]) => columns[columns.length - (columns.at(-1) === last ? 2 : 1)] ?? 0;
    let allowed = ELIMINATION.perMove * this.moves + ELIMINATION.besides;
    for (const [node, { columns, chances }] of lines.entries()) {
      let [from, to, work] = [node, node, 0];
      for (let at = 0; at < columns.length; at++) {
        row[columns[at]] += chances[at];
        from = Math.min(from, columns[at]);
        if (columns[at] < last) to = Math.max(to, columns[at]);
      }
      const [below, above]: Line[] = [
        { columns: [], chances: [] },
        { columns: [], chances: [] },
      ];
      for (let column = from; column <= last; column = column < to ? column + 1 : Math.max(column + 1, last)) {
        const chance = row[column];
        row[column] = 0;
        if (chance === 0 || column === node) continue;
        const line = column < node ? below : above;
        const factor = column < node ? chance / pivots[column] : chance;
        line.columns.push(column);
        line.chances.push(factor);
        work += 20;
        if (column > node) continue;
        const onward = upper[column];
        exits[node] += factor * exits[column];
        for (let at = 0; at < onward.columns.length; at++) row[onward.columns[at]] += factor * onward.chances[at];
        to = Math.max(to, endOfBand(onward.columns));
        work += onward.columns.length;
      }
      lower.push(below);
      upper.push(above);
      pivots.push(above.chances.reduce((a, b) => a + b, exits[node]));
      this.budget.spend(work + to - from);
      allowed -= work + to - from;
      const isFilling = work > 50 * ELIMINATION.perMove * (columns.length + 4);
      if (node < last && (allowed < 0 || isFilling)) return false;
    }
    return true;
  }

  /** Turns b into x. */
  totals(x: Float64Array): void {
    const { pivots } = this;
    const dot = ({ columns, chances }: Line, vector: Float64Array) => {
      let sum = 0;
      for (let at = 0; at < columns.length; at++) sum += chances[at] * vector[columns[at]];
      return sum;
    };
    if (this.isFactored) {
      for (let node = 0; node < x.length; node++) x[node] += dot(this.lower[node], x);
      for (let node = x.length - 1; node >= 0; node--) x[node] = (x[node] + dot(this.upper[node], x)) / pivots[node];
      return;
    }
    const [b, inside] = [x.slice(), new Float64Array(x.length).fill(1)];
    x.fill(0);
    for (let most = 1; most > LEFT_INSIDE; this.budget.spend(4 * this.moves)) {
      most = 0;
      for (let node = x.length - 1; node >= 0; node--) {
        x[node] = (b[node] + dot(this.lines[node], x)) / pivots[node];
        inside[node] = dot(this.lines[node], inside) / pivots[node];
        most = Math.max(most, inside[node]);
      }
    }
  }

  /** Turns the chance that enters at each node into how often the node is passed. */
  visits(y: Float64Array): void {
    const { pivots } = this;
    const push = ({ columns, chances }: Line, amount: number, vector: Float64Array) => {
      for (let at = 0; at < columns.length; at++) vector[columns[at]] += chances[at] * amount;
    };
    if (this.isFactored) {
      for (let node = 0; node < y.length; node++) {
        y[node] /= pivots[node];
        push(this.upper[node], y[node], y);
      }
      for (let node = y.length - 1; node >= 0; node--) push(this.lower[node], y[node], y);
      return;
    }
    const inside = y.slice();
    const left = () => inside.reduce((a, b) => a + b);
    y.fill(0);
    for (const entered = left(); left() > LEFT_INSIDE * entered; this.budget.spend(4 * this.moves))
      for (let node = 0; node < y.length; node++) {
        const amount = inside[node] / pivots[node];
        inside[node] = 0;
        y[node] += amount;
        push(this.lines[node], amount, inside);
      }
  }
}
