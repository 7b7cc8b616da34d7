import type { Dice } from "../../dice/dice.ts";
import type { Settings, State, Turn } from "./system.ts";

/** A value that a clause reads, sets or changes. It is a number unless `type` says otherwise. */
export interface ClauseValue<Given = Settings> {
  meaning: string;
  type?: "number" | "whole" | "boolean";
  /** A clause that leaves it outside these is refused. */
  min?: number;
  max?: number | ((settings: Given) => number);
}

/** A part of a rule that a scenario's `change` may replace with rule text. */
export interface ClauseDeclaration<Given = Settings> {
  meaning: string;
  /** The book's clause, as rule text. Without it, the clause does nothing until it is changed. */
  text?: string;
  reads?: Record<string, ClauseValue<Given>>;
  /** What it must set. */
  sets?: Record<string, ClauseValue<Given>>;
  /** What it may read and change. */
  changes?: Record<string, ClauseValue<Given>>;
  /** The counted metrics that it may add to. */
  counts?: string[];
  /** Why it cannot leave these values together, if it cannot. The words start with the name to blame: "peak at 3, which…". */
  objection?(left: Record<string, number>, given: Record<string, number>): string | undefined;
}

/** A clause as one case has it. */
export interface Clause {
  /** Whether the scenario replaces it. Where it does not, a rule may run quicker code of its own. */
  readonly changed: boolean;
  /**
   * Plays it on what it reads and may change, and gives those back as it leaves them, with what it sets and how much it
   * added to each of its counts. It does the counting itself, and keeps the user's own state in `state`.
   */
  play<Values extends State>(state: State, dice: Dice, turn: Turn<unknown>, values: Values): Values;
}
