import {
  Composer,
  isAlias,
  isMap,
  isScalar,
  Lexer,
  LineCounter,
  type ParsedNode,
  Parser,
  type YAMLMap,
  type YAMLSeq,
  type Scalar as YamlScalar,
} from "yaml";
import { LIMITS } from "../../limits.ts";
import { type Place, placeText } from "../../place.ts";
import { grouped, quoted } from "../../words.ts";
import { Problems, refuse } from "../problems.ts";
import { type Entry, entriesOf, isEmpty, mapping, type Node, type Scalar } from "./node.ts";
import { DECIMAL_COMMA } from "./scalars.ts";
import { colonAdvice, slipIn } from "./slips.ts";
import { stretchesOf } from "./stretches.ts";

const TOO_DEEP = `this nests deeper than the limit of ${LIMITS.nesting} levels.`;
const CORE_TAG = /^tag:yaml\.org,2002:(str|int|float|bool|null|map|seq|merge)$/;
/** A key with its value, as in `{ticks:0}`. */
const RUN_TOGETHER = /^\p{L}[\p{L}\p{N}_.]* *[:=] *[^\s=]/u;
const CURLY = /^(?:[“„][^“”„]*[”“]|[‘‚][^‘‚]*[’‘])$/;

/** Whether plain text ends inside a bracket, as `max(1` does. */
const isCutShort = ({ text, quoted }: Scalar) => !quoted && text.split("(").length > text.split(")").length;

/** Turns the yaml library's nodes into ours, with aliases and `<<` resolved. */
class Converter {
  private readonly anchors = new Map<string, { node: Node; size: number; height: number }>();
  private size = 0;
  private deepest = 0;

  constructor(
    private readonly text: string,
    private readonly where: (offset: number) => Place,
    private readonly problems: Problems,
  ) {}

  convert(source: ParsedNode | null, near: Place, depth: number): Node {
    if (!source) return { kind: "scalar", text: "", at: near };
    const at = this.where(source.range[0]);
    if (isAlias(source)) {
      const { node, size, height } =
        this.anchors.get(source.source) ??
        refuse(at, "", `*${source.source} is an alias to no earlier anchor. Put text that starts with * in quotes.`);
      this.grow(size, depth + height, at);
      return node;
    }
    const [sizeBefore, deepestBefore] = [this.size, this.deepest];
    this.deepest = 0;
    this.grow(1, depth, at);
    if (source.tag && !CORE_TAG.test(source.tag))
      this.problems.add(
        at,
        "",
        `YAML takes "${source.tag}" for a tag, and drops it. Put text that starts with ! in quotes.`,
      );
    let node: Node;
    if (isScalar(source)) {
      node = { kind: "scalar", text: String(source.value ?? ""), quoted: source.type !== "PLAIN" || undefined, at };
      node.stretches = stretchesOf(node.text, this.text, source.range, this.where);
      if (!node.quoted) node.note = this.droppedFrom(source);
      if (!node.quoted && CURLY.test(node.text))
        this.problems.add(
          at,
          "",
          `${node.text} is in curly quotes, which YAML takes as part of the text. Use straight quotes (").`,
        );
    } else node = isMap(source) ? this.map(source, at, depth) : this.list(source, at, depth);
    if (source.anchor)
      this.anchors.set(source.anchor, { node, size: this.size - sizeBefore, height: this.deepest - depth });
    this.deepest = Math.max(this.deepest, deepestBefore);
    return node;
  }

  /** Words that look like part of some text, but that YAML takes for an anchor or a comment. */
  private droppedFrom({ anchor, comment, source = "" }: YamlScalar): string | undefined {
    const isUnused = anchor !== undefined && !this.text.includes(`*${anchor}`);
    const dropped = isUnused ? `&${anchor}` : /^\d/.test(comment ?? "") && /\p{L}/u.test(source) && `#${comment}`;
    return dropped ? `YAML drops ${quoted(dropped)} from this value. To keep it, put the whole in quotes.` : undefined;
  }

  private grow(size: number, depth: number, at: Place): void {
    this.size += size;
    this.deepest = Math.max(this.deepest, depth);
    if (depth > LIMITS.nesting) refuse(at, "", TOO_DEEP);
    if (this.size > LIMITS.values)
      refuse(at, "", `with its aliases spelled out, the file passes the limit of ${grouped(LIMITS.values)} values.`);
  }

  /** Whether a digit and a comma stand right before a digit at `offset`. */
  private followsComma(offset: number): boolean {
    return /^\d,\d$/.test(this.text.slice(offset - 2, offset + 1));
  }

