import { type Game, gameOf } from "../engine/model/game.ts";
import type { OwnMetric } from "../engine/model/metrics/own-metrics.ts";
import type { Settings } from "../engine/model/system.ts";
import { plainData } from "../json.ts";
import type { CaseHeading } from "../stats/case-result.ts";
import { type Change, changeData } from "./change/change.ts";
import { changedSystem } from "./change/changed-system.ts";
import { type Naming, termsOf } from "./labels.ts";
import { linkedBy, withChoices } from "./play/habits.ts";
import { withObjective } from "./play/objective.ts";
import { choicesOf, type Play } from "./play/play.ts";
import type { Rulebook } from "./rulebook.ts";
import { digestOf } from "./syntax/digest.ts";
import type { Node } from "./syntax/node.ts";
import type { Path } from "./syntax/paths.ts";

/** A value for a setting or a variable, from a sweep, `--set` or an analysis. */
export interface Assignment {
  path: Path;
  value: Node;
}

/** One variant at one point of the sweep, validated. */
export interface Case {
  name: string;
  variant: string;
  at: Record<string, unknown>;
  rulebook: Rulebook;
  settings: Settings;
  metrics: OwnMetric[];
  change?: Change;
  play?: Play;
  naming: Naming;
  /** The settings that the user gave, before defaults, and the variables. */
  given(): { tree: Node; vars: ReadonlyMap<string, Node> };
  /** The same case with more on top. It throws a `ScenarioRefusal` if that is not valid. */
  changed(assignments: Assignment[]): Case;
}

/** What makes a game of a system. Plain data. */
export type GameInputs = Pick<Case, "settings" | "metrics" | "change" | "play">;

/** The game, with its fixed decisions made and its objective stated, but not yet solved for. */
export function gameFor({ system, trusted }: Rulebook, { settings, metrics, change, play }: GameInputs): Game {
  const changed = changedSystem(system, settings, change);
  const game = gameOf(play?.choose.length ? linkedBy(play, changed) : changed, settings, metrics, trusted);
  const habitual = play?.choose.length ? withChoices(game, play, settings) : game;
  return play?.objective ? withObjective(habitual, play.objective, play.vars) : habitual;
}

export const gameOfCase = (one: Case): Game => one.rulebook.guard(() => gameFor(one.rulebook, one));

export function headingOf(one: Case): CaseHeading {
  const { name, variant, at, rulebook, settings } = one;
  const { setup, rules } = plainData(settings) as Settings;
  const decisions = Object.keys(rulebook.system.decisions ?? {});
  return {
    name,
    variant,
    at,
    system: rulebook.system.name,
    digest: rulebook.text && digestOf(rulebook.text),
    decisions: decisions.length > 0 ? decisions : undefined,
    setup,
    rules,
    change: one.change && changeData(one.change),
    choose: one.play && choicesOf(one.play),
    terms: termsOf(one),
  };
}
