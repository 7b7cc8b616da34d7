import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

/** The page's own colours, so that the editor follows it into the dark. */
export const theme = [
  EditorView.theme({
    "&": { height: "100%", fontSize: "13px" },
    "&.cm-focused": { outline: "none" },
    ".cm-scroller": { fontFamily: "ui-monospace, Menlo, Consolas, monospace", lineHeight: "1.55" },
    ".cm-content": { caretColor: "var(--ink)", padding: "10px 0" },
    ".cm-gutters": { background: "var(--paper)", color: "var(--quiet)", border: "none" },
    ".cm-activeLine": { background: "var(--panel)" },
    ".cm-tooltip": { background: "var(--paper)", border: "1px solid var(--line)", maxWidth: "min(460px, 90vw)" },
    ".cm-tooltip.cm-tooltip-autocomplete > ul": { maxWidth: "100%", minWidth: "0", maxHeight: "18em" },
    ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { padding: "3px 8px", whiteSpace: "normal" },
    ".cm-offerMeaning, .cm-meaning, .cm-message": { fontFamily: "system-ui, sans-serif", lineHeight: "1.35" },
    ".cm-offerMeaning": { fontSize: "12px", opacity: 0.8 },
    ".cm-meaning": { padding: "6px 8px" },
    ".cm-meaning > code:first-child": { display: "block", fontWeight: "600" },
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.propertyName, color: "var(--accent)" },
      { tag: tags.function(tags.variableName), color: "var(--keyword)" },
      { tag: tags.comment, color: "var(--quiet)", fontStyle: "italic" },
      { tag: tags.string, color: "var(--pass)" },
      { tag: tags.keyword, color: "var(--keyword)", fontWeight: "600" },
      { tag: [tags.number, tags.bool], color: "var(--number)" },
      { tag: tags.atom, color: "var(--number)", fontWeight: "600" },
    ]),
  ),
];
