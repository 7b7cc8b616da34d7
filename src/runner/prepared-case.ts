import { exploitDiary } from "../analysis/explain/narration.ts";
import type { Game } from "../engine/model/game.ts";
import { audit } from "../engine/model/module/audit.ts";
import type { Outputs } from "../engine/model/outputs.ts";
import { overshootOf } from "../engine/plan/overshoot.ts";
import { type Plan, planOf } from "../engine/plan/plan.ts";
import { type Fixing, playResult } from "../engine/plan/play-result.ts";
import { Prepared } from "../engine/plan/prepared.ts";

/** Plans a case. A user's module is audited before anything is built for it, and again after. */
export function planned(game: Game, outputs: Outputs, fixing: Fixing): { prepared: Prepared; plan: Plan } {
  const audited = game.trusted ? undefined : audit(game);
  const prepared = new Prepared(game);
  try {
    const plan = planOf(prepared, outputs);
    audited?.replay();
    const notes = [...plan.notes, ...(audited?.notes ?? []), ...[overshootOf(game) ?? []].flat()];
    const { best } = prepared;
    if (!best) return { prepared, plan: { ...plan, notes } };
    plan.notes = notes;
    if (best.models.every(({ rows }) => rows.decisions === 0))
      notes.push("No decision is left open, so there is nothing for best play to choose.");
    const play = playResult(game, best, plan, (outputs.detail ?? "report") === "report", fixing);
    return {
      prepared,
      plan: { ...plan, play: { ...play, exploit: best.exploit && exploitDiary(game, best.exploit) } },
    };
  } catch (error) {
    prepared.release();
    throw error;
  }
}
