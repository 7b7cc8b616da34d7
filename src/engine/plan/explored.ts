import type { RuleModel } from "../explore/rule-model.ts";

/** The states and rows that some models have found, as plain data that another thread can take up. */
export interface Explored {
  parts: object[];
  loops: RuleModel["manner"]["loops"];
}

/** What holds that data. Each is a class of plain fields, or has only such classes in it. */
const partsOf = (models: RuleModel[]): object[] => [
  models[0].prices.table,
  ...models.flatMap(({ states, rows, index, played }) => [
    states.table,
    states.columns,
    rows,
    index.later,
    played.codes,
  ]),
];

export const exploredBy = (models: RuleModel[]): Explored => ({
  loops: models[0].manner.loops,
  parts: structuredClone([
    ...partsOf(models),
    ...models.map(({ states, index }) => ({ standings: states.standings, first: index.first, earlier: index.earlier })),
  ]),
});

/** Gives new models of the same game all that others have found. */
export function takeUp(models: RuleModel[], explored: Explored): void {
  const [parts, copy] = [partsOf(models), structuredClone(explored.parts)];
  for (const [place, part] of parts.entries()) Object.assign(part, copy[place]);
  for (const [track, { states, index }] of models.entries()) {
    const { standings, ...rest } = copy[parts.length + track] as { standings: Uint8Array<ArrayBuffer> };
    states.standings = standings;
    Object.assign(index, rest);
  }
}
