import { everyOutcome } from "../../dice/every-outcome.ts";
import { outcomesOf } from "../../engine/explore/chain.ts";
import { modelsOf, type RuleModel } from "../../engine/explore/rule-model.ts";
import { conditionsAt, type Game } from "../../engine/model/game.ts";
import { tidy } from "../../engine/model/histogram.ts";
import { fromParts } from "../../engine/model/step/ledger.ts";
import { MOST_WORK } from "../../engine/plan/work.ts";
import { PolicyChain } from "../../engine/solve/policy/policy-chain.ts";
import { Refusal, TooLarge, unlessTooLarge } from "../../errors.ts";
import type { Case } from "../../scenario/case.ts";
import { changesBetween } from "./diary.ts";
import { preparedFor } from "./explain.ts";
import { narratorOf } from "./narration.ts";

export interface StepOutcome {
  /** Where the model has several tracks. */
  track?: string;
  chance: number;
  outcome: string;
  counts: Record<string, number>;
}

const MOST_TOLD_PATHS = 20_000;

/** By the state that a first step leads to: the last that the rule says, if that is the same on every way there. */
function lastWords(game: Game, model: RuleModel, balance: number): Map<number, string | undefined> {
  const { played: track } = model;
  const ledger = game.ledger();
  const words = new Map<number, string | undefined>();
  let said: string | undefined;
  let paths = 0;
  ledger.say = (text) => (said = text);
  const refusal = unlessTooLarge(() =>
    everyOutcome(
      (dice) => {
        if (++paths > MOST_TOLD_PATHS) throw new TooLarge();
        const state = track.start();
        said = undefined;
        ledger.open(conditionsAt(game, track, 1, balance));
        ledger.decider = game.policy?.decider(model.track, state, 1, ledger);
        track.step(state, dice, ledger);
        return model.idOf(state);
      },
      (state) => words.set(state, !words.has(state) || words.get(state) === said ? said : undefined),
    ),
  );
  return refusal instanceof TooLarge ? new Map() : words;
}

/** How the first step can go, the likeliest first. A track sees the most that those before it can leave of the pool. */
export function firstStepOdds(one: Case): StepOutcome[] {
  const { open, best, allowance } = preparedFor(one);
  const game = best?.played(narratorOf(open)) ?? open;
  const isAlone = game.tracks.length === 1;
  function odds(): StepOutcome[] {
    const models = best?.policies ? best.models : modelsOf(game, allowance);
    const order = game.policy?.order?.(
      1,
      game.tracks.map((track) => track.start()),
    ) ?? [...models.keys()];
    let balance = game.balance(1);
    allowance.isLastMove = true;
    return order.flatMap((index) => {
      const model = models[index];
      if (game.steps === 0 || model.states.standing(0) !== "going")
        throw new Refusal(`"${one.name}" ends before its first step.`);
      const chain = best?.policies ? new PolicyChain(model, best.policies[index], game.steps, allowance) : model;
      const found = outcomesOf(chain, chain.row(0, chain.phaseAt(1), balance));
      const words = isAlone ? lastWords(game, model, balance) : undefined;
      const viewOf = (state: number) => model.played.view(model.stateAt(state));
      const start = viewOf(0);
      const outcomes = new Map<string, StepOutcome>();
      for (const { next, chance, counts } of found) {
        const [changes, said] = [changesBetween(start, viewOf(next)).join(", "), words?.get(next)];
        const counted = game.counters.map((name, counter) => [name, tidy(fromParts(counts[counter], 1, 0))] as const);
        const key = `${changes} ${counted}`;
        outcomes.set(key, {
          track: isAlone ? undefined : model.name,
          chance: chance + (outcomes.get(key)?.chance ?? 0),
          outcome: changes === "" ? "nothing changes" : said ? `${said} (${changes})` : changes,
          counts: Object.fromEntries(counted.filter(([, count]) => count)),
        });
      }
      balance -= found.reduce((least, { spend }) => Math.min(least, spend), Infinity);
      return [...outcomes.values()]
        .map((outcome) => ({ ...outcome, chance: tidy(outcome.chance) }))
        .sort((a, b) => b.chance - a.chance);
    });
  }
  const found = unlessTooLarge(() => one.rulebook.guard(() => allowance.within(MOST_WORK, undefined, odds)));
  if (found instanceof TooLarge) throw new Refusal(`The outcomes cannot be listed, because ${found.message}.`);
  return found;
}
