import type { Name } from "../../language/scope.ts";
import { isSameName } from "../../words.ts";
import type { Declarations } from "./declarations.ts";
import type { Setting } from "./settings.ts";

/** A setting's key among the settings that compiled text is given. */
export const settingKey = (section: string, name: string): string => `${section}.${name}`;

export const barred = (names: readonly { name: string }[], reason: string): Name[] =>
  names.map(({ name }) => ({ name, role: "barred", reason }));

export const inBothSections = (name: string): Name => ({
  name,
  role: "barred",
  reason: `is a setting in both sections. Write setup.${name} or rules.${name}.`,
});

const settingNames = (section: string, settings: Setting[]): Name[] =>
  settings.flatMap(({ name, type, options }) => {
    const key = settingKey(section, name);
    return [name, key].map((typed): Name => ({ name: typed, role: "setting", type, options, key }));
  });

/** The names that a system declares, apart from its state, by who may use them. */
export function namesOf({ setup, rules, each, definitions, metrics, text, unit }: Declarations) {
  const own = each?.settings ?? [];
  const twice = [...setup, ...own].filter(({ name }) => rules.some((rule) => isSameName(rule.name, name)));
  const defined = (name: string, expression: Declarations["definitions"][number]["expression"]): Name => ({
    name,
    role: "definition",
    expression,
  });
  const time: Name = text.steps
    ? { name: "t", role: "input", type: "number" }
    : {
        name: "t",
        role: "barred",
        reason: "is the step's number, and a rule that reads it needs `steps`. Add a cap, such as `steps: 100`.",
      };
  return {
    time,
    counts: metrics.flatMap(({ name, options }): Name[] =>
      options.counted ? [{ name, role: "count", type: "number" }] : [],
    ),
    /** What is the same for all of `each`. */
    common: [
      ...twice.map(({ name }) => inBothSections(name)),
      ...settingNames("setup", setup),
      ...settingNames("rules", rules),
      ...definitions.map(({ name, expression }) => defined(name, expression)),
    ],
    ownSettings: settingNames("setup", own),
    /** Metrics that text can name, where nothing else has their name. */
    lastly: metrics.flatMap(({ name, is }) =>
      is
        ? [defined(name, is)]
        : name === unit
          ? barred([{ name }], "counts the steps by itself. `t` is the step's number.")
          : [],
    ),
  };
}
