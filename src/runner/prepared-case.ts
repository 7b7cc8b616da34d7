import { exploitDiary } from "../analysis/explain/narration.ts";
import type { Game } from "../engine/model/game.ts";
import type { Outputs } from "../engine/model/outputs.ts";
import { audit } from "../engine/model/step/audit.ts";
import { type Plan, Prepared } from "../engine/plan/plan.ts";
import { playResult } from "../engine/plan/play-result.ts";
import { type BestPlay, bestPlay } from "../engine/solve/policy/best-play.ts";

/** A game with an objective, as its best policy plays it. Every thread finds the same policy for itself. */
class PreparedPlay extends Prepared {
  constructor(
    private readonly open: Game,
    private readonly doubts: string[],
    private readonly best: BestPlay,
  ) {
    super(best.played());
  }

  override plan(outputs: Outputs): Plan {
    const { open, best } = this;
    const plan = super.plan(outputs);
    const isReport = (outputs.detail ?? "report") === "report";
    const idle = best.hasDecisions ? [] : ["No decision is left open, so there is nothing for best play to choose."];
    const play = {
      ...playResult(open, best, plan, isReport),
      exploit: best.exploit && exploitDiary(open, best.exploit),
    };
    // Going short is the policy's own choice, and no fault of the budget.
    return { ...plan, play, starved: [], notes: [...new Set([...plan.notes, ...this.doubts, ...idle])] };
  }
}

export function prepare(game: Game): Prepared {
  if (!game.objective) return new Prepared(game);
  const audited = game.trusted ? undefined : audit(game);
  const best = bestPlay(game);
  audited?.replay();
  return new PreparedPlay(game, audited?.notes ?? [], best);
}
