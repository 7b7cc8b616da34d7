import { tidy } from "../../engine/model/histogram.ts";
import { COUNTER_PARTS } from "../../engine/model/step/ledger.ts";
import { standingOf } from "../../engine/model/step/play.ts";
import { everyStepOutcome } from "../../engine/model/step/play-step.ts";
import { Refusal, TooLarge, unlessTooLarge } from "../../errors.ts";
import type { Case } from "../../scenario/case.ts";
import { changesBetween } from "./diary.ts";
import { auditedGame } from "./explain.ts";

export interface StepOutcome {
  /** Where the model has several tracks. */
  track?: string;
  chance: number;
  outcome: string;
  counts: Record<string, number>;
}

/** How the first step can go, the likeliest first. A track sees the most that those before it can leave of the pool. */
export function firstStepOdds(one: Case): StepOutcome[] {
  const game = auditedGame(one);
  const ledger = game.ledger();
  let balance = game.balance(1);
  const turns = () =>
    game.sharing
      ?.order(
        1,
        game.tracks.map((track) => track.start()),
      )
      .map((index) => game.tracks[index]) ?? game.tracks;
  const odds = () =>
    turns().flatMap((track) => {
      const start = track.start();
      if (game.steps === 0 || standingOf(track, start) !== "going")
        throw new Refusal(`"${one.name}" ends before its first step.`);
      const outcomes = new Map<string, StepOutcome>();
      let leastSpent = Infinity;
      let said: string | undefined;
      ledger.say = (text) => (said = text);
      everyStepOutcome(track, start, ledger, { phase: track.phase?.(1), balance }, (state, chance) => {
        const changes = changesBetween(start, state).join(", ");
        const counted = game.counters.map((name, index) => [name, ledger.counts[index] / COUNTER_PARTS] as const);
        const key = `${changes} ${ledger.counts}`;
        const outcome =
          changes === "" ? "nothing changes" : said && game.tracks.length === 1 ? `${said} (${changes})` : changes;
        const name = game.tracks.length > 1 ? track.name : undefined;
        const found = outcomes.get(key) ?? {
          track: name,
          chance: 0,
          outcome,
          counts: Object.fromEntries(counted.filter(([, count]) => count)),
        };
        // Words are kept only if they are true of every way to this outcome.
        outcomes.set(key, {
          ...found,
          chance: found.chance + chance,
          outcome: found.outcome === outcome ? outcome : changes,
        });
        leastSpent = Math.min(leastSpent, ledger.spent);
        said = undefined;
      });
      balance -= leastSpent;
      return [...outcomes.values()]
        .map((outcome) => ({ ...outcome, chance: tidy(outcome.chance) }))
        .sort((a, b) => b.chance - a.chance);
    });
  const found = unlessTooLarge(() => one.rulebook.guard(odds));
  if (found instanceof TooLarge) throw new Refusal(`The outcomes cannot be listed, because ${found.message}.`);
  return found;
}
