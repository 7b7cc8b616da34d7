// A `.transform()` can make anything, such as a function. Results, baselines and other threads need plain data, and
// analyses feed a setting's value back in. So settings stay as they were given, and are transformed on their way to `model`.

import type { System } from "../../engine/model/system.ts";
import { isObject, pairsIn } from "../../json.ts";
import { asKind, type Shape, settingsShape } from "./shape.ts";

/** The same system, but its `model` takes settings that are not yet transformed. */
export function transformingLate(system: System): System {
  if (!settingsShape(system).transforms) return system;
  const model: System["model"] = ({ setup, rules }, clauses) => {
    const settings = { setup: system.setup.parse(setup), rules: system.rules?.parse(rules) ?? {} };
    return system.model(system.complete?.(settings) ?? settings, clauses);
  };
  return { ...system, model };
}

/** A valid value with its defaults, as far as they can be told before a transform. */
export function withDefaults(value: unknown, shape: Shape): unknown {
  if (!isObject(value)) return value === undefined ? shape.default : value;
  const [list, map, object] = [asKind(shape, "list"), asKind(shape, "map"), asKind(shape, "object")];
  if (Array.isArray(value)) return list ? value.map((item) => withDefaults(item, list.item)) : value;
  if (object && !object.branches)
    return Object.fromEntries(
      [...object.fields]
        .map(([key, field]) => [
          key,
          withDefaults(Object.hasOwn(value, key) ? Reflect.get(value, key) : undefined, field),
        ])
        .filter(([, item]) => item !== undefined),
    );
  if (!map) return value;
  const pairs = pairsIn(value).map(([key, item]) => [key, withDefaults(item, map.item)] as const);
  return map.ordered ? new Map(pairs) : Object.fromEntries(pairs);
}
