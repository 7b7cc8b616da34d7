import type { Variable } from "../../../language/scope.ts";
import type { Value } from "../../../language/syntax/tree.ts";
import type { Codes } from "../codes.ts";

/** Turns values of rule text into the numbers of a row, and back. */
export class ValueCoder {
  private ofList = new WeakMap<object, number>();
  /** The values that those codes stand for. They are replaced by what another thread has explored. */
  private coded?: unknown[];

  constructor(private readonly codes: Codes) {}

  readonly code = (value: Value): number => {
    if (typeof value === "object") return this.listCode(value);
    if (typeof value !== "string") return +value;
    return this.codes.of(value.startsWith("[") || value.startsWith('"') ? JSON.stringify(value) : value, () => value);
  };

  private listCode(list: object): number {
    if (this.coded !== this.codes.values) [this.coded, this.ofList] = [this.codes.values, new WeakMap()];
    let code = this.ofList.get(list);
    if (code === undefined) {
      code = this.codes.of(JSON.stringify(list), () => list);
      this.ofList.set(list, code);
    }
    return code;
  }

  readonly known = (code: number): Value => this.codes.values[code] as Value;

  value({ type }: Variable, number: number): Value {
    if (type === "number") return (number | 0) === number ? number | 0 : number;
    return type === "boolean" ? number !== 0 : this.known(number);
  }
}
