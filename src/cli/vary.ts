// PowerShell takes the commas in `--vary x=1,2,3` for its own, and passes on `x=1 2 3` as one word or as three.
import { asList } from "../analysis/search/typed.ts";
import { Refusal } from "../errors.ts";
import { type Axis, axisOf } from "../scenario/layers/sweep.ts";
import { ScenarioRefusal } from "../scenario/problems.ts";
import { type Scenario, withSettings } from "../scenario/scenario.ts";
import { samePath } from "../scenario/syntax/paths.ts";
import { entryIn } from "./options.ts";

/** Gives each word that names no path back to the one before it. */
export function rejoined(words: readonly string[]): string[] {
  const joined: string[] = [];
  for (const word of words) joined.push(word.includes("=") || joined.length === 0 ? word : `${joined.pop()} ${word}`);
  return joined;
}

/** Spaces that stand for commas, as those in `1..9 by 2`, `2d6 + 1` and `1 000` do not. */
const GAPS = /(?<![\s+*/.,-]|\bby|^)\s+(?![\s*/.%]|[+-]\s|by\b|0\d\d|$)/g;

function isRefused({ path, values }: Axis, scenario: Scenario): boolean {
  try {
    withSettings(scenario, [{ path, value: values[0] }]);
    return false;
  } catch (error) {
    if (error instanceof ScenarioRefusal) return true;
    throw error;
  }
}

function axisIn(typed: string, scenario: Scenario): Axis {
  const read = (wrap: (values: string) => string) => axisOf(entryIn(typed, "--vary", wrap));
  const values = typed.slice(typed.lastIndexOf("=") + 1);
  if (/[,{["']/.test(values) || values.search(GAPS) < 0) return read(asList);
  const parted = read((text) => asList(text.replace(GAPS, ", ")));
  const startsAnew = values.split(GAPS).every((part) => /^(d?\d|[+-]\d+$)/.test(part)) && !/d\d+\s+[+-]/.test(values);
  // Words such as `very hard` are one value if the setting takes them so.
  return startsAnew || isRefused(read(asList), scenario) ? parted : read(asList);
}

export function axesToVary(vary: readonly string[], scenario: Scenario): Axis[] {
  const axes = vary.map((typed) => axisIn(typed, scenario));
  if (axes.some(({ path }, index) => axes.findIndex((other) => samePath(other.path, path)) < index))
    throw new Refusal("--vary: a path is given twice.");
  return axes;
}
