// Where things lie in the kernels' memory, in bytes. Both the kernels and the code that feeds them read this.

/** Four xoshiro128++ generators side by side: each of the four state words is one vector. */
export const GENERATOR = 1024;
/** Random bits, made in bulk. */
export const NOISE = 2048;
export const NOISE_BYTES = 65536;
/** Trials that the horizon kernel has put off to its second pass, as 32-bit indexes. */
export const PUT_OFF = NOISE + NOISE_BYTES;
/** How many trials are in each of 65,536 states. */
export const CENSUS = PUT_OFF + 65536;
/** From here on, memory is handed out as each game needs it. */
export const HEAP = CENSUS + 262144;

/** A horizon row: 256 one-byte cells, then its outcomes. The alias table for shared cells lies before it. */
export const CELLS = 256;
/** A cell that belongs wholly to no outcome. */
export const SHARED = 255;
/** A horizon outcome: the next state, the spend, then a 64-bit float for each counter. */
export const OUTCOME_SPEND = 4;
export const OUTCOME_COUNTS = 8;

/** Trials that the goal kernel plays abreast. */
export const ABREAST = 512;
/** Slots in the goal kernel's hash table of endings. */
export const SLOTS = 65536;
