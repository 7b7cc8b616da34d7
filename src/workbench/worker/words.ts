import type { System } from "../../engine/model/system.ts";
import { LIST_FUNCTIONS } from "../../language/check/lists.ts";
import { clauseEntries } from "../../scenario/change/describe-clauses.ts";
import { layerShape } from "../../scenario/layers/layer-shape.ts";
import { envelope } from "../../scenario/schema/envelope.ts";
import { isOptionalMap } from "../../scenario/schema/setting.ts";
import { asKind, fieldsIn, type Shape, shapeOf } from "../../scenario/schema/shape.ts";
import { settingKeys, systemKeys } from "../../scenario/text-system/keys.ts";
import { BUILT_IN } from "../../systems/index.ts";
import type { Word } from "../word.ts";

function wordsIn(shape: Shape, path: string[]): Word[] {
  const item = (asKind(shape, "list") ?? asKind(shape, "map"))?.item;
  const isYesOrNo = shape.kind === "boolean" || isOptionalMap(shape);
  const values = isYesOrNo ? ["true", "false"] : asKind(shape, "choice")?.values.map(String);
  return [
    { path, meaning: shape.description, values },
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

/** Every key that a scenario of these systems may write, for the editor to offer. */
export const wordsOf = (systems: readonly System[]): Word[] => [
  { path: ["system"], meaning: "A built-in system, or a rule of your own", values: [...BUILT_IN.keys()] },
  ...wordsIn(shapeOf(systemKeys), ["system"]),
  ...[["setup"], ["rules"], ["each", "*"]].flatMap((section) =>
    wordsIn(shapeOf(settingKeys), ["system", ...section, "*"]),
  ),
  ...systems.flatMap(clauseWords),
  ...Object.entries(LIST_FUNCTIONS).map(([name, { usage, meaning }]) => ({
    path: [name],
    meaning: `${meaning}: ${usage}`,
    isOfRules: true,
  })),
  { path: ["table"], meaning: "Plays the row that holds a value: table d20:", isOfRules: true },
  { path: ["nothing"], meaning: "A statement that does nothing", isOfRules: true },
  ...[shapeOf(envelope), ...systems.map(layerShape)].flatMap((shape) => wordsIn(shape, []).slice(1)),
];
