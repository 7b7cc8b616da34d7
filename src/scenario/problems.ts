import { Refusal } from "../errors.ts";
import { Mistake } from "../language/source.ts";
import { type Place, placeText } from "../place.ts";
import { grouped, unknownWord } from "../words.ts";

/** What is wrong. Logic reads the code, and only people read the message. */
export interface Reason {
  /** A name that does not exist; a value that its setting never takes; anything else. */
  code: "unknown-name" | "not-allowed" | "invalid";
  message: string;
}

export interface Problem extends Reason {
  at: Place;
  /** The setting, as a dotted path. */
  path: string;
}

/** The place in `expect` of the target that a problem is about, counted from 0. */
export const targetIndex = ({ path }: Problem): number => Number(/^expect\.(\d+)/.exec(path)?.[1]) - 1;

export const invalid = (message: string): Reason => ({ code: "invalid", message });

/** `typed` is none of `words`. `hint` follows the list of them. */
export const unknownName = (what: string, typed: string, words: readonly string[], hint = ""): Reason => ({
  code: words.length > 0 ? "unknown-name" : "invalid",
  message: unknownWord(what, typed, words) + hint,
});

const MOST_SHOWN = 50;

const lineOf = ({ at, path, message }: Problem) => [placeText(at), path, message].filter((part) => part).join(": ");

const problemOf = (at: Place, path: string, reason: Reason | string): Problem => ({
  ...(typeof reason === "string" ? invalid(reason) : reason),
  at,
  path,
});

/** Bad input, with every problem that was found. */
export class ScenarioRefusal extends Refusal {
  constructor(readonly problems: Problem[]) {
    const more = problems.length - MOST_SHOWN;
    super(
      [...problems.slice(0, MOST_SHOWN).map(lineOf), ...(more > 0 ? [`…and ${grouped(more)} more.`] : [])].join("\n"),
    );
  }
}

export function refuse(at: Place, path: string, reason: Reason | string): never {
  throw new ScenarioRefusal([problemOf(at, path, reason)]);
}

/** Collects problems, each once, so that the user sees them all in one go. */
export class Problems {
  private readonly found = new Map<string, Problem>();
  /** How many have been added, repeats too. */
  added = 0;
  /** What is allowed but may not be what was meant, each as a line to show. */
  readonly notes = new Set<string>();

  note(at: Place, message: string): void {
    this.notes.add(lineOf(problemOf(at, "", message)));
  }

  add(at: Place, path: string, reason: Reason | string): undefined {
    const problem = problemOf(at, path, reason);
    this.added++;
    this.found.set(lineOf(problem), problem);
  }

  /** Runs `work`, and keeps the problems with which it refuses. */
  during<T>(work: () => T): T | undefined {
    try {
      return work();
    } catch (error) {
      if (error instanceof Mistake) return this.add(error.at, "", error.reason);
      if (!(error instanceof ScenarioRefusal)) throw error;
      for (const problem of error.problems) this.add(problem.at, problem.path, problem);
      return undefined;
    }
  }

  refuseIfAny(): void {
    const line = ({ at }: Problem) => (typeof at === "string" ? 0 : at.line);
    if (this.found.size > 0) throw new ScenarioRefusal([...this.found.values()].sort((a, b) => line(a) - line(b)));
  }
}
