import type { Word } from "../word.ts";

// The editor is a script of its own, so that a report carries none of it. The studio finds it on `window`.

/** A mistake in the text. Lines and columns count from 1. */
export interface Mistake {
  line: number;
  column: number;
  message: string;
}

export interface EditorHost {
  /** `overtypes` says that the edit took the place of a selection. */
  onEdit(text: string, overtypes: boolean): void;
  words(): Word[];
}

export interface Editor {
  /** Brings the text up to date, and scrolls to what changed. */
  show(text: string): void;
  mark(mistakes: Mistake[]): void;
  goTo(line: number, column: number): void;
  destroy(): void;
}

declare global {
  interface Window {
    createEditor(parent: HTMLElement, text: string, host: () => EditorHost): Editor;
  }
}
