import { RuleFault } from "../../../errors.ts";
import type { State } from "../system.ts";

/** Refuses a field that holds anything but a scalar. */
export function checkField(field: string, value: unknown): void {
  if (Number.isFinite(value) || typeof value === "boolean" || typeof value === "string" || value === null) return;
  const found = typeof value === "object" ? "a list or an object" : String(value);
  throw new RuleFault(`state.${field} became ${found}, but a state holds only numbers, text, booleans and null`);
}

/** Text that is equal for equal states. It refuses a state that is not flat scalars. */
export function stateKey(state: State): string {
  let key = "";
  for (const field in state) {
    const value = state[field];
    checkField(field, value);
    key += `${field}=${typeof value === "string" ? JSON.stringify(value) : value},`;
  }
  return key;
}

const float = new Float64Array(1);
const halves = new Int32Array(float.buffer);

/** A hash with one more number in it. */
export function mixedIn(hash: number, value: number): number {
  float[0] = value + 0;
  const mixed = Math.imul(hash ^ halves[0] ^ Math.imul(halves[1] ^ (halves[1] >>> 15), 0x85ebca6b), 0x9e3779b1);
  return (mixed ^ (mixed >>> 15)) + 1;
}

function withText(hash: number, text: string): number {
  let mixed = hash;
  for (let at = 0; at < text.length; at++) mixed = Math.imul(mixed ^ text.charCodeAt(at), 0x01000193);
  return mixed;
}

/** Equal for equal states, and seldom for others. It refuses what `stateKey` does. */
export function stateHash(state: State): number {
  let hash = 0;
  for (const field in state) {
    const value = state[field];
    checkField(field, value);
    hash = withText(hash, field);
    hash = typeof value === "string" ? mixedIn(withText(hash, value), value.length) : mixedIn(hash, Number(value));
  }
  return hash;
}

/** A rule can see the order of the fields, so that counts too. */
export function isSameState(a: State, b: State): boolean {
  const fields = Object.keys(b);
  let index = 0;
  for (const field in a) if (field !== fields[index++] || a[field] !== b[field]) return false;
  return index === fields.length;
}