  private list(source: YAMLSeq.Parsed, at: Place, depth: number): Node {
    const items = source.items as ParsedNode[];
    // In [0,5, 1,5] the commas without a space are decimal commas. In [0,5,10] they are not. No number is written 000.
    const tight = source.flow ? items.filter(({ range }) => this.followsComma(range[0])) : [];
    const isGroup = ({ range }: ParsedNode) => /^0\d\d\b/.test(this.text.slice(range[0], range[1]));
    if (tight.some(isGroup) || (tight.length > 0 && tight.length < items.length - 1 && items.every(isScalar)))
      this.problems.add(
        this.where(tight[0].range[0] - 1),
        "",
        `${DECIMAL_COMMA} If it parts two numbers, put a space after it.`,
      );
    return { kind: "list", items: items.map((item) => this.convert(item, at, depth + 1)), at };
  }

  private map(source: YAMLMap.Parsed, at: Place, depth: number): Node {
    const entries = new Map<string, Entry>();
    const written = new Map<string, Place>();
    let lastKey = "";
    for (const pair of source.items) {
      const key = this.convert(pair.key, at, depth + 1);
      const value = this.convert(pair.value, key.at, depth + 1);
      const last = entries.get(lastKey);
      if (key.kind !== "scalar" || key.text === "") this.problems.add(key.at, "", "a key must be plain text.");
      else if (source.flow && last?.value.kind === "scalar" && isCutShort(last.value) && isEmpty(value))
        refuse(last.value.at, last.key, "YAML split this expression at its comma. Put the whole of it in quotes.");
      else if (source.flow && isEmpty(value) && this.followsComma(pair.key.range[0]))
        this.problems.add(key.at, lastKey, DECIMAL_COMMA);
      else if (!pair.value && !key.quoted && RUN_TOGETHER.test(key.text))
        refuse(key.at, "", colonAdvice(...(key.text.split(/ *[:=] */) as [string, string])));
      else if (key.text === "<<" && !key.quoted) {
        for (const merged of value.kind === "list" ? value.items : [value]) {
          if (merged.kind !== "map") this.problems.add(key.at, "<<", "only a map can be merged in.");
          for (const entry of entriesOf(merged))
            if (!entries.has(entry.key)) entries.set(entry.key, { ...entry, merged: true });
        }
      } else if (written.has(key.text))
        this.problems.add(
          key.at,
          "",
          `duplicate key ${quoted(key.text)}: it is already given at ${placeText(written.get(key.text) as Place)}.`,
        );
      else {
        lastKey = key.text;
        written.set(key.text, key.at);
        entries.set(key.text, { key: key.text, at: key.at, value });
      }
    }
    return mapping([...entries.values()], at);
  }
}

/** Web pages and word processors turn indentation into no-break spaces. */
export const withPlainSpaces = (text: string): string =>
  text.replace(/(?:^|[:,-])[ \u00a0]+/gm, (gap) => gap.replaceAll("\u00a0", " "));

/** Reads YAML. `origin` is a file's name, or with `located` false an option such as "--set". */
export function parseYaml(given: string, origin: string, located = true): Node {
  const text = withPlainSpaces(given.replace(/^\uFEFF/, "")).replace(/\r(?!\n)/g, "\n");
  const lines = new LineCounter();
  const where = (offset: number) => {
    const { line, col } = lines.linePos(offset);
    return located ? { file: origin, line, column: col } : origin;
  };
  const parser = new Parser(lines.addNewLine);
  lines.addNewLine(0);
  function* tokens() {
    for (const lexeme of new Lexer().lex(text)) {
      yield* parser.next(lexeme);
      if (parser.stack.length > LIMITS.nesting + 2) refuse(where(parser.offset), "", TOO_DEEP);
    }
    yield* parser.end();
  }
  const [document, ...others] = new Composer({ schema: "failsafe", uniqueKeys: false }).compose(
    tokens(),
    true,
    text.length,
  );

  const problems = new Problems();
  // Later errors mostly follow from the first.
  for (const { code, pos } of document.errors.slice(0, 1)) {
    const { offset, message } = slipIn(text, code, pos[0]);
    problems.add(where(offset), "", message);
  }
  const second = others.find(({ contents }) => !isScalar(contents) || contents.source);
  if (second)
    problems.add(where(second.range[0]), "", "a second YAML document starts here, but a file holds one scenario.");
  problems.refuseIfAny();
  const node = new Converter(text, where, problems).convert(document.contents, where(0), 0);
  problems.refuseIfAny();
  return node;
}
