import { add } from "../../../language/compile/arithmetic.ts";
import { joinedTrack } from "../step/joined-track.ts";
import { forwardedTurn } from "../step/turn.ts";
import type { State, Track, Turn } from "../system.ts";
import { derivedValue } from "../totals.ts";
import { dependenciesOf } from "./dependencies.ts";
import { metricName } from "./descriptor.ts";
import type { Formula } from "./formula.ts";
import type { MetricTable, Source } from "./metrics.ts";

/** The state field and the measure that a wait adds to its track. No rule's names start this way. */
const watchKey = (metric: string): string => `\0${metric}`;

/** Makes one track of those from `first` to `last`. Any between them are taken too, to keep their order at the pool. */
function join(table: MetricTable, first: number, last: number): void {
  const members = table.tracks.slice(first, last + 1);
  const keys = members.map(({ name }, index) => table.measures[first + index].map((key) => metricName(name, key)));
  for (const metric of table.metrics) {
    if (metric.source.kind !== "measure" || metric.source.track < first) continue;
    const { track, measure } = metric.source;
    metric.source =
      track > last
        ? { kind: "measure", track: track - (last - first), measure }
        : { kind: "measure", track: first, measure: keys.slice(0, track - first).flat().length + measure };
  }
  table.tracks.splice(first, members.length, joinedTrack(members));
  table.measures.splice(first, members.length, keys.flat());
}

/** The one track that sees all of these sources. What is counted is a total over all tracks. */
function trackFor(table: MetricTable, sources: Source[]): number {
  const tracks = sources.flatMap((source) =>
    source.kind === "measure" ? [source.track] : source.kind === "counter" ? [0, table.tracks.length - 1] : [],
  );
  const first = tracks.length > 0 ? Math.min(...tracks) : 0;
  if (tracks.some((track) => track > first)) join(table, first, Math.max(...tracks));
  return first;
}

/**
 * A track that also counts the steps until a condition first holds. Its state gains a flag and, while the wait is on,
 * the running totals that the condition reads, so every method can play it. The added measure is 1 during the wait.
 */
function watched(table: MetricTable, index: number, name: string, after: number, condition: Formula) {
  const { metrics } = table;
  const track = table.tracks[index];
  const over = watchKey(name);
  const { given, derived } = dependenciesOf(metrics, condition.parts);
  const measures: { metric: number; key: string }[] = [];
  const totals: { metric: number; counter?: string; field: string }[] = [];
  for (const metric of given) {
    const { source } = metrics[metric];
    const counter = source.kind === "counter" ? table.counters[source.counter] : undefined;
    if (source.kind === "measure") measures.push({ metric, key: table.measures[index][source.measure] });
    else totals.push({ metric, counter, field: `${over}\0${metric}` });
  }
  const values = metrics.map(() => 0);

  function waiting(state: State): boolean {
    if (state[over]) return false;
    const [measured, finished] = [track.measure?.(state) ?? {}, !!track.done?.(state)];
    for (const { metric, key } of measures) values[metric] = measured[key];
    for (const { metric, field } of totals) values[metric] = state[field] as number;
    for (const metric of derived) values[metric] = derivedValue(metrics[metric], values, finished);
    return !condition.value(values, finished);
  }
  /** With no counter, it counts a step. */
  function tally(state: State, counted: string | undefined, amount: number): void {
    for (const { counter, field } of totals)
      if (counter === counted) state[field] = state[over] ? 0 : add(state[field] as number, amount);
  }
  function inner(state: State, turn: Turn<unknown>): Turn<unknown> {
    const forwarded = forwardedTurn(turn, (turn.phase as [unknown, boolean])[0]);
    if (totals.length > 0)
      forwarded.count = (counter, amount) => {
        turn.count(counter, amount);
        tally(state, counter, amount);
      };
    return forwarded;
  }
  const noTotals = Object.fromEntries(totals.map(({ field }) => [field, 0]));

  return {
    ...track,
    start: () => ({ ...track.start(), [over]: false, ...noTotals }),
    phase: (t) => [track.phase?.(t), t > after],
    step(state, dice, turn) {
      if ((turn.phase as [unknown, boolean])[1]) {
        if (waiting(state)) turn.count(name, 1);
        else if (!state[over]) Object.assign(state, noTotals, { [over]: true });
      }
      tally(state, undefined, 1);
      track.step(state, dice, inner(state, turn));
    },
    finish: track.finish && ((state, dice, turn) => track.finish?.(state, dice, inner(state, turn))),
    measure: (state) => ({ ...track.measure?.(state), [over]: waiting(state) ? 1 : 0 }),
  } satisfies Track<State, unknown>;
}

/** Adds the wait for a condition, from step `after` on, and the metric that says whether it never ended. */
export function addWait(table: MetricTable, name: string, after: number, condition: Formula): void {
  const sources = dependenciesOf(table.metrics, condition.parts).given.map((metric) => table.metrics[metric].source);
  const track = trackFor(table, sources);
  table.tracks[track] = watched(table, track, name, after, condition);
  const never: Source = { kind: "measure", track, measure: table.measures[track].push(watchKey(name)) - 1 };
  table.metrics.push(
    { name, unit: table.unit, own: true, source: { kind: "counter", counter: table.counters.push(name) - 1 } },
    { name: watchKey(name), neverOf: name, own: true, source: never },
  );
}
