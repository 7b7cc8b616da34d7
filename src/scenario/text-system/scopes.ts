import type { Name } from "../../language/scope.ts";
import { caseless } from "../../words.ts";
import type { Declarations } from "./declarations.ts";
import type { Setting } from "./settings.ts";

/** A setting's key among the settings that compiled text is given. */
export const settingKey = (section: string, name: string): string => `${section}.${name}`;

export const barred = (names: readonly { name: string }[], reason: string): Name[] =>
  names.map(({ name }) => ({ name, role: "barred", reason }));

/**
 * Settings that are named by their keys, each with its name alone too, unless both sections have that.
 * `ofMembers` are the names of the settings that skills or characters have within `setup`.
 */
export function withShortNames(settings: Name[], ofMembers: string[] = []): Name[] {
  const short = ({ name }: Name) => name.slice(name.indexOf(".") + 1);
  const namesIn = (section: string) => settings.filter(({ name }) => name.startsWith(section)).map(short);
  const sections = [[...namesIn("setup."), ...ofMembers], namesIn("rules.")].map((all) => new Set(all.map(caseless)));
  return settings.flatMap((setting) => {
    const name = short(setting);
    const reason = `is a setting in both sections. Write setup.${name} or rules.${name}.`;
    const isInBoth = sections.every((names) => names.has(caseless(name)));
    return [isInBoth ? { name, role: "barred", reason } : { ...setting, name }, setting];
  });
}

const settingNames = (section: string, settings: Setting[]): Name[] =>
  settings.map(({ name, type, options }) => {
    const key = settingKey(section, name);
    return { name: key, role: "setting", type, options, key };
  });

/** The names that a system declares, apart from its state, by who may use them. */
export function namesOf({ setup, rules, each, definitions, metrics, text, unit }: Declarations) {
  const own = each?.settings ?? [];
  const settings = [...settingNames("setup", setup), ...settingNames("rules", rules)];
  const ofMembers = own.map(({ name }) => name);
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
      ...withShortNames(settings, ofMembers),
      ...definitions.map(
        ({ name, expression, parameters }): Name => ({ name, role: "definition", expression, parameters }),
      ),
    ],
    ownSettings: withShortNames(settingNames("setup", own)),
    /** Metrics that text can name, where nothing else has their name. */
    lastly: metrics.flatMap(({ name, is }): Name[] =>
      is
        ? [{ name, role: "definition", expression: is, isMetric: true }]
        : name === unit
          ? barred([{ name }], "counts the steps by itself. `t` is the step's number.")
          : [],
    ),
  };
}
