// Where things lie in the kernels' memory, in bytes. Both the kernels and the code that feeds them read this.

/** Four xoshiro128++ generators side by side: each of the four state words is one vector. */
export const GENERATOR = 1024;
/** 64 bits that name a block's dice. */
export const SEED = GENERATOR + 64;
/** A word on its way into a vector. */
export const SPLAT = SEED + 8;
/** Random bits, made in bulk: 4,096 bytes at most. */
export const NOISE = 2048;

/** Trials that the horizon kernel takes through all its stages together: few enough to stay in the fastest cache. */
export const TILE = 1024;
/** It takes trials in whole groups, so their arrays are padded to a multiple of this. */
export const GROUP = 64;
/** A word for each trial of a tile, which one stage hands to the next. */
export const WORK = NOISE + 4096;
/** The trials of a tile that need a second draw. Each may take 8 bytes. */
export const PUT_OFF = WORK + 4 * TILE;
/** The horizon kernel knows a state as 4 times its id, which is its offset in an array of words like these. */
export const MOST_STATES = 65_536;
export const STATE_WORDS = 4 * MOST_STATES + 1024;
/** By state: its row, in a step where the balance makes no difference. Rows are aligned from here, too. */
export const ROWS = 32_768;
/** Four arrays by state, which together count the trials in each. */
export const COUNTS = ROWS + STATE_WORDS;
/** Two words for each state that holds trials: its id, and how many. */
export const CENSUS = COUNTS + 4 * STATE_WORDS;
/** From here on, memory is handed out as each game needs it. */
export const HEAP = CENSUS + 2 * STATE_WORDS;

/** A cell of a horizon row is a word: the next state, the spend above that, and a sign if a second draw must decide. */
export const SPEND_SHIFT = 18;
export const MOST_SPEND = 8191;
export const UNDECIDED = 1 << 31;
/** So far after a cell is the address of what it counts or, if it is undecided, of what decides it. */
export const BESIDE = 8192;

/** Trials that the goal kernel plays abreast. */
export const ABREAST = 512;
/** Slots in the goal kernel's hash table of endings. */
export const SLOTS = 65536;
