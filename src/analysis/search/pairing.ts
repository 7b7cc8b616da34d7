import { BLOCK } from "../../engine/model/totals.ts";
import type { Figure } from "../../stats/figure.ts";
import { FEWEST_BATCHES } from "../../stats/paired.ts";
import type { Pairing, Query } from "../evaluate.ts";

/** Smaller batches cost more than their trials do, and larger ones leave too few to stop early. */
const BATCH = { least: 256, usual: 1024, mostInCase: 256 };

/** How to pair cases on a figure. Only a mean at the end can be, and only with a fixed number of trials. */
export function pairingFor({ metric, stat, t }: Figure, { trials, precision }: Query): Pairing | undefined {
  if (stat !== "mean" || t !== undefined || precision || trials < BATCH.least * FEWEST_BATCHES) return undefined;
  const size = Math.max(Math.min(BATCH.usual, trials / FEWEST_BATCHES), trials / BATCH.mostInCase);
  return { metric, size: Math.min(BLOCK, Math.floor(size)) };
}
