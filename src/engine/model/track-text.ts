import type { Binding, CompiledBlock, CompiledExpression } from "../../language/compile.ts";
import type { State } from "./system.ts";

/** A piece of the rule, for one member or for all. */
export interface Part<Text = CompiledExpression> {
  text: Text;
  binding: Binding;
}

/** What one track of a rule in text plays and reads, in order. */
export interface TrackText {
  name?: string;
  start: State;
  /** One is skipped while its `unless` holds. */
  turns: (Part<CompiledBlock> & { unless?: Part })[];
  /** For each member, if there is a goal. */
  goals: { done: Part; stuck?: Part }[];
  measures: (Part & { key: string })[];
}

/** The tracks that are nothing but their text. One that wraps such a track is another object, and so is not here. */
export const TRACK_TEXTS = new WeakMap<object, TrackText>();
