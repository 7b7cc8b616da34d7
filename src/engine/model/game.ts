import { RuleFault } from "../../errors.ts";
import { LIMITS } from "../../limits.ts";
import { grouped } from "../../words.ts";
import type { Decider } from "./decision.ts";
import type { Habits } from "./habits.ts";
import { metricName } from "./metrics/descriptor.ts";
import { type MetricTable, metricTable } from "./metrics/metrics.ts";
import { type OwnMetric, textOf } from "./metrics/own-metrics.ts";
import { moduleTrack } from "./module/module-track.ts";
import { type Conditions, inUnits, Ledger } from "./step/ledger.ts";
import type { Campaign, DecisionDeclaration, Settings, State, System, Track } from "./system.ts";
import { measuringOnly } from "./text/hidden-measures.ts";
import type { TextRule } from "./text/text-rule.ts";
import { textTracks } from "./text/text-track.ts";
import type { GameTrack, Standing } from "./track.ts";

/** A system under given settings, in the one form that every method plays. */
export interface Game extends MetricTable {
  tracks: GameTrack[];
  /** The whole of a rule in text, for the compiled sampler. */
  text?: TextRule;
  habits: Habits;
  /** False where the rule sets no cap, and `steps` is only our limit. */
  capped: boolean;
  campaign: Campaign;
  /** False for a user's module, which may break the contract in any way that JavaScript allows. */
  trusted: boolean;
  /** The pool at step `t`, in units. After the last step it is empty. */
  balance(t: number): number;
  ledger(): Ledger;
  /** The decisions that the system declares, by their full names. */
  decisions: Map<string, DecisionDeclaration>;
  /** What the open decisions are to serve: a metric, to maximize (1) or to minimize (−1). */
  objective?: { metric: number; sense: 1 | -1; text: string; weights: Record<string, number>; constant?: number };
  /** Who makes the decisions that no habit fixes. Without it, each takes its first option. */
  policy?: {
    /** For a track's step `t`, for which the ledger is open. */
    decider(track: number, state: unknown, t: number, ledger: Ledger): Decider | undefined;
    /** Where it shares out the pool: starts step `t`, and gives the order in which the tracks take it. */
    order?(t: number, states: unknown[]): number[];
  };
}

/** What a track's move `t` depends on. The move after the last step is its `finish`. */
export function conditionsAt({ steps }: Game, track: GameTrack, t: number, balance: number): Conditions {
  const now = Math.min(t, Math.max(steps, 1));
  return { now, phase: track.phase?.(now), balance, isFinish: t > steps };
}

/** An ending for a sampler to fill in, trial after trial. */
export const endingOf = ({ steps, counters, tracks, waits }: MetricTable) => ({
  steps,
  standing: "done" as Standing,
  counts: new Float64Array(counters.length),
  largest: new Float64Array(2 * counters.length),
  measures: tracks.map(({ measures }) => new Float64Array(measures.length)),
  waiting: waits.map(() => 1),
});

function checkModule(tracks: Track<State, unknown>[], goal: boolean, capped: boolean, steps: number): void {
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

/** Whatever has measures of its own, as `Sword` has `Sword.rating`, also makes its own decisions. */
function decisionsOf({ decisions = {} }: System, tracks: GameTrack[], text?: TextRule): Game["decisions"] {
  const within = text
    ? text.members.flatMap(({ name }) => name ?? [])
    : tracks[0].measures.flatMap((key) => (key.includes(".") ? [key.slice(0, key.lastIndexOf("."))] : []));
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

const NO_HABITS: Habits = new Map();

export function gameOf(
  system: System,
  settings: Settings,
  ownMetrics: readonly OwnMetric[] = [],
  trusted = false,
): Game {
  const model = system.model(settings, {});
  if (typeof model !== "object" || model === null) throw new RuleFault("`model` must return an object");
  const { text: written, pool, steps = LIMITS.steps }: Campaign & { text?: TextRule } = model;
  const { rule: text, wording, unread = [] } = written ? measuringOnly(written, textOf(ownMetrics)) : {};
  const modules = text ? [] : "tracks" in model ? model.tracks : [model];
  const goal = text ? text.done !== undefined : modules.some((track) => track.done);
  const capped = model.steps !== undefined;
  if (!text) checkModule(modules, goal, capped, steps);
  const tracks = text ? textTracks(text, NO_HABITS) : modules.map((module) => moduleTrack(module, NO_HABITS));
  const each = text?.party && { group: text.party.group, members: text.members.map(({ name }) => name as string) };
  const table = metricTable({ unit: system.unit, tracks, goal, steps, each, wording }, system, settings, ownMetrics);
  return {
    ...table,
    unread: [...table.unread, ...unread],
    tracks,
    text,
    habits: NO_HABITS,
    capped,
    campaign: model,
    trusted,
    decisions: decisionsOf(system, tracks, text),
    balance: pool ? (t) => (t > steps ? 0 : inUnits(pool.size(t), pool.unit)) : () => 0,
    ledger: () => new Ledger(table.counters, pool?.unit ?? 1),
  };
}

/** The same game, with some decisions no longer left open. */
export const withHabits = (game: Game, habits: Habits): Game => ({
  ...game,
  habits,
  tracks: game.text
    ? textTracks(game.text, habits)
    : game.tracks.flatMap(({ rule }) => ("module" in rule ? moduleTrack(rule.module, habits) : [])),
});
