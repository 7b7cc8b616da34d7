let pulse: Int32Array = new Int32Array(2);
let alarm: (() => void) | undefined;

/** Shows that the engine has got control back from the rule. Another thread may be watching. */
export function beat(): void {
  const beats = (pulse[0] & 0xfffffff) + 1;
  pulse[0] = beats;
  if ((beats & 255) === 0) alarm?.();
}

export function sharePulse(cell: Int32Array): void {
  pulse = cell;
}

/** Runs `work`, calling `check` every so many beats. `check` can stop the work by throwing. */
export function interruptibly<T>(check: () => void, work: () => T): T {
  alarm = check;
  try {
    return work();
  } finally {
    alarm = undefined;
  }
}

/** Shows how many states a long solve has gone through. */
export function noteStates(states: number): void {
  pulse[1] = states;
}
