import { useEffect, useMemo, useState } from "preact/hooks";
import type { Problem } from "../../../scenario/problems.ts";
import type { Found, Reply, Search } from "../../protocol.ts";
import type { Project } from "../../text/project.ts";
import { embedded } from "../../ui/embedded.ts";
import { EngineClient } from "../../ui/engine-client.ts";

/** A search, and the text that it is of. */
export type Asked = { project: Project } & (
  | { state: "running"; share?: number; states?: number }
  | { state: "stopped" }
  | { state: "refused"; problems: Problem[] }
  | { state: "found"; found: Found }
);

function afterReply(asked: Asked | undefined, reply: Reply): Asked | undefined {
  if (asked?.state !== "running") return asked;
  const { project } = asked;
  switch (reply.kind) {
    case "progress":
      return { ...asked, share: reply.done / reply.total, states: reply.states };
    case "working":
      return { ...asked, states: reply.states };
    case "problems":
      return { project, state: "refused", problems: reply.problems };
    case "found":
      return { project, state: "found", found: reply.found };
    default:
      return asked;
  }
}

/** Runs searches on a worker of their own, so that the report stays live and an edit does not end them. */
export function useSearch() {
  const client = useMemo(() => new EngineClient(() => embedded("engine")), []);
  const [asked, setAsked] = useState<Asked>();
  useEffect(() => () => client.stop(), []);
  return {
    asked,
    start(project: Project, search: Search) {
      setAsked({ project, state: "running" });
      client.ask({ project, search }, (reply) => {
        setAsked((old) => afterReply(old, reply));
        if (reply.kind === "done") client.stop();
      });
    },
    stop() {
      client.stop();
      setAsked((old) => old && { project: old.project, state: "stopped" });
    },
  };
}
