import { Refusal } from "../errors.ts";
import { grouped } from "../words.ts";

export interface Problem {
  /** "file:line:column", or the option that gave the value. */
  at: string;
  /** The setting, as a dotted path. */
  path: string;
  message: string;
}

const MOST_SHOWN = 50;

const lineOf = ({ at, path, message }: Problem) => [at, path, message].filter((part) => part).join(": ");

/** Bad input, with every problem that was found. */
export class ScenarioRefusal extends Refusal {
  constructor(readonly problems: Problem[]) {
    const more = problems.length - MOST_SHOWN;
    super(
      [...problems.slice(0, MOST_SHOWN).map(lineOf), ...(more > 0 ? [`…and ${grouped(more)} more.`] : [])].join("\n"),
    );
  }
}

export function refuse(at: string, path: string, message: string): never {
  throw new ScenarioRefusal([{ at, path, message }]);
}

/** Collects problems, each once, so that the user sees them all in one go. */
export class Problems {
  private readonly found = new Map<string, Problem>();
  /** How many have been added, repeats too. */
  added = 0;

  add(at: string, path: string, message: string): undefined {
    this.added++;
    this.found.set(lineOf({ at, path, message }), { at, path, message });
    return undefined;
  }

  /** Runs `work`, and keeps the problems with which it refuses. */
  during<T>(work: () => T): T | undefined {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof ScenarioRefusal)) throw error;
      for (const { at, path, message } of error.problems) this.add(at, path, message);
      return undefined;
    }
  }

  refuseIfAny(): void {
    const line = ({ at }: Problem) => Number(/:(\d+):\d+$/.exec(at)?.[1] ?? 0);
    if (this.found.size > 0) throw new ScenarioRefusal([...this.found.values()].sort((a, b) => line(a) - line(b)));
  }
}
