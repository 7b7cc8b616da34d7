import { useContext, useEffect, useMemo, useState } from "preact/hooks";
import { withoutTargets } from "../../text/left-out.ts";
import type { Project } from "../../text/project.ts";
import { useClipboard } from "../use-clipboard.ts";
import { PanelForm } from "./form.ts";
import { LeftOut } from "./left-out.tsx";

/** Copies the scenario's text, with the reader's changes in it and without the targets that no longer apply. */
export function CopyScenario({ project, disabled }: { project: Project; disabled: boolean }) {
  const [asked, setAsked] = useState<Project>();
  const [taken, copy] = useClipboard();
  const { judged, original } = useContext(PanelForm)?.engine ?? {};
  const runnable = useMemo(
    () => (judged?.project === project ? withoutTargets(project, judged.problems) : project),
    [project, judged],
  );
  const cases = (project.only ?? []).map((name) => ` --case ${JSON.stringify(name)}`).join("");
  const text = `${cases && `# Run it with${cases}\n`}${runnable.files[project.main]}`;
  // The targets may be judged only after the click.
  useEffect(() => void (asked === project && copy(text)), [text]);
  const outcome = taken === text ? "Copied." : "Copy the text below.";
  const onClick = () => {
    setAsked(project);
    copy(text);
  };
  return (
    <>
      <button type="button" disabled={disabled} onClick={onClick}>
        Copy scenario
      </button>
      {asked === project && (
        <div class="copied">
          <p class="quiet" role="status">
            {judged?.project === project
              ? `${outcome} Save it beside the original file, and run it.`
              : "Checking its targets…"}
          </p>
          <LeftOut lead="So that it runs, it leaves out" before={original?.project} after={runnable} />
          <pre id="scenario">{text}</pre>
        </div>
      )}
    </>
  );
}
