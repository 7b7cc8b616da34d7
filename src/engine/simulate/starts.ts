import type { Chain } from "../explore/chain.ts";
import { aliasTable, pickedBy } from "./alias.ts";
import { Noise } from "./noise.ts";

/** Gives a function that fills a list with the states in which some trials start, by the dice that a key names. */
export function startDrawer({ starts }: Chain): (key: string, states: Int32Array) => Int32Array {
  if (starts.length === 1) return (_, states) => states.fill(0);
  const [table, noise] = [aliasTable(starts), new Noise(256)];
  return (key, states) => {
    noise.seed(`${key} starts`);
    for (let trial = 0; trial < states.length; trial++) states[trial] = pickedBy(table, noise.next());
    return states;
  };
}
