/** A scenario as its author wrote it. It is all that a page knows, and all that a link carries. */
export interface Project {
  /** The scenario's own file. */
  main: string;
  /** The text of that file and of each that it reads, by its path from the scenario's folder. */
  files: Record<string, string>;
  /** Only the cases or variants of these names, as `--case` gives them. */
  only?: string[];
}

export const textIn = ({ files }: Project, name: string): string | undefined =>
  Object.hasOwn(files, name) ? files[name] : undefined;

export const withText = (project: Project, name: string, text: string): Project => ({
  ...project,
  files: { ...project.files, [name]: text },
});

export const isSameProject = (one: Project, other: Project): boolean =>
  one.main === other.main &&
  Object.keys({ ...one.files, ...other.files }).every((name) => textIn(one, name) === textIn(other, name));

/** The name in a project of the file that the file `from` calls `typed`. */
export function resolveName(typed: string, from: string): string {
  const parts = from.split("/").slice(0, -1);
  for (const part of typed.split(/[\\/]/)) {
    if (part === ".." && (parts.at(-1) ?? "..") !== "..") parts.pop();
    else if (part !== "." && part !== "") parts.push(part);
  }
  return parts.join("/");
}

/** A project's lines end as the editor's do, so that a place in one is the same place in the other. */
export const withPlainLines = (text: string): string => text.replace(/\r\n?/g, "\n");

/** The project that some untrusted data holds, and nothing else of that data. */
export function asProject(data: unknown): Project | undefined {
  const { main, files } = (data ?? {}) as Record<string, unknown>;
  const texts = Object.entries(files ?? {}).filter((entry): entry is [string, string] => typeof entry[1] === "string");
  const name = texts.find(([each]) => each === main)?.[0];
  return name === undefined
    ? undefined
    : { main: name, files: Object.fromEntries(texts.map(([each, text]) => [each, withPlainLines(text)])) };
}
