import type { Completion, CompletionContext, CompletionResult, CompletionSource } from "@codemirror/autocomplete";
import { yamlLanguage } from "@codemirror/lang-yaml";
import type { Word } from "../word.ts";
import { keyPath } from "./key-path.ts";
import { firstOfEachName, fits, nameOf, namesIn, settingPath } from "./vocabulary.ts";

/** A key, perhaps dotted, or a value after its colon, as far as it has been typed. */
const TYPING = /(?:^\s*(?:- )?|[{,]\s*)([\w.-]*)(: +[\w-]*)?$/;

/** A line that has got as far as a comment, or into quotes. */
const IN_PROSE = /^(?:[^"#]|"[^"]*")*(?:#|"[^"]*$)/;

export interface Offer extends Completion {
  meaning?: string;
}

const offerOf = (word: Word): Offer => ({ label: nameOf(word), meaning: word.meaning });

/** The keys of the maps that are open at the end of a text. A made-up entry makes the half-typed line whole. */
function pathAtEnd(before: string): string[] {
  const text = `${before}key: value`;
  const pair = yamlLanguage.parser.parse(text).resolveInner(before.length, 1);
  return keyPath(pair, (from, to) => text.slice(from, to)).slice(0, -1);
}

/** In a block of rule text: the clause's own names, the settings, the functions and the keywords. Undefined anywhere else. */
function ruleCompletion(context: CompletionContext, words: Word[]): CompletionResult | null | undefined {
  const before = context.state.sliceDoc(0, context.pos);
  const node = yamlLanguage.parser.parse(before).resolveInner(before.length, -1);
  if (!node.name.startsWith("BlockLiteral")) return undefined;
  const typed = context.matchBefore(/[a-z]\w\w+/i);
  if (!typed) return null;
  const block = keyPath(node, (from, to) => before.slice(from, to));
  const names = firstOfEachName([...namesIn(block, words), ...words.filter(({ ofRules }) => ofRules)]).map(offerOf);
  // A looser match would offer one of these for most names of the writer's own.
  const isWhole = names.some(({ label }) => label === typed.text);
  return { from: typed.from, options: isWhole ? [] : names.filter(({ label }) => label.startsWith(typed.text)) };
}

/** Offers the keys that may stand at the cursor, and after a colon their values. */
export const completionFrom =
  (words: () => Word[]): CompletionSource =>
  (context) => {
    const { state, pos, explicit } = context;
    const line = state.doc.lineAt(pos);
    const soFar = line.text.slice(0, pos - line.from);
    if (IN_PROSE.test(soFar)) return null;
    const inRule = ruleCompletion(context, words());
    if (inRule !== undefined) return inRule;
    const [, key, value] = TYPING.exec(soFar) ?? [];
    if (key === undefined || (key === "" && !explicit)) return null;
    const typed = key.split(".");
    const open = pathAtEnd(state.sliceDoc(0, pos - key.length - (value?.length ?? 0)));
    if (value !== undefined) {
      const path = settingPath([...open, ...typed]);
      const values = words().find((word) => word.values && fits(word.path, path))?.values ?? [];
      return { from: pos - value.replace(/^: +/, "").length, options: values.map((label) => ({ label })) };
    }
    const path = settingPath([...open, ...typed.slice(0, -1)]);
    const isNested = path.length === 0 && open.length > 0;
    const offered = words().filter(
      ({ path: its, ofRules }) => !ofRules && fits(its.slice(0, -1), path) && its.at(-1) !== "*",
    );
    return {
      from: pos - (typed.at(-1)?.length ?? 0),
      options: firstOfEachName(offered)
        .map(offerOf)
        .filter(({ label }) => !isNested || /^(setup|rules|vars|change|play)$/.test(label))
        .map(({ label, meaning }) => ({
          label,
          meaning,
          apply: isNested || line.text.includes(":", pos - line.from) ? label : `${label}: `,
        })),
    };
  };
