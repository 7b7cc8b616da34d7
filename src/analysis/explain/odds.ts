import { everyOutcome } from "../../dice/every-outcome.ts";
import { outcomeOf, outcomesOf } from "../../engine/explore/chain.ts";
import { FREE } from "../../engine/explore/prices.ts";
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
const MOST_TOLD_STARTS = 50;

/** By the state that a first step leads to: the last that the rule says, if that is the same on every way there. */
function lastWords(game: Game, model: RuleModel, start: number, balance: number): Map<number, string | undefined> {
  const { played: track } = model;
  const ledger = game.ledger();
  const words = new Map<number, string | undefined>();
  let said: string | undefined;
  let paths = 0;
  ledger.say = (text, manner) => {
    if (manner !== "turn") said = text;
  };
  const refusal = unlessTooLarge(() =>
    everyOutcome(
      (dice) => {
        if (++paths > MOST_TOLD_PATHS) throw new TooLarge();
        const state = model.stateAt(start);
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
    if (game.policy?.order && models.some(({ starts }) => starts.length > 1))
      throw new TooLarge("its budget is shared out by how all the starts are rolled");
    const order = game.policy?.order?.(
      1,
      models.map((model) => model.stateAt(0)),
    ) ?? [...models.keys()];
    let balance = game.balance(1);
    allowance.isLastMove = true;
    return order.flatMap((index) => {
      const model = models[index];
      if (game.steps === 0 || model.starts.every((_, start) => model.states.standing(start) !== "going"))
        throw new Refusal(`"${one.name}" ends before its first step.`);
      const chain = best?.policies ? new PolicyChain(model, best.policies[index], game.steps, allowance) : model;
      const viewOf = (state: number) => model.played.view(model.stateAt(state));
      const starts = model.starts.map((_, start) => viewOf(start));
      const rolled = Object.keys(starts[0]).filter((field) =>
        starts.some((start) => start[field] !== starts[0][field]),
      );
      const outcomes = new Map<string, StepOutcome>();
      let leastSpend = Infinity;
      for (const [start, share] of model.starts.entries()) {
        const goesOn = model.states.standing(start) === "going";
        const found = goesOn
          ? outcomesOf(chain, chain.row(start, chain.phaseAt(1), balance))
          : [outcomeOf(chain.prices, start, 1, FREE)];
        const words =
          isAlone && goesOn && starts.length <= MOST_TOLD_STARTS ? lastWords(game, model, start, balance) : undefined;
        const from =
          rolled.length > 0 ? `from ${rolled.map((field) => `${field} ${starts[start][field]}`).join(", ")}: ` : "";
        for (const { next, chance, counts, spend } of found) {
          const [changes, said] = [changesBetween(starts[start], viewOf(next)).join(", "), words?.get(next)];
          const counted = game.counters.map((name, counter) => [name, tidy(fromParts(counts[counter], 1, 0))] as const);
          const key = `${from}${changes} ${counted}`;
          const unchanged = goesOn ? "nothing changes" : "it ends at once";
          outcomes.set(key, {
            track: isAlone ? undefined : model.name,
            chance: share * chance + (outcomes.get(key)?.chance ?? 0),
            outcome: from + (changes === "" ? unchanged : said ? `${said} (${changes})` : changes),
            counts: Object.fromEntries(counted.filter(([, count]) => count)),
          });
          leastSpend = Math.min(leastSpend, spend);
        }
      }
      balance -= leastSpend;
      return [...outcomes.values()]
        .map((outcome) => ({ ...outcome, chance: tidy(outcome.chance) }))
        .sort((a, b) => b.chance - a.chance);
    });
  }
  const found = unlessTooLarge(() => one.rulebook.guard(() => allowance.within(MOST_WORK, undefined, odds)));
  if (found instanceof TooLarge) throw new Refusal(`The outcomes cannot be listed, because ${found.message}.`);
  return found;
}
