import { Refusal, RuleFault } from "../errors.ts";
import { LIMITS } from "../limits.ts";
import { grouped, matching, unknownWord } from "../words.ts";
import { inUnits, Ledger } from "./ledger.ts";
import type { Campaign, MetricDeclaration, Settings, State, System, Track } from "./system.ts";
import {
  type Combination,
  type FirstTime,
  fits,
  type Party,
  type Take,
  type UserMetric,
  watched,
  watchKey,
} from "./user-metrics.ts";

export type AnyTrack = Track<State, unknown>;

/** Where a trial's value of a metric comes from. */
export type Source =
  | { kind: "steps" }
  | { kind: "counter"; counter: number }
  | { kind: "measure"; track: number; measure: number }
  | { kind: "combination"; take: Take; parts: number[] };

export interface Metric extends MetricDeclaration {
  name: string;
  source: Source;
  curve?: boolean;
  /** The wait of which this 0-or-1 metric says that it never ended. */
  neverOf?: string;
  own?: boolean;
}

/** A system under given settings, in the one form that every method plays. */
export interface Game {
  unit: string;
  tracks: AnyTrack[];
  /** The keys of each track's `measure`. */
  measures: string[][];
  goal: boolean;
  steps: number;
  /** False where the rule sets no cap, and `steps` is only our limit. */
  capped: boolean;
  counters: string[];
  metrics: Metric[];
  parties: Party[];
  campaign: Campaign;
  /** The pool at step `t`, in units. */
  balance(t: number): number;
  ledger(): Ledger;
}

/** One of the scenario's own metrics does not fit the game. */
export class MetricRefusal extends Refusal {
  constructor(
    readonly metric: string,
    message: string,
  ) {
    super(message);
  }
}

export const endlessTrial = (): RuleFault =>
  new RuleFault(
    `a trial can pass the limit of ${grouped(LIMITS.steps)} steps. Can \`done\` be reached? If so, cap it with \`steps\``,
  );

const fullName = (track: AnyTrack, key: string) => (track.name === undefined ? key : `${track.name}.${key}`);

/** A track's measures of a state, in the order of `game.measures`. */
export function measured(game: Game, track: number, state: State): number[] {
  const found = game.tracks[track].measure?.(state) ?? {};
  const keys = game.measures[track];
  const values = new Array<number>(keys.length);
  for (let index = 0; index < keys.length; index++) {
    const value = found[keys[index]];
    if (!Number.isFinite(value)) throw new RuleFault(`its measure "${keys[index]}" is ${value}, not a number`);
    values[index] = value + 0;
  }
  return values;
}

