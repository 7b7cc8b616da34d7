import { CST, Lexer } from "yaml";
import { withPlainSpaces } from "../../scenario/syntax/yaml.ts";

export interface Token {
  type: CST.TokenType | null;
  from: number;
  to: number;
}

/** The lexer's own signals, which stand for no text. */
const SIGNALS: string[] = [CST.DOCUMENT, CST.FLOW_END, CST.SCALAR];

/** What a YAML text is made of, less its white space. Only this tells a dash or a # from one in a comment or a value. */
export function tokensOf(text: string): Token[] {
  const tokens: Token[] = [];
  let [from, previous] = [0, ""];
  for (const source of new Lexer().lex(withPlainSpaces(text))) {
    const type = previous === CST.SCALAR ? "scalar" : CST.tokenType(source);
    previous = source;
    if (SIGNALS.includes(source)) continue;
    if (source.trim() !== "") tokens.push({ type, from, to: from + source.trimEnd().length });
    from += source.length;
  }
  return tokens;
}
