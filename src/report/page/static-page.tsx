import { render } from "preact-render-to-string";
import { type Article, type Chart, printable } from "../article.ts";
import { Closing, Opening, TableView } from "./parts.tsx";

/** The page may load nothing. Vega, the kernels and the worker are all made from what it holds. */
const POLICY =
  "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline' 'unsafe-eval' blob:; img-src blob: data:";
const MOST_STATIC_ROWS = 120;

export interface Page {
  article: Article;
  drawn: { chart: Chart; svg: string }[];
  notes: string[];
  command: string;
  style: string;
  /** What the page's script reads, and the script. */
  live?: { data: unknown; script: string };
}

/** Gives each chart's clip paths and gradients their own ids, since they all share one page. */
const withOwnIds = (svg: string, id: string) =>
  svg.replace(/<[^>]*>/g, (tag) => tag.replace(/( id="|="url\(#)(?=clip|gradient)/g, `$1${id}-`));

const raw = (html: string) => ({ dangerouslySetInnerHTML: { __html: html } });

/** One offline file, complete without JavaScript. */
export function pageHtml({ article, drawn, notes, command, style, live }: Page): string {
  const html = (
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta http-equiv="Content-Security-Policy" content={POLICY} />
        <title>{printable(article.title)}</title>
        <style {...raw(style)} />
      </head>
      <body>
        <div id="page">
          <main>
            <Opening article={article} />
            {drawn.map(({ chart, svg }) => (
              <figure>
                <div class="chart" role="img" aria-label={chart.spec.description} {...raw(withOwnIds(svg, chart.id))} />
                <details>
                  <summary>The numbers behind this chart</summary>
                  <TableView table={chart.table} most={MOST_STATIC_ROWS} />
                </details>
              </figure>
            ))}
            <Closing article={article} notes={notes} command={command} />
          </main>
        </div>
        {live && (
          <script type="application/json" id="data" {...raw(JSON.stringify(live.data).replaceAll("<", "\\u003c"))} />
        )}
        {live && <script {...raw(live.script)} />}
      </body>
    </html>
  );
  return `<!doctype html>\n${render(html)}\n`;
}
