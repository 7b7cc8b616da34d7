import type { ComponentChildren } from "preact";
import { type Article, printable, type Table } from "../article.ts";
import { Prose } from "./prose.tsx";
import { namesOfTables } from "./spreadsheet.ts";

// The pieces of a report page. The command renders them to static HTML, and the workbench renders them live.

export function Findings({ article: { findings } }: { article: Article }) {
  if (findings.length === 0) return null;
  return (
    <ul class="findings">
      {findings.map((text) => (
        <li>
          <Prose text={text} />
        </li>
      ))}
    </ul>
  );
}

export function Opening({ article, children }: { article: Article; children?: ComponentChildren }) {
  return (
    <header>
      <p class="kicker">Whetstone report</p>
      <h1>{printable(article.title)}</h1>
      <p class="answer" id="answer" aria-live="polite">
        {printable(article.answer)}
      </p>
      {children}
      <Findings article={article} />
    </header>
  );
}

interface ClosingProps {
  article: Article;
  notes: string[];
  command: string;
  /** Shows a table. `name` is for its file. */
  view(table: Table, name: string): ComponentChildren;
}

export function Closing({ article, notes, command, view }: ClosingProps) {
  const names = namesOfTables(article.tables);
  return (
    <>
      {article.tables.length > 0 && <h2>The figures</h2>}
      {article.tables.map((table, index) => view(table, names[index]))}
      {article.snippet && <pre>{article.snippet}</pre>}
      <h2>How this was found</h2>
      {[article.method, ...notes].map((text) => (
        <p>
          <Prose text={text} />
        </p>
      ))}
      <pre>{printable(command)}</pre>
    </>
  );
}
