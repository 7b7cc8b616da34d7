import type { Article, Chart, Table } from "../article.ts";
import type { PageTable, Sheet } from "../tables/page-table.ts";
import { type Baggage, documentHtml, raw } from "./document.tsx";
import { Closing, Opening } from "./parts.tsx";
import { spreadsheetOf } from "./spreadsheet.ts";
import { Sheets, TableView } from "./table-view.tsx";
import { type Target, Targets } from "./targets.tsx";

const MOST_ROWS = { chart: 60, article: 500 };
/** The most characters of CSV that a link carries. */
const MOST_LINKED = 150_000;

export interface Drawn {
  chart: Chart;
  svg: string;
  /** The same chart for a phone. Without it, a phone scrolls the wide one. */
  narrow?: string;
}

export interface Page {
  article: Article;
  targets: Target[];
  drawn: Drawn[];
  notes: string[];
  command: string;
  /** There is no room for the spreadsheets, so their links lead to the files beside the page. */
  isCramped?: boolean;
}

/** A chart to put in a page: with its own ids for clip paths and gradients, no unseen marks for tooltips, and lines to a tenth of a pixel. */
const inlined = (svg: string, id: string) =>
  svg
    .replace(/<path [^>]* opacity="0"\/>/g, "")
    .replace(/<path [^>]*>/g, (path) => path.replace(/ d="[^"]*"/, (line) => line.replace(/(\.\d)\d+/g, "$1")))
    .replace(/<[^>]*>/g, (tag) => tag.replace(/( id="|="url\(#)(?=clip|gradient)/g, `$1${id}-`));

/** An address that holds a whole table, unless that is too long. */
function addressOf(table: Table): string | undefined {
  const csv = spreadsheetOf(table);
  if (csv.length > MOST_LINKED) return undefined;
  return `data:text/csv;charset=utf-8,${encodeURIComponent(csv).replaceAll("%2C", ",")}`;
}

/** A table whose every row can be had with no script, from a link that holds them. */
function WholeTable({ table, name, most }: { table: Table; name: string; most: number }) {
  const href = addressOf(table);
  if (!href) return <TableView table={table} most={most} rest="For them all, turn JavaScript on." />;
  return (
    <TableView table={table} most={most}>
      <p class="tools">
        <a download={`${name}.csv`} href={href}>
          Every row, as CSV
        </a>
      </p>
    </TableView>
  );
}

function Figure({ chart, svg, narrow }: Drawn) {
  const picture = (kind: string, drawing: string) => (
    <div
      class={`chart ${kind}`}
      role="img"
      aria-label={chart.spec.description}
      {...raw(inlined(drawing, `${chart.id}-${kind}`))}
    />
  );
  return (
    <figure>
      {picture(narrow ? "wide" : "scroll", svg)}
      {narrow && picture("narrow", narrow)}
      <details>
        <summary>The numbers behind this chart</summary>
        <WholeTable table={chart.table} name={chart.id} most={MOST_ROWS.chart} />
      </details>
    </figure>
  );
}

/** A report that is complete without JavaScript. */
export function pageHtml({ article, targets, drawn, notes, command, isCramped }: Page, baggage: Baggage): string {
  const sheetLink = ({ file, table }: Sheet) => (
    <a download={file} href={(!isCramped && addressOf(table)) || file}>
      {file}
    </a>
  );
  const view = (table: PageTable, name: string) => (
    <>
      <WholeTable table={table} name={name} most={MOST_ROWS.article} />
      <Sheets table={table} offer={sheetLink} />
    </>
  );
  const body = (
    <main>
      <Opening article={article} />
      <Targets targets={targets} />
      {drawn.map((one) => (
        <Figure {...one} />
      ))}
      <Closing article={article} notes={notes} command={command} view={view} />
    </main>
  );
  return documentHtml(article.title, body, baggage);
}
