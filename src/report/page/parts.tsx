import type { ComponentChildren } from "preact";
import { grouped } from "../../words.ts";
import { type Article, figureColumns, printable, type Table, textOf } from "../article.ts";

// The pieces of a report page. The command renders them to static HTML, and the workbench renders them live.

export function TableView({
  table,
  most = 500,
  children,
}: {
  table: Table;
  most?: number;
  children?: ComponentChildren;
}) {
  const classes = figureColumns(table).map((isFigure) => (isFigure ? "figure" : undefined));
  return (
    <div class="table">
      {table.title && <h3>{printable(table.title)}</h3>}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard */}
      <section class="scroll" tabIndex={0} aria-label={printable(table.title ?? table.head.join(", "))}>
        <table>
          <thead>
            <tr>
              {table.head.map((text, column) => (
                <th scope="col" class={classes[column]}>
                  {printable(text)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {table.rows.slice(0, most).map((row) => (
              <tr>
                {row.map((cell, column) => (
                  <td class={classes[column]}>{printable(textOf(cell))}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </section>
      {table.rows.length > most && (
        <p class="quiet">
          The first {most} of {grouped(table.rows.length)} rows.
        </p>
      )}
      {children}
    </div>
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
      {article.findings.length > 0 && (
        <ul class="findings">
          {article.findings.map((text) => (
            <li>{printable(text)}</li>
          ))}
        </ul>
      )}
    </header>
  );
}

interface ClosingProps {
  article: Article;
  notes: string[];
  command: string;
  /** Buttons to put under a table. */
  tools?: (table: Table) => ComponentChildren;
}

export function Closing({ article, notes, command, tools }: ClosingProps) {
  return (
    <>
      {article.tables.length > 0 && <h2>The figures</h2>}
      {article.tables.map((table) => (
        <TableView table={table}>{tools?.(table)}</TableView>
      ))}
      {article.snippet && <pre>{article.snippet}</pre>}
      <h2>How this was found</h2>
      {[article.method, ...notes].map((text) => (
        <p>{printable(text)}</p>
      ))}
      <pre>{printable(command)}</pre>
    </>
  );
}
