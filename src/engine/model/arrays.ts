type Numbers = Int32Array | Float64Array | Uint8Array | Uint16Array;

/** The same array if it has so many places, and otherwise a longer copy. */
export function withRoom<Array extends Numbers>(array: Array, places: number): Array {
  if (places <= array.length) return array;
  const longer = new (array.constructor as new (length: number) => Array)(
    Math.ceil(places < 1 << 24 ? 2 * places + 8 : 1.4 * places),
  );
  longer.set(array);
  return longer;
}

/** A map from pairs of whole numbers to numbers from 0, by open addressing. */
export class PairMap {
  size = 0;
  /** For each slot: the pair, and then its value plus 1. */
  private slots = new Int32Array(3 * 4);

  private slotOf(a: number, b: number): number {
    const { slots } = this;
    const mask = slots.length / 3 - 1;
    const hash = Math.imul(Math.imul(a, 0x9e3779b1) ^ b, 0x85ebca6b);
    for (let slot = (hash ^ (hash >>> 15)) & mask; ; slot = (slot + 1) & mask)
      if (slots[3 * slot + 2] === 0 || (slots[3 * slot] === a && slots[3 * slot + 1] === b)) return 3 * slot;
  }

  /** −1 if there is none. */
  get(a: number, b: number): number {
    return this.slots[this.slotOf(a, b) + 2] - 1;
  }

  set(a: number, b: number, value: number): void {
    if (6 * (this.size + 1) > this.slots.length) {
      const old = this.slots;
      this.slots = new Int32Array(2 * old.length);
      this.size = 0;
      for (let at = 0; at < old.length; at += 3) if (old[at + 2] > 0) this.set(old[at], old[at + 1], old[at + 2] - 1);
    }
    const at = this.slotOf(a, b);
    if (this.slots[at + 2] === 0) this.size++;
    this.slots[at] = a;
    this.slots[at + 1] = b;
    this.slots[at + 2] = value + 1;
  }

  clear(): void {
    if (this.size === 0) return;
    if (this.slots.length > 96 * this.size + 200) this.slots = new Int32Array(3 * 4);
    else this.slots.fill(0);
    this.size = 0;
  }
}
