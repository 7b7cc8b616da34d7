import { difficultyOf, type KungFu, type Skill } from "./settings.ts";

type Phase = KungFu["setup"]["phases"][number];

/** What is meant for one skill in one season. */
export interface Intent {
  plan: Skill["plan"];
  tries: number;
  refreshes: number;
  until: number | null;
  /** Difficulty, teacher and culture together. */
  modifier: number;
}

/** The value in force in each season, as each phase in turn changes it. */
function timeline<T>(first: T, phases: Phase[], changed: (value: T, phase: Phase) => T): (season: number) => T {
  const values = [first];
  for (const phase of phases) values.push(changed(values[values.length - 1], phase));
  return (season) => values[phases.findLastIndex(({ from }) => from <= season) + 1];
}

export function budgetBySeason({ setup, rules }: KungFu): (season: number) => number {
  const inForce = timeline({ life: setup.life, freeKf: setup.freeKf }, setup.phases, (before, phase) => ({
    life: phase.life ?? before.life,
    freeKf: phase.freeKf ?? before.freeKf,
  }));
  return (season) => Math.max(0, rules.kfPerSeason + inForce(season).freeKf - inForce(season).life);
}

export function intentBySeason(name: string, skill: Skill, phases: Phase[]): (season: number) => Intent {
  const inForce = timeline(skill, phases, (before, phase) => ({ ...before, ...phase.skills?.get(name) }));
  return (season) => {
    const { plan, tries, refreshes, until, difficulty, teacher, culture } = inForce(season);
    return {
      plan,
      tries: Math.floor(season * tries) - Math.floor((season - 1) * tries),
      refreshes,
      until,
      modifier: difficultyOf(difficulty) + teacher + culture,
    };
  };
}
