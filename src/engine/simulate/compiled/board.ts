import type { Code } from "../../../language/compile/code.ts";
import { isList, type Variable } from "../../../language/scope.ts";
import type { Value } from "../../../language/syntax/tree.ts";
import { Codes } from "../../model/codes.ts";
import type { Machine } from "../machine.ts";

/** So many trials are played side by side, each in a lane of its own. One more lane takes what is to be thrown away. */
export const LANES = 1024;
export const COLUMN = LANES + 8;

/**
 * The address of a set of lanes: its size, and from `ITEMS` bytes on each lane's offset in a column, which is 4 times its
 * number. A set of places in another set has the same form.
 */
export type LaneSet = number;
export const ITEMS = 16;

/**
 * The variables of trials that are played side by side. Each has a column of short floats in the kernels' memory. What is
 * no short float stands there as NaN, and is kept in a second column.
 */
export class Board {
  /** A word stands in a column as its number here. */
  readonly words = new Codes();
  /** Every number from 0, as the places of a whole set. */
  readonly everyPlace: LaneSet;
  /** By a word's length and its ends: the last word that had those, and its number. That is far quicker than a map. */
  private readonly guessed = new Array<string | undefined>(1024).fill(undefined);
  private readonly guesses = new Int32Array(1024);
  private readonly addresses = new Map<Variable, number>();
  private readonly seconds = new Map<Variable, Value[]>();

  /**
   * `membersOf` says how many values a variable has in one lane. The `uniform` variables are whole, and equal in all lanes
   * that are in play. The first of them counts the members.
   */
  constructor(
    readonly machine: Machine,
    readonly membersOf: (variable: Variable) => number,
    readonly uniform: Variable[],
  ) {
    this.everyPlace = this.newSet();
    for (let place = 0; place < LANES; place++) machine.words[(this.everyPlace + ITEMS) / 4 + place] = place;
  }

  /** The address of some zeros. */
  claim(bytes: number): number {
    const address = this.machine.claim(bytes);
    this.machine.bytes.fill(0, address, address + bytes);
    return address;
  }

  /** The address of some numbers as short floats. */
  table(numbers: ArrayLike<number>): number {
    const address = this.machine.claim(4 * numbers.length, 4);
    this.machine.shorts.set(numbers, address / 4);
    return address;
  }

  newSet(): LaneSet {
    return this.claim(ITEMS + 4 * (LANES + 8));
  }

  /** Of a uniform variable's word, or of any other's column. Where each member has its own, their columns lie end to end. */
  addressOf(variable: Variable): number {
    if (!this.addresses.has(variable))
      this.addresses.set(
        variable,
        this.claim(this.uniform.includes(variable) ? 4 : 4 * COLUMN * this.membersOf(variable)),
      );
    return this.addresses.get(variable) as number;
  }

  /** Leaves no number behind in any column. Kernels may look at one that is not yet set, and what they doubt sets the lanes' order. */
  clear(): void {
    for (const [variable, address] of this.addresses)
      if (!this.uniform.includes(variable))
        this.machine.shorts.fill(0, address / 4, address / 4 + COLUMN * this.membersOf(variable));
  }

  secondOf(variable: Variable): Value[] {
    if (!this.seconds.has(variable))
      this.seconds.set(
        variable,
        Array.from({ length: COLUMN * this.membersOf(variable) }, () => (isList(variable.type) ? [] : 0.5)),
      );
    return this.seconds.get(variable) as Value[];
  }

  readonly numberOfWord = (word: string): number => {
    const slot =
      (word.length + 8 * word.charCodeAt(0) + 131 * word.charCodeAt(word.length - 1)) & (this.guesses.length - 1);
    if (this.guessed[slot] !== word) [this.guessed[slot], this.guesses[slot]] = [word, this.words.of(word)];
    return this.guesses[slot];
  };

  readonly numberOf = (value: Value): number =>
    typeof value === "string" ? this.numberOfWord(value) : typeof value === "object" ? Number.NaN : +value;

  fill(variable: Variable, member: number, value: Value): void {
    const [first, number] = [member * COLUMN, this.numberOf(value)];
    const isShort = Math.fround(number) === number;
    const start = this.addressOf(variable) / 4 + first;
    this.machine.shorts.fill(isShort ? number : Number.NaN, start, start + LANES);
    if (!isShort) this.secondOf(variable).fill(value, first, first + LANES);
  }

  /** The values of a variable that is no list, in the first so many lanes. */
  numbersOf(variable: Variable, lanes: number, member = 0): Float64Array {
    const first = this.addressOf(variable) / 4 + member * COLUMN;
    const numbers = new Float64Array(this.machine.shorts.subarray(first, first + lanes));
    for (let lane = 0; lane < lanes; lane++)
      if (Number.isNaN(numbers[lane])) numbers[lane] = this.secondOf(variable)[member * COLUMN + lane] as number;
    return numbers;
  }

  valueOf(variable: Variable, member: number, lane: number): Value {
    if (isList(variable.type)) return this.secondOf(variable)[member * COLUMN + lane];
    const number = this.numbersOf(variable, lane + 1, member)[lane];
    return variable.type === "word"
      ? (this.words.values[number] as string)
      : variable.type === "boolean"
        ? number !== 0
        : number;
  }

  /** Names for the views of memory, as it is when some code is run. */
  viewsIn(code: Code): Record<"words" | "shorts" | "halves", string> {
    const machine = code.constant(this.machine);
    const [words, shorts, halves] = [
      `${machine}.words`,
      `${machine}.shorts`,
      `new Uint16Array(${machine}.bytes.buffer)`,
    ].map((view) => code.declared(view));
    return { words, shorts, halves };
  }
}
