import { createContext } from "preact";
import { isSeq } from "yaml";
import { formatPath, parsePath } from "../../../scenario/syntax/paths.ts";
import { allParts, type Collection, type Control, type Item, type Part } from "../../controls.ts";
import { type Change, CLEAR, INSERT, isInsertion, REMOVE } from "../../text/change.ts";
import { homeOf } from "../../text/home.ts";
import type { Spot } from "../../text/locate.ts";
import type { Engine } from "../use-engine.ts";
import type { Blamed } from "./blame.ts";
import { entryFor, entryOf, mapNamedAt } from "./new-name.ts";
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
    readonly engine: Engine,
    private readonly changes: Change[],
    private readonly setChanges: SetChanges,
    private readonly problems: Blamed[],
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
    const text = this.changes[this.shownAt.lastIndexOf(path)]?.[1];
    return text === CLEAR ? "" : text;
  }

  private originalAt(path: string): Part | undefined {
    const moves = this.changes.filter((change) => this.removesItem(change) || isInsertion(change));
    return this.engine.original?.parts.get(this.places.before(path, moves) ?? "");
  }

  /** A control as it was before any change. Its slider keeps that range. */
  original({ path }: Control): Control | undefined {
    const part = this.originalAt(path);
    return part?.kind === "control" ? part : undefined;
  }

  private mapNamedAt(path: string): Collection | undefined {
    return mapNamedAt(path, this.engine.original?.parts.values() ?? []);
  }

  /** A switch takes its parts with it, and a new name its entry. */
  private without(path: string): Change[] {
    const map = this.mapNamedAt(path);
    const entry = map && entryOf(map, this.changes, this.shownAt.lastIndexOf(path));
    return this.changes.filter(([other], index) => {
      const shown = this.shownAt[index];
      return this.changes[index] !== entry && !(shown === undefined ? isUnder(other, path) : isWithin(shown, path));
    });
  }

  set(control: Control, text: string): void {
    const { path } = control;
    const original = this.original(control);
    const isAsBefore = original?.value === text && !original.derived;
    const [others, map] = [this.without(path), this.mapNamedAt(path)];
    const change: Change = [path, control.isOptional && text === "" ? CLEAR : text];
    this.setChanges(isAsBefore ? others : [...others, ...(map ? entryFor(map, text, others) : []), change], path);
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

  insertBefore(collection: Collection, { path }: Item, value: string): void {
    this.changeItems(collection, [path, INSERT + value], this.listHome(collection.path)?.rest.length === 0);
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

  /** Takes back the last change to a collection, or else the last of all. */
  takeBackLast({ path }: Collection): void {
    const last = this.changes.findLastIndex(([other]) => isWithin(other, path));
    this.setChanges(this.changes.toSpliced(last, 1));
  }

  /** The nearest control or collection that holds a path. */
  private holderOf(path: string): string {
    return [...this.parts.keys()].findLast((other) => isWithin(path, other)) ?? "";
  }

  /** A message with the label of each setting in place of its path. */
  private labelled(message: string): string {
    return message.replace(
      /`?\b((?:setup|rules|vars)(?:\.\w+)+)`?/g,
      (all, path) => this.parts.get(path)?.label ?? all,
    );
  }

  /** The problems to show at a control: those of its own change, and those that it brought about elsewhere. */
  problemsAt(path: string): string[] {
    const changed = (this.engine.refused?.changes ?? []).map(([other]) => this.holderOf(other));
    const placeOf = (problem: Blamed) => {
      const own = this.holderOf(problem.path);
      return changed.includes(own) || problem.cause === undefined ? own : this.holderOf(problem.cause);
    };
    return this.problems.filter((problem) => placeOf(problem) === path).map(({ message }) => this.labelled(message));
  }
}

/** The form of the panel, for the buttons that a page puts into it. */
export const PanelForm = createContext<Form | undefined>(undefined);
