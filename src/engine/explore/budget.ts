import { TooLarge } from "../../errors.ts";
import { beat } from "../model/heartbeat.ts";

/** How far a track's model has grown. */
export interface Growth {
  /** The states that have been found, and the rows that have been built. */
  found: number;
  built: number;
  /** The states that have been found, go on, and have no row yet. */
  waiting: number;
  /** What the rows so far have cost, and what the latest did. */
  work: number;
  lastWork: number;
  bytes: number;
  lastBytes: number;
}

/** An allowance of work, so that giving up depends on the problem and never on the clock. A unit takes about a nanosecond. */
export class Budget {
  spent = 0;
  /** Whoever asks for rows says whether they are for the last move, after which no state needs a row. */
  isLastMove = false;

  constructor(protected limit: number) {}

  affords(work: number): boolean {
    return this.spent + work <= this.limit;
  }

  spend(work: number): void {
    this.spent += work;
    this.expect(0);
    beat();
  }

  /** Gives up now, if so much more is to come and cannot be afforded. */
  expect(work: number): void {
    if (!this.affords(work)) throw new TooLarge("solving it would take too long");
  }

  /** Hears that so much more work may well be to come. It may throw `TooLarge`, if another method can stand in. */
  guess(_work: number): void {}

  /** Hears that so many more bytes are needed for a while. It may throw `TooLarge`. */
  needs(_bytes: number): void {}

  /** Hears that a track's model has a new row. It may throw `TooLarge`, if that shows where things are heading. */
  foresee(_track: number, _growth: Growth): void {}
}
