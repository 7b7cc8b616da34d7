import { grouped, listed } from "../../words.ts";
import type { RowTable } from "../model/row-table.ts";
import type { GameTrack } from "../model/track.ts";

/** With fewer states than this, they are not what made a rule too large. */
const MANY_STATES = 500;
const MOST_LOOKED_AT = 20_000;
const MOST_NAMED = 3;

/** The fields that take the most values in some tables of a track's states, in words. */
export function widestFields(track: GameTrack, tables: RowTable[]): string {
  if (tables.every(({ size }) => size < MANY_STATES)) return "";
  const row = new Float64Array(track.width);
  const values = new Map<string, Set<unknown>>();
  for (const table of tables)
    for (let id = 0; id < table.size; id += Math.ceil(table.size / MOST_LOOKED_AT))
      for (const [field, value] of Object.entries(track.view(track.unpack(table.read(id, row)))))
        values.set(field, (values.get(field) ?? new Set()).add(value));
  const widths = [...values].filter(([, { size }]) => size > 1).sort(([, a], [, b]) => b.size - a.size);
  const named = widths.slice(0, MOST_NAMED).map(([field, { size }]) => `${grouped(size)} values of ${field}`);
  const rest = widths.length > MOST_NAMED ? [`${grouped(widths.length - MOST_NAMED)} more that vary`] : [];
  return named.length > 0 ? ` (with at least ${listed([...named, ...rest], "and")})` : "";
}
