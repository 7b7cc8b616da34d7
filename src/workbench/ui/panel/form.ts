import { isSeq } from "yaml";
import { formatPath, parsePath } from "../../../scenario/syntax/paths.ts";
import { allParts, type Collection, type Control, type Item, type Part } from "../../controls.ts";
import { type Change, REMOVE } from "../../text/change.ts";
import { homeOf } from "../../text/home.ts";
import type { Spot } from "../../text/locate.ts";
import type { Engine } from "../use-engine.ts";
import { isUnder, isWithin, Places } from "./places.ts";

/** `control` is the path of the control that is being moved, if that is what changes them. */
export type SetChanges = (changes: Change[], control?: string) => void;

/** What the controls show and do: the reader's changes, in the order in which they were made. */
export class Form {
  private readonly parts: Map<string, Part>;
  private readonly places = new Places((path) => this.parts.get(path)?.kind === "map");
  /** For each change, the path of the control that now shows it. One that has been removed has none. */
  private readonly shownAt: (string | undefined)[];

  constructor(
    private readonly engine: Engine,
    private readonly changes: Change[],
    private readonly setChanges: SetChanges,
  ) {
    const parts = allParts(engine.controls?.sections.flatMap((section) => section.parts) ?? []);
    this.parts = new Map(parts.map((part) => [part.path, part]));
    this.shownAt = changes.map(([path], index) =>
      this.removesItem(changes[index]) ? undefined : this.places.after(path, changes.slice(index + 1)),
    );
  }

  /** A null that is typed in a box is that control's value. */
  private removesItem([path, text]: Change): boolean {
    return text === REMOVE && (/\.\d+$/.test(path) || this.parts.get(path)?.kind !== "control");
  }

  /** Whether the items on screen are the scenario's, so that a place in a list means what it seems to. */
  get isSettled(): boolean {
    return this.engine.controls?.project === this.engine.project;
  }

  typed(path: string): string | undefined {
    return this.changes[this.shownAt.lastIndexOf(path)]?.[1];
  }

  private originalAt(path: string): Part | undefined {
    const removals = this.changes.filter((change) => this.removesItem(change));
    return this.engine.original?.parts.get(this.places.before(path, removals) ?? "");
  }

  /** A control as it was before any change. Its slider keeps that range. */
  original({ path }: Control): Control | undefined {
    const part = this.originalAt(path);
    return part?.kind === "control" ? part : undefined;
  }

  /** A switch takes its parts with it. */
  private without(path: string): Change[] {
    return this.changes.filter(([other], index) => {
      const shown = this.shownAt[index];
      return !(shown === undefined ? isUnder(other, path) : isWithin(shown, path));
    });
  }

  set(control: Control, text: string): void {
    const { path } = control;
    const original = this.original(control);
    const isAsBefore = original?.value === text && !original.derived;
    this.setChanges(isAsBefore ? this.without(path) : [...this.without(path), [path, text]], path);
  }

  reset(path: string): void {
    this.setChanges(this.without(path));
  }

  /**
   * A list that the scenario's own text does not spell out is written there first. It is written as it was before any
   * change, and ahead of them all, so that each can still be taken back.
   */
  private changeItems(collection: Collection, change: Change, isSpelledOut: boolean): void {
    const { kind, path, whole = "" } = collection;
    const original = this.originalAt(path);
    if (kind === "map" || isSpelledOut) this.setChanges([...this.changes, change]);
    else if (original?.kind === "list" && original.whole !== undefined)
      this.setChanges([[original.path, original.whole], ...this.changes, change]);
    else this.setChanges([...this.changes, [path, whole], change]);
  }

  private listHome(path: string): Spot | undefined {
    const home = this.engine.project && homeOf(this.engine.project, parsePath(path) ?? []);
    return isSeq(home?.node) ? home : undefined;
  }

  add(collection: Collection, path: string, value: string): void {
    this.changeItems(collection, [path, value], this.listHome(path)?.rest.length === 1);
  }

  remove(collection: Collection, { path }: Item): void {
    this.changeItems(collection, [path, REMOVE], this.listHome(collection.path)?.rest.length === 0);
  }

  /** The items that have been removed from a collection, each by its name or its first place. */
  removedFrom({ path }: Collection): { key: string; bringBack(): void }[] {
    const { changes, places } = this;
    return changes.flatMap((change, index) => {
      const keys = this.removesItem(change) ? (parsePath(change[0]) ?? []) : [];
      const isOwn = places.after(formatPath(keys.slice(0, -1)), changes.slice(index + 1)) === path;
      const rest = isOwn && places.withoutRemoval(changes, index);
      const first = parsePath(places.before(change[0], changes.slice(0, index)) ?? change[0]);
      return rest ? [{ key: first?.at(-1) ?? "", bringBack: () => this.setChanges(rest) }] : [];
    });
  }

  takeBackLast(): void {
    this.setChanges(this.changes.slice(0, -1));
  }

  /** The nearest control or collection that holds a path. */
  private holderOf(path: string): string {
    return [...this.parts.keys()].findLast((other) => isWithin(path, other)) ?? "";
  }

  /** The problems to show at a control: those of its own change, and if it was the last, those that no change owns. */
  problemsAt(path: string): string[] {
    const { problems = [], changes = [] } = this.engine.refused ?? {};
    const changed = changes.map(([other]) => this.holderOf(other));
    const placeOf = (own: string) => (changed.includes(own) ? own : (changed.at(-1) ?? own));
    return problems.filter((problem) => placeOf(this.holderOf(problem.path)) === path).map(({ message }) => message);
  }
}
