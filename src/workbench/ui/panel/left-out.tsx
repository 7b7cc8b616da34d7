import { useMemo } from "preact/hooks";
import { printable } from "../../../report/article.ts";
import { listed } from "../../../words.ts";
import { leftOut } from "../../text/left-out.ts";
import type { Project } from "../../text/project.ts";

/** Names the targets, questions, metrics and labels that a scenario has lost. */
export function LeftOut({ lead, before, after }: { lead: string; before?: Project; after?: Project }) {
  const names = useMemo(() => (before && after ? leftOut(before, after) : []), [before, after]);
  if (names.length === 0) return null;
  return (
    <p class="quiet left-out">
      {lead} {printable(listed(names, "and"))}.
    </p>
  );
}
