/** The most that Whetstone accepts. Past one of these it refuses, and names the limit. */
export const LIMITS = {
  fileBytes: 5_000_000,
  nesting: 64,
  values: 1_000_000,
  extendsDepth: 32,
  cases: 100_000,
  trials: 1e12,
  steps: 1_000_000,
  dice: 1_000,
  sides: 10_000,
  rollsPerStep: 100_000,
  /** In one piece of rule text: its characters, its terms with definitions spelled out, and its depth of brackets or blocks. */
  textLength: 20_000,
  textTerms: 20_000,
  textNesting: 32,
  /** The depth of one expression: `a + b + c` is two operations in a row. */
  operations: 200,
  number: 1e15,
  items: 10_000,
  roundsPerStep: 100_000,
  /** The skills or characters of `each`. */
  members: 1_000,
  /** What an exact answer or best play may hold of states and moves. */
  modelBytes: 2_000_000_000,
  workers: 1024,
  resultBytes: 256_000_000,
} as const;
