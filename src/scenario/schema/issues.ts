import type * as z from "zod";
import { counted } from "../../words.ts";

const SIZE_UNITS: Record<string, string> = { array: "items", string: "characters" };

function bound(origin: string, size: number | bigint, isInclusive: boolean | undefined, words: [string, string]) {
  const lead = words[isInclusive === false ? 1 : 0];
  const unit = SIZE_UNITS[origin];
  return unit ? `it must have ${lead} ${counted(Number(size), unit)}` : `it must be ${lead} ${size}`;
}

/** Our words for a check that has none of its own, in place of the schema library's. */
const error: z.core.$ZodErrorMap = (issue) => {
  if (issue.code === "too_small") return bound(issue.origin, issue.minimum, issue.inclusive, ["at least", "more than"]);
  if (issue.code === "too_big") return bound(issue.origin, issue.maximum, issue.inclusive, ["at most", "less than"]);
  if (issue.code === "not_multiple_of") return `it must be a multiple of ${issue.divisor}`;
  return issue.input === undefined ? "it is required" : "this value is not allowed here";
};

/** A value with its defaults, or what is wrong with it, each as a sentence at a path. */
export function checked<T>(schema: z.ZodType<T>, value: unknown) {
  const { data, error: found } = schema.safeParse(value, { error });
  return { data, issues: (found?.issues ?? []).map((one) => ({ ...one, message: one.message.replace(/\.?$/, ".") })) };
}
