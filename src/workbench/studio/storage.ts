import { lazily } from "../../lazily.ts";
import { asProject, isSameProject, type Project } from "../text/project.ts";
import { attempt } from "./attempt.ts";
import type { History } from "./history.ts";

// The browser keeps each piece of work with its history, and each tab remembers what it has open.

export interface Work extends History {
  id: string;
  /** It came from a file, or has been saved to one. */
  hasFile?: boolean;
}

export type Kept = Work & { time: number };

const [KEPT, OPEN] = ["whetstone-work-", "whetstone-open"];

/** By id: the work that the browser would not take whole, which lasts only as long as the page. */
const refused = new Map<string, Kept>();

/** By id: the project in the browser's storage that this tab's edits build on. */
const seen = new Map<string, Project>();

/** A browser that is short of room clears storage, unless it has agreed to keep it. It may ask the reader, so ask once. */
const askToPersist = lazily(async () => navigator.storage?.persist?.().catch(() => false));

/** Work that an earlier version stored has no history. */
function read(storage: () => Storage, key: string): (Kept & { start?: string; isRefused?: boolean }) | undefined {
  const stored = attempt(() => JSON.parse(storage().getItem(key) ?? ""));
  const project = asProject(stored?.project);
  return project && { past: [], future: [], ...stored, project };
}

/** Where there is no room for the history, the text goes alone. Returns how much the browser took. */
function write<T extends Work>(storage: () => Storage, key: string, work: T): "all" | "text" | "nothing" {
  const takes = (some: T) => attempt(() => storage().setItem(key, JSON.stringify(some)) ?? true);
  return takes(work) ? "all" : takes({ ...work, past: [], future: [] }) ? "text" : "nothing";
}

const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

export const newWork = (project: Project): Work => ({ id: newId(), project, past: [], future: [] });

/** Keeps a piece of work, and returns it. If another tab has changed it meanwhile, this one goes on under a new id. */
export function keep(work: Work): Work {
  const [stored, known] = [read(() => localStorage, KEPT + work.id), seen.get(work.id)];
  const isOvertaken = stored && ![known, work.project].some((own) => own && isSameProject(own, stored.project));
  const { project, past, future, hasFile } = work;
  const kept = { id: isOvertaken ? newId() : work.id, project, past, future, hasFile, time: Date.now() };
  const taken = write(() => localStorage, KEPT + kept.id, kept);
  askToPersist();
  refused.delete(work.id);
  if (taken !== "all") refused.set(kept.id, kept);
  if (taken !== "nothing") seen.set(kept.id, project);
  return kept;
}

/** Notes that a piece of work is in a file. An example that has not been edited is still not kept. */
export function withFile(work: Work): Work {
  const filed = { ...work, hasFile: true };
  return !work.hasFile && keptWork().some(({ id }) => id === work.id) ? keep(filed) : filed;
}

/** Keeps a project that came from outside the page. If the same is kept already, that one is returned. */
export const keepNew = (project: Project): Work =>
  keptWork().find((work) => isSameProject(work.project, project)) ?? keep(newWork(project));

/** Whether anything would go with the page. */
export const hasRefusedWork = (): boolean => refused.size > 0;

export function forget({ id }: Work): void {
  refused.delete(id);
  attempt(() => localStorage.removeItem(KEPT + id));
}

/** The newest first. */
export function keptWork(): Kept[] {
  const stored = (attempt(() => Object.keys(localStorage)) ?? []).flatMap(
    (key) => (key.startsWith(KEPT) && read(() => localStorage, key)) || [],
  );
  return [...stored.filter(({ id }) => !refused.has(id)), ...refused.values()].sort((a, b) => b.time - a.time);
}

/** `start` is what the page itself opens on. When the command writes the page again for a changed file, that wins. */
export function rememberOpen(work: Work | undefined, start: Project | undefined): void {
  const isRefused = work && refused.has(work.id);
  if (work && !isRefused) seen.set(work.id, work.project);
  // A reload must not bring back an older text than the one that is kept.
  attempt(() => sessionStorage.removeItem(OPEN));
  if (work) write(() => sessionStorage, OPEN, { ...work, isRefused, start: JSON.stringify(start) });
}

export function lastOpen(start: Project | undefined): Work | undefined {
  const open = read(() => sessionStorage, OPEN);
  const work = open?.isRefused ? keep(open) : open;
  return open?.start === JSON.stringify(start) ? work : undefined;
}
