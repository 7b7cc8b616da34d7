import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { printable } from "../../../report/article.ts";
import { someOf } from "../../../words.ts";
import { type Change, REMOVE } from "../../text/change.ts";
import type { Engine } from "../use-engine.ts";
import { useBlame } from "./blame.ts";
import { Messages } from "./control-view.tsx";
import { Form, PanelForm, type SetChanges } from "./form.ts";
import { LeftOut } from "./left-out.tsx";
import { PartsView } from "./parts-view.tsx";

interface PanelProps {
  engine: Engine;
  changes: Change[];
  setChanges: SetChanges;
  /** More buttons, and more sections. */
  children?: ComponentChildren;
  more?: ComponentChildren;
}

/** The controls. On a narrow screen they are a sheet over its lower half, with the answer above. */
export function Panel({ engine, changes, setChanges, children, more }: PanelProps) {
  const [raised, setRaised] = useState(false);
  const [reset, setReset] = useState<{ taken: Change[]; left: Change[] }>();
  const form = new Form(engine, changes, setChanges, useBlame(engine.refused));
  const { sections = [], fixed = [] } = engine.controls ?? {};
  // Controls edit the text, so a mistake that was typed there must be mended there.
  const isBroken = engine.state === "refused" && changes.length === 0;
  const toggle = () => {
    setRaised(!raised);
    if (!raised) document.getElementById("answer")?.scrollIntoView();
  };
  const resetAll = () => {
    const left: Change[] = [];
    setReset({ taken: changes, left });
    setChanges(left);
  };
  const views = sections.map(({ title, folded, parts }) => (
    <details key={title} class="section" open={!folded}>
      <summary>{title}</summary>
      <PartsView parts={parts} form={form} />
    </details>
  ));
  return (
    <aside id="settings" class={raised ? "raised" : undefined} aria-label="Settings">
      <h2>Try other settings</h2>
      <button type="button" class="handle" aria-expanded={raised} onClick={toggle}>
        {raised ? "Hide the settings" : "Try other settings"}
      </button>
      <div class="sheet">
        <div class="tools">
          <button type="button" disabled={changes.length === 0} onClick={resetAll}>
            Reset all
          </button>
          {changes === reset?.left && (
            <button type="button" onClick={() => setChanges(reset.taken)}>
              Bring back my changes
            </button>
          )}
          <PanelForm.Provider value={form}>{children}</PanelForm.Provider>
        </div>
        {changes.some(([, text]) => text === REMOVE) && (
          <LeftOut lead="Left out with what you removed:" before={engine.original?.project} after={engine.project} />
        )}
        {!isBroken && <Messages messages={form.problemsAt("")} />}
        <fieldset disabled={isBroken}>
          {views[0]}
          {more}
          {views.slice(1)}
        </fieldset>
        {fixed.length > 0 && (
          <p class="quiet" id="fixed">
            These differ from case to case, so they have no control: {printable(someOf(fixed, 12))}.
          </p>
        )}
      </div>
    </aside>
  );
}
