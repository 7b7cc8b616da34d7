import type { z } from "zod";
import type { Dice } from "../../dice/dice.ts";
import type { Clause, ClauseDeclaration } from "./clause.ts";

/** What a rule remembers between steps: flat numbers, strings, booleans or null. */
export type State = Record<string, number | string | boolean | null>;

/** What a step may use besides its state and dice. */
export interface Turn<Phase = undefined> {
  /** The settings in force at this step, from the track's `phase`. */
  readonly phase: Phase;
  /** What the tracks share. It refills at each step. */
  readonly pool: { has(amount: number): boolean; spend(amount: number): void };
  /** Adds to a metric declared as `counted`. */
  count(metric: string, amount: number): void;
  /**
   * Plays `round` until it returns false, and gives how often it returned true. Unlike a plain loop, a long
   * one stays exactly solvable. A round rolls the dice that it is handed, and changes only state and turn.
   */
  repeat(dice: Dice, round: (dice: Dice, made: number) => boolean): number;
  /**
   * A decision of the player's. The first option is the habit, which is taken unless the scenario's `play` says
   * otherwise. `sees` names all that a good choice depends on, so that advice can be given in its terms.
   */
  choose<const Option extends State[string]>(name: string, options: readonly Option[], sees?: State): Option;
  /** Tells the diary what happened. Present only while one is being written. */
  readonly say?: (text: string) => void;
}

/** One thing that trains: a trainee, or one of a character's skills. */
export interface Track<S = State, Phase = undefined> {
  /** Prefixes the track's measures: `Sword.rating`. Needed where a model has several tracks. */
  name?: string;
  start(): S;
  /** Plain data in force at step `t`, counted from 1. */
  phase?(t: number): Phase;
  /** Plays one step by changing `state`. */
  step(state: S, dice: Dice, turn: Turn<Phase>): void;
  /** One more roll after the last step, in a model without a goal. */
  finish?(state: S, dice: Dice, turn: Turn<Phase>): void;
  /** The goal. A trial ends as soon as it holds. */
  done?(state: S): boolean;
  /** Ends a trial without its goal. */
  stuck?(state: S): boolean;
  /** Metrics that are read off the state. */
  measure?(state: S): Record<string, number>;
}

export interface Campaign {
  /** The length of a trial; with a goal, its cap. */
  steps?: number;
  /** What the pool holds at step `t`, and the amount of which all others are multiples. */
  pool?: { size(t: number): number; unit: number };
  /** Steps that charts mark. */
  milestones?: { t: number; label: string }[];
  /** Things that the user should know about these settings. */
  notes?: string[];
}

export type Model<S = State, Phase = undefined> = Campaign & (Track<S, Phase> | { tracks: Track<S, Phase>[] });

/** Words, or a way to find them from a case's settings. */
export type Wording<Given = Settings> = string | ((settings: Given) => string | undefined);

export const worded = (wording: Wording | undefined, settings: Settings): string | undefined =>
  typeof wording === "function" ? wording(settings) : wording;

export interface MetricDeclaration<Words = string> {
  meaning?: string;
  /** What reports call it in the middle of a sentence. A track's name goes before it, and stands alone if this is "". */
  label?: Words;
  /** As printed after a figure: "gp", "%". */
  unit?: Words;
  /** Which way a player wants it. A cost is better lower. */
  better?: "higher" | "lower";
  /** Added up by `turn.count`, where other metrics are read off the state by `measure`. */
  counted?: boolean;
  /** Which metric a designer weighs as time or as money, or asks about first. */
  role?: "time" | "cost" | "headline";
  /** Its mean is a chance, and is shown as a percentage, as long as no trial passes 1. */
  odds?: boolean;
  /** It is 0 or 1, and an expression reads it as false or true. */
  boolean?: boolean;
  /** A measure that means something only after the last step, and so has no curve. */
  final?: boolean;
  /** A measure that no report shows. A scenario's own metrics and `timeBy` can read it. */
  hidden?: boolean;
  /** Makes a 0-or-1 measure a finding in place of a metric: "The teacher is outgrown" (in 12% of trials). */
  finding?: string;
}

export interface DecisionDeclaration {
  meaning?: string;
  /** Advice for each option, to start a sentence: `{ true: "hire the teacher" }`. Under `*`, `{}` stands for any other. */
  options?: Record<string, string>;
  /** For each thing that it sees, a column's heading and a phrase with `{}` for the value, as in "on the d{}". */
  sees?: Record<string, { label: string; phrase: string }>;
  /** The path of a setting that fixes it, with `*` for the track's name. */
  setting?: string[];
}

export interface Settings<Setup = Record<string, unknown>, Rules = Record<string, unknown>> {
  setup: Setup;
  rules: Rules;
}

/** A reason to refuse settings. The path starts with "setup" or "rules", and counts lists from 0. */
export interface Objection {
  path: (string | number)[];
  message: string;
}

type Schema = z.ZodType<Record<string, unknown>>;
type Given<Setup extends Schema, Rules extends Schema> = Settings<z.output<Setup>, z.output<Rules>>;

export interface SystemDefinition<Setup extends Schema, Rules extends Schema, S, Phase> {
  name: string;
  summary?: string;
  /** What a step is, in the plural. With a goal, it names the metric that counts the steps. */
  unit: string;
  setup: Setup;
  rules?: Rules;
  metrics?: Record<string, MetricDeclaration<Wording<Given<Setup, Rules>>>>;
  /** The decisions that `turn.choose` makes, by name. */
  decisions?: Record<string, DecisionDeclaration>;
  /** The parts of the rule that a scenario's `change` may replace. `model` is handed each under its name. */
  clauses?: Record<string, ClauseDeclaration<Given<Setup, Rules>>>;
  /** Objects to combinations that no single setting's range rules out. */
  check?(settings: Given<Setup, Rules>): Objection[];
  /** The same settings, with the defaults that depend on other settings filled in. */
  complete?(settings: Given<Setup, Rules>): Given<Setup, Rules>;
  model(settings: Given<Setup, Rules>, clauses: Record<string, Clause>): Model<S, Phase>;
}

export type System = SystemDefinition<Schema, Schema, State, unknown>;

// biome-ignore lint/suspicious/noExplicitAny: TypeScript cannot infer a state from inside the object that `model` returns
type Unchecked = any;

/**
 * Declares a rule system, with its settings typed by their schemas. To have the state checked too, give
 * `model` the return type `Model<YourState>`.
 */
export function defineSystem<Setup extends Schema, Rules extends Schema, S = Unchecked, Phase = Unchecked>(
  definition: SystemDefinition<Setup, Rules, S, Phase>,
): SystemDefinition<Setup, Rules, S, Phase> & System {
  return definition as SystemDefinition<Setup, Rules, S, Phase> & System;
}
