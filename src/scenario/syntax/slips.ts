import { CST, type ErrorCode, Lexer } from "yaml";

// Text that is no YAML at all. The yaml library says where it gave up, which is often below the line at fault.

export interface Slip {
  offset: number;
  message: string;
}

interface Line {
  /** Without its indentation. */
  text: string;
  offset: number;
  indent: number;
}

const KEY = /^(?:- +)?([^\s:#"'{[][^:]*?):(?: +|$)(.*)/;
const QUOTE_IT = "Put the whole of it in quotes.";

const keyOf = (line?: Line) => KEY.exec(line?.text ?? "")?.[1];
const valueIn = (line?: Line) => KEY.exec(line?.text ?? "")?.[2].replace(/(^| )#.*/, "");
const opensBlock = (line?: Line) => /^[|>][-+\d]*\s*$/.test(valueIn(line) ?? "");

/** The lines that hold more than a comment. */
const linesOf = (text: string): Line[] =>
  Array.from(text.matchAll(/^([ \t]*)([^\s#].*)/gm), ({ 1: gap, 2: rest, index }) => ({
    text: rest.trimEnd(),
    offset: index + gap.length,
    indent: gap.length,
  }));

/** The lines that one is indented beneath, the nearest first. */
function parentsOf(line: Line, lines: Line[]): Line[] {
  const parent = lines.findLast(({ offset, indent }) => offset < line.offset && indent < line.indent);
  return parent ? [parent, ...parentsOf(parent, lines)] : [];
}

/** The first bracket or quotation mark that is left open. */
function unclosed(text: string): Slip | undefined {
  const open: number[] = [];
  let [offset, previous] = [0, ""];
  for (const lexeme of new Lexer().lex(text)) {
    const type = previous === CST.SCALAR ? "scalar" : CST.tokenType(lexeme);
    if (type === "flow-error-end") break;
    if (type?.endsWith("quoted-scalar") && (lexeme.length === 1 || !lexeme.endsWith(lexeme[0])))
      return { offset, message: `this ${lexeme[0]} is never closed. Add another where the text ends.` };
    if (type === "flow-map-start" || type === "flow-seq-start") open.push(offset);
    if (lexeme === { "{": "}", "[": "]" }[text[open.at(-1) ?? -1]]) open.pop();
    if (lexeme !== CST.SCALAR && lexeme !== CST.DOCUMENT) offset += lexeme.length;
    previous = lexeme;
  }
  const last = open.at(-1);
  if (last === undefined) return undefined;
  const closer = text[last] === "{" ? "}" : "]";
  return {
    offset: last,
    message: `this \`${text[last]}\` is not closed. Add a \`${closer}\`. If it goes on over more lines, indent them.`,
  };
}

/** Statements that are not set off as a block, or not lined up within one. */
function inStatements(line: Line, lines: Line[]): Slip | undefined {
  const above = lines[lines.indexOf(line) - 1];
  const parents = parentsOf(line, lines);
  const at = ({ offset }: Line, message: string) => ({ offset, message });
  const block = parents.find(opensBlock);
  if (block)
    return at(
      line,
      `this line starts to the left of the first one under \`${block.text}\`. Line it up with that one or, if it is a key, with \`${keyOf(block)}\`.`,
    );
  if (opensBlock(above)) return at(line, `indent the statements further than \`${above.text}\`.`);
  if (/^\| *[^-+\d\s]/.test(valueIn(line) ?? ""))
    return at(line, "nothing may follow the `|`. Start the statements on the next line, indented.");
  const holder = [line, ...parents].find(
    (one, place) =>
      /^(step|before|after)$/i.test(keyOf(one) ?? "") || (keyOf(one) && keyOf(parents[place]) === "change"),
  );
  const isBare = holder && (holder !== line || /^(?!["']).*:( |$)/.test(valueIn(line) ?? ""));
  return isBare
    ? at(holder, `a \`|\` is missing. Write \`${keyOf(holder)}: |\`, with the statements indented beneath it.`)
    : undefined;
}

/** A key that is not followed by a colon and a space. */
function withoutColon({ text, offset }: Line): Slip | undefined {
  const [, key, mark, rest] = /^(?:- +)?([\p{L}\p{N}_.]+)(:(?=\S)| *= *| +|$)(.*)/u.exec(text) ?? [];
  if (key === undefined || (KEY.test(text) && !/[:=]/.test(mark))) return undefined;
  return { offset, message: colonAdvice(key, rest) };
}

export const colonAdvice = (key: string, value: string): string =>
  `a colon and a space go after a key, as in \`${`${key}: ${value}`.trim().slice(0, 60)}\`.`;

const MISALIGNED = "this line does not line up with the keys above it. Keys that belong together start in one column.";

const BY_CODE: Partial<Record<ErrorCode, string>> = {
  BAD_INDENT: MISALIGNED,
  BAD_DQ_ESCAPE: "a backslash has a meaning of its own between double quotes. Use single quotes, or write it twice.",
  BAD_SCALAR_START: `text cannot start with this sign. ${QUOTE_IT}`,
  BLOCK_AS_IMPLICIT_KEY: `this text holds a colon. ${QUOTE_IT}`,
  BLOCK_IN_FLOW: "a comma is missing before this key, or some text holds a colon and needs quotes.",
};

/** What is most likely wrong, given the yaml library's first error. */
export function slipIn(text: string, code: ErrorCode, offset: number): Slip {
  const lines = linesOf(text);
  const line = lines.findLast((one) => one.offset - one.indent <= offset) ?? { text: "", offset, indent: 0 };
  const here = (message: string) => ({ offset, message });
  if (code === "TAB_AS_INDENT") return here("a tab indents this line. Use spaces.");
  if (line.text.startsWith("```")) return here("this is a Markdown code fence. Delete it, and the one at the end.");
  if (/[“”]/.test(line.text))
    return here('this line cannot be read. Are curly quotes the cause? Use straight ones (").');
  const open = unclosed(text);
  const found = (open && open.offset <= offset ? open : undefined) ?? inStatements(line, lines);
  if (found) return found;
  if (/\w\[|\] *[-+*/[]/.test(line.text))
    return here("these square brackets were taken for a list. Put the whole expression in quotes.");
  if (/[\]}]/.test(text[offset] ?? "")) return here(`this \`${text[offset]}\` closes nothing. Delete it.`);
  const below = lines[lines.indexOf(line) + 1];
  if (code === "BLOCK_AS_IMPLICIT_KEY" && below?.indent > line.indent && !/:( |$)/.test(valueIn(line) ?? ":"))
    return {
      offset: below.offset,
      message: `this line is indented too far, as \`${keyOf(line)}\` has its value already.`,
    };
  if (/^(["']).*\1 *[^\s#]/.test(valueIn(line) ?? "") && code === "UNEXPECTED_TOKEN")
    return here("text goes on after its closing quote. Put the whole of it in quotes of the other kind.");
  const known = BY_CODE[code];
  return (
    (known ? here(known) : withoutColon(line)) ??
    here("this line cannot be read. Check its indentation, colons, commas and quotes.")
  );
}
