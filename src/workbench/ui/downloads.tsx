import type { Table } from "../../report/article.ts";
import { csvOf } from "../../report/csv.ts";

export function download(name: string, href: string): void {
  Object.assign(document.createElement("a"), { download: name, href }).click();
}

export function CsvButton({ table, name }: { table: Table; name: string }) {
  const save = () => download(`${name}.csv`, URL.createObjectURL(new Blob([csvOf(table)], { type: "text/csv" })));
  return (
    <button type="button" onClick={save}>
      CSV
    </button>
  );
}
