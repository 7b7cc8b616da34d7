import { decisionNames } from "../../engine/model/decision-names.ts";
import type { Game } from "../../engine/model/game.ts";
import { type Habit, withHabits } from "../../engine/model/habits.ts";
import { fits } from "../../engine/model/metrics/own-metrics.ts";
import type { Settings } from "../../engine/model/system.ts";
import { pairsIn } from "../../json.ts";
import { compileExpression, type Evaluate, type Values } from "../../language/compile.ts";
import { type Name, typeOfValue, type Variable } from "../../language/scope.ts";
import { mistake } from "../../language/source.ts";
import { parseExpression } from "../../language/syntax/parse.ts";
import { nodesIn, type Scalar } from "../../language/syntax/tree.ts";
import { placeText } from "../../place.ts";
import { caseless, isSameName, matching, unknownWord } from "../../words.ts";
import { booleanOf } from "../syntax/scalars.ts";
import { barred, inBothSections } from "../text-system/scopes.ts";
import type { Play } from "./play.ts";

const isValue = (value: unknown): boolean =>
  Array.isArray(value) ? value.every(isValue) : ["number", "boolean", "string"].includes(typeof value);

export const constantNames = (values: Record<string, unknown>, role: "setting" | "input" = "setting"): Variable[] =>
  Object.entries(values).flatMap(([name, value]) => (isValue(value) ? [{ name, role, type: typeOfValue(value) }] : []));

/** What a case fixes, by the names that an expression may use. */
interface Constants {
  names: Name[];
  values: Values;
}

/** The variables, and the settings by their paths, as in `setup.teacher.fee`, or without `setup.` or `rules.`. */
function constantsOf({ setup, rules }: Settings, vars: Play["vars"]): Constants {
  const within = (value: unknown, path: string): [string, unknown][] =>
    typeof value === "object" && value !== null && !Array.isArray(value)
      ? pairsIn(value).flatMap(([key, item]) => within(item, `${path}.${key}`))
      : [[path, value]];
  const full = [...within(rules, "rules"), ...within(setup, "setup")];
  const values = Object.fromEntries([
    ...full,
    ...full.map(([path, value]) => [path.replace(/^\w+\./, ""), value]),
    ...vars,
  ]);
  const members = Object.values(setup).flatMap((group) => (group instanceof Map ? [...group.values()] : []));
  const inSetup = [setup, ...members].flatMap((holder) => Object.keys(holder));
  const twice = Object.keys(rules).filter((name) => inSetup.some((other) => isSameName(name, other)));
  return { values, names: [...twice.map(inBothSections), ...constantNames(values)] };
}

function habitOf({ source }: Play["choose"][number], constants: Constants, game: Game): Habit {
  const switched = booleanOf(source);
  const known = Object.keys(constants.values).filter((name) => /[$.]/.test(name));
  const expression = parseExpression(switched === undefined ? source : { ...source, text: String(switched) }, known);
  const readsTime = nodesIn(expression).some((node) => node.kind === "name" && caseless(node.name) === "t");
  if (readsTime && !game.capped) mistake(source, "it reads `t`, so the rule needs `steps`.");
  // What a decision sees is known only when it comes up, and may differ from one place in a rule to another.
  const compiled = new Map<string, Evaluate>();
  return {
    readsTime,
    at: placeText(source.at),
    pick(sees, options, t) {
      const words = options.filter((option) => typeof option === "string");
      const values = { ...Object.fromEntries(words.map((word) => [word, word])), ...sees, t } as Values;
      const look = Object.keys(values).join();
      let evaluate = compiled.get(look);
      if (!evaluate) {
        const others = [...constantNames(sees, "input"), ...constants.names];
        const unclear = words.filter((word) =>
          others.some((other) => "type" in other && other.type === "word" && isSameName(other.name, word)),
        );
        const names = [
          ...barred(
            unclear.map((name) => ({ name })),
            "is both an option and a name. For the option, put it in quotes.",
          ),
          ...constantNames(values, "input"),
          ...constants.names,
        ];
        evaluate = compileExpression(expression, { names, withoutDice: "`play.choose`" }).bind({
          settings: constants.values,
        });
        compiled.set(look, evaluate);
      }
      return evaluate({}, values) as Scalar;
    },
  };
}

/** The same game with some decisions fixed. A name with no track before it, or with `*` in it, serves for several. */
export function withChoices(game: Game, { choose, vars }: Play, settings: Settings): Game {
  const names = decisionNames(game);
  const constants = constantsOf(settings, vars);
  const habits = new Map<string, Habit>();
  const exactLast = choose.toSorted(
    (a, b) => Number(!!matching(a.decision, names)) - Number(!!matching(b.decision, names)),
  );
  for (const given of exactLast) {
    const pattern = caseless(given.decision);
    const exact = matching(given.decision, names);
    const meant = exact
      ? [exact]
      : names.filter((name) => fits(pattern, caseless(name)) || fits(`*.${pattern}`, caseless(name)));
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
  return { ...game, tracks: game.tracks.map((track) => withHabits(track, habits)) };
}
