import type { Extension } from "@codemirror/state";
import {
  activateHover,
  closeHoverTooltips,
  type EditorView,
  hasHoverTooltips,
  hoverTooltip,
  keymap,
} from "@codemirror/view";
import type { Word } from "../word.ts";
import { meaningAt } from "./meaning.ts";
import { proseElement } from "./prose-element.ts";

function explainAtCursor(view: EditorView): boolean {
  const { head } = view.state.selection.main;
  activateHover(view, head, /\w/.test(view.state.sliceDoc(head, head + 1)) ? 1 : -1);
  return true;
}

function close(view: EditorView): boolean {
  if (hasHoverTooltips(view.state)) view.dispatch({ effects: closeHoverTooltips });
  // Escape must also let the next Tab leave the editor.
  return false;
}

/** Says what the word under the pointer means, and with F1 the word at the cursor. */
export const meaningsFrom = (words: () => Word[]): Extension => [
  hoverTooltip(
    ({ state }, position, side) => {
      const text = state.doc.toString();
      const found = meaningAt(text, Math.max(0, side < 0 ? position - 1 : position), words());
      if (!found) return null;
      const { from, to, meaning } = found;
      const dom = proseElement(`\`${text.slice(from, to)}\` ${meaning}`, "cm-meaning");
      return { pos: from, end: to, above: true, create: () => ({ dom }) };
    },
    { hideOnChange: true },
  ),
  keymap.of([
    { key: "F1", run: explainAtCursor },
    { key: "Escape", run: close },
  ]),
];
