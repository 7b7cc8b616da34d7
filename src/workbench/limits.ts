/** The most cases that a page computes. */
export const MOST_CASES = 2000;

/** Work that shows no progress in this much of a processor's time is stopped. */
export const PATIENCE_SECONDS = 15;
