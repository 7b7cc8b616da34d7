import { TooLarge } from "../../errors.ts";
import { beat } from "../model/heartbeat.ts";

/** An allowance of arithmetic, so that giving up depends on the problem and never on the clock. */
export class Budget {
  constructor(private left: number) {}

  affords(work: number): boolean {
    return work <= this.left;
  }

  spend(work: number): void {
    this.left -= work;
    if (this.left < 0) throw new TooLarge("solving it would take too long");
    beat();
  }
}
