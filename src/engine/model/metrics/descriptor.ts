import { spaced } from "../../../words.ts";
import type { About } from "./about.ts";

/** The shares of trials that do and do not reach the goal. They are asked for like metrics, and have only a mean. */
export const FINISHED = "finished";
export const UNFINISHED = "unfinished";
export const SHARES = [UNFINISHED, FINISHED];

/** The metric that best play makes best. For it a cap is a deadline, which hides nothing. */
export const OBJECTIVE = "objective";

/** All that is known of a metric besides its figures. */
export interface MetricDescriptor {
  name: string;
  /** "Sword", of `Sword.rating`. */
  track?: string;
  /** "rating", of `Sword.rating`; the whole name where there is no track. */
  measure: string;
  /** In the game's words: "Sword", "CON". */
  label: string;
  unit?: string;
  /** Which way a player wants it, where that is known. */
  better?: "higher" | "lower";
  role?: "time" | "cost" | "headline" | "share";
  /** Its mean is a chance. */
  odds: boolean;
  /** A trial that hits the cap would have gone on changing it. Odds are asked for within the cap, so they are whole. */
  cutByCap: boolean;
}

export const metricName = (track: string | undefined, measure: string): string =>
  track === undefined ? measure : `${track}.${measure}`;

export const isShare = (name: string): boolean => SHARES.includes(name);

/** It reads only `about`, so it serves a game and a stored result alike. */
export function describeMetric(about: About, name: string): MetricDescriptor {
  const isOwn = about.own?.includes(name);
  const entry = <T>(record: Record<string, T> = {}) => (Object.hasOwn(record, name) ? record[name] : undefined);
  const dot = isOwn ? -1 : name.lastIndexOf(".");
  const odds = isShare(name) || about.odds.includes(name);
  return {
    name,
    track: dot < 0 ? undefined : name.slice(0, dot),
    measure: name.slice(dot + 1),
    label:
      entry(about.labels) ??
      (isOwn ? name : `${name.slice(0, Math.max(0, dot))} ${spaced(name.slice(dot + 1))}`.trim()),
    unit: entry(about.units),
    better:
      entry(about.better) ??
      (name === FINISHED ? "higher" : name === UNFINISHED || name === about.cost ? "lower" : undefined),
    role: isShare(name) ? "share" : (["time", "cost", "headline"] as const).find((role) => about[role] === name),
    odds,
    cutByCap: about.goal && !odds && (name !== OBJECTIVE || about.own?.includes(name) === true),
  };
}
