import type { Settings, System } from "../../engine/model/system.ts";
import type { Values } from "../../language/compile.ts";
import { type Name, typeOfValue } from "../../language/scope.ts";
import type { Value } from "../../language/syntax/tree.ts";
import { isFilled, isOptionalMap, partsOf, rootSetting, type Setting, settingsWithin } from "../schema/setting.ts";
import { asKind } from "../schema/shape.ts";
import { withShortNames } from "../text-system/scopes.ts";

const hasFields = ({ shape, value }: Setting) => asKind(shape, "object") !== undefined && !Array.isArray(value);

/** What rule text can read of a setting. A map that can be switched off, as `teacher` can, is true or false. */
function readable(setting: Setting): Setting[] {
  const { shape, value } = setting;
  if (hasFields(setting)) return isOptionalMap(shape) ? [{ ...setting, value: isFilled(setting) }] : [];
  const isNumbers = Array.isArray(value) && value.flat().every((item) => typeof item === "number");
  return !isFilled(setting) || isNumbers ? [setting] : [];
}

function nameOf({ path, value, shape }: Setting): Name {
  const name = path.join(".");
  if (value == null) return { name, role: "barred", reason: "is a setting that has no value in this case." };
  const isText = typeof value === "string";
  const type = isText && asKind(shape, "text")?.format === "dice" ? "dice" : typeOfValue(value);
  const options = isText && shape.kind === "choice" ? shape.values.map(String) : undefined;
  return { name, role: "setting", type, options, key: name };
}

/** A case's plain settings as rule text names them: `automatic`, `gains.critical`, and each with its section too. */
export function settingNamesOf(
  system: System,
  settings: Settings,
  isWanted = (_key: string) => true,
): { names: Name[]; values: Values } {
  const all = partsOf(rootSetting(system, settings))
    .flatMap(partsOf)
    .filter(({ path }) => isWanted(path[1]))
    .flatMap((setting) => settingsWithin(setting, hasFields))
    .flatMap(readable);
  const values = Object.fromEntries(all.map(({ path, value }) => [path.join("."), value as Value]));
  return { names: withShortNames(all.map(nameOf)), values };
}
