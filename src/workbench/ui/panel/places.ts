import { type Change, isInsertion, REMOVE } from "../../text/change.ts";

// When an item leaves or joins a list, those after it move, and so a path means one thing before and another after.

export const isUnder = (path: string, holder: string): boolean => path.startsWith(`${holder}.`);

export const isWithin = (path: string, holder: string): boolean => path === holder || isUnder(path, holder);

/** How far a change moves the items of a list that come after it. */
const shiftOf = (change: Change): number => (change[1] === REMOVE ? -1 : isInsertion(change) ? 1 : 0);

/** Follows paths through removals and insertions. `isMap` tells a name that is a number from a place in a list. */
export class Places {
  constructor(private readonly isMap: (path: string) => boolean) {}

  /** The path, moved `by` places if it lies in the same list as `item`, at or after it. */
  private shifted(path: string, item: string, by: number): string {
    const [, list, place] = /^(.*)\.(\d+)$/.exec(item) ?? [];
    if (by === 0 || list === undefined || this.isMap(list) || !isUnder(path, list)) return path;
    return list + path.slice(list.length).replace(/^\.(\d+)/, (all, own) => (+own >= +place ? `.${+own + by}` : all));
  }

  /** What a path is called after some changes. Undefined if they remove it. */
  after(path: string, changes: readonly Change[]): string | undefined {
    let now = path;
    for (const [other, text] of changes) {
      if (text === REMOVE && isWithin(now, other)) return undefined;
      now = this.shifted(now, other, shiftOf([other, text]));
    }
    return now;
  }

  /** What a path was called before some changes. Undefined if they added it, or it only has a removed name. */
  before(path: string, changes: readonly Change[]): string | undefined {
    const then = changes.reduceRight((so, change) => this.shifted(so, change[0], -shiftOf(change)), path);
    return this.after(then, changes) === path ? then : undefined;
  }

  /** The changes as they would be had the removal at `index` not been made. Undefined if its name is taken again. */
  withoutRemoval(changes: readonly Change[], index: number): Change[] | undefined {
    const rest = changes.slice(0, index);
    let [item] = changes[index];
    for (const [path, text] of changes.slice(index + 1)) {
      const change: Change = [this.shifted(path, item, 1), text];
      const next = this.after(item, [change]);
      if (next === undefined || isWithin(change[0], item)) return undefined;
      item = next;
      rest.push(change);
    }
    return rest;
  }
}
