import type { Settings, System } from "../../engine/model/system.ts";
import type { Values } from "../../language/compile.ts";
import { type Name, typeOfValue } from "../../language/scope.ts";
import type { Value } from "../../language/syntax/tree.ts";
import { asKind, type Shape, settingsShape } from "../schema/shape.ts";
import { inBothSections } from "../text-system/scopes.ts";

interface Plain {
  path: string;
  value: unknown;
  shape: Shape;
}

/** A map that can be switched off, as `teacher` can, is true or false beside its parts. */
function plainIn(value: unknown, shape: Shape, path: string): Plain[] {
  const fields = asKind(shape, "object")?.fields;
  const isMap = typeof value === "object" && value !== null;
  if (fields) {
    const parts = [...fields].flatMap(([key, field]) =>
      plainIn(isMap ? Reflect.get(value, key) : undefined, field, `${path}.${key}`),
    );
    return shape.kind === "union" || !(shape.required || shape.default)
      ? [{ path, shape, value: isMap }, ...parts]
      : parts;
  }
  const isPlain = !isMap || (Array.isArray(value) && value.flat().every((item) => typeof item === "number"));
  return isPlain ? [{ path, shape, value }] : [];
}

function nameOf(name: string, { path, value, shape }: Plain): Name {
  if (value == null) return { name, role: "barred", reason: "is a setting that has no value in this case." };
  const isText = typeof value === "string";
  const type = isText && asKind(shape, "text")?.format === "dice" ? "dice" : typeOfValue(value);
  const options = isText && shape.kind === "choice" ? shape.values.map(String) : undefined;
  return { name, role: "setting", type, options, key: path };
}

/** A case's plain settings as rule text names them: `automatic`, `gains.critical`, and each with its section too. */
export function settingNamesOf(
  system: System,
  settings: Settings,
  isWanted = (_key: string) => true,
): { names: Name[]; values: Values } {
  const sections = asKind(settingsShape(system), "object")?.fields;
  const all = (["setup", "rules"] as const).flatMap((section) =>
    [...(asKind(sections?.get(section) as Shape, "object")?.fields ?? [])].flatMap(([key, field]) =>
      isWanted(key) ? plainIn(settings[section][key], field, `${section}.${key}`) : [],
    ),
  );
  const [names, values] = [new Map<string, Name>(), {} as Values];
  for (const setting of all) {
    const { path } = setting;
    const name = path.slice(path.indexOf(".") + 1);
    names.set(name, names.has(name) ? inBothSections(name) : nameOf(name, setting));
    names.set(path, nameOf(path, setting));
    values[path] = setting.value as Value;
  }
  return { names: [...names.values()], values };
}
