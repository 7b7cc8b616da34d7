import { valueLabel } from "../../scenario/syntax/paths.ts";
import { type CaseResult, distinct } from "../../stats/result.ts";
import { settingsOf } from "../flat-settings.ts";

function changedPaths(one: CaseResult, first: CaseResult): string[] {
  const [ours, theirs] = [settingsOf(one), settingsOf(first)];
  return distinct([...ours.keys(), ...theirs.keys()]).filter(
    (path) => valueLabel(ours.get(path)) !== valueLabel(theirs.get(path)),
  );
}

const isSetup = (path: string) => /^(setup|play)\b/.test(path);

/** Whether two cases play by the same rules. */
export const isChoice = (one: CaseResult, first: CaseResult): boolean =>
  one.digest === first.digest && changedPaths(one, first).every(isSetup);

/**
 * Whether a player could pick either case. Where a system names its decisions, only they are the player's to make: a
 * teacher is, and a species is not. Any other system's `setup` is taken to be.
 */
export function isPlayersChoice(one: CaseResult, other: CaseResult): boolean {
  const isDecided = (path: string) =>
    path.split(".").some((key, place) => (place === 0 ? key === "play" : (one.decisions?.includes(key) ?? true)));
  return isChoice(one, other) && changedPaths(one, other).every(isDecided);
}

/** Whether two cases differ in nothing but what the player aims for. */
export const differInAim = (one: CaseResult, other: CaseResult): boolean =>
  one.digest === other.digest && changedPaths(one, other).every((path) => /^play\.m(in|ax)imize$/.test(path));

/** Whether each variant changes one rule of the first and nothing else, as the readings of a text do. */
export const areReadings = ([first, ...others]: readonly CaseResult[]): boolean =>
  others.every((one) => {
    const paths = changedPaths(one, first);
    return one.system === first.system && one.digest === first.digest && paths.length === 1 && !isSetup(paths[0]);
  });
