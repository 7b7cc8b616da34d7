import { keptWork, type Work } from "./storage.ts";

// The gallery and the open work each have an entry in the browser's history, so that Back and Forward go between them.

/** By id: what this page has had open. An example that has not been edited is kept nowhere else. */
const visited = new Map<string, Work>();

const idInHistory = (): string | undefined => history.state?.work;

/** Tells the browser's history what is open. No work means the gallery. */
export function noteVisit(work: Work | undefined): void {
  if (work) visited.set(work.id, work);
  if (work?.id === idInHistory()) return;
  history[work && idInHistory() ? "replaceState" : "pushState"]({ work: work?.id }, "");
}

/** Work that has been forgotten does not come back with Back. */
export const forgetVisit = ({ id }: Work): void => void visited.delete(id);

/** Calls `open` with what Back or Forward leads to. */
export function followHistory(open: (work: Work | undefined) => void): void {
  addEventListener("popstate", () => {
    // An address with a fragment is a link, which opens itself.
    if (location.hash) return;
    const id = idInHistory() ?? "";
    const work = keptWork().find((kept) => kept.id === id) ?? visited.get(id);
    if (!work) history.replaceState(null, "");
    open(work);
  });
}
