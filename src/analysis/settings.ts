import { tidy } from "../engine/model/histogram.ts";
import type { Case } from "../scenario/case.ts";
import { ScenarioRefusal } from "../scenario/problems.ts";
import { isFilled, rootSetting, type Setting, settingsWithin } from "../scenario/schema/setting.ts";
import { asKind, type Shape } from "../scenario/schema/shape.ts";
import { nodeOf } from "../scenario/syntax/node.ts";
import { formatPath, type Path } from "../scenario/syntax/paths.ts";

/** Whether it is either off or a map, as `teacher` is. */
const isSwitch = (shape: Shape) => shape.kind === "union" && asKind(shape, "object") !== undefined;

/** Every plain setting of a case, given or not. One like `teacher` is there as a switch, before its parts. */
export const plainSettingsOf = ({ settings, rulebook }: Case): Setting[] =>
  settingsWithin(rootSetting(rulebook.system, settings), isFilled).flatMap((setting) => {
    if (!isFilled(setting)) return setting;
    return isSwitch(setting.shape) && !Array.isArray(setting.value) ? { ...setting, value: true } : [];
  });

/** The setting that a break-even price is found for: the one with the role `price`, or else one named `fee`. */
export function priceSetting(one: Case): Setting | undefined {
  const numbers = plainSettingsOf(one).filter(({ shape }) => shape.kind === "number");
  return numbers.find(({ shape }) => shape.role === "price") ?? numbers.find(({ path }) => path.at(-1) === "fee");
}

/** Whether a setting is a die, or a list of dice, given by their sides. */
export function holdsDice({ settings, rulebook }: Case, path: string): boolean {
  const all = settingsWithin(rootSetting(rulebook.system, settings), isFilled);
  const shape = all.find((setting) => formatPath(setting.path) === path)?.shape;
  return shape !== undefined && (asKind(shape, "list")?.item ?? shape).format === "die";
}

/** A round step of a tenth of the value or so, and at least 1 for all but fractions. */
function usualNotch(value: number, integer: boolean, step = 0): number {
  const size = Math.abs(value);
  if (!integer && size > 0 && size < 1) return step >= 0.1 ? step : Number((size / 4).toPrecision(1));
  let scale = 1;
  while (size >= 100 * scale) scale *= 10;
  return Math.max(step, scale * (size >= 20 * scale ? 5 : 1));
}

/** The values next to a setting's: a notch down and up for a number, and the alternatives for anything else. */
export function neighbours({ shape, value }: Setting): unknown[] {
  if (shape.identity) return [];
  if (typeof value === "boolean") return [!value];
  const [number, choice] = [asKind(shape, "number"), asKind(shape, "choice")];
  if (typeof value === "number" && number) {
    const { min = -Infinity, max = Infinity, integer, step } = number;
    const notch = shape.notch ?? usualNotch(value, integer, step);
    return [Math.max(min, tidy(value - notch)), Math.min(max, tidy(value + notch))].filter((next) => next !== value);
  }
  const place = choice?.values.indexOf(value) ?? -1;
  // Words that stand for numbers form a scale, on which only the next ones count.
  return place < 0
    ? []
    : (choice?.values ?? []).filter((_, index) => (number ? Math.abs(index - place) === 1 : index !== place));
}

/** The case with one setting changed, unless the rules refuse that. */
export function withSetting(one: Case, path: Path, value: unknown): Case | undefined {
  try {
    return one.changed([{ path, value: nodeOf(value, "") }]);
  } catch (error) {
    if (error instanceof ScenarioRefusal) return undefined;
    throw error;
  }
}
