import { aboutGame } from "../../engine/model/metrics/about.ts";
import type { Place } from "../../place.ts";
import { type Case, gameOfCase } from "../../scenario/case.ts";
import { amountFor, amountIn } from "../../scenario/syntax/amounts.ts";
import { type Figure, own } from "../../stats/result.ts";

// How the command and the studio read what is typed for a tuning.

/** Commas part the values, with or without brackets around them. */
export const asList = (values: string): string =>
  (/^\s*\[(?!.*\]\s*,\s*\[.*[^\]]\]\s*$)/.test(values) ? values : `[${values}]`).replace(/,(?=\S)/g, ", ");

/** The value that a figure should come closest to. */
export const targetIn = (text: string, at: Place, { metric }: Figure, one: Case): number =>
  amountFor(amountIn({ kind: "scalar", text, at }, ""), own(aboutGame(gameOfCase(one)).units, metric));
