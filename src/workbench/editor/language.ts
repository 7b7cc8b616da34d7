import { yaml, yamlLanguage } from "@codemirror/lang-yaml";
import { LanguageSupport, StreamLanguage } from "@codemirror/language";
import { parseMixed } from "@lezer/common";
import { ruleStretch } from "./rule-stretch.ts";
import { TOKENS } from "./rule-tokens.ts";

const ruleText = StreamLanguage.define({
  token(stream) {
    const found = TOKENS.find(([pattern]) => stream.match(pattern));
    if (!found) stream.next();
    return found?.[1] ?? null;
  },
});

/** YAML, in which rule text has its own colours. */
export const scenarioLanguage = new LanguageSupport(
  yamlLanguage.configure({
    wrap: parseMixed(({ node }, input) => {
      const stretch = ruleStretch(node, (from, to) => input.read(from, to));
      if (!stretch) return null;
      return { parser: ruleText.parser, overlay: stretch.from > node.from ? [stretch] : undefined };
    }),
  }),
  yaml().support,
);
