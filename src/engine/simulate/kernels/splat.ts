import { SPLAT } from "../layout";

/** A word in all four lanes. V8 makes a plain splat again in each round of a loop, but keeps one that was loaded. */
@inline export function splat(word: i32): v128 {
  store<i32>(SPLAT, word);
  return v128.load32_splat(SPLAT);
}
