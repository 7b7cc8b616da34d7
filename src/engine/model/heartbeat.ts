/** The places in a pulse: how often the engine has beaten, and how many states it has gone through. */
export const BEATS = 0;
export const STATES = 1;

type Listener = (states: number) => void;

let pulse: Float64Array = new Float64Array(2);
let listeners: Listener[] = [];

/** Shows that the engine has got control back from the rule. Another thread may be watching. */
export function beat(): void {
  if ((++pulse[BEATS] & 15) === 0) for (const listener of listeners) listener(pulse[STATES]);
}

/** Tells how many states the work in hand has gone through so far. */
export function noteStates(states: number): void {
  pulse[STATES] = states;
}

export function sharePulse(cells: Float64Array): void {
  pulse = cells;
}

/** Calls `listener` every few beats of this thread, until the function that it returns is called. */
export function listen(listener: Listener): () => void {
  listeners = [...listeners, listener];
  return () => {
    listeners = listeners.filter((other) => other !== listener);
  };
}

/** Runs `work`, calling `check` every few beats. `check` can stop the work by throwing. */
export function interruptibly<T>(check: Listener, work: () => T): T {
  const stop = listen(check);
  noteStates(0);
  try {
    return work();
  } finally {
    noteStates(0);
    stop();
  }
}
