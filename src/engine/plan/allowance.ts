import { TooLarge } from "../../errors.ts";
import { LIMITS } from "../../limits.ts";
import { Budget, type Growth } from "../explore/budget.ts";
import type { Game } from "../model/game.ts";
import { noteStates } from "../model/heartbeat.ts";
import { type Pilot, pilotOf } from "./pilot.ts";
import { MOST_WORK } from "./work.ts";

/** The work after which a pilot is first flown. Each later one waits for four times as much. */
const FIRST_LOOK = 2e7;
/** A pilot has one step for so much of the work so far, and no more than so many. */
const PILOT = { work: 4000, most: 1_000_000 };
/** So many rows show what a row costs, unless they are too dear to try. */
const SAMPLE_ROWS = 4;
/** Nothing is refused for the memory that it may come to need until this much work is done. */
const SURE_WORK = 2e8;

const TOO_BIG = `its states and the moves between them pass the limit of ${LIMITS.modelBytes / 1e9} GB`;

/** What one case may spend on exploring and solving. It gives up as soon as it can see that a limit will be passed. */
export class Allowance extends Budget {
  private bytes = 0;
  private states = 0;
  private nextLook = FIRST_LOOK;
  private flown?: Pilot;
  /** More work that may be had, which it takes a pilot to know. */
  private reserve?: (pilot: Pilot) => number;

  constructor(private readonly game: Game) {
    super(Infinity);
  }

  /** The largest pilot so far, if any. */
  get pilot(): Pilot | undefined {
    return this.flown;
  }

  /** Runs `attempt` with so much more work to spend. Outside of that, only memory is limited. */
  within<T>(work: number, reserve: ((pilot: Pilot) => number) | undefined, attempt: () => T): T {
    [this.limit, this.reserve] = [this.spent + work, reserve];
    try {
      return attempt();
    } finally {
      [this.limit, this.reserve] = [Infinity, undefined];
    }
  }

  override affords(work: number): boolean {
    const { reserve } = this;
    if (reserve && !super.affords(work)) {
      this.reserve = undefined;
      this.flown ??= pilotOf(this.game, FIRST_LOOK / PILOT.work);
      this.limit += reserve(this.flown);
    }
    return super.affords(work);
  }

  private isLastResort(): boolean {
    return this.limit >= MOST_WORK && this.reserve === undefined;
  }

  override guess(work: number): void {
    if (!this.isLastResort()) this.expect(work);
  }

  override needs(bytes: number): void {
    if (this.bytes + bytes > LIMITS.modelBytes) throw new TooLarge(TOO_BIG);
    // A step that never ends shows in a pilot.
    if (bytes > 1e7) this.look();
  }

  private look(): void {
    if (this.spent < this.nextLook || this.limit === Infinity) return;
    const size = this.spent / PILOT.work;
    this.nextLook = size < PILOT.most ? 4 * this.spent : Infinity;
    this.flown = pilotOf(this.game, Math.min(size, PILOT.most));
  }

  override foresee(track: number, growth: Growth): void {
    const { built, waiting, work, lastWork, bytes, lastBytes } = growth;
    this.bytes += lastBytes;
    this.needs(0);
    noteStates(++this.states);
    if (this.limit === Infinity || (built < SAMPLE_ROWS && (this.isLastResort() || super.affords(20 * work)))) return;
    // Many small tracks need no pilot.
    if (work > FIRST_LOOK / 2) this.look();
    // Every state that has been found will need a row, so a hopeless model shows long before it is built.
    const rows = Math.max(waiting, (this.flown?.tracks[track]?.states ?? 0) - built);
    if (work > SURE_WORK) this.needs(rows * Math.min(bytes / built, 2 * lastBytes));
    if (!this.affords(rows * Math.min(work / built, lastWork)))
      throw new TooLarge(rows * (bytes / built) > LIMITS.modelBytes ? TOO_BIG : "solving it would take too long");
  }
}
