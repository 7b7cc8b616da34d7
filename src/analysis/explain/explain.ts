import { ScriptedDice } from "../../dice/scripted-dice.ts";
import { SeededDice } from "../../dice/seeded-dice.ts";
import { streamOf } from "../../dice/stream.ts";
import type { Game } from "../../engine/model/game.ts";
import { aboutGame } from "../../engine/model/metrics/about.ts";
import { describeMetric } from "../../engine/model/metrics/descriptor.ts";
import { shown } from "../../engine/model/metrics/metrics.ts";
import { audit } from "../../engine/model/module/audit.ts";
import { playerOf } from "../../engine/model/step/play.ts";
import { type Ending, readMetrics } from "../../engine/model/totals.ts";
import { Prepared } from "../../engine/plan/prepared.ts";
import { type Case, gameOfCase } from "../../scenario/case.ts";
import { isLasting } from "../../stats/finishing.ts";
import { plain } from "../../stats/format.ts";
import type { CaseResult } from "../../stats/result.ts";
import { histogramOf, quantiles } from "../../stats/summary.ts";
import type { Evaluate } from "../evaluate.ts";
import { diary } from "./diary.ts";
import { type LuckMark, markToGoal } from "./luck-mark.ts";
import { narratorOf } from "./narration.ts";

/** One campaign, told. */
export interface Story {
  case: string;
  /** How this campaign was picked. */
  about?: string;
  diary: string[];
  /** How it ended, in a sentence. */
  outcome: string;
  /** Absent if given dice ran out. */
  metrics?: Record<string, number>;
  notes: string[];
}

/** The steps of all tracks that the search for a campaign may play. */
const SEARCHED_STEPS = 2e6;

/** A case, once its rule is known to be sound. */
export function preparedFor(one: Case): Prepared {
  const game = gameOfCase(one);
  if (!one.rulebook.trusted) one.rulebook.guard(() => audit(game));
  return one.rulebook.guard(() => new Prepared(game));
}

/** A case's game. With an objective, it is played by the best policy. */
function auditedGame(one: Case): Game {
  const { open, best } = preparedFor(one);
  return best?.played(narratorOf(open)) ?? open;
}

function storyOf(one: Case, game: Game, { lines, ending, stopped }: ReturnType<typeof diary>): Story {
  if (!ending) return { case: one.name, diary: lines, outcome: stopped as string, notes: [] };
  const values = readMetrics(game, ending, []);
  const metrics = shown(game).map((metric) => [metric.name, values[game.metrics.indexOf(metric)]] as const);
  const about = aboutGame(game);
  const labelOf = (name: string) => {
    const { label, odds, role } = describeMetric(about, name);
    // A headline's odds are labelled to follow "the chance of", which one campaign does not have.
    return one.naming.labels.get(name)?.label ?? (odds && role ? name : label);
  };
  const verdict = !game.goal
    ? "In the end"
    : { done: "Finished", stuck: "Stopped unfinished", going: "Unfinished at the cap" }[ending.standing];
  const outcome = `${verdict}: ${metrics.map(([name, value]) => `${labelOf(name)} ${plain(value)}`).join(", ")}.`;
  return { case: one.name, diary: lines, outcome, metrics: Object.fromEntries(metrics), notes: [] };
}

export function replay(one: Case, faces: number[]): Story {
  const game = auditedGame(one);
  const { told, unused } = one.rulebook.guard(() => {
    const dice = new ScriptedDice(faces);
    return { told: diary(game, dice, false), unused: faces.slice(dice.used) };
  });
  const story = storyOf(one, game, told);
  return unused.length > 0
    ? { ...story, notes: [`The campaign ended before these dice were needed: ${unused.join(", ")}.`] }
    : story;
}

/**
 * A seeded campaign. With a percentile, one that is unluckier than that share of all campaigns. Unless the rule
 * says which way is better, that is slower to its goal or, without a goal, lower in the headline metric.
 * One that fails is unluckier than any that finishes.
 */
export async function tell(
  one: Case,
  seed: string,
  percentile: number | undefined,
  evaluate: Evaluate,
): Promise<Story> {
  const game = auditedGame(one);
  const { guard } = one.rulebook;
  const diceFor = (trial: number) => new SeededDice(streamOf(seed, one.name, "diary", trial));
  const told = (trial: number) =>
    storyOf(
      one,
      game,
      guard(() => diary(game, diceFor(trial), true)),
    );
  if (percentile === undefined) return told(0);

  const about = aboutGame(game);
  const { name: metric, label, better = "higher" } = describeMetric(about, game.goal ? game.unit : about.headline);
  const markIn = (result: CaseResult): LuckMark => {
    if (game.goal) return markToGoal(result, percentile, isLasting(about));
    const level = (better === "lower" ? percentile : 100 - percentile) / 100;
    const [value] = quantiles(histogramOf(result.metrics[metric].histogram ?? []), [level]);
    const luck = `end with ${label} at ${plain(value)} or ${better === "lower" ? "less" : "more"}`;
    return { value, text: `${percentile}% of campaigns ${luck}.` };
  };
  const figures = [{ metric, stat: "p50" as const }];
  const [mark] = await evaluate(
    [one],
    { method: "auto", seed, trials: 50_000, detail: "figures", figures, curves: game.goal },
    markIn,
  );
  const place = game.metrics.findIndex(({ name }) => name === metric);
  const ledger = game.ledger();
  let nearest = { trial: 0, gap: Infinity };
  for (let trial = 0, steps = 0; nearest.gap > 0 && steps < SEARCHED_STEPS; trial++) {
    const ending: Ending = guard(() => playerOf(game, diceFor(trial), ledger)());
    const gap = mark.value === undefined ? 0 : Math.abs(readMetrics(game, ending, [])[place] - mark.value);
    if (gap < nearest.gap && ending.standing === (mark.standing ?? ending.standing)) nearest = { trial, gap };
    steps += 100 + ending.steps * game.tracks.length;
  }
  const which =
    nearest.gap === Infinity
      ? "None like that was found, so this is another."
      : mark.value === undefined
        ? "This is one of them."
        : `This one is ${nearest.gap === 0 ? "just at" : "the nearest found to"} that mark.`;
  return { ...told(nearest.trial), about: `${mark.text} ${which}` };
}
