import { type Checked, checked, constantOf, isItemwise, withParts } from "../check/checked.ts";
import type { PoolForm } from "../pool.ts";
import { isList, itemType } from "../scope.ts";
import type { Value } from "../syntax/tree.ts";
import { isOfRolledList } from "./expressions.ts";
import * as lists from "./lists.ts";
import { compared, equal, literal, NOWHERE, native, operation } from "./ops.ts";
import type { Spread } from "./runtime.ts";

// Quicker ways to say what an expression over lists says. `roll` takes none of them, and so checks them.

type Dice = Checked & { kind: "dice" };

const applyOf = (node: Checked) => (node.kind === "native" ? node.apply : undefined);
const isFaces = (node?: Checked): node is Dice => node?.kind === "dice" && node.asFaces === true;
const total = (dice: Dice): Checked => ({ ...dice, asFaces: undefined, type: "number" });

/** Where a pool's numbers for `keep` and `count` are among its parts. */
const PART = { keep: 4, count: 5 };

const modified = (dice: Dice, change: Partial<PoolForm>, number: Checked): Dice =>
  withParts(
    { ...dice, form: { ...dice.form, ...change } },
    dice.parts.with(change.keep ? PART.keep : PART.count, number),
  ) as Dice;

/** `count(faces(…) >= n)` as `cs`. */
function successes(tests: Checked): Checked | undefined {
  if (tests.kind === "operation" && tests.operator === "number") return successes(tests.parts[0]);
  if (tests.kind !== "comparison" || tests.parts.length > 2) return undefined;
  const isFirst = isFaces(tests.parts[0]);
  const [dice, target] = isFirst ? tests.parts : tests.parts.toReversed();
  const sign = isFirst
    ? tests.comparators[0]
    : tests.comparators[0].replace(/[<>]/, (sign) => (sign === "<" ? ">" : "<"));
  if (!isFaces(dice) || isList(target.type) || sign === "!=") return undefined;
  const next = (way: "+" | "-", rounding: "floor" | "ceil") =>
    Number.isInteger(constantOf(target))
      ? literal(Number(constantOf(target)) + (way === "+" ? 1 : -1))
      : operation(way, "number", operation(rounding, "number", target), literal(1));
  const face = sign === ">" ? next("+", "floor") : sign === "<" ? next("-", "ceil") : target;
  return total(modified(dice, { count: (sign.length > 1 ? sign : `${sign}=`) as PoolForm["count"] }, face));
}

/** The same expression, with what dice notation can say of some faces said so, as that needs no list of them. */
export function pooled(given: Checked): Checked {
  if (!given.rolls) return given;
  const node = withParts(given, given.parts.map(pooled));
  const [apply, [list, count]] = [applyOf(node), node.parts];
  if (apply === lists.sum) return isFaces(list) ? total(list) : (successes(list) ?? node);
  if (!isFaces(list) || list.form.keep) return node;
  if (apply === lists.highest || apply === lists.lowest)
    return modified(list, { keep: { drop: false, highest: apply === lists.highest, orNone: true } }, count);
  if ((apply === lists.most || apply === lists.least) && Number(constantOf(list.parts[0])) > 0)
    return total(modified(list, { keep: { drop: false, highest: apply === lists.most } }, literal(1)));
  return node;
}

export const die = (sides: number | Checked, chances?: number[]): Checked =>
  checked(
    NOWHERE,
    { kind: "dice", form: { die: "plain" }, chances },
    "number",
    [1, sides, 1, 1, 1, 1].map((part) => (typeof part === "number" ? literal(part) : part)),
  );

/** Every result of an expression that reads nothing, if those are few. */
export type Listing = (node: Checked) => Spread<Value> | undefined;

const FEW_ITEMS = 12;
const MOST_SIDES = 10_000;

/** The items of a short list with no dice, each as an expression. */
function itemsOf(node: Checked): Checked[] | undefined {
  const type = itemType(node.type);
  if (node.rolls || !isList(node.type) || isList(type)) return undefined;
  if (isItemwise(node)) {
    const all = node.parts.map((part) => (isList(part.type) ? itemsOf(part) : part));
    const [length, ...others] = all.flatMap((one) => (Array.isArray(one) ? one.length : []));
    if (all.includes(undefined) || others.some((other) => other !== length)) return undefined;
    return Array.from({ length }, (_, index) =>
      withParts(
        { ...node, type },
        all.map((one) => (Array.isArray(one) ? one[index] : one) as Checked),
      ),
    );
  }
  const items =
    node.kind === "list"
      ? node.parts
      : node.kind === "literal"
        ? (node.value as Value[]).slice(0, FEW_ITEMS + 1).map((item) => literal(item))
        : [];
  return items.length > 0 && items.length <= FEW_ITEMS ? items : undefined;
}

const FOLDS = new Map<unknown, "+" | "min" | "max" | "or" | "and">([
  [lists.sum, "+"],
  [lists.least, "min"],
  [lists.most, "max"],
  [lists.any, "or"],
  [lists.all, "and"],
]);

/** The same expression with its short lists written out item by item, and its chances as dice, so that vectors can play it. */
export function spelledOut(given: Checked, isWhole: (node: Checked) => boolean, listing: Listing): Checked {
  if (given.parts.length === 0) return given;
  const spread = !isList(given.type) && isOfRolledList(given) ? listing(given) : undefined;
  if (spread) return operation("item", given.type, literal(spread.values), die(spread.values.length, spread.chances));
  // What is drawn from a table of its own, or rolled again and again, can hold no loaded die.
  if (given.kind === "of" || isOfRolledList(given)) return given;
  const node = withParts(
    given,
    given.parts.map((part) => spelledOut(part, isWhole, listing)),
  );
  const [apply, [first, second, third]] = [applyOf(node), node.parts];
  const fold = FOLDS.get(apply);
  if (fold) {
    const items = itemsOf(first)?.map((item) => (item.type === node.type ? item : operation("number", "number", item)));
    return items?.reduce((a, b) => operation(fold, node.type, a, b)) ?? node;
  }
  if (apply === lists.contains && !first.rolls)
    return (
      itemsOf(second)
        ?.map((item) => equal(first, item))
        .reduce((a, b) => operation("or", "boolean", a, b)) ?? node
    );
  if (apply === lists.within && node.parts.every(isWhole) && !second.rolls && !third.rolls)
    return checked(node, { kind: "comparison", comparators: ["<=", "<="] }, "boolean", [second, first, third]);
  if (node.kind === "chance") {
    const sides = Number(constantOf(second));
    if (!isWhole(first) || !Number.isInteger(sides) || sides < 1 || sides > MOST_SIDES) return node;
    return compared(">=", first, die(sides));
  }
  const isFirstOfFilter =
    node.kind === "operation" &&
    node.operator === "item" &&
    applyOf(first) === lists.filter &&
    constantOf(second) === 1;
  const [items, tests] = isFirstOfFilter ? first.parts.map(itemsOf) : [];
  if (!items || items.length !== tests?.length) return node;
  const none = native(node.type, lists.place, literal(1), literal(0));
  return items.reduceRight((otherwise, item, index) => operation("if", node.type, tests[index], item, otherwise), none);
}
