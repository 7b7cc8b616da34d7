import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { shellWord } from "../../report/shell.ts";
import { distinct } from "../../stats/result.ts";
import { listed } from "../../words.ts";
import { type Clause, withClauseVariant } from "../text/clause.ts";
import { textIn, withText } from "../text/project.ts";
import { partsIn } from "../ui/change-words.ts";
import { downloadText } from "../ui/downloads.tsx";
import { Panel } from "../ui/panel/panel.tsx";
import { useEngine } from "../ui/use-engine.ts";
import { Clauses, ClausesMenu } from "./clauses.tsx";
import { type Cursor, EditorPane } from "./editor-pane.tsx";
import { Exports } from "./exports.tsx";
import type { History } from "./history.ts";
import { baseName } from "./open-files.ts";
import { ReportPane } from "./report-pane.tsx";
import { ShareLink } from "./share-link.tsx";
import { ShippedFiles } from "./shipped-files.tsx";
import { useHistory } from "./use-history.ts";
import { useShortcuts } from "./use-shortcuts.ts";

/** The milliseconds of quiet after a keystroke before the report is redrawn. */
const TYPING_PAUSE = 200;

interface WorkspaceProps {
  start: History;
  /** The examples' files, by name. */
  shipped: Map<string, string>;
  onEdit(history: History): void;
  onSave(): void;
  /** Makes the bar at the top, around some buttons. */
  bar(buttons: ComponentChildren): ComponentChildren;
}

/** One scenario: its text, its report and its controls. */
export function Workspace({ start, shipped, onEdit, onSave, bar }: WorkspaceProps) {
  const editing = useHistory(start);
  const { history, undo, redo, changes } = editing;
  const engine = useEngine(editing.base, changes, undefined, editing.isTyping ? TYPING_PAUSE : 0);
  const { project = start.project, judged, refused } = engine;
  const [wanted, setCursor] = useState<Cursor>({ file: project.main });
  const cursor = textIn(project, wanted.file) === undefined ? { file: project.main } : wanted;
  useLayoutEffect(() => void (history !== start && onEdit(history)), [history]);

  const own = Object.keys(project.files).filter((name) => project.files[name] !== shipped.get(name));
  const toSave = distinct([cursor.file, ...own]);
  const save = () => {
    for (const name of toSave) downloadText(baseName(name), project.files[name], "application/yaml");
    onSave();
  };
  const type = (text: string, overtypes: boolean) => editing.type(withText(project, cursor.file, text), overtypes);
  useShortcuts({ z: undo, Z: redo, y: redo, s: save });
  const openClause = (clause: Clause) => {
    const next = withClauseVariant(project, clause);
    if (next.project !== project) editing.rewrite(next.project);
    setCursor({ file: project.main, line: next.line, column: Infinity });
  };
  const clauses = engine.controls?.clauses ?? [];
  const host = { onEdit: type, words: () => engine.words };
  const problems = refused?.problems ?? (judged?.project === project ? judged.problems : []);
  const command = `whetstone run ${shellWord(project.main)} --method auto`;
  return (
    <>
      {bar(
        <>
          <button type="button" title={`Save ${listed(toSave, "and")}`} onClick={save}>
            Save
          </button>
          <button type="button" disabled={history.past.length === 0} onClick={undo}>
            Undo
          </button>
          <button type="button" disabled={history.future.length === 0} onClick={redo}>
            Redo
          </button>
          <ShareLink project={project} />
          <ClausesMenu clauses={clauses} open={openClause} />
          <Exports engine={engine} command={command} />
        </>,
      )}
      <EditorPane
        project={project}
        cursor={cursor}
        setCursor={setCursor}
        problems={problems}
        parts={partsIn(engine.controls?.sections)}
        host={host}
      >
        {refused && <ShippedFiles project={project} shipped={shipped} use={editing.rewrite} />}
      </EditorPane>
      <ReportPane engine={engine} editing={editing} command={command} />
      <Panel
        engine={engine}
        changes={changes}
        setChanges={editing.setChanges}
        more={<Clauses clauses={clauses} open={openClause} />}
      />
    </>
  );
}
