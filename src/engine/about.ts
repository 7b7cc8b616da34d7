import type { Game } from "./game.ts";

/** What a reader needs, besides the figures, to put a case into words and charts. */
export interface About {
  /** What a step is, in the plural. */
  unit: string;
  /** Whether trials run to a goal, or else for a fixed number of steps. */
  goal: boolean;
  /** The cap or the length. Null where a goal has no cap. */
  steps: number | null;
  /** The metric that answers the first question. */
  headline: string;
  time?: string;
  cost?: string;
  /** By metric, where it has one. */
  units: Record<string, string>;
  /** The metrics that the scenario defines. */
  own?: string[];
  milestones?: { t: number; label: string }[];
}

export function aboutGame(game: Game): About {
  const { unit, goal, campaign, parties } = game;
  const shown = game.metrics.filter(({ finding, neverOf }) => !finding && !neverOf);
  const withRole = (wanted: string) => shown.find(({ role }) => role === wanted)?.name;
  const time = goal ? (withRole("time") ?? unit) : undefined;
  const unitOf = (metric: string) => shown.find(({ name }) => name === metric)?.unit;
  const units = [...shown.map(({ name, unit }) => [name, unit]), ...parties.map(({ name, of }) => [name, unitOf(of)])];
  const own = [...shown.filter((metric) => metric.own), ...parties].map(({ name }) => name);
  return {
    unit,
    goal,
    steps: game.capped ? game.steps : null,
    headline: withRole("headline") ?? time ?? (shown.find(({ curve }) => curve) ?? shown[0] ?? game.metrics[0]).name,
    time,
    cost: withRole("cost"),
    units: Object.fromEntries(units.filter(([, unit]) => unit)),
    own: own.length > 0 ? own : undefined,
    milestones: campaign.milestones?.length ? campaign.milestones : undefined,
  };
}
