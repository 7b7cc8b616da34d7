import { decisionNames } from "../../engine/model/decision-names.ts";
import { type Game, withHabits } from "../../engine/model/game.ts";
import type { Habit } from "../../engine/model/habits.ts";
import { fits } from "../../engine/model/metrics/own-metrics.ts";
import type { Settings, System } from "../../engine/model/system.ts";
import type { TextRule } from "../../engine/model/text/text-rule.ts";
import { compileExpression, type Values } from "../../language/compile.ts";
import { type Name, typeOfValue, type Variable } from "../../language/scope.ts";
import { mistake } from "../../language/source.ts";
import { parseExpression } from "../../language/syntax/parse.ts";
import { nodesIn } from "../../language/syntax/tree.ts";
import { placeText } from "../../place.ts";
import { caseless, isSameName, matching, unknownWord } from "../../words.ts";
import { leavesIn } from "../syntax/paths.ts";
import { booleanOf } from "../syntax/scalars.ts";
import { withShortNames } from "../text-system/scopes.ts";
import type { Play } from "./play.ts";

const isValue = (value: unknown): boolean =>
  Array.isArray(value) ? value.every(isValue) : ["number", "boolean", "string"].includes(typeof value);

export const constantNames = (values: Record<string, unknown>): Variable[] =>
  Object.entries(values).flatMap(([name, value]) =>
    isValue(value) ? [{ name, key: name, role: "setting" as const, type: typeOfValue(value) }] : [],
  );

/** What a case fixes, by the names that an expression may use. */
interface Constants {
  names: Name[];
  values: Values;
}

/** The variables, and the settings by their paths, as in `setup.teacher.fee`, or without `setup.` or `rules.`. */
function constantsOf({ setup, rules }: Settings, vars: Play["vars"]): Constants {
  const byPath = Object.fromEntries(leavesIn({ rules, setup }).map(([path, value]) => [path.join("."), value]));
  const members = Object.values(setup).flatMap((group) => (group instanceof Map ? [...group.values()] : []));
  const variables = Object.fromEntries(vars);
  return {
    names: [...withShortNames(constantNames(byPath), members.flatMap(Object.keys)), ...constantNames(variables)],
    values: { ...(byPath as Values), ...variables },
  };
}

/** The names of a party's that some text holds. */
const partyNamesIn = (text: string, rule?: TextRule): Name[] =>
  text.includes(".") ? (rule?.party?.names() ?? []).filter(({ name }) => caseless(text).includes(caseless(name))) : [];

/** The same system, whose members are played together if a habit reads the state of one. */
export function linkedBy({ choose }: Play, system: System): System {
  const isLinking = (rule?: TextRule) =>
    choose.some(({ source }) =>
      partyNamesIn(source.text, rule).some((name) => "variable" in name && name.variable.role === "state"),
    );
  return {
    ...system,
    model(settings, clauses) {
      const model: ReturnType<System["model"]> & { text?: TextRule } = system.model(settings, clauses);
      return isLinking(model?.text) ? { ...model, text: { ...model.text, isLinked: true } } : model;
    },
  };
}

function habitOf({ source }: Play["choose"][number], constants: Constants, game: Game): Habit {
  const switched = booleanOf(source);
  const known = [...constants.names, ...partyNamesIn(source.text, game.text)]
    .map(({ name }) => name)
    .filter((name) => /[$.]/.test(name));
  const expression = parseExpression(switched === undefined ? source : { ...source, text: String(switched) }, known);
  const readsTime = nodesIn(expression).some((node) => node.kind === "name" && caseless(node.name) === "t");
  if (readsTime && !game.capped) mistake(source, "it reads `t`, so the rule needs `steps`.");
  const settings = { ...constants.values };
  return {
    readsTime,
    settings,
    at: placeText(source.at),
    checked(sees, words, party = []) {
      const others = [...sees, ...constants.names];
      const isTaken = (word: string) =>
        others.some((other) => "type" in other && other.type === "word" && isSameName(other.name, word));
      const options = words.map((name): Name => {
        settings[`"${name}`] = name;
        return isTaken(name)
          ? { name, role: "barred", reason: "is both an option and a name. For the option, put it in quotes." }
          : { name, key: `"${name}`, role: "setting", type: "word" };
      });
      const names = [
        ...options.filter(({ role }) => role === "barred"),
        ...sees,
        ...options,
        ...constants.names,
        ...party,
      ];
      return compileExpression(expression, { names, withoutDice: "`play.choose`" });
    },
  };
}

/** The same game with some decisions fixed. A name with no track before it, or with `*` in it, serves for several. */
export function withChoices(game: Game, { choose, vars }: Play, settings: Settings): Game {
  const names = decisionNames(game);
  const constants = constantsOf(settings, vars);
  const habits = new Map<string, Habit>();
  const isOfOne = ({ decision }: Play["choose"][number]) =>
    Number(decision.includes(".") && !!matching(decision, names));
  for (const given of choose.toSorted((a, b) => isOfOne(a) - isOfOne(b))) {
    const exact = matching(given.decision, names);
    const pattern = caseless(exact ?? given.decision);
    const meant = names.filter(
      (name) => name === exact || fits(pattern, caseless(name)) || fits(`*.${pattern}`, caseless(name)),
    );
    if (meant.length === 0)
      mistake(
        given.source,
        names.length > 0
          ? unknownWord("decision", given.decision, names)
          : "this rule has no decisions, so `play` has nothing to choose.",
      );
    const habit = habitOf(given, constants, game);
    for (const name of meant) habits.set(name, habit);
  }
  return withHabits(game, habits);
}
