import { withRoom } from "./arrays.ts";

const float = new Float64Array(1);
const halves = new Int32Array(float.buffer);

function bitsOf(value: number): number {
  float[0] = value;
  return Math.imul(halves[0] ^ halves[1], 0x85ebca6b);
}

/** A polynomial in the row's numbers is quick. Where one is so large that it drowns the rest, each is mixed in alone. */
function hashOf(row: Float64Array, width: number): number {
  let sum = 0;
  for (let index = 0, factor = 0.7548776662466927; index < width; index++, factor *= 1.0061803398874989)
    sum += row[index] * factor;
  let hash = bitsOf(sum);
  if (!(Math.abs(sum) < 1e9))
    for (let index = 0; index < width; index++)
      hash = Math.imul(hash ^ (hash >>> 13), 0x9e3779b1) ^ bitsOf(row[index] + 0);
  return hash ^ (hash >>> 15);
}

/** Rows of numbers, each kept once and numbered from 0 in the order in which they were met. */
export class RowTable {
  size = 0;
  /** The rows, end to end. */
  data = new Float64Array(8);
  /** By open addressing: a hash, and then its row's number plus 1. */
  private slots = new Int32Array(16);

  constructor(readonly width: number) {}

  /** The number of the row that the start of `row` holds. If that is new, it is `size` less 1. */
  idOf(row: Float64Array): number {
    const { width, slots, data } = this;
    const hash = hashOf(row, width);
    const mask = slots.length - 2;
    let slot = (hash << 1) & mask;
    for (; slots[slot + 1] !== 0; slot = (slot + 2) & mask) {
      if (slots[slot] !== hash) continue;
      const id = slots[slot + 1] - 1;
      let index = 0;
      for (const at = id * width; index < width && data[at + index] === row[index]; ) index++;
      if (index === width) return id;
    }
    const id = this.size++;
    slots[slot] = hash;
    slots[slot + 1] = id + 1;
    if (this.size * width > data.length) this.data = withRoom(data, this.size * width);
    for (let index = 0, to = this.data; index < width; index++) to[id * width + index] = row[index] + 0;
    if (this.size > 0.3 * slots.length) this.spread();
    return id;
  }

  private spread(): void {
    const old = this.slots;
    const slots = new Int32Array(2 * old.length);
    const mask = slots.length - 2;
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      let slot = (old[from] << 1) & mask;
      while (slots[slot + 1] !== 0) slot = (slot + 2) & mask;
      slots[slot] = old[from];
      slots[slot + 1] = old[from + 1];
    }
    this.slots = slots;
  }

  /** Copies a row to the start of `into`. */
  read(id: number, into: Float64Array): Float64Array {
    const { width, data } = this;
    for (let index = 0; index < width; index++) into[index] = data[id * width + index];
    return into;
  }

  clear(): void {
    if (this.slots.length > 256 * this.size + 1024) this.slots = new Int32Array(16);
    else if (this.slots.length > 32) this.slots.fill(0);
    else for (let slot = 1; slot < this.slots.length; slot += 2) this.slots[slot] = 0;
    this.size = 0;
  }

  bytes(): number {
    return this.size * (8 * this.width + 20);
  }
}
