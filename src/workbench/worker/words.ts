import type { System } from "../../engine/model/system.ts";
import { plainData } from "../../json.ts";
import { clauseEntries } from "../../scenario/change/describe-clauses.ts";
import { layerShape } from "../../scenario/layers/layer-shape.ts";
import { envelope } from "../../scenario/schema/envelope.ts";
import { isOptionalMap } from "../../scenario/schema/setting.ts";
import { asKind, fieldsIn, type Shape, shapeOf } from "../../scenario/schema/shape.ts";
import { valueLabel } from "../../scenario/syntax/paths.ts";
import { settingKeys, systemKeys } from "../../scenario/text-system/keys.ts";
import { BUILT_IN } from "../../systems/index.ts";
import type { Word } from "../word.ts";
import { ruleWords } from "./rule-words.ts";

function wordsIn(shape: Shape, path: string[]): Word[] {
  const item = (asKind(shape, "list") ?? asKind(shape, "map"))?.item;
  const isYesOrNo = shape.kind === "boolean" || isOptionalMap(shape);
  const values = isYesOrNo ? ["true", "false"] : asKind(shape, "choice")?.values.map(String);
  const isSimple = shape.default !== undefined && typeof shape.default !== "object";
  return [
    { path, meaning: shape.description, values, default: isSimple ? valueLabel(plainData(shape.default)) : undefined },
    ...(item ? wordsIn(item, [...path, "*"]) : []),
    ...fieldsIn(shape).flatMap(([key, field]) => wordsIn(field, [...path, key])),
  ];
}

/** The names that each clause may use, as if they were keys beneath it. */
const clauseWords = (system: System): Word[] =>
  clauseEntries(system).flatMap(({ name, reads, sets, changes }) =>
    Object.entries({ ...reads, ...sets, ...changes }).map(([word, meaning]) => ({
      path: ["change", name, word],
      meaning,
    })),
  );

/** The writer of a rule need not say what a setting means. */
const withMeaning =
  ({ name }: System) =>
  (word: Word): Word =>
    word.meaning || word.path.at(-1) === "*" ? word : { ...word, meaning: `A setting of ${name}` };

/** Every key that a scenario of these systems may write, for the editor to offer and explain. */
export const wordsOf = (systems: readonly System[]): Word[] => [
  { path: ["system"], meaning: "A built-in system, or a rule of your own", values: [...BUILT_IN.keys()] },
  ...wordsIn(shapeOf(systemKeys), ["system"]).slice(1),
  ...[["setup"], ["rules"], ["each", "*"]].flatMap((section) =>
    wordsIn(shapeOf(settingKeys), ["system", ...section, "*"]),
  ),
  ...systems.flatMap(clauseWords),
  ...ruleWords(),
  ...wordsIn(shapeOf(envelope), []).slice(1),
  ...systems.flatMap((system) =>
    wordsIn(layerShape(system), [])
      .filter(({ path }) => path.length > 1)
      .map(withMeaning(system)),
  ),
];
