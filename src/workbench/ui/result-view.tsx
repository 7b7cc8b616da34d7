import { useMemo } from "preact/hooks";
import { drawableBehind } from "../../report/changes.ts";
import { resultCharts } from "../../report/charts/result-charts.ts";
import { Closing, Opening } from "../../report/page/parts.tsx";
import { Prose } from "../../report/page/prose.tsx";
import { Targets } from "../../report/page/targets.tsx";
import { notesOf, resultArticle } from "../../report/result-article.ts";
import { Comparison, earlierResult, type Pin } from "./comparison.tsx";
import { liveTable } from "./downloads.tsx";
import type { Figures } from "./heard.ts";
import { LiveChart } from "./live-chart.tsx";
import { Status } from "./status.tsx";
import { Stories } from "./stories.tsx";
import type { Engine } from "./use-engine.ts";
import { useWidth } from "./use-width.ts";

interface ResultProps {
  engine: Engine;
  /** The notes to show, given the result's own. */
  notes(own: string[]): string[];
  command: string;
  pin?: Pin;
}

function Body({ engine, figures, width, notes, command, pin }: ResultProps & { figures: Figures; width: number }) {
  const { result } = figures;
  const { judged, project, state } = engine;
  const before = earlierResult(engine, figures, pin);
  const article = useMemo(() => resultArticle(result), [result]);
  const charts = useMemo(
    () => (width > 0 ? resultCharts(result, width, before && drawableBehind(before, result)) : []),
    [result, width, before],
  );
  const closing = useMemo(
    () => (
      <Closing
        article={article}
        notes={notes(notesOf(result).map(({ text }) => text))}
        command={command}
        view={liveTable}
      />
    ),
    [article, command],
  );
  const instead = state === "refused" ? "Out of date" : judged?.project === project ? undefined : "Checking";
  return (
    <div class="figures">
      <Opening article={article}>
        {before && <Comparison engine={engine} before={before} now={figures} pin={pin} />}
      </Opening>
      <Targets targets={judged?.targets ?? []} instead={instead} />
      {engine.controls?.notes.map((text) => (
        <p class="quiet">
          Note: <Prose text={text} />
        </p>
      ))}
      {charts.map((chart, place) => (
        <LiveChart key={chart.id} chart={chart} place={place} />
      ))}
      {project && <Stories names={result.cases.map(({ name }) => name)} engine={engine} />}
      {closing}
    </div>
  );
}

/** A run's report, kept in step with the engine. */
export function ResultView(props: ResultProps) {
  const [column, width] = useWidth();
  const { figures, state } = props.engine;
  return (
    <main ref={column} data-state={state} aria-busy={state === "working" || state === "rough"}>
      <Status engine={props.engine} />
      {figures && <Body {...props} figures={figures} width={width} />}
    </main>
  );
}
