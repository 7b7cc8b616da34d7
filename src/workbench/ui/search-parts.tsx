import type { Table } from "../../report/article.ts";
import { TableView } from "../../report/page/table-view.tsx";
import { NARROW, type SearchArticle } from "../../report/search-article.ts";
import type { AnalysisPage } from "../protocol.ts";
import { CsvButton, liveTable } from "./downloads.tsx";
import { LiveChart } from "./live-chart.tsx";

/** The widest of some ready-made charts that fits a width. */
export function SearchChart({ charts, width }: Pick<AnalysisPage, "charts"> & { width: number }) {
  const [, chart] = charts.find(([its]) => its <= 1.05 * width) ?? charts[charts.length - 1];
  return width > 0 ? <LiveChart chart={chart} place={0} /> : null;
}

/** Shows an article's tables in the form that fits a width. The download has every column either way. */
export const searchTable = (article: SearchArticle, width: number) => (table: Table, name: string) => {
  const narrow = width < NARROW && article.narrowTables?.[article.tables.indexOf(table)];
  if (!narrow) return liveTable(table, name);
  return (
    <div class="folded">
      <TableView table={narrow} most={narrow.rows.length}>
        <div class="tools">
          <CsvButton table={table} name={name} />
        </div>
      </TableView>
    </div>
  );
};
