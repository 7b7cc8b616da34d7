import { everyOutcome } from "../../dice/every-outcome.ts";
import { TooLarge, unlessTooLarge } from "../../errors.ts";
import { type Checked, constantOf } from "../../language/check/checked.ts";
import { notationOf } from "../../language/notation.ts";
import { nodesIn } from "../../language/syntax/tree.ts";

/** The dice that a pool keeps. */
function keptBy({ form, parts }: Checked & { kind: "dice" }): number {
  const [rolled, , , , named] = parts.map((part) => Number(constantOf(part)));
  if (!form.keep) return rolled;
  return form.keep.drop ? Math.max(0, rolled - named) : Math.min(rolled, named);
}

/**
 * A species' maximum: the top roll of its dice plus their number, but 21 for the 2d6+6 of a human's INT. It is
 * undefined for dice that have no top roll or no fixed number.
 */
export function maximumFor(notation: string): number | undefined {
  const { tree, text } = notationOf(notation);
  if (text === "2d6+6") return 21;
  const pools = nodesIn(tree).filter((node) => node.kind === "dice");
  const dice = pools.reduce((sum, pool) => sum + keptBy(pool), 0);
  if (Number.isNaN(dice) || pools.some(({ form }) => form.explode)) return undefined;
  let top = -Infinity;
  const found = unlessTooLarge(() =>
    everyOutcome(
      (path) => path.sum(text),
      (total) => (top = Math.max(top, total)),
    ),
  );
  return found instanceof TooLarge ? undefined : top + dice;
}
