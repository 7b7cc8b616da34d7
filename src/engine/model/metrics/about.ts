import type { Game } from "../game.ts";
import { shown } from "./metrics.ts";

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
  /** By metric, where the game's words for it are not its name. */
  labels?: Record<string, string>;
  /** By metric, where the rule says which way a player wants it. */
  better?: Record<string, "higher" | "lower">;
  /** The metrics whose mean is a chance. */
  odds: string[];
  /** The metrics that the scenario defines. */
  own?: string[];
  milestones?: { t: number; label: string }[];
}

export function aboutGame(game: Game): About {
  const { unit, goal, campaign, parties } = game;
  const metrics = shown(game);
  const withRole = (wanted: string) => metrics.find(({ role }) => role === wanted)?.name;
  const time = goal ? (withRole("time") ?? unit) : undefined;
  const unitOf = (metric: string) => metrics.find(({ name }) => name === metric)?.unit;
  const units = [
    ...metrics.map(({ name, unit }) => [name, unit]),
    ...parties.map(({ name, of }) => [name, unitOf(of)]),
  ];
  const own = [...metrics.filter((metric) => metric.own), ...parties].map(({ name }) => name);
  return {
    unit,
    goal,
    steps: game.capped ? game.steps : null,
    headline:
      withRole("headline") ?? time ?? (metrics.find(({ curve }) => curve) ?? metrics[0] ?? game.metrics[0]).name,
    time,
    cost: withRole("cost"),
    units: Object.fromEntries(units.filter(([, unit]) => unit)),
    labels: Object.fromEntries(metrics.flatMap(({ name, label }) => (label && label !== name ? [[name, label]] : []))),
    better: Object.fromEntries(metrics.flatMap(({ name, better }) => (better ? [[name, better]] : []))),
    odds: metrics.filter(({ odds }) => odds).map(({ name }) => name),
    own: own.length > 0 ? own : undefined,
    milestones: campaign.milestones?.length ? campaign.milestones : undefined,
  };
}
