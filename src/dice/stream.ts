import tychei from "seedrandom/lib/tychei.js";

/** Endless signed 32-bit words. */
export type Stream = () => number;

/**
 * The stream that a key names. Tyche-i stirs each character into its 128-bit state and then runs
 * twenty more rounds, so it hashes the key itself, and similar keys give unrelated streams.
 */
export const streamOf = (...key: (string | number)[]): Stream => tychei(JSON.stringify(key)).int32;
