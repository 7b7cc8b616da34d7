import type { CompletionContext, CompletionResult, CompletionSource } from "@codemirror/autocomplete";
import { yamlLanguage } from "@codemirror/lang-yaml";
import type { Word } from "../word.ts";
import { keyPath } from "./key-path.ts";

/** A key, perhaps dotted, or a value after its colon, as far as it has been typed. */
const TYPING = /(?:^\s*(?:- )?|[{,]\s*)([\w.-]*)(: +[\w-]*)?$/;

/** A line that has got as far as a comment, or into quotes. */
const IN_PROSE = /^(?:[^"#]|"[^"]*")*(?:#|"[^"]*$)/;

/** Variants, the sweep and `set` hold the same settings as the file itself. */
function settingPath(path: string[]): string[] {
  if (path[0] === "variants" && path.length >= 2) return path.slice(2);
  return path[0] === "sweep" || path[0] === "set" ? path.slice(1) : path;
}

const fits = (pattern: string[], path: string[]) =>
  pattern.length === path.length && pattern.every((key, index) => key === "*" || key === path[index]);

/** The keys of the maps that are open at the end of a text. A made-up entry makes the half-typed line whole. */
function pathAtEnd(before: string): string[] {
  const text = `${before}key: value`;
  const pair = yamlLanguage.parser.parse(text).resolveInner(before.length, 1);
  return keyPath(pair, (from, to) => text.slice(from, to)).slice(0, -1);
}

/** In a block of rule text: the clause's own names, the settings and the functions. Undefined anywhere else. */
function ruleCompletion(context: CompletionContext, words: Word[]): CompletionResult | null | undefined {
  const before = context.state.sliceDoc(0, context.pos);
  const node = yamlLanguage.parser.parse(before).resolveInner(before.length, -1);
  if (!node.name.startsWith("BlockLiteral")) return undefined;
  const block = settingPath(keyPath(node, (from, to) => before.slice(from, to)));
  const isSetting = (path: string[]) => path.length === 2 && /^(setup|rules)$/.test(path[0]);
  const names = words.filter(({ path, isOfRules }) => isOfRules || isSetting(path) || fits(path.slice(0, -1), block));
  const typed = context.matchBefore(/[a-z]\w\w+/i);
  const options = new Map(names.map(({ path, meaning }) => [path.at(-1) as string, meaning]));
  // A looser match would offer one of these for most names of the writer's own.
  const offered = [...options].filter(([label]) => typed && label.startsWith(typed.text) && !options.has(typed.text));
  return typed && { from: typed.from, options: offered.map(([label, detail]) => ({ label, detail })) };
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
      ({ path: its, isOfRules }) => !isOfRules && fits(its.slice(0, -1), path) && its.at(-1) !== "*",
    );
    const options = new Map(offered.map(({ path: its, meaning }) => [its.at(-1) as string, meaning]));
    return {
      from: pos - (typed.at(-1)?.length ?? 0),
      options: [...options]
        .filter(([label]) => !isNested || /^(setup|rules|vars|change|play)$/.test(label))
        .map(([label, detail]) => ({
          label,
          detail,
          apply: isNested || line.text.includes(":", pos - line.from) ? label : `${label}: `,
        })),
    };
  };
