import type { Table } from "../../report/article.ts";
import { spreadsheetOf } from "../../report/page/spreadsheet.ts";
import { Sheets, TableView } from "../../report/page/table-view.tsx";
import type { PageTable, Sheet } from "../../report/tables/page-table.ts";

export function download(name: string, href: string): void {
  Object.assign(document.createElement("a"), { download: name, href }).click();
}

export const downloadText = (name: string, text: string, type: string): void =>
  download(name, URL.createObjectURL(new Blob([text], { type: `${type};charset=utf-8` })));

const downloadTable = (file: string, table: Table) => downloadText(file, spreadsheetOf(table), "text/csv");

export function CsvButton({ table, name }: { table: Table; name: string }) {
  return (
    <button type="button" onClick={() => downloadTable(`${name}.csv`, table)}>
      CSV
    </button>
  );
}

const sheetButton = ({ file, table }: Sheet) => (
  <button type="button" onClick={() => downloadTable(file, table)}>
    {file}
  </button>
);

/** One of an article's tables, with its downloads. */
export const liveTable = (table: PageTable, name: string) => (
  <>
    <TableView table={table} most={500}>
      <div class="tools">
        <CsvButton table={table} name={name} />
      </div>
    </TableView>
    <Sheets table={table} offer={sheetButton} />
  </>
);
