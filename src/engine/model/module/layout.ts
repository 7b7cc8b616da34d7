import { RuleFault } from "../../../errors.ts";
import type { Codes } from "../codes.ts";
import type { State } from "../system.ts";

/** Refuses a field that holds anything but a scalar. */
export function checkField(field: string, value: unknown): void {
  if (Number.isFinite(value) || typeof value === "boolean" || typeof value === "string" || value === null) return;
  const found = typeof value === "object" ? "a list or an object" : String(value);
  throw new RuleFault(`state.${field} became ${found}, but a state holds only numbers, text, booleans and null`);
}

/** Text that is equal for equal states. A rule can see the order of the fields, so that counts too. */
export function stateKey(state: State): string {
  for (const field in state) checkField(field, state[field]);
  return JSON.stringify(state);
}

/** Some states' fields, in order, and what each holds. A field that finds no room in a row is part of the shape. */
interface Shape {
  fields: string[];
  types: string[];
  model: State;
}

/** Packs a module's states into rows: the code of a shape, and then a number for each field. */
export class ObjectLayout {
  readonly width: number;
  private lastShape = -1;

  constructor(
    start: State,
    private readonly codes: Codes,
  ) {
    this.width = 1 + Object.keys(start).length;
  }

  private fills(code: number, state: State, row: Float64Array): boolean {
    const { fields, types, model } = this.codes.values[code] as Shape;
    let index = 0;
    for (const field in state) {
      const value = state[field];
      if (field !== fields[index] || typeof value !== types[index++]) return false;
      if (index >= this.width || typeof value === "object") {
        if (value !== model[field]) return false;
        if (index < this.width) row[index] = 0;
      } else if (typeof value !== "number")
        row[index] = typeof value === "string" ? this.codes.of(`"${value}`, () => value) : +value;
      else if (Number.isFinite(value)) row[index] = value;
      else return false;
    }
    row[0] = code;
    for (let spare = index + 1; spare < this.width; spare++) row[spare] = 0;
    return index === fields.length;
  }

  pack(state: State, row: Float64Array): void {
    if (this.lastShape >= 0 && this.fills(this.lastShape, state, row)) return;
    const entries = Object.entries(state);
    for (const [field, value] of entries) checkField(field, value);
    const key = JSON.stringify(
      entries.map(([field, value], index) => [field, typeof value, index + 1 >= this.width && value]),
    );
    this.lastShape = this.codes.of(
      key,
      (): Shape => ({
        fields: entries.map(([field]) => field),
        types: entries.map(([, value]) => typeof value),
        model: { ...state },
      }),
    );
    this.fills(this.lastShape, state, row);
  }

  unpack(row: Float64Array): State {
    const { fields, types, model } = this.codes.values[row[0]] as Shape;
    const state = { ...model };
    for (let index = 0; index < fields.length && index + 1 < this.width; index++) {
      const [type, value] = [types[index], row[index + 1]];
      // A whole number from a row would be held as a float, and so would that field in every state.
      if (type === "number") state[fields[index]] = (value | 0) === value ? value | 0 : value;
      else if (type !== "object")
        state[fields[index]] = type === "string" ? (this.codes.values[value] as string) : value === 1;
    }
    return state;
  }
}
