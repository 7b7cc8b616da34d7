import { RuleFault } from "../../errors.ts";
import { LIMITS } from "../../limits.ts";
import { grouped } from "../../words.ts";

export class EndlessTrial extends RuleFault {
  constructor(
    reason = `a trial can pass the limit of ${grouped(LIMITS.steps)} steps. Can \`done\` be reached? If so, cap it with \`steps\`, or ask for \`method: exact\``,
  ) {
    super(reason);
  }
}

/** What to do about a trial that is known to have no end, where no method can help. */
export const ENDLESS_REMEDY =
  "Can `done` be reached? If not always, cap it with `steps`, or name the dead end in `stuck`";
