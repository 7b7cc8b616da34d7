import { EditorSelection, type StateCommand } from "@codemirror/state";

/** A line that ends in a colon, or in the `|` that starts a block, but for a comment after it. */
const OPENS = /^(?:[^"#]|"[^"]*")*:(?: +[|>][-+]?)?\s*(?:#.*)?$/;

/** The indentation of the line that follows some text. A key after a list's dash stands further in than the dash. */
function indentationAfter(text: string): string {
  const width = OPENS.test(text) ? text.search(/[^ -]|-\S/) + 2 : text.search(/[^ ]|$/);
  return " ".repeat(width);
}

/** Starts a new line: further in after a colon, and otherwise as far in as this one. */
export const newLine: StateCommand = ({ state, dispatch }) => {
  const edit = state.changeByRange(({ from, to }) => {
    const before = state.sliceDoc(state.doc.lineAt(from).from, from);
    const after = state.sliceDoc(to, state.doc.lineAt(to).to);
    const insert = `\n${indentationAfter(before)}`;
    // Within the indentation, the spaces after the cursor are the rest of it.
    const spaces = before.trim() === "" ? 0 : after.search(/[^ ]|$/);
    return { changes: { from, to: to + spaces, insert }, range: EditorSelection.cursor(from + insert.length) };
  });
  dispatch(state.update(edit, { scrollIntoView: true, userEvent: "input" }));
  return true;
};
