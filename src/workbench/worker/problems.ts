import { messageOf } from "../../errors.ts";
import { Mistake } from "../../language/source.ts";
import { invalid, type Problem, ScenarioRefusal } from "../../scenario/problems.ts";

/** What a page tells of an error. */
export function problemsOf(error: unknown): Problem[] {
  if (error instanceof ScenarioRefusal) return error.problems;
  const { at, reason } = error instanceof Mistake ? error : { at: "", reason: messageOf(error) };
  return [{ ...invalid(reason), at, path: "" }];
}
