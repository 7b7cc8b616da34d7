import { withRoom } from "../model/arrays.ts";
import { RowTable } from "../model/row-table.ts";
import { type GameTrack, STANDINGS, type Standing } from "../model/track.ts";

/** The states of a track that have been found, with what is read off each. Their numbers follow the order of discovery. */
export class States {
  readonly table: RowTable;
  /** By measure, then state. They are replaced as they grow. */
  readonly columns: Float64Array[];
  /** Each is a place in `STANDINGS`, so 0 for a state that goes on. */
  standings = new Uint8Array(8);
  private readonly values: Float64Array;

  /** `describe` fills in the measures of the state that a row holds, and gives its standing. */
  constructor(
    width: number,
    measures: number,
    private readonly describe: (row: Float64Array, measures: Float64Array) => Standing,
    private readonly codes = { bytes: 0 },
  ) {
    this.table = new RowTable(width);
    this.columns = Array.from({ length: measures }, () => new Float64Array(8));
    this.values = new Float64Array(measures);
  }

  get size(): number {
    return this.table.size;
  }

  idOf(row: Float64Array): number {
    const known = this.table.size;
    const id = this.table.idOf(row);
    if (id === known) this.add(id, row);
    return id;
  }

  private add(id: number, row: Float64Array): void {
    const { columns, values } = this;
    if (id >= this.standings.length) {
      this.standings = withRoom(this.standings, id + 1);
      for (const [measure, column] of columns.entries()) columns[measure] = withRoom(column, id + 1);
    }
    this.standings[id] = STANDINGS.indexOf(this.describe(row, values));
    for (let measure = 0; measure < columns.length; measure++) columns[measure][id] = values[measure];
  }

  standing(state: number): Standing {
    return STANDINGS[this.standings[state]];
  }

  /** Fills `values` with a state's measures. */
  measure(state: number, values = this.values): Float64Array {
    for (let measure = 0; measure < this.columns.length; measure++) values[measure] = this.columns[measure][state];
    return values;
  }

  bytes(): number {
    return this.codes.bytes + this.table.bytes() + this.size * (8 * this.columns.length + 1);
  }
}

export const statesOf = (track: GameTrack): States =>
  new States(
    track.width,
    track.measures.length,
    (row, measures) => {
      const state = track.unpack(row);
      track.measure(state, measures);
      return track.standing(state);
    },
    track.codes,
  );
