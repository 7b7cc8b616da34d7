import { SHARES } from "../../engine/model/metrics/descriptor.ts";
import type { RolledTrack } from "../../engine/model/module/module-track.ts";
import type { System } from "../../engine/model/system.ts";
import { randomOf } from "../../language/compile/expressions.ts";
import { shown } from "../../language/compile/runtime.ts";
import { settingIn, substituted } from "../../language/compile/specialize.ts";
import type { Values } from "../../language/compile.ts";
import { isList, type Name, type Variable } from "../../language/scope.ts";
import type { Scalar, Value } from "../../language/syntax/tree.ts";
import { isSameName, quoted } from "../../words.ts";
import { Problems } from "../problems.ts";
import type { Entry } from "../syntax/node.ts";
import { type Field, fieldsOf } from "../text-system/starts.ts";

/** Where a track's state keeps a field of `change.state`. No rule's own fields are named so. */
export const ownField = (name: string): string => `change.${name}`;

/** A value as a module's state holds it, which has no room for lists. */
export const flattened = (value: Value): Scalar => (typeof value === "object" ? JSON.stringify(value) : value);

export const unflattened = (value: Scalar, { type }: Variable): Value =>
  isList(type) ? JSON.parse(value as string) : value;

/** The fields of `change.state`. A start reads the settings and, as in `best: rating`, what its track starts with. */
export function ownFieldsOf(entries: Entry[], system: System, settings: Name[]): Field[] {
  const problems = new Problems();
  const metrics = Object.entries(system.metrics ?? {});
  const ofClauses = Object.values(system.clauses ?? {}).flatMap(({ reads, sets, changes }) =>
    Object.keys({ ...reads, ...sets, ...changes }),
  );
  const taken = [...SHARES, system.unit, ...metrics.map(([name]) => name), ...ofClauses];
  for (const { key, at } of entries)
    if (taken.some((name) => isSameName(name, key)))
      problems.add(at, `change.state.${key}`, `${system.name} uses the name ${quoted(key)} already. Choose another.`);
  const measures = metrics.flatMap(([name, { counted, final, finding }]): Name[] =>
    counted || final || finding || name === system.unit ? [] : [{ name, role: "setting", type: "number" }],
  );
  const fields = fieldsOf(entries, [...settings, ...measures], "change.state", problems);
  problems.refuseIfAny();
  return fields;
}

/** The same track, which also holds these fields and measures its numbers and chances. */
export function withOwnState<T extends RolledTrack>(track: T, fields: Field[], settings: Values): T {
  if (fields.length === 0) return track;
  const known = { ...settings, ...track.measure?.(track.start()) };
  const starts = Object.fromEntries(
    fields.map(({ variable, start }) => [ownField(variable.name), flattened(start(known))]),
  );
  const measured = fields.flatMap(({ variable }) =>
    variable.type === "word" || isList(variable.type) ? [] : [variable.name],
  );
  const rolls = fields.flatMap(({ variable: { name }, rolled }) =>
    rolled
      ? {
          name,
          random: randomOf(
            substituted(rolled, (setting) => settingIn(known, setting)),
            [],
            true,
          ),
        }
      : [],
  );
  const stored = measured.map(ownField);
  // A rule may hand out its whole state as its measures.
  const keys = Object.keys(track.measure?.(track.start()) ?? {});
  return {
    ...track,
    start: () => ({ ...track.start(), ...starts }),
    rollStart(state, dice, say) {
      for (const { name, random } of rolls) {
        const value = dice.result(random, []);
        state[ownField(name)] = flattened(value);
        say?.(`${name} ${shown(value)}`, "aside");
      }
    },
    measure(state) {
      const [all, found]: Record<string, number>[] = [track.measure?.(state) ?? {}, {}];
      for (const key of keys) found[key] = all[key];
      for (let index = 0; index < measured.length; index++) found[measured[index]] = Number(state[stored[index]]);
      return found;
    },
  };
}
