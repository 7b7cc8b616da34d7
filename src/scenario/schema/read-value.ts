import type * as z from "zod";
import { tidy } from "../../engine/model/histogram.ts";
import { notationOf, parseNotation } from "../../language/notation.ts";
import type { Place } from "../../place.ts";
import { mayBeThousands, thousandsPoint } from "../../thousands.ts";
import { fold, listed, quoted, suggestion } from "../../words.ts";
import type { Problems, Reason } from "../problems.ts";
import { child, isNull, mapping, type Node, type Scalar } from "../syntax/node.ts";
import { formatPath, type Path } from "../syntax/paths.ts";
import { rangeHint } from "../syntax/ranges.ts";
import { booleanOf, DECIMAL_COMMA, hasComma, isPercentage, looseValue, numberOf } from "../syntax/scalars.ts";
import { allowed } from "./allowed.ts";
import { branchOf } from "./branches.ts";
import { checked } from "./issues.ts";
import { asKind, type Shape, type ShapeOf } from "./shape.ts";

/** A setting that runs from 0 to 1 is a share, and there 25% is 0.25. */
const isShare = ({ max, integer }: ShapeOf<"number">) => max === 1 && !integer;

/** Refuses a number that was surely meant as another, and notes one that may have been. */
function queryNumber(node: Scalar, shape: Shape, path: Path, problems: Problems): void {
  const { text, at } = node;
  const [name, value] = [formatPath(path), numberOf(node)];
  const number = asKind(shape, "number");
  if (value === undefined || !(number || shape.format === "amount" || shape.format === "dice")) return;
  if (node.value === undefined && mayBeThousands(text)) {
    if (number?.integer || shape.format === "dice") problems.add(at, name, thousandsPoint(text));
    else problems.note(at, `${name} is read as ${value}, but ${thousandsPoint(text)}`);
  }
  if (!number || !isPercentage(text) || isShare(number) || (number.percent ?? number.max === 100)) return;
  if (number.percent === false)
    problems.add(at, name, notAllowed(`${quoted(text)} is a percentage, and this is not.`, shape, shape.description));
  else problems.note(at, `${name} is read as ${value}. If ${text} means ${tidy(value / 100)}, write that.`);
}

/** What text means for a setting of this shape, in range or not. */
function meaning(node: Scalar, shape: Shape): unknown {
  const { text } = node;
  switch (shape.kind) {
    case "number": {
      const value = numberOf(shape.format === "die" ? { ...node, text: text.replace(/^1?d/i, "") } : node);
      return value !== undefined && isPercentage(text) && isShare(shape) ? value / 100 : value;
    }
    case "boolean":
      return booleanOf(node);
    case "choice":
      return shape.values.find((value) =>
        typeof value === "string" ? fold(value) === fold(text) : value === (numberOf(node) ?? booleanOf(node)),
      );
    case "text": {
      if (shape.format !== "dice") return text;
      const notation = parseNotation(String(numberOf(node) ?? text));
      return typeof notation === "string" ? undefined : notation.text;
    }
    default:
      return undefined;
  }
}

const notAllowed = (lead: string, shape: Shape, meaning?: string): Reason => ({
  code: "not-allowed",
  message: `${lead} Allowed: ${allowed(shape)}.${meaning ? ` (${meaning}.)` : ""}`,
});

function complaint(node: Node, shape: Shape, path: Path): Reason | string {
  if (node.kind !== "scalar" && shape.format === "rule text")
    return `YAML split this text, and read it as a ${node.kind}. Put it in quotes, or write \`${path.at(-1)}: |\` with the lines indented beneath it.`;
  if (node.kind !== "scalar") return notAllowed(`a ${node.kind} is not allowed here.`, shape);
  const { text } = node;
  if (hasComma(text)) return DECIMAL_COMMA;
  if (mayBeThousands(text) && numberOf(node) === undefined) return thousandsPoint(text);
  const dice = asKind(shape, "text")?.format === "dice" ? parseNotation(text) : undefined;
  if (typeof dice === "string") return dice;
  const { max = Infinity } = asKind(shape, "number") ?? {};
  const verdict = (numberOf(node) ?? 0) > max && max >= 10_000 ? "passes the limit" : "is not allowed";
  const words = (asKind(shape, "choice")?.values ?? []).filter((value) => typeof value === "string");
  const cause = /[“”‘’]/.test(text) ? " Are curly quotes the cause?" : rangeHint(text) || suggestion(text, words);
  return notAllowed(`${text === "" ? "an empty value" : quoted(text)} ${verdict}.${cause}`, shape, shape.description);
}

