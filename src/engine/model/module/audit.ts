import { IMPURE } from "../../../dice/every-outcome.ts";
import { NotedDice } from "../../../dice/noted-dice.ts";
import { ScriptedDice } from "../../../dice/scripted-dice.ts";
import { SeededDice } from "../../../dice/seeded-dice.ts";
import { streamOf } from "../../../dice/stream.ts";
import { RuleFault } from "../../../errors.ts";
import { unknownWord } from "../../../words.ts";
import type { Game } from "../game.ts";
import type { Conditions } from "../step/ledger.ts";
import { playerOf } from "../step/play.ts";
import type { State, Track } from "../system.ts";
import type { GameTrack } from "../track.ts";
import { checkedTrack } from "./contract.ts";
import { stateKey } from "./layout.ts";
import { moduleTrack } from "./module-track.ts";

const TRIALS = 24;
const MOST_STEPS = 4000;

/** Runs `work` with `Math.random` disabled, so that a rule that calls it on any path is caught. */
export function withoutMathRandom<T>(work: () => T): T {
  const { random } = Math;
  Math.random = () => {
    throw new RuleFault("it calls Math.random, but all chance must come from `dice`");
  };
  try {
    return work();
  } finally {
    Math.random = random;
  }
}

/** The faces of an earlier step. A pure rule asks for the same dice again. */
class Replay extends ScriptedDice {
  protected override face(sides: number): number {
    try {
      return super.face(sides);
    } catch {
      throw new RuleFault(IMPURE);
    }
  }
}

/** A long trial has given all the steps that are wanted. */
class Enough extends Error {}

const TRACK_KEYS = ["name", "start", "phase", "step", "finish", "done", "stuck", "measure"];
const CAMPAIGN_KEYS = ["steps", "pool", "milestones", "notes", "tracks"];

/** Refuses keys of a model that are in the wrong place, and gives a note for each that means nothing. */
function strayKeys({ campaign }: Game): string[] {
  const known = [...TRACK_KEYS, ...CAMPAIGN_KEYS];
  const tracks = (Reflect.get(campaign, "tracks") ?? []) as object[];
  const given = (holder: object) => Object.keys(holder).filter((key) => Reflect.get(holder, key) !== undefined);
  const above = tracks.length > 0 && given(campaign).find((key) => key !== "name" && TRACK_KEYS.includes(key));
  if (above) throw new RuleFault(`\`${above}\` beside \`tracks\` would be ignored. It belongs in a track`);
  const below = tracks.flatMap(given).find((key) => CAMPAIGN_KEYS.includes(key));
  if (below) throw new RuleFault(`\`${below}\` in a track would be ignored. It belongs beside \`tracks\``);
  return [campaign, ...tracks]
    .flatMap(given)
    .filter((key) => !known.includes(key))
    .map((key) => `The rule's model has a key that Whetstone ignores: ${unknownWord("key", key, known)}`);
}

/** A second parameter is most often meant as the time, and would be undefined. */
const strayParameters = (tracks: Track<State, unknown>[]): string[] =>
  (["done", "stuck", "measure"] as const)
    .filter((name) => tracks.some((track) => (track[name]?.length ?? 0) > 1))
    .map(
      (name) =>
        `The rule's \`${name}\` takes a second argument, but is handed only the state. To read the time, count it in the state.`,
    );

export interface Audit {
  notes: string[];
  /** Replays the noted steps again. After tables are built, that also finds memory which only a rare path sets. */
  replay(): void;
}

/**
 * Refuses a module that breaks its contract, and gives notes on what is doubtful in it. To find memory outside the
 * state, which would make the tables wrong, it plays some trials, noting
 * each step's faces and its result, then replays the steps one by one in reverse order.
 */
export function audit(unchecked: Game): Audit {
  const rules = unchecked.tracks.flatMap(({ rule }) => ("module" in rule ? [rule] : []));
  const tracks = rules.map(({ module }) => module);
  const doubts = new Set([...strayKeys(unchecked), ...strayParameters(tracks)]);
  const hasPool = unchecked.campaign.pool !== undefined;
  const checked: GameTrack[] = rules.map(({ module, habits }) =>
    moduleTrack(
      checkedTrack(module, hasPool, (doubt) => doubts.add(doubt)),
      habits,
    ),
  );
  const game = { ...unchecked, tracks: checked, waits: [] };
  let doneAnswers = !game.goal;
  const ledger = game.ledger();
  const steps: (Conditions & { track: number; before: State; faces: number[]; result: string })[] = [];
  function resultOf(track: number, state: State): string {
    const measures = new Float64Array(checked[track].measures.length);
    const key = stateKey(state);
    checked[track].measure(state, measures);
    return [key, checked[track].standing(state), measures, ledger.spent, ledger.counts].join(" ");
  }

  let faces: number[] = [];
  const dice = new NotedDice(new SeededDice(streamOf("audit")), (face) => faces.push(face));
  const starts = game.tracks.map((track) => stateKey(track.start(new SeededDice(streamOf("start"))) as State));
  const latest: State[] = [];
  const playTrial = playerOf(game, dice, ledger, (track, t, held) => {
    const state = held as State;
    const before = stateKey(state);
    const result = resultOf(track, state);
    doneAnswers ||= tracks[track].done?.(state) !== undefined;
    for (const name of ["done", "stuck"] as const)
      if (["object", "function"].includes(typeof (tracks[track][name]?.(state) ?? false)))
        throw new RuleFault(`\`${name}\` must return true or false`);
    if (stateKey(state) !== before)
      throw new RuleFault("`done`, `stuck` or `measure` changes the state. Is there an = where === was meant?");
    if (t >= MOST_STEPS && game.goal) throw new Enough();
    if (t === 0 && stateKey(state) !== starts[track]) throw new RuleFault(IMPURE);
    if (t > 0 && steps.length < MOST_STEPS) {
      const { now, phase, balance, isFinish } = ledger;
      steps.push({ track, before: latest[track], now, phase, balance, isFinish, faces, result });
    }
    latest[track] = { ...state };
    faces = [];
    ledger.clear();
  });
  try {
    for (let trial = 0; trial < TRIALS && steps.length < MOST_STEPS; trial++) playTrial();
  } catch (error) {
    if (!(error instanceof Enough)) throw error;
  }
  if (!doneAnswers) throw new RuleFault("`done` returns nothing. Is a `return` missing?");

  function replay(): void {
    for (const { track, before, faces, result, ...conditions } of steps.toReversed()) {
      const [state, again] = [{ ...before }, new Replay(faces)];
      ledger.clear();
      checked[track].step(state, again, ledger.open(conditions));
      if (resultOf(track, state) !== result || again.used < faces.length) throw new RuleFault(IMPURE);
    }
  }
  replay();
  return { notes: [...doubts], replay };
}
