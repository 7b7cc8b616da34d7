import type { Turn } from "../engine/model/system.ts";

/** What is left of a purse after paying. Money moves in steps of 0.0001, so equal sums make equal states. */
export const paid = (purse: number, price: number): number => Math.round((purse - price) * 1e4) / 1e4 + 0;

type Payer = { purse: number | null };

const OVERDRAWN = -1;

/** Whether a step has asked for more than there was, which ends the trial unfinished. */
export const isOverdrawn = ({ purse }: Payer): boolean => purse === OVERDRAWN;

/** Takes a price that a clause has counted out of the purse. One that cannot be paid is not counted after all. */
export function charge(state: Payer, turn: Turn, metric: string, price: number): void {
  if (state.purse === null) return;
  state.purse = paid(state.purse, price);
  if (state.purse >= 0) return;
  state.purse = OVERDRAWN;
  turn.count(metric, -price);
  turn.say?.("cannot pay for that");
}
