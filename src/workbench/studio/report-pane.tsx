import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { distinct } from "../../stats/result.ts";
import type { Change } from "../text/change.ts";
import { partsIn } from "../ui/change-words.ts";
import type { Pin } from "../ui/comparison.tsx";
import { ResultView } from "../ui/result-view.tsx";
import type { Engine } from "../ui/use-engine.ts";
import { FindValue } from "./questions/find-value.tsx";
import { WhatMatters } from "./questions/what-matters.tsx";
import type { useHistory } from "./use-history.ts";

const QUESTIONS = ["What matters most?", "Find the value"] as const;
type Question = (typeof QUESTIONS)[number];

interface PaneProps {
  engine: Engine;
  editing: ReturnType<typeof useHistory>;
  command: string;
}

/** The studio's report, under the questions that can be put to it. */
export function ReportPane({ engine, editing, command }: PaneProps) {
  const [pin, setPin] = useState<Pin>();
  const [open, setOpen] = useState<Question>();
  // A question that is folded away goes on working, and keeps its answer.
  const [begun, setBegun] = useState<Question[]>([]);
  const { figures, project, controls, state } = engine;
  const result = figures?.result;
  const toggle = (question: Question) => {
    setOpen(question === open ? undefined : question);
    setBegun(distinct([...begun, question]));
  };
  const togglePin = () =>
    setPin(!pin && result && project ? { result, project, parts: partsIn(controls?.sections) } : undefined);
  const write = (winner: Change[]) => editing.setChanges([...editing.changes, ...winner]);
  const forms: Record<Question, ComponentChildren> = {
    "What matters most?": result && <WhatMatters engine={engine} result={result} />,
    "Find the value": result && <FindValue engine={engine} result={result} write={write} />,
  };
  return (
    <div class="report">
      <div class="questions">
        <div class="tools">
          {QUESTIONS.map((question) => (
            <button type="button" disabled={!result} aria-expanded={question === open} onClick={() => toggle(question)}>
              {question}
            </button>
          ))}
          <button
            type="button"
            title={pin ? undefined : "Show later edits against this result"}
            disabled={!pin && state !== "final"}
            onClick={togglePin}
          >
            {pin ? "Unpin" : "Pin this result"}
          </button>
          {pin && <span class="quiet">Edits are shown against the pinned result.</span>}
        </div>
        {begun.map((question) => (
          <section key={question} class="question" aria-label={question} hidden={question !== open}>
            {forms[question]}
          </section>
        ))}
      </div>
      <ResultView engine={engine} notes={(own) => own} command={command} pin={pin} />
    </div>
  );
}
