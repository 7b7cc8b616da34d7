import { useState } from "preact/hooks";
import { Prose } from "../../report/page/prose.tsx";
import type { Clause } from "../text/clause.ts";

interface ClausesProps {
  clauses: Clause[];
  open(clause: Clause): void;
}

/** A button for each clause of the rule, which opens it in the editor as a variant. */
const buttonsFor = ({ clauses, open }: ClausesProps) =>
  clauses.map((clause) => (
    <button type="button" title="Edit it, and compare it with the original" onClick={() => open(clause)}>
      <Prose text={clause.meaning} />
    </button>
  ));

/** The clauses as a section of the panel. */
export function Clauses(props: ClausesProps) {
  if (props.clauses.length === 0) return null;
  return (
    <details class="section clauses" open>
      <summary>Rewrite a clause</summary>
      {buttonsFor(props)}
    </details>
  );
}

/** The clauses as a menu in the bar, for a narrow screen, where the panel is folded away. */
export function ClausesMenu({ clauses, open }: ClausesProps) {
  const [isShown, setShown] = useState(false);
  if (clauses.length === 0) return null;
  const choose = (clause: Clause) => {
    setShown(false);
    open(clause);
  };
  return (
    <div class="clauses-menu">
      <button type="button" aria-expanded={isShown} onClick={() => setShown(!isShown)}>
        Rewrite a clause
      </button>
      {isShown && <div class="notice clauses">{buttonsFor({ clauses, open: choose })}</div>}
    </div>
  );
}
