/** Something the user can put right: bad input, bad usage, or a faulty rule. The command exits with 2. */
export class Refusal extends Error {
  override name = "Refusal";
}

/** The rule has too many states or outcomes to put in tables. It can still be rolled. */
export class TooLarge extends Error {
  override name = "TooLarge";
}

/** A rule broke its contract. The runner adds which rule it was. */
export class RuleFault extends Error {
  override name = "RuleFault";
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** The value of `attempt`, or the reason why it was too large. */
export function unlessTooLarge<T>(attempt: () => T): T | TooLarge {
  try {
    return attempt();
  } catch (error) {
    if (error instanceof TooLarge) return error;
    throw error;
  }
}
