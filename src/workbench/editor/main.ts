import {
  acceptCompletion,
  autocompletion,
  moveCompletionSelection,
  selectedCompletion,
} from "@codemirror/autocomplete";
import { defaultKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { Transaction } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { difference } from "../text/difference.ts";
import { completionFrom, type Offer } from "./completion.ts";
import type { Mistake } from "./contract.ts";
import { meaningsFrom } from "./hover.ts";
import { scenarioLanguage } from "./language.ts";
import { newLine } from "./new-line.ts";
import { proseElement } from "./prose-element.ts";
import { theme } from "./theme.ts";
import { wrapping } from "./wrapping.ts";

/** Takes the offer that is chosen, or else the first. */
function complete(view: EditorView): boolean {
  if (!selectedCompletion(view.state)) moveCompletionSelection(true)(view);
  return acceptCompletion(view);
}

/** It comes after the offer's label, which the editor places at 50. */
const offerMeaning = {
  position: 80,
  render: ({ meaning }: Offer) => (meaning ? proseElement(meaning, "cm-offerMeaning") : null),
};

window.createEditor = (parent, doc, host) => {
  const view = new EditorView({
    parent,
    doc,
    extensions: [
      scenarioLanguage,
      theme,
      lineNumbers(),
      lintGutter(),
      highlightActiveLine(),
      bracketMatching(),
      // With no offer chosen beforehand, Enter starts a new line and leaves the word as it was typed.
      autocompletion({
        override: [completionFrom(() => host().words())],
        icons: false,
        selectOnOpen: false,
        addToOptions: [offerMeaning],
      }),
      meaningsFrom(() => host().words()),
      keymap.of([
        { key: "Tab", run: complete },
        { key: "Enter", run: newLine, shift: newLine },
        indentWithTab,
        ...defaultKeymap,
      ]),
      wrapping,
      EditorView.contentAttributes.of({ "aria-label": "Scenario" }),
      EditorView.updateListener.of(({ transactions, state, startState }) => {
        if (transactions.some((one) => one.docChanged && !one.annotation(Transaction.remote)))
          host().onEdit(state.doc.toString(), !startState.selection.main.empty);
      }),
    ],
  });
  const offsetOf = (line: number, column: number) => {
    const { from, to } = view.state.doc.line(Math.max(1, Math.min(line, view.state.doc.lines)));
    return Math.min(to, from + column - 1);
  };
  const diagnostic = ({ line, column, message }: Mistake) => {
    const from = offsetOf(line, column);
    const word = /^[^\s,:{}[\]]*/.exec(view.state.sliceDoc(from, from + 60))?.[0] ?? "";
    const renderMessage = () => proseElement(message, "cm-message");
    return { from, to: from + word.length, message, renderMessage, severity: "error" as const };
  };
  return {
    show(text) {
      const old = view.state.doc.toString();
      if (old === text) return;
      const changes = difference(old, text);
      const anchor = changes.from + changes.insert.length;
      // Only the editor scrolls. On a phone, the page must stay on the answer.
      view.dispatch({ changes, selection: { anchor }, annotations: Transaction.remote.of(true) });
      const { top, bottom } = view.lineBlockAt(anchor);
      const { scrollDOM } = view;
      if (top < scrollDOM.scrollTop || bottom > scrollDOM.scrollTop + scrollDOM.clientHeight)
        scrollDOM.scrollTop = top - scrollDOM.clientHeight / 2;
    },
    mark: (mistakes) => view.dispatch(setDiagnostics(view.state, mistakes.map(diagnostic))),
    goTo(line, column) {
      view.dispatch({ selection: { anchor: offsetOf(line, column) }, scrollIntoView: true });
      view.focus();
    },
    destroy: () => view.destroy(),
  };
};
