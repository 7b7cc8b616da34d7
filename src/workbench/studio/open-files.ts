import { Refusal } from "../../errors.ts";
import { LIMITS } from "../../limits.ts";
import { decoded } from "../../scenario/files/encoding.ts";
import { childOf, childrenOf, rootOf, scalarText } from "../text/locate.ts";
import { asProject, type Project, resolveName, withPlainLines } from "../text/project.ts";
import { attempt } from "./attempt.ts";

const YAML_FILE = /\.(ya?ml|json)$/i;
const PAGE_FILE = /\.html?$/i;

/** A report holds its charts and its script as well as the scenario. */
const MOST_PAGE_BYTES = 50e6;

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
  const most = PAGE_FILE.test(file.name) ? MOST_PAGE_BYTES : LIMITS.fileBytes;
  if (file.size > most) throw new Refusal(`${file.name} passes the limit of ${most / 1e6} MB for a file.`);
  const text = decoded(new Uint8Array(await file.arrayBuffer()));
  if (text === undefined) throw new Refusal(`${file.name} is not UTF-8 text. Save it again with the UTF-8 encoding.`);
  return withPlainLines(text);
}

interface TextFile {
  name: string;
  text: string;
}

/** The scenario that a report holds. A parsed document runs no script and loads nothing. */
function projectInReport({ name, text }: TextFile): Project {
  const data = new DOMParser().parseFromString(text, "text/html").getElementById("data")?.textContent;
  const project = asProject(attempt(() => JSON.parse(data ?? "").project));
  if (!project) throw new Refusal(`${name} holds no scenario. Only a report with controls does.`);
  return project;
}

/** A browser saves a second rule.yaml as "rule (1).yaml". */
const withoutCopyNumber = (name: string) => name.replace(/ ?\(\d+\)(?=\.\w+$)/, "");

/** A project with the files that it names, and the files that are left. A browser gives no folders, only names. */
function filled(start: Project, offered: TextFile[]): { project: Project; unused: TextFile[] } {
  const left = new Set(offered);
  const project = completed(start, (path) => {
    const file = [...left].find(({ name }) => [name, withoutCopyNumber(name)].includes(baseName(path)));
    return file && left.delete(file) ? file.text : undefined;
  });
  return { project, unused: [...left] };
}

/** The projects that some files make. The first is that of the file which has use for the most of the others. */
function projectsOf(files: TextFile[], all = files): Project[] {
  const each = files.map((main) => {
    const others = all.filter((file) => file !== main);
    const { project, unused } = filled({ main: main.name, files: { [main.name]: main.text } }, others);
    return { project, left: files.filter((file) => unused.includes(file)) };
  });
  const [first] = each.toSorted((a, b) => a.left.length - b.left.length);
  return first ? [first.project, ...projectsOf(first.left, all)] : [];
}

export interface Opened {
  projects: Project[];
  /** There is one: the current project, with files that were missing. */
  completes: boolean;
}

/** The projects in some chosen files. If they are all files that `current` was missing, they complete it. */
export async function projectsFrom(chosen: File[], current?: Project): Promise<Opened> {
  const newestFirst = chosen.toSorted((a, b) => b.lastModified - a.lastModified);
  const files = await Promise.all(newestFirst.map(async (file) => ({ name: file.name, text: await textOf(file) })));
  const whole = current && filled(current, files);
  if (whole?.unused.length === 0) return { projects: [whole.project], completes: true };
  const reports = files.filter(({ name }) => PAGE_FILE.test(name));
  const texts = files.filter((file) => !reports.includes(file));
  return { projects: [...projectsOf(texts), ...reports.map(projectInReport)], completes: false };
}
