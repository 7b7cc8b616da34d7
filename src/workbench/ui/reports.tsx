import { Closing, Opening } from "../../report/page/parts.tsx";
import type { AnalysisPage, RunPage } from "../protocol.ts";
import { CopyScenario } from "./panel/copy-scenario.tsx";
import { Panel } from "./panel/panel.tsx";
import { ResultView } from "./result-view.tsx";
import { SearchChart, searchTable } from "./search-parts.tsx";
import { ControlsNote } from "./status.tsx";
import { useChanges } from "./use-changes.ts";
import { useEngine } from "./use-engine.ts";
import { useWidth } from "./use-width.ts";

const CHANGED = 'The command below gives the file\'s own result. "Copy scenario" gives a file for this one.';

export function RunReport({ project, result, targets, notes, command }: RunPage) {
  const [changes, setChanges] = useChanges();
  const engine = useEngine(project, changes, { result, targets });
  const isOwn = engine.figures?.result === result;
  return (
    <>
      <ResultView engine={engine} notes={(own) => (isOwn ? notes : [...own, CHANGED])} command={command} />
      {engine.project && (
        <Panel engine={engine} changes={changes} setChanges={setChanges}>
          <CopyScenario project={engine.project} disabled={engine.state === "refused"} />
          <ControlsNote engine={engine} />
        </Panel>
      )}
    </>
  );
}

export function AnalysisReport({ article, charts, command }: AnalysisPage) {
  const [column, width] = useWidth();
  return (
    <main ref={column}>
      <Opening article={article} />
      <SearchChart charts={charts} width={width} />
      <Closing article={article} notes={[]} command={command} view={searchTable(article, width)} />
    </main>
  );
}
