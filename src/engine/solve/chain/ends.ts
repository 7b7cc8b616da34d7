import { withRoom } from "../../model/arrays.ts";

/** The chance of ending in each state. */
export class Ends {
  /** In the order in which they were first met. */
  readonly states: number[] = [];
  private chances = new Float64Array(8);

  add(state: number, chance: number): void {
    if (chance === 0) return;
    this.chances = withRoom(this.chances, state + 1);
    if (this.chances[state] === 0) this.states.push(state);
    this.chances[state] += chance;
  }

  chanceOf(state: number): number {
    return this.chances[state];
  }
}
