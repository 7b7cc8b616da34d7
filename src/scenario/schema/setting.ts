import type { Settings, System } from "../../engine/model/system.ts";
import { isObject, pairsIn } from "../../json.ts";
import { type Path, valueAt } from "../syntax/paths.ts";
import { asKind, fieldsIn, type Shape, settingsShape } from "./shape.ts";

/** A setting, or a group of them, with its value in some case. */
export interface Setting {
  path: Path;
  shape: Shape;
  value: unknown;
}

/** All of a case's settings as one, whose parts are `setup` and `rules`. */
export const rootSetting = (system: System, value: Settings): Setting => ({
  path: [],
  shape: settingsShape(system),
  value,
});

export const isFilled = ({ value }: Setting): boolean => isObject(value);

/** Whether a setting is a map that may also be off, as a teacher is. */
export const isOptionalMap = (shape: Shape): boolean =>
  asKind(shape, "object") !== undefined && (shape.kind === "union" || (!shape.required && shape.default === undefined));

/** The items of a list or a map, or else every declared field, given or not. */
export function partsOf(setting: Setting): Setting[] {
  const { path, shape, value } = setting;
  const isList = Array.isArray(value);
  const item = asKind(shape, isList ? "list" : "map")?.item;
  const keys =
    item && isFilled(setting) ? pairsIn(value as object).map(([key], at) => (isList ? `${at + 1}` : key)) : [];
  const parts = item ? keys.map((key) => [key, item] as const) : fieldsIn(shape);
  return parts.map(([key, part]) => ({ path: [...path, key], shape: part, value: valueAt(value, [key]) }));
}

/** A setting and then, if it `opens`, all within it, in the order of their declaration. */
export const settingsWithin = (setting: Setting, opens: (setting: Setting) => boolean): Setting[] => [
  setting,
  ...(opens(setting) ? partsOf(setting).flatMap((part) => settingsWithin(part, opens)) : []),
];
