import { SeededDice } from "../../dice/seeded-dice.ts";
import { streamOf } from "../../dice/stream.ts";
import { Refusal } from "../../errors.ts";
import type { Checked } from "../../language/check/checked.ts";
import { order, written } from "../../language/compile/arithmetic.ts";
import { cited } from "../../language/source.ts";
import type { Game } from "../model/game.ts";
import { playerOf } from "../model/step/play.ts";
import { textTracks } from "../model/text/text-track.ts";

/** The steps that are rolled in all, and in one campaign. */
const STEPS = { all: 600, campaign: 200 };

/** The tests in a goal that want one number exactly. */
function marksIn(goal: Checked): Checked[] {
  if (goal.kind === "operation" && ["and", "or"].includes(goal.operator)) return goal.parts.flatMap(marksIn);
  return goal.kind === "comparison" && goal.comparators.join() === "==" && goal.parts[0].type === "number"
    ? [goal]
    : [];
}

/** A note, if some rolled campaigns are seen to jump over a goal such as `ticks == 6`. */
export function overshootOf(game: Game): string | undefined {
  const { text } = game;
  const marks = text?.done ? marksIn(text.done) : [];
  if (!text || marks.length === 0) return undefined;
  const measures = marks.flatMap(({ parts }) => parts.map((value) => ({ name: "", value, shared: false })));
  const tracks = textTracks({ ...text, measures }, game.habits);
  const steps = Math.min(game.steps, STEPS.campaign);
  const [now, before] = [0, 1].map(() => new Float64Array(tracks[0].measures.length));
  let note: string | undefined;
  function observe(_: number, t: number, state: unknown): void {
    tracks[0].measure(state, now);
    for (let side = 0; t > 0 && side < now.length && tracks[0].standing(state) === "going"; side += 2) {
      const [was, is] = [before, now].map((values) => order(values[side], values[side + 1]));
      if (was * is >= 0) continue;
      const { parts, text: typed } = marks[(side / 2) % marks.length];
      const moved = before[side] === now[side] ? 1 : 0;
      const instead = `${parts[0].text} ${is > 0 ? ">=" : "<="} ${parts[1].text}`;
      note ??= `The rule can overshoot ${cited({ text: typed })}: ${parts[moved].text} can go from ${written(before[side + moved])} to ${written(now[side + moved])} in one step, and is then not done. If passing the mark counts, write ${cited({ text: instead })}.`;
    }
    before.set(now);
  }
  const playTrial = playerOf(
    { ...game, tracks, steps, capped: true, waits: [], policy: undefined },
    new SeededDice(streamOf("overshoot")),
    game.ledger(),
    observe,
  );
  try {
    for (let taken = 0; !note && taken < STEPS.all; ) taken += 1 + playTrial().steps;
  } catch (error) {
    // The run itself tells of a fault, if it meets it.
    if (!(error instanceof Refusal)) throw error;
  }
  return note;
}
