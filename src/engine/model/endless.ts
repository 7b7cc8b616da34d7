import { RuleFault } from "../../errors.ts";
import { LIMITS } from "../../limits.ts";
import { grouped } from "../../words.ts";

/** What to do about a trial that has no end. */
export const ENDLESS_REMEDY =
  "Can `done` be reached? If not always, cap it with `steps`, or name the dead end in `stuck`";

export class EndlessTrial extends RuleFault {
  constructor(
    reason = `a trial can pass the limit of ${grouped(LIMITS.steps)} steps. ${ENDLESS_REMEDY}. If it is only slow, ask for \`method: exact\``,
  ) {
    super(reason);
  }
}