function readScalar(node: Scalar, shape: Shape, path: Path, problems: Problems): unknown {
  if (node.note) problems.note(node.at, node.note);
  const before = problems.added;
  queryNumber(node, shape, path, problems);
  if (problems.added > before) return undefined;
  if (shape.nullable && (isNull(node) || fold(node.text) === "none")) return null;
  if (fold(node.text) === "none" && !shape.required && shape.default === undefined && shape.kind === "number")
    return undefined;
  for (const option of isNull(node) ? [] : shape.kind === "union" ? shape.options : [shape]) {
    const value = meaning(node, option);
    // Dice may be a plain number, but not as a way round the range of a setting that takes both.
    const isNumber =
      value !== undefined && option.format === "dice" && asKind(shape, "number") && !notationOf(String(value)).rolls;
    if (value === undefined || isNumber) continue;
    const [issue] = checked(option.schema, value).issues;
    if (!issue && option.format === "dice")
      for (const note of notationOf(String(value)).notes) problems.note(node.at, note);
    if (!issue) return value;
    if (issue.code === "custom" || option.kind === "text" || Reflect.get(issue, "inclusive") === false)
      return problems.add(node.at, formatPath(path), issue.message);
  }
  return problems.add(node.at, formatPath(path), complaint(node, shape, path));
}

/** The value that an overlaid tree writes, before defaults. Whatever does not fit becomes a problem. */
export function readValue(node: Node, shape: Shape, path: Path, problems: Problems): unknown {
  if (shape.kind === "any") return looseValue(node);
  if (node.kind === "scalar") return readScalar(node, shape, path, problems);
  const inner = (value: Node, itsShape: Shape, key: string) => readValue(value, itsShape, [...path, key], problems);
  const [list, object, map] = [asKind(shape, "list"), asKind(shape, "object"), asKind(shape, "map")];
  if (node.kind === "list" && list) return node.items.map((item, index) => inner(item, list.item, String(index + 1)));
  if (node.kind === "map" && object) {
    const { fields } = branchOf(object, node) ?? object;
    for (const { key, at } of node.entries)
      if (object.fields.has(key) && !fields.has(key))
        problems.add(
          at,
          formatPath([...path, key]),
          `it does not go with the others here, which take ${listed([...fields.keys()], "and")}.`,
        );
    const pairs = [...fields].map(([key, field]) => {
      const isSection = field.required && field.kind === "object";
      const value = child(node, key) ?? (isSection ? mapping([], node.at) : undefined);
      if (value) return [key, inner(value, field, key)];
      if (field.required) problems.add(node.at, formatPath([...path, key]), `it is required. Give ${allowed(field)}.`);
      return [key, undefined];
    });
    // With no prototype, a setting named `constructor` that is left out is absent.
    return Object.setPrototypeOf(Object.fromEntries(pairs.filter(([, value]) => value !== undefined)), null);
  }
  if (node.kind === "map" && map) {
    const pairs = node.entries.map(({ key, value }): [string, unknown] => [key, inner(value, map.item, key)]);
    return map.ordered ? new Map(pairs) : Object.fromEntries(pairs);
  }
  return problems.add(node.at, formatPath(path), complaint(node, shape, path));
}

/** Adds a problem at the deepest part of `path` that the tree has. The path counts lists from 0. */
export function addAtPath(
  root: Node,
  path: readonly PropertyKey[],
  message: string,
  problems: Problems,
  prefix: Path = [],
): void {
  let [node, at]: [Node | undefined, Place] = [root, root.at];
  for (const key of path) {
    node = node?.kind === "list" ? node.items[Number(key)] : child(node, String(key));
    at = node?.at ?? at;
  }
  problems.add(
    at,
    formatPath([...prefix, ...path.map((key) => (typeof key === "number" ? key + 1 : String(key)))]),
    message,
  );
}

/** `value` with its defaults, if the schema's remaining rules hold. */
export function validated<T>(
  schema: z.ZodType<T>,
  value: unknown,
  node: Node,
  path: Path,
  problems: Problems,
): T | undefined {
  const { data, issues } = checked(schema, value);
  for (const issue of issues) addAtPath(node, issue.path, issue.message, problems, path);
  return data;
}
