import type { ComponentChildren } from "preact";
import { grouped } from "../../words.ts";
import { figureColumns, printable, type Table, textOf } from "../article.ts";
import type { PageTable, Sheet } from "../tables/page-table.ts";
import { Prose } from "./prose.tsx";

/** From so many columns on, a table is set tighter, so that it still fits. */
const CROWDED = 8;

interface TableProps {
  table: Table;
  /** The most rows to show. */
  most: number;
  /** Where the other rows are. */
  rest?: string;
  children?: ComponentChildren;
}

export function TableView({ table, most, rest = "The CSV has them all.", children }: TableProps) {
  const { title, head, rows } = table;
  const classes = figureColumns(table).map((isFigure) => (isFigure ? "figure" : undefined));
  const repeats = (index: number) => !classes[0] && index > 0 && rows[index][0] === rows[index - 1][0];
  return (
    <div class={head.length < CROWDED ? "table" : "table crowded"}>
      {title && <h3>{printable(title)}</h3>}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard */}
      <section class="scroll" tabIndex={0} aria-label={printable(title ?? head.join(", "))}>
        <table>
          <thead>
            <tr>
              {head.map((text, column) => (
                <th scope="col" class={classes[column]}>
                  {printable(text)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.slice(0, most).map((row, index) => (
              <tr class={repeats(index) ? "again" : undefined}>
                {row.map((cell, column) => (
                  <td class={classes[column]}>{printable(textOf(cell))}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </section>
      {table.note && (
        <p class="quiet">
          <Prose text={table.note} />
        </p>
      )}
      {rows.length > most && (
        <p class="quiet">
          The first {grouped(most)} of {grouped(rows.length)} rows. {rest}
        </p>
      )}
      {children}
    </div>
  );
}

/** The spreadsheets that go under a table. `offer` makes the link or the button for one. */
export function Sheets({ table, offer }: { table: PageTable; offer(sheet: Sheet): ComponentChildren }) {
  return table.sheets ? <p class="tools sheets">Every figure: {table.sheets.map(offer)}</p> : null;
}
