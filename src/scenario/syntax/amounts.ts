import { tidy } from "../../engine/model/histogram.ts";
import { quoted } from "../../words.ts";
import { refuse } from "../problems.ts";
import type { Scalar } from "./node.ts";
import { DECIMAL_COMMA, hasComma, isPercentage, numberOf } from "./scalars.ts";

/** A bound or a target. What `80%` means depends on the figure that it is held against. */
export interface Amount {
  value: number;
  percent: boolean;
}

export function amountIn(node: Scalar, path: string): Amount {
  const { text, at } = node;
  const value = numberOf(node) ?? refuse(at, path, hasComma(text) ? DECIMAL_COMMA : `${quoted(text)} is not a number.`);
  return { value, percent: isPercentage(text) };
}

/** 80% is 80 for a figure that is itself in percent, such as a rating, and 0.8 for any other. */
export const amountFor = ({ value, percent }: Amount, unit: string | undefined): number =>
  percent && unit !== "%" ? tidy(value / 100) : value;

/** A tolerance or a precision: `1%` or `0.01`. */
export function shareIn(node: Scalar, path: string): number {
  const { text, at } = node;
  const amount = amountIn(node, path);
  if (!amount.percent && amount.value >= 1)
    refuse(at, path, `${quoted(text)} could be a share or a percentage. Write ${text}% or ${amount.value / 100}.`);
  return amount.value >= 0 ? amountFor(amount, undefined) : refuse(at, path, "it cannot be negative.");
}
