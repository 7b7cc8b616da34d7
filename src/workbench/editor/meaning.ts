import { yamlLanguage } from "@codemirror/lang-yaml";
import type { Word } from "../word.ts";
import { COMPUTED_DICE, diceMeaning } from "./dice-meaning.ts";
import { keyPath } from "./key-path.ts";
import { ruleStretch } from "./rule-stretch.ts";
import { type Token, tokenAt } from "./rule-tokens.ts";
import { fits, nameOf, namesIn, settingPath } from "./vocabulary.ts";

/** What a stretch of the text means. */
export interface Meaning {
  from: number;
  to: number;
  meaning: string;
}

const told = (word: Word | undefined) =>
  word?.meaning && (word.default ? `${word.meaning}. By default \`${word.default}\`` : word.meaning);

/** The paths of the words that a key may be. */
function pathsFor(path: string[]): string[][] {
  if (path.length === 1) return [path];
  const [section, kind, name, ...rest] = path;
  // A label and a declaration are both of the setting that they name.
  if (section === "labels") return [path.slice(1)];
  if (section !== "system") return [settingPath(path)];
  return [path, kind === "each" ? ["setup", name, "*", ...rest] : path.slice(1)].filter(
    (its) => its === path || /^(setup|rules)$/.test(its[0]),
  );
}

function keyMeaning(path: string[], words: Word[]): string | undefined {
  const keys = words.filter(({ ofRules, meaning }) => !ofRules && meaning);
  return told(pathsFor(path).flatMap((its) => keys.filter((word) => fits(word.path, its)))[0]);
}

function tokenMeaning(line: string, { from, to, kind }: Token, block: string[], words: Word[]): string | undefined {
  const typed = line.slice(from, to);
  if (kind === "atom") return line[from - 1] === ")" || line[to] === "(" ? COMPUTED_DICE : diceMeaning(typed);
  const among = (all: Word[]) => told(all.find((word) => nameOf(word).toLowerCase() === typed.toLowerCase()));
  if (kind === "variableName.function") return among(words.filter(({ ofRules }) => ofRules === "function"));
  if (kind === "keyword" || kind === "bool") return among(words.filter(({ ofRules }) => ofRules));
  if (kind !== null || line[from - 1] === "$") return undefined;
  const always = words.filter((word) => word.path.length === 1 && /^(t|setup|rules)$/.test(nameOf(word)));
  return among([...namesIn(block, words), ...always]);
}

/** The sections whose values are rule text. Elsewhere a plain word is only itself, though dice are still dice. */
const HOLDS_RULES = /^(system|change|play|metrics)$/;

/** What the key, name, function, keyword or dice that covers the character at an offset means. */
export function meaningAt(text: string, offset: number, words: Word[]): Meaning | undefined {
  const read = (from: number, to: number) => text.slice(from, to);
  const node = yamlLanguage.parser.parse(text).resolveInner(offset, 1);
  const path = keyPath(node, read);
  if (node.parent?.name === "Key") {
    const meaning = keyMeaning(path, words);
    return meaning ? { from: node.from, to: node.to, meaning } : undefined;
  }
  const stretch = ruleStretch(node, read);
  if (!stretch) return undefined;
  const start = Math.max(stretch.from, text.lastIndexOf("\n", offset) + 1);
  const [line] = read(start, stretch.to).split("\n", 1);
  const token = tokenAt(line, offset - start);
  if (!token || !(token.kind === "atom" || HOLDS_RULES.test(settingPath(path)[0]))) return undefined;
  const meaning = tokenMeaning(line, token, path, words);
  return meaning ? { from: start + token.from, to: start + token.to, meaning } : undefined;
}
