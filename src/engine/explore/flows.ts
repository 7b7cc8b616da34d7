import { PairMap, withRoom } from "../model/arrays.ts";

/** Chance that is added up by where it leads and at what price. Entries keep the order in which they were first met. */
export class Flows {
  size = 0;
  target = new Int32Array(16);
  price = new Int32Array(16);
  chance = new Float64Array(16);
  /** By entry: another with the same target, or −1. */
  link = new Int32Array(16);
  /** By target: its first entry, plus 1. Most targets have no other. */
  private first = new Int32Array(16);
  private readonly others = new PairMap();

  /** −1 if nothing leads there. */
  firstOf(target: number): number {
    return target < this.first.length ? this.first[target] - 1 : -1;
  }

  add(target: number, price: number, chance: number): void {
    const first = this.firstOf(target);
    const known = first < 0 || this.price[first] === price ? first : this.others.get(target, price);
    if (known >= 0) this.chance[known] += chance;
    else this.append(target, price, chance, first);
  }

  private append(target: number, price: number, chance: number, first: number): void {
    const entry = this.size++;
    if (entry >= this.chance.length) {
      this.target = withRoom(this.target, entry + 1);
      this.price = withRoom(this.price, entry + 1);
      this.link = withRoom(this.link, entry + 1);
      this.chance = withRoom(this.chance, entry + 1);
    }
    this.target[entry] = target;
    this.price[entry] = price;
    this.chance[entry] = chance;
    if (first < 0) {
      this.first = withRoom(this.first, target + 1);
      this.first[target] = entry + 1;
      this.link[entry] = -1;
    } else {
      this.others.set(target, price, entry);
      this.link[entry] = this.link[first];
      this.link[first] = entry;
    }
  }

  clear(): void {
    for (let entry = 0; entry < this.size; entry++) this.first[this.target[entry]] = 0;
    this.others.clear();
    this.size = 0;
  }
}
