import { RuleFault } from "../../errors.ts";
import { LIMITS } from "../../limits.ts";
import { grouped } from "../../words.ts";
import { metricName } from "./metrics/descriptor.ts";
import { type MetricTable, metricTable } from "./metrics/metrics.ts";
import type { OwnMetric } from "./metrics/own-metrics.ts";
import { inUnits, Ledger } from "./step/ledger.ts";
import type { Campaign, DecisionDeclaration, Settings, State, System, Track } from "./system.ts";
import type { Sampler } from "./totals.ts";

export type AnyTrack = Track<State, unknown>;

/** A system under given settings, in the one form that every method plays. */
export interface Game extends MetricTable {
  /** False where the rule sets no cap, and `steps` is only our limit. */
  capped: boolean;
  campaign: Campaign;
  /** False for a user's module, which may break the contract in any way that JavaScript allows. */
  trusted: boolean;
  /** The pool at step `t`, in units. */
  balance(t: number): number;
  ledger(): Ledger;
  /** The decisions that the system declares, by their full names. */
  decisions: Map<string, DecisionDeclaration>;
  /** What the open decisions are to serve: a metric, to maximize (1) or to minimize (−1). */
  objective?: { metric: number; sense: 1 | -1; text: string; weights: Record<string, number>; constant?: number };
  /** Where a policy shares out the pool, so that no track can be played or solved alone. */
  sharing?: {
    /** Starts step `t`, and gives the order in which the tracks take it. */
    order(t: number, states: State[]): number[];
    sampler(): Sampler;
  };
}

export class EndlessTrial extends RuleFault {
  constructor(
    reason = `a trial can pass the limit of ${grouped(LIMITS.steps)} steps. Can \`done\` be reached? If so, cap it with \`steps\`, or use --method exact`,
  ) {
    super(reason);
  }
}

/** What to do about a trial that is known to have no end, where no method can help. */
export const ENDLESS_REMEDY =
  "Can `done` be reached? If not always, cap it with `steps`, or name the dead end in `stuck`";

/** A track's measures of a state, in the order of `game.measures`. They are put in `values`, if that is given. */
export function measured(
  game: Game,
  track: number,
  state: State,
  values = new Array<number>(game.measures[track].length),
): number[] {
  const found = game.tracks[track].measure?.(state) ?? {};
  const keys = game.measures[track];
  let index = 0;
  // They nearly always come in order, and V8 reads an object in order much faster than by names.
  for (const key in found) {
    if (key !== keys[index] || !Number.isFinite(found[key])) break;
    values[index++] = found[key] + 0;
  }
  for (; index < keys.length; index++) {
    const value = found[keys[index]];
    if (!Number.isFinite(value)) throw new RuleFault(`its measure "${keys[index]}" is ${value}, not a number`);
    values[index] = value + 0;
  }
  return values;
}

function checkShape({ tracks, goal, steps, capped }: Pick<Game, "tracks" | "goal" | "steps" | "capped">): void {
  for (const track of tracks) {
    if (typeof track.start !== "function" || typeof track.step !== "function")
      throw new RuleFault("its model needs `start` and `step`, or `tracks` that have them");
    const start: unknown = track.start();
    if (track.measure && typeof start === "object" && typeof track.measure(start as State) !== "object")
      throw new RuleFault("`measure` must return numbers by name, as in (state) => ({ rating: state.rating })");
    if (typeof start !== "object" || start === null) throw new RuleFault("`start` must return the state, an object");
  }
  if (goal && (tracks.length > 1 || tracks[0].finish))
    throw new RuleFault("a model with `done` has one track and no `finish`");
  if (!goal && !capped) throw new RuleFault("its model needs `done` or `steps`, or a trial never ends");
  if (!goal && tracks.some((track) => track.stuck)) throw new RuleFault("`stuck` needs `done`");
  if (!Number.isInteger(steps) || steps < 0 || steps > LIMITS.steps)
    throw new RuleFault(
      `\`steps\` is ${steps}, but must be a whole number up to the limit of ${grouped(LIMITS.steps)}`,
    );
}

/** Steps change a state in place, so a `start` that hands out one object every time must be made to copy it. */
function withFreshStarts(track: AnyTrack): AnyTrack {
  const [first, second] = [track.start(), track.start()];
  return first === second ? { ...track, start: () => ({ ...first }) } : track;
}

/** Whatever has measures of its own, as `Sword` has `Sword.rating`, also makes its own decisions. */
function decisionsOf({ decisions = {} }: System, { tracks, measures }: MetricTable): Game["decisions"] {
  const within = measures
    .flat()
    .flatMap((key) => (key.includes(".") && !key.startsWith("\0") ? [key.slice(0, key.lastIndexOf("."))] : []));
  const owners =
    within.length > 0 && tracks.length === 1 && tracks[0].name === undefined
      ? [...new Set(within), undefined]
      : tracks.map(({ name }) => name);
  return new Map(
    owners.flatMap((owner) =>
      Object.entries(decisions).map(([name, { setting, ...rest }]) => [
        metricName(owner, name),
        { ...rest, setting: setting?.map((key) => (key === "*" ? (owner ?? key) : key)) },
      ]),
    ),
  );
}

export function gameOf(
  system: System,
  settings: Settings,
  ownMetrics: readonly OwnMetric[] = [],
  trusted = false,
): Game {
  const model = system.model(settings, {});
  if (typeof model !== "object" || model === null) throw new RuleFault("`model` must return an object");
  const tracks = "tracks" in model ? model.tracks : [model];
  const { pool } = model;
  const trial = {
    unit: system.unit,
    tracks,
    goal: tracks.some((track) => track.done),
    steps: model.steps ?? LIMITS.steps,
  };
  const capped = model.steps !== undefined;
  checkShape({ ...trial, capped });
  const table = metricTable({ ...trial, tracks: tracks.map(withFreshStarts) }, system, settings, ownMetrics);
  return {
    ...table,
    capped,
    campaign: model,
    trusted,
    decisions: decisionsOf(system, { ...table, tracks }),
    balance: pool ? (t) => inUnits(pool.size(t), pool.unit) : () => 0,
    ledger: () => new Ledger(table.counters, pool?.unit ?? 1),
  };
}
