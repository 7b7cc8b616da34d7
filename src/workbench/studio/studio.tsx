import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { messageOf } from "../../errors.ts";
import { Prose } from "../../report/page/prose.tsx";
import { listed } from "../../words.ts";
import type { StudioPage } from "../protocol.ts";
import type { Project } from "../text/project.ts";
import { Gallery } from "./gallery.tsx";
import { edited, type History } from "./history.ts";
import { isLink, projectIn } from "./link.ts";
import { Manual } from "./manual/manual.tsx";
import { projectsFrom } from "./open-files.ts";
import { hasRefusedWork, keep, keepNew, lastOpen, newWork, rememberOpen, type Work, withFile } from "./storage.ts";
import { followHistory, noteVisit } from "./visits.ts";
import { Workspace } from "./workspace.tsx";

const DAMAGED = "This link is damaged. Was it cut short when it was sent?";
const NOT_KEPT = "This browser will not keep all your work. Save it before you close the page.";
const COPIED = 'Another tab has changed this too, so "Your work" in the gallery now has both versions.';

/** Has the browser ask before it leaves the page. Chrome before 119 heeds only `returnValue`. */
function askFirst(event: BeforeUnloadEvent): void {
  event.preventDefault();
  event.returnValue = true;
}

/** The gallery, or one piece of work. `start` is the file that the command was given. */
export function Studio({ start, ...page }: StudioPage & { start?: Project }) {
  const [opened, setOpened] = useState(() => ({ work: lastOpen(start) ?? (start && newWork(start)), count: 0 }));
  const { work } = opened;
  const [message, setMessage] = useState("");
  const [isAtRisk, setAtRisk] = useState(false);
  /** The open work, with its edits. */
  const current = useRef(work);
  const picker = useRef<HTMLInputElement>(null);
  const shipped = useMemo(() => new Map(page.examples.flatMap(({ project }) => Object.entries(project.files))), []);

  const checkRisk = () => setAtRisk(hasRefusedWork());
  const hold = (next: Work | undefined) => {
    current.current = next;
    rememberOpen(next, start);
    noteVisit(next);
    checkRisk();
  };
  const open = (next: Work | undefined) => {
    hold(next);
    setOpened(({ count }) => ({ work: next, count: count + 1 }));
    setMessage("");
    scrollTo(0, 0);
  };
  const onEdit = (next: History) => {
    if (!current.current) return;
    const kept = keep({ ...next, id: current.current.id, hasFile: current.current.hasFile });
    if (kept.id !== current.current.id) setMessage(COPIED);
    hold(kept);
  };
  const onSave = () => hold(current.current && withFile(current.current));
  const openFiles = async (files: File[]) => {
    if (files.length === 0) return;
    try {
      const before = current.current;
      const { projects, completes } = await projectsFrom(files, before?.project);
      if (before && completes) return open(keep({ ...before, ...edited(before, projects[0]) }));
      const [first, ...others] = projects.map((project) => withFile(keepNew(project)));
      open(first);
      const names = others.map(({ project }) => project.main);
      if (names.length > 0) setMessage(`Also opened, under "Your work" in the gallery: ${listed(names, "and")}.`);
    } catch (error) {
      setMessage(messageOf(error));
    }
  };

  useLayoutEffect(() => {
    const followLink = () => {
      if (!isLink(location.hash)) return;
      const project = projectIn(location.hash);
      // From here on, a reload must give the reader's edits, not the link again.
      history.replaceState(null, "", location.href.split("#")[0]);
      if (project) open(keepNew(project));
      else setMessage(DAMAGED);
    };
    const drop = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      if (event.type === "drop") openFiles([...event.dataTransfer.files]);
    };
    followLink();
    hold(current.current);
    followHistory(open);
    addEventListener("beforeunload", (event) => hasRefusedWork() && askFirst(event));
    addEventListener("hashchange", followLink);
    addEventListener("dragover", drop, true);
    addEventListener("drop", drop, true);
  }, []);

  const pick = ({ currentTarget }: { currentTarget: HTMLInputElement }) => {
    openFiles([...(currentTarget.files ?? [])]);
    currentTarget.value = "";
  };
  const bar = (buttons?: ComponentChildren) => (
    <nav class="tools">
      <strong>Whetstone studio</strong>
      {work && (
        <button type="button" onClick={() => open(undefined)}>
          Gallery
        </button>
      )}
      <button type="button" onClick={() => picker.current?.click()}>
        Open
      </button>
      <input type="file" multiple hidden ref={picker} onChange={pick} />
      <Manual open={(project) => open(newWork(project))} />
      {buttons}
      {[message, isAtRisk && NOT_KEPT].map(
        (text) =>
          text && (
            <p class="problem" role="alert">
              <Prose text={text} />
            </p>
          ),
      )}
    </nav>
  );
  return work ? (
    <div class="studio working">
      <Workspace key={opened.count} start={work} shipped={shipped} onEdit={onEdit} onSave={onSave} bar={bar} />
    </div>
  ) : (
    <div class="studio">
      {bar()}
      <Gallery {...page} open={open} onForget={checkRisk} />
    </div>
  );
}
