import { Document } from "yaml";
import { formatPath, type Path } from "../scenario/syntax/paths.ts";
import { printable } from "./article.ts";

/** Settings as a scenario's YAML. A place in a list has no other form than its path. */
export function settingsYaml(settings: [Path, unknown][], comments: string[] = []): string {
  const document = new Document({});
  for (const [path, value] of settings) {
    const isInList = path.some((segment) => /^\d+$/.test(segment));
    document.setIn(isInList ? [path[0], formatPath(path.slice(1))] : path, document.createNode(value, { flow: true }));
  }
  return `${comments.map((comment) => `# ${printable(comment)}\n`).join("")}${document.toString({ lineWidth: 0 })}`;
}
