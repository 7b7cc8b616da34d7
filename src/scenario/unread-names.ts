import { isSameName } from "../words.ts";
import type { Case } from "./case.ts";
import type { Problems } from "./problems.ts";

/** A name that a step sets and never reads is a slip, unless it is there for some case's `play.choose`. */
export function checkUnreadNames(cases: readonly Case[], problems: Problems): void {
  const texts = new Set(cases.flatMap(({ play }) => play?.choose.map(({ source }) => source.text) ?? []));
  const used = [...texts].flatMap((text) => text.match(/[\p{L}\p{M}\p{N}_]+/gu) ?? []);
  for (const { unread = [] } of new Set(cases.map(({ rulebook }) => rulebook)))
    for (const [name, { at, reason }] of unread)
      if (!used.some((word) => isSameName(word, name))) problems.add(at, "", reason);
}
