import { tidy } from "../../engine/model/histogram.ts";
import { LIMITS } from "../../limits.ts";
import { isRoundThousands, thousandsPoint } from "../../thousands.ts";
import { grouped, quoted } from "../../words.ts";
import { refuse } from "../problems.ts";
import { isEmpty, type Node, type Scalar } from "./node.ts";
import { DECIMAL_COMMA, hasComma, isPercentage, numberIn } from "./scalars.ts";

export const TOO_MANY = `passes the limit of ${grouped(LIMITS.cases)} cases or candidates.`;

function expand({ text, at }: Scalar, path: string, room: number): Node[] {
  const [span, stride = "1", ...extra] = text.split(/\bby\b/i);
  const parts = [...span.split(/\.{2,3}|…/), stride];
  if (parts.some(hasComma)) refuse(at, path, DECIMAL_COMMA);
  for (const part of parts) if (isRoundThousands(part)) refuse(at, path, thousandsPoint(part));
  const [from, to, step] = parts.map(numberIn);
  if (parts.length !== 3 || extra.length > 0 || from === undefined || to === undefined || !step)
    refuse(at, path, `${quoted(text)} is no range. Write A..B or A..B by N, with numbers, and N not 0.`);
  if (step < 0 ? from < to : from > to)
    refuse(at, path, `${quoted(text)} is empty. Start with the smaller number, or count down with "by -1".`);
  const count = Math.floor((to - from) / step + 1e-9) + 1;
  if (count > room) refuse(at, path, `${quoted(text)} ${TOO_MANY}`);
  const sign = parts.some(isPercentage) ? "%" : "";
  return Array.from({ length: count }, (_, index) => {
    const value = tidy(Number((from + index * step).toFixed(12)));
    return { kind: "scalar", text: `${value}${sign}`, value, at };
  });
}

/** For `0-3`, `0–3` or `0 to 3`, a question that offers the range. Else nothing. */
export function rangeHint(text: string): string {
  const [, from, to] = /^(-?[\d.]+%?)\s*(?:[-–—−:~]|to)\s*(-?[\d.]+%?)$/i.exec(text.trim()) ?? [];
  return from ? ` For a range of values to try, write ${from}..${to}.` : "";
}

/** The values of a sweep axis or of `--vary`: a list, a range, or a list with ranges in it. */
export function valuesOf(node: Node, path: string): Node[] {
  if (node.kind === "scalar" && hasComma(node.text))
    refuse(node.at, path, `${DECIMAL_COMMA} If it is a list, put it in [brackets].`);
  let items = node.kind === "list" ? node.items : isEmpty(node) ? [] : [node];
  if (node.kind === "scalar" && node.text.includes(", "))
    items = node.text.split(", ").map((text) => ({ ...node, text: text.trim() }));
  const values: Node[] = [];
  for (const item of items) {
    const isRange = item.kind === "scalar" && /\.\.|…/.test(item.text) && /^[\d\s+−.-]/.test(item.text);
    for (const value of isRange ? expand(item, path, LIMITS.cases - values.length) : [item]) values.push(value);
  }
  return values.length > 0
    ? values
    : refuse(node.at, path, "it has no values. Give a list such as [1, 2], or a range such as 0..5.");
}
