import type { Project } from "../../text/project.ts";

export function Manual(_: { open(project: Project): void }) {
  return null;
}
