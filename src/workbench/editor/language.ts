import { yaml, yamlLanguage } from "@codemirror/lang-yaml";
import { LanguageSupport, StreamLanguage } from "@codemirror/language";
import { parseMixed } from "@lezer/common";
import { keyPath } from "./key-path.ts";

/** How words are coloured. It only has to look right: the rule's own parser finds the mistakes. */
const TOKENS: [RegExp, string | null][] = [
  [/^#.*/, "comment"],
  [/^"[^"]*"?/, "string"],
  [/^(if|else|elif|repeat|while|break|end step|say|choose|and|or|not|mod)\b/i, "keyword"],
  // These are keywords only where a name could not stand.
  [/^(table(?= +[^-+=\s].*:)|for(?= +\S+ +in\b)|(in|of)(?= +[^-+*/=<>\s]| +-\d)|nothing(?=\s*(#|$)))/i, "keyword"],
  [/^(?!d\()\p{L}[\p{L}\p{N}_]*(?=\()/iu, "variableName.function"],
  [/^(true|false)\b/i, "bool"],
  [/^\d*d(\d+|%|f\b|(?=\())[a-z\d!]*/i, "atom"],
  [/^\d+(\.\d+)?%?/, "number"],
  [/^[\p{L}\p{N}_]+/u, null],
];

const ruleText = StreamLanguage.define({
  token(stream) {
    const found = TOKENS.find(([pattern]) => stream.match(pattern));
    if (!found) stream.next();
    return found?.[1] ?? null;
  },
});

const PROSE = /^(title|name|summary|meaning|label|labels|system|extends|variant)$/;

/** YAML, in which blocks and plain values other than prose are coloured as rule text. */
export const scenarioLanguage = new LanguageSupport(
  yamlLanguage.configure({
    wrap: parseMixed(({ name, node }, input) => {
      const isValue = name === "BlockLiteralContent" || (name === "Literal" && node.parent?.name !== "Key");
      const key = isValue ? keyPath(node, (from, to) => input.read(from, to)).at(-1) : undefined;
      return key === undefined || PROSE.test(key) ? null : { parser: ruleText.parser };
    }),
  }),
  yaml().support,
);
