import { h, render } from "preact";
import { Prose } from "../../report/page/prose.tsx";

/** A message or a meaning, for the editor's own tooltips and lists. */
export function proseElement(text: string, className: string): HTMLElement {
  const element = Object.assign(document.createElement("div"), { className });
  render(h(Prose, { text }), element);
  return element;
}
