import { useState } from "preact/hooks";
import type { Project } from "../text/project.ts";
import { useClipboard } from "../ui/use-clipboard.ts";
import { fragmentOf } from "./link.ts";

/** Copies a link that holds the whole scenario, and shows it, for where the clipboard is closed to the page. */
export function ShareLink({ project }: { project: Project }) {
  const [shared, setShared] = useState<Project>();
  const [taken, copy] = useClipboard();
  const link = () => location.href.split("#")[0] + fragmentOf(project);
  const share = () => {
    setShared(project);
    copy(link());
  };
  return (
    <>
      <button type="button" onClick={share}>
        Copy link
      </button>
      {shared === project && (
        <div class="notice">
          <input
            type="text"
            readOnly
            aria-label="Link"
            value={link()}
            onFocus={({ currentTarget }) => currentTarget.select()}
          />
          <p class="quiet" role="status">
            <strong>{taken === link() ? "Copied." : "Copy the link above."}</strong> It holds the whole scenario.
            {location.protocol === "file:" &&
              " It opens only on this computer, until the studio is put on a web site. Until then, send the report."}
          </p>
          <button type="button" onClick={() => setShared(undefined)}>
            Close
          </button>
        </div>
      )}
    </>
  );
}
