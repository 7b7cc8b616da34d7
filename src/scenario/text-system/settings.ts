import * as z from "zod";
import { notationOf, parseNotation } from "../../language/notation.ts";
import { typeOfValue, type Variable } from "../../language/scope.ts";
import { LIMITS } from "../../limits.ts";
import { thousandsNotes } from "../../thousands.ts";
import { grouped, listed, quoted } from "../../words.ts";
import { type Problems, refuse } from "../problems.ts";
import { readValue } from "../schema/read-value.ts";
import { shapeOf } from "../schema/shape.ts";
import { spelledList } from "../schema/spelled-list.ts";
import { type Entry, isNull, type Node, type Scalar, textsIn } from "../syntax/node.ts";
import { booleanOf, DECIMAL_COMMA, hasComma, numberIn } from "../syntax/scalars.ts";
import { settingKeys } from "./keys.ts";
import { declared, keyed, valuesOf } from "./reading.ts";

/** A setting that a system in text declares. */
export interface Setting extends Pick<Variable, "name" | "type" | "options"> {
  at: Node["at"];
  schema: z.ZodType;
  /** On how its default was read. */
  notes: string[];
}

type Kind = "number" | "boolean" | "dice" | "word";

const KINDS = "a number, true or false, dice, a word, or a list";

const anyNumber = z
  .number()
  .refine(
    (value) => Math.abs(value) <= LIMITS.number,
    `it passes the limit of ${grouped(LIMITS.number)} for a number.`,
  );

function kindOf(node: Scalar, path: string): Kind {
  const { text, at } = node;
  if (numberIn(text) !== undefined) return "number";
  if (booleanOf(node) !== undefined) return "boolean";
  if (hasComma(text)) refuse(at, path, DECIMAL_COMMA);
  if (text.startsWith("$"))
    refuse(at, path, "$vars do not reach into a system. Give a plain default, and set the setting in the scenario.");
  const dice = parseNotation(text);
  if (typeof dice !== "string" && dice.rolls) return "dice";
  if (/(^|[^\p{L}])d[\d%(]/iu.test(text)) refuse(at, path, `${dice} An expression with names goes in \`define\`.`);
  if (/^\p{L}[^*/+=<>()[\]]*$/u.test(text)) return "word";
  return refuse(at, path, `${quoted(text)} is not ${KINDS}. An expression goes in \`define\`.`);
}

/** The kind of a list's items. */
function itemKindOf(node: Node, path: string): Kind {
  if (node.kind === "list" && node.items.length > 0) return itemKindOf(node.items[0], path);
  const kind = node.kind === "scalar" ? kindOf(node, path) : undefined;
  if (kind === "dice")
    refuse(node.at, path, "a list in a setting holds no dice. List their sides, and roll d(ladder[rung]).");
  return (
    kind ?? refuse(node.at, path, "a list holds numbers, words or true-and-false, and its default has at least one.")
  );
}

const listSchema = (node: Node, item: z.ZodType): z.ZodType =>
  node.kind === "list"
    ? z.array(listSchema(node.items[0], item)).min(1).max(LIMITS.items).meta({ format: "list" })
    : item;

function choiceSchema(kinds: Kind[], options: string[]): { kind: Kind; schema: z.ZodType } {
  if (kinds.every((kind) => kind === "number"))
    return { kind: "number", schema: z.literal(options.map((text) => numberIn(text) as number)) };
  if (kinds.every((kind) => kind === "boolean")) return { kind: "boolean", schema: z.boolean() };
  if (!kinds.every((kind) => kind === "dice" || kind === "number")) return { kind: "word", schema: z.enum(options) };
  const spelled = options.map((text) => (parseNotation(text) as { text: string }).text);
  const schema = z
    .string()
    .refine((text) => spelled.includes(text), `these dice are not allowed. Allowed: ${listed(spelled)}.`);
  return { kind: "dice", schema: schema.meta({ format: "dice" }) };
}

function settingOf({ key: name, at, value }: Entry, path: string, problems: Problems): Setting {
  const { default: typed, ...rest } =
    value.kind === "map" ? keyed(value, settingKeys, path, problems) : { default: value };
  const given = typed && spelledList(typed);
  const { min, max, options, label, meaning } = valuesOf(rest, settingKeys, at, path, problems);
  if (!given || isNull(given) || given.kind === "map") refuse(at, path, `it needs a default: ${KINDS}.`);
  if (min !== undefined && max !== undefined && min > max)
    refuse(at, path, `its min, ${min}, is above its max, ${max}.`);
  const floored = min === undefined ? anyNumber : anyNumber.min(min);
  const number = max === undefined ? floored : floored.max(max);

  const isOfWords = given !== typed && textsIn(typed as Node).some((text) => /["'“]/.test(text));
  let kind: Kind = given.kind !== "list" ? kindOf(given, path) : isOfWords ? "word" : itemKindOf(given, path);
  let schema: z.ZodType = { number, boolean: z.boolean(), dice: z.string().meta({ format: "dice" }), word: z.string() }[
    kind
  ];
  if (options)
    ({ kind, schema } = choiceSchema(
      options.map((text) => kindOf({ kind: "scalar", text, at }, path)),
      options,
    ));
  if (given.kind === "list") schema = listSchema(given, schema);
  if ((min ?? max) !== undefined && (kind !== "number" || options))
    refuse(at, path, "`min` and `max` are for a number that has no `options`.");

  const standard = readValue(given, shapeOf(schema), path.split("."), problems);
  return {
    name,
    at,
    type: given.kind === "list" ? typeOfValue(standard) : kind,
    notes:
      kind === "dice" && typeof standard === "string"
        ? notationOf(standard).notes
        : textsIn(given).flatMap(thousandsNotes),
    options: kind === "word" ? options : undefined,
    schema: schema.default(standard).meta({ description: meaning, label }),
  };
}

export function settingsIn(node: Node | undefined, path: string, problems: Problems): Setting[] {
  return declared(node, path, "{ skill: 5 }", problems).flatMap(
    (entry) => problems.during(() => settingOf(entry, `${path}.${entry.key}`, problems)) ?? [],
  );
}

export const schemasOf = (settings: Setting[]): Record<string, z.ZodType> =>
  Object.fromEntries(settings.map(({ name, schema }) => [name, schema]));
