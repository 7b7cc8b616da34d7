import { RUNTIME } from "../../../language/compile/runtime.ts";
import type { Value } from "../../../language/syntax/tree.ts";
import { caseless } from "../../../words.ts";

/** A column holds only numbers, so true is 1, and a word or a list is its place here. Equal words share one. */
export class Codes {
  readonly words: string[] = [];
  private readonly lists: number[][] = [];
  private readonly known = new Map<Value, number>();

  of(value: Value): number {
    if (typeof value !== "string" && typeof value !== "object") return Number(value);
    const key = typeof value === "string" ? caseless(value) : value;
    if (!this.known.has(key)) {
      const length =
        typeof value === "string" ? this.words.push(value) : this.lists.push(value.map((item) => this.of(item)));
      this.known.set(key, length - 1);
    }
    return this.known.get(key) as number;
  }

  readonly item = (list: number, place: number): number => RUNTIME.item(this.lists[list], place) as number;
}