function checkShape({ tracks, goal, steps, capped }: Game): void {
  for (const track of tracks) {
    if (typeof track.start !== "function" || typeof track.step !== "function")
      throw new RuleFault("its model needs `start` and `step`, or `tracks` that have them");
    const start: unknown = track.start();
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

function addSystemMetrics(game: Game, system: System): void {
  const declared = new Map(Object.entries(system.metrics ?? {}));
  const { unit, goal, metrics } = game;
  if (goal || declared.has(unit)) metrics.push({ unit, ...declared.get(unit), name: unit, source: { kind: "steps" } });
  const order = [...declared.keys()];
  const rest: [key: string, Metric][] = [];
  game.tracks.forEach((track, index) => {
    game.measures[index].forEach((key, measure) => {
      const declaration = declared.get(key);
      const curve = !goal && !declaration?.final && !declaration?.finding;
      const source: Source = { kind: "measure", track: index, measure };
      rest.push([key, { ...declaration, name: fullName(track, key), source, curve }]);
    });
  });
  for (const [name, declaration] of declared)
    if (declaration.counted)
      rest.push([name, { ...declaration, name, source: { kind: "counter", counter: game.counters.push(name) - 1 } }]);
  if (goal) rest.sort(([a], [b]) => (order.indexOf(a) >>> 0) - (order.indexOf(b) >>> 0));
  metrics.push(...rest.map(([, metric]) => metric));
}

function metricNamed(typed: string, among: Metric[], owner: string): Metric {
  const names = among.map(({ name }) => name);
  const found = among[names.indexOf(matching(typed, names) ?? "")];
  if (!found) throw new MetricRefusal(owner, unknownWord("metric", typed, names));
  return found;
}

function addFirstTime(game: Game, metric: FirstTime): void {
  const { name, after } = metric;
  const measures = game.metrics.filter(({ source, own, finding }) => source.kind === "measure" && !own && !finding);
  const { track, measure } = metricNamed(metric.firstTime, measures, name).source as Source & { kind: "measure" };
  if (after >= game.steps)
    throw new MetricRefusal(name, `\`after\` is ${after}, but a trial has only ${game.steps} ${game.unit}.`);
  game.tracks[track] = watched(game.tracks[track], game.measures[track][measure], metric);
  const never: Source = { kind: "measure", track, measure: game.measures[track].push(watchKey(name)) - 1 };
  game.metrics.push(
    { name, unit: game.unit, own: true, source: { kind: "counter", counter: game.counters.push(name) - 1 } },
    { name: watchKey(name), neverOf: name, own: true, source: never },
  );
}

/** The metrics that a result lists, parties aside. */
export const shown = (game: Game): Metric[] => game.metrics.filter(({ finding, neverOf }) => !finding && !neverOf);

/** The names that a result of this game will have. */
export function namesIn(game: Game): { metrics: string[]; curves: string[] } {
  return {
    metrics: [...shown(game), ...game.parties].map(({ name }) => name),
    curves: game.goal ? ["finished"] : game.metrics.filter(({ curve }) => curve).map(({ name }) => name),
  };
}

function addCombination(game: Game, { name, of, take }: Combination): void {
  const found = shown(game).filter((metric) => fits(of.toLowerCase(), metric.name.toLowerCase()));
  const parts = found.length > 0 && of.includes("*") ? found : [metricNamed(of, shown(game), name)];
  const unit = parts.every((part) => part.unit === parts[0].unit) ? parts[0].unit : undefined;
  const source: Source = { kind: "combination", take, parts: parts.map((part) => game.metrics.indexOf(part)) };
  game.metrics.push({ name, unit, own: true, source });
}

export function gameOf(system: System, settings: Settings, userMetrics: readonly UserMetric[] = []): Game {
  const model = system.model(settings);
  if (typeof model !== "object" || model === null) throw new RuleFault("`model` must return an object");
  const tracks = "tracks" in model ? model.tracks : [model];
  const { pool } = model;
  const game: Game = {
    unit: system.unit,
    tracks,
    measures: [],
    goal: tracks.some((track) => track.done),
    steps: model.steps ?? LIMITS.steps,
    capped: model.steps !== undefined,
    counters: [],
    metrics: [],
    parties: [],
    campaign: model,
    balance: pool ? (t) => inUnits(pool.size(t), pool.unit) : () => 0,
    ledger: () => new Ledger(game.counters, pool?.unit ?? 1),
  };
  checkShape(game);
  game.tracks = tracks.map(withFreshStarts);
  game.measures = tracks.map((track) => Object.keys(track.measure?.(track.start()) ?? {}));
  addSystemMetrics(game, system);
  const names = new Set(["unfinished", "finished"]);
  for (const { name } of game.metrics) {
    if (names.has(name)) throw new RuleFault(`it has two metrics named "${name}"`);
    names.add(name);
  }
  for (const metric of userMetrics) {
    if (names.has(metric.name))
      throw new MetricRefusal(metric.name, `${system.name} already has a metric of that name.`);
    if ("firstTime" in metric) addFirstTime(game, metric);
    else if ("party" in metric)
      game.parties.push({ ...metric, of: metricNamed(metric.of, shown(game), metric.name).name });
    else addCombination(game, metric);
  }
  if (game.metrics.length === 0) throw new RuleFault("it has no metric: add `measure`, or count something");
  return game;
}
