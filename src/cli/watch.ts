import { unwatchFile, watchFile } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";
import { Refusal } from "../errors.ts";
import { tellUser } from "./terminal.ts";

const POLL = 150;

/** Files that are being watched. Polling follows a file that an editor replaces, and one that is missing for now. */
class Watched extends Set<string> {
  constructor(private readonly onChange: () => void) {
    super();
  }

  override add(file: string): this {
    if (!this.has(file))
      watchFile(file, { interval: POLL }, (now, before) => now.mtimeMs !== before.mtimeMs && this.onChange());
    return super.add(file);
  }
}

/** Does `work` again, for ever, whenever a file that it has added to `seen` changes. A change stops work under way. */
export async function watching(work: (seen: Set<string>, signal: AbortSignal) => Promise<void>): Promise<never> {
  for (;;) {
    const stale = new AbortController();
    const changed = new Promise((resume) => stale.signal.addEventListener("abort", resume));
    const seen = new Watched(() => stale.abort());
    try {
      await work(seen, stale.signal);
    } catch (error) {
      if (error instanceof Refusal) tellUser(error.message);
      else if (!stale.signal.aborted) throw error;
    }
    if (!stale.signal.aborted) tellUser("Watching for changes. Ctrl-C stops.");
    await changed;
    for (const file of seen) unwatchFile(file);
    await pause(POLL / 3);
  }
}
