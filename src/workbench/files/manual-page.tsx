import { posix } from "node:path";
import Slugger from "github-slugger";
import { Marked, type Token, type Tokens } from "marked";
import { render } from "preact-render-to-string";
import { raw } from "../../report/page/document.tsx";
import { linkTo, type Section } from "../studio/manual/contents.ts";

/** What a page needs to know of the rest of the manual. Files are named by their path from docs/. */
export interface Surroundings {
  /** The address of a heading, or with no anchor of a page's title, if the manual has that page. */
  addressOf(file: string, anchor?: string): string | undefined;
  /** The number of the example in a shipped file, if the studio can run it. */
  shipped(file: string): number | undefined;
  /** Adds an example that the page spells out, and gives its number. */
  spelledOut(name: string, text: string): number;
}

const FILE_MARK = /^<!-- file: (\S+\.ya?ml) -->\s*$/;

const isHeading = (token: Token): token is Tokens.Heading => token.type === "heading";
const plainText = ({ text }: Tokens.Heading) => text.replaceAll("`", "");

/** The anchor that GitHub gives to the title of a page. */
export function titleAnchor(markdown: string): string {
  const title = new Marked().lexer(markdown).find(isHeading);
  return title ? new Slugger().slug(plainText(title)) : "";
}

/** A link to something that the manual does not hold is left as its words. */
function linkHtml(href: string, words: string, page: string, around: Surroundings): string {
  if (/^https?:/.test(href)) return render(<a href={href} target="_blank" rel="noreferrer" {...raw(words)} />);
  const [target, anchor] = href.split("#");
  const file = target ? posix.join(posix.dirname(page), target) : page;
  const [address, example] = [around.addressOf(file, anchor), around.shipped(file)];
  if (address === undefined && example === undefined) return words;
  return render(<a {...linkTo(address, example)} {...raw(words)} />);
}

/** Lines wrap, unless they are those of a table. */
const printedClass = (text: string) => (/[│─]/.test(text) ? "printed" : "printed wraps");

function codeHtml({ text, lang }: Tokens.Code): string {
  const block = <pre class={lang === "output" ? printedClass(text) : undefined}>{text}</pre>;
  return render(
    lang === "sh" ? (
      <details>
        <summary>In a terminal</summary>
        {block}
      </details>
    ) : (
      block
    ),
  );
}

const exampleBar = (name: string, example: number) =>
  render(
    <div class="example">
      <code>{name}</code>
      <button type="button" data-example={example}>
        Open in the editor
      </button>
    </div>,
  );

/** A page of docs/ as HTML, cut at its headings. */
export function sectionsOf(page: string, markdown: string, around: Surroundings): Section[] {
  const marked = new Marked({
    renderer: {
      code: codeHtml,
      html: ({ text }) => (text.startsWith("<!--") ? "" : render(<span>{text}</span>)),
      link({ href, tokens }) {
        return linkHtml(href, this.parser.parseInline(tokens), page, around);
      },
    },
  });
  const slugger = new Slugger();
  const sections: Section[] = [];
  const tokens = marked.lexer(markdown).filter(({ type }) => type !== "space");
  for (const [place, token] of tokens.entries()) {
    if (isHeading(token)) {
      const heading = plainText(token);
      sections.push({ address: `${page}#${slugger.slug(heading)}`, heading, html: "" });
    }
    const section = sections.at(-1);
    if (!section) throw new Error(`docs/${page} must start with its title.`);
    const name = FILE_MARK.exec(tokens[place - 1]?.raw ?? "")?.[1];
    if (name && token.type === "code") section.html += exampleBar(name, around.spelledOut(name, `${token.text}\n`));
    const html = marked.parser([token]);
    section.html += token.type === "table" ? render(<div class="scroll" {...raw(html)} />) : html;
  }
  return sections;
}
