import { ResultView } from "../ui/result-view.tsx";
import type { Engine } from "../ui/use-engine.ts";
import type { useHistory } from "./use-history.ts";

interface PaneProps {
  engine: Engine;
  editing: ReturnType<typeof useHistory>;
  command: string;
}

/** The studio's report. */
export function ReportPane({ engine, command }: PaneProps) {
  return (
    <div class="report">
      <ResultView engine={engine} notes={(own) => own} command={command} />
    </div>
  );
}
