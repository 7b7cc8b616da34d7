import { Refusal } from "../../errors.ts";
import { LIMITS } from "../../limits.ts";
import { childOf, childrenOf, rootOf, scalarText } from "../text/locate.ts";
import { type Project, resolveName, withPlainLines } from "../text/project.ts";

const YAML_FILE = /\.(ya?ml|json)$/i;

export const baseName = (name: string): string => name.slice(name.lastIndexOf("/") + 1);

/** The names of the text files that a file extends or takes a system from. */
function referencesOf(name: string, text: string): string[] {
  const root = rootOf(text);
  return [root, ...childrenOf(childOf(root, "variants")).map(([, variant]) => variant)]
    .flatMap((map) => ["extends", "system"].map((key) => scalarText(childOf(map, key)?.node) ?? ""))
    .filter((typed) => YAML_FILE.test(typed))
    .map((typed) => resolveName(typed, name));
}

/** The project with each file that it names and `find` has. */
export function completed({ main, files }: Project, find: (name: string) => string | undefined): Project {
  const all = new Map(Object.entries(files));
  for (const [name, text] of all)
    for (const other of referencesOf(name, text)) {
      const found = all.size > LIMITS.extendsDepth * 10 || all.has(other) ? undefined : find(other);
      if (found !== undefined) all.set(other, found);
    }
  return { main, files: Object.fromEntries(all) };
}

async function textOf(file: File): Promise<string> {
  if (/\.[cm]?[jt]s$/i.test(file.name)) throw new Refusal(`${file.name} is a program, which the studio never loads.`);
  if (file.size > LIMITS.fileBytes)
    throw new Refusal(`${file.name} passes the limit of ${LIMITS.fileBytes / 1e6} MB for a file.`);
  try {
    return withPlainLines(new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer()));
  } catch {
    throw new Refusal(`${file.name} is not UTF-8 text. Save it again with the UTF-8 encoding.`);
  }
}

/** A browser saves a second rule.yaml as "rule (1).yaml". */
const withoutCopyNumber = (name: string) => name.replace(/ ?\(\d+\)(?=\.\w+$)/, "");

export interface Opened {
  project: Project;
  /** It is the current project, with files that were missing. */
  completes: boolean;
  /** The chosen files that it has no use for. */
  unused: string[];
}

/**
 * The project that some chosen files make. A browser gives no folders, so they are matched by their own names, each
 * once. If they are all files that `current` was missing, they complete it.
 */
export async function projectFrom(chosen: File[], current?: Project): Promise<Opened> {
  const newestFirst = chosen.toSorted((a, b) => b.lastModified - a.lastModified);
  const files = await Promise.all(newestFirst.map(async (file) => ({ name: file.name, text: await textOf(file) })));
  const isCalled = (path: string) => (file: { name: string }) =>
    [file.name, withoutCopyNumber(file.name)].includes(baseName(path));
  const filled = (start: Project, offered: typeof files) => {
    const left = new Set(offered);
    const project = completed(start, (path) => {
      const file = [...left].find(isCalled(path));
      return file && left.delete(file) ? file.text : undefined;
    });
    return { project, unused: [...left].map(({ name }) => name) };
  };
  const whole = current && filled(current, files);
  if (whole?.unused.length === 0) return { ...whole, completes: true };
  const each = files.map((main) =>
    filled(
      { main: main.name, files: { [main.name]: main.text } },
      files.filter((file) => file !== main),
    ),
  );
  // The scenario is the file that has use for the most of the others.
  return { ...each.toSorted((a, b) => a.unused.length - b.unused.length)[0], completes: false };
}
