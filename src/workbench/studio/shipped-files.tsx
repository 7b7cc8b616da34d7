import { printable } from "../../report/article.ts";
import { listed } from "../../words.ts";
import { type Project, textIn } from "../text/project.ts";
import { completed } from "./open-files.ts";

interface ShippedProps {
  project: Project;
  shipped: Map<string, string>;
  use(project: Project): void;
}

/** Offers the examples' own files for those that are missing. Only the author knows whether hers were different. */
export function ShippedFiles({ project, shipped, use }: ShippedProps) {
  const whole = completed(project, (name) => shipped.get(name));
  const names = Object.keys(whole.files).filter((name) => textIn(project, name) === undefined);
  if (names.length === 0) return null;
  return (
    <li>
      <button type="button" onClick={() => use(whole)}>
        Use the shipped {printable(listed(names, "and"))}
      </button>
    </li>
  );
}
