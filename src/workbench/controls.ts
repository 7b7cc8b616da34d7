import { capitalized, singular } from "../words.ts";

// The panel, as plain data. The worker makes it from the settings' declarations, and the page draws it.

export interface Control {
  kind: "control";
  path: string;
  label: string;
  /** It belongs to a skill, a phase or the like, and its label does not say which. */
  isInItem?: boolean;
  description?: string;
  value: string;
  /** Its value follows other settings until one is typed, so typing the same value is still a change. */
  derived?: boolean;
  /** Its box may be left empty. */
  isOptional?: boolean;
  options?: string[];
  /** For a switch: the value that turns it on. */
  on?: string;
  slider?: { min: number; max: number; step: number };
}

export interface Item {
  path: string;
  label: string;
  parts: Part[];
}

/** Things that can be added and removed, such as skills, which have names, or phases, which have places. */
export interface Collection {
  kind: "map" | "list";
  path: string;
  label: string;
  description?: string;
  items: Item[];
  /** What to ask about a new item. The key is empty where the item is one plain value. */
  blank: [key: string, control: Control][];
  /** All of it as YAML. Absent if the cases differ in it, and then nothing can be added or removed. */
  whole?: string;
}

export type Part = Control | Collection;

export interface Section {
  title: string;
  folded?: boolean;
  parts: Part[];
}

/** What an item is called, from its name or its place. */
export const itemLabel = ({ kind, label }: Pick<Collection, "kind" | "label">, key: string): string =>
  kind === "map" ? key : `${capitalized(singular(label))} ${key}`;

/** Some parts, and all that they hold. */
export const allParts = (parts: readonly Part[]): Part[] =>
  parts.flatMap((part) => [
    part,
    ...(part.kind === "control" ? [] : allParts(part.items.flatMap((item) => item.parts))),
  ]);
