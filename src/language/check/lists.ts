import { drawable } from "../compile/decks.ts";
import { type List, sort } from "../compile/items.ts";
import * as lists from "../compile/lists.ts";
import { isList, itemType, type Type } from "../scope.ts";
import { cited, mistake } from "../source.ts";
import type { Placed } from "../syntax/tree.ts";
import { alike, alikeItems, asItems, asType, type Checked, checked, isItemwise, withParts } from "./checked.ts";

// The forms and functions that make lists and read them.

type Apply = (...parts: never[]) => unknown;

/** With no `grain`, a number that it gives is as fine as its parts are. */
const applied = (place: Placed, type: Type, apply: Apply, parts: Checked[], grain?: number) =>
  checked(place, { kind: "native", apply, grain }, type, parts);

/** The node as a list that holds no lists. */
export const asList = (node: Checked, item: Type = itemType(node.type)): Checked =>
  asItems(isList(node.type) ? node : asType(node, "any[]"), item);

export const joined = (place: Placed, given: Checked[]): Checked => {
  const parts = alikeItems(given);
  return applied(place, `${itemType(parts[0].type)}[]`, lists.join, parts);
};

const isJoin = (node: Checked) => node.kind === "native" && node.apply === lists.join;

/** A list whose order does not matter. */
function unordered(list: Checked): Checked {
  if (list.kind === "of") return { ...list, gathering: "sort" };
  return isJoin(list) ? withParts(list, list.parts.map(unordered)) : list;
}

export function summed(place: Placed, list: Checked): Checked {
  if (list.kind === "of") return { ...list, ...place, gathering: "sum", type: "number" };
  return applied(place, "number", lists.sum, [unordered(list)]);
}

/** An operation on lists. What is done to each of `[12 of 3d6]` is done inside that, where its results can merge. */
export function itemwise(node: Checked): Checked {
  const [list, ...others] = node.parts.filter(({ type, rolls, acts }) => isList(type) || rolls || acts);
  if (!isItemwise(node) || others.length > 0 || list.kind !== "of" || isList(list.parts[1].type)) return node;
  // One value at a time, these would leave a side out.
  if (node.parts.length > 2 || (node.kind === "operation" && ["and", "or"].includes(node.operator)) || list.acts)
    return node;
  const [count, item] = list.parts;
  const inner = withParts(
    { ...node, type: itemType(node.type) },
    node.parts.map((part) => (part === list ? item : part)),
  );
  return checked(node, { kind: "of", gathering: "join" }, node.type, [count, inner]);
}

export const rangeOf = (place: Placed, ends: Checked[]): Checked =>
  applied(
    place,
    "number[]",
    lists.range,
    ends.map((end) => asType(end, "number")),
    0,
  );

export const isRange = (node: Checked): boolean => node.kind === "native" && node.apply === lists.range;

export const repetition = (place: Placed, count: Checked, item: Checked): Checked =>
  checked(place, { kind: "of", gathering: "join" }, `${itemType(item.type)}[]`, [
    asType(count, "number"),
    asItems(item, itemType(item.type)),
  ]);

/** What stands in square brackets. `spreads` says whether one of them gives its items, and not itself. */
export function listOf(place: Placed, given: Checked[], spreads: boolean[]): Checked {
  if (given.length === 0) return checked(place, { kind: "list" }, "any[]");
  if (!spreads.includes(true)) {
    const items = alike(given);
    return checked(place, { kind: "list" }, `${items[0].type}[]`, items);
  }
  const nested = given.find(({ type }, index) => isList(type) && !spreads[index]);
  if (nested)
    mistake(nested, `${cited(nested)} would be a list within a list. To put lists end to end, write join(a, b).`);
  return given.length === 1 ? { ...given[0], at: place.at, text: place.text } : joined(place, given);
}

/** `x in list`. */
export function membership(place: Placed, given: Checked, list: Checked): Checked {
  const [item, among] = alikeItems([given, asList(list)]);
  if (isList(item.type)) {
    const each = (items: List, all: List) => items.map((one) => lists.contains(one, all));
    return applied(place, "boolean[]", each, [item, unordered(among)]);
  }
  return isRange(among)
    ? applied(place, "boolean", lists.within, [item, ...among.parts])
    : applied(place, "boolean", lists.contains, [item, unordered(among)]);
}

/** `min` or `max` where a list is among the values. */
export const extremeOf = (place: Placed, name: "min" | "max", parts: Checked[]): Checked =>
  applied(place, "number", name === "min" ? lists.least : lists.most, [
    unordered(parts.length === 1 ? parts[0] : joined(place, parts)),
  ]);

/** Dice as the list of their faces, if they are written so that they have one. */
export function facesIn(node: Checked): Checked | undefined {
  if (node.kind === "dice")
    return node.form.count || node.asFaces ? undefined : { ...node, asFaces: true, type: "number[]" };
  if (node.kind === "read")
    return node.variable.type === "dice" ? { ...node, asFaces: true, type: "number[]" } : undefined;
  return undefined;
}

function faces(place: Placed, pools: Checked[]): Checked {
  const refuse = (pool: Checked) =>
    mistake(
      pool,
      `faces takes dice alone, with no cs, and ${cited(pool)} is not that. Write it as in faces(2d6) + 1, or count(faces(5d10) >= 8).`,
    );
  return pools
    .map((pool): Checked => ({ ...(facesIn(pool) ?? refuse(pool)), ...place }))
    .reduce((all, pool) => applied(place, "number[]", sort, [joined(place, [all, pool])]));
}

function drawn(place: Placed, [deck, count]: Checked[]): Checked {
  if (deck.kind !== "read" || deck.member !== undefined || !["state", "own"].includes(deck.variable.role))
    mistake(
      deck,
      `draw takes a card out of a list in the state, or of the step's own, and ${cited(deck)} is neither. Give the list a name there first.`,
    );
  const card = checked(place, { kind: "draw" }, itemType(deck.type), [asList(deck)]);
  if (!count) return card;
  return unordered(repetition(place, applied(place, "number", drawable, [asType(count, "number"), deck], 0), card));
}

function counted(place: Placed, list: Checked): Checked {
  if (list.type === "number[]" || list.type === "word[]")
    mistake(
      list,
      `count takes conditions, as in ${cited({ text: `count(${list.text} ${list.type === "word[]" ? '== "omen"' : ">= 5"})` })}. For how many items there are, write size(…)${list.type === "word[]" ? "" : ", and for their total, sum(…)"}.`,
    );
  return summed(place, asList(list, "boolean"));
}

interface ListFunction {
  /** How it is written, for the editor and for a mistake. */
  usage: string;
  meaning: string;
  /** The least and the most values that it takes. */
  takes: [number, number];
  check(place: Placed, parts: Checked[]): Checked;
}

/** A function of one list. */
const reading =
  (type: Type, apply: Apply, item?: Type): ListFunction["check"] =>
  (place, [list]) =>
    applied(place, type, apply, [unordered(asList(list, item))], 0);

const picking =
  (apply: Apply): ListFunction["check"] =>
  (place, [list, ...counts]) =>
    applied(place, list.type, apply, [unordered(asList(list)), ...counts.map((count) => asType(count, "number"))]);

export const LIST_FUNCTIONS: Record<string, ListFunction> = {
  faces: { usage: "faces(5d10)", meaning: "The faces of some dice, highest first", takes: [1, Infinity], check: faces },
  draw: {
    usage: "draw(deck), or draw(deck, 3)",
    meaning: "Takes items at random out of a list",
    takes: [1, 2],
    check: drawn,
  },
  chance: {
    usage: "chance(1, 6)",
    meaning: "True so many times in so many",
    takes: [2, 2],
    check: (place, parts) =>
      checked(
        place,
        { kind: "chance" },
        "boolean",
        parts.map((part) => asType(part, "number")),
      ),
  },
  size: {
    usage: "size(list)",
    meaning: "How many items a list has",
    takes: [1, 1],
    check: reading("number", lists.size),
  },
  sum: {
    usage: "sum(list)",
    meaning: "The total of a list",
    takes: [1, 1],
    check: (place, [list]) => summed(place, asList(list, "number")),
  },
  count: {
    usage: "count(roll >= 8)",
    meaning: "How many conditions are true",
    takes: [1, 1],
    check: (place, [list]) => counted(place, list),
  },
  any: {
    usage: "any(roll == 1)",
    meaning: "Whether one of some conditions is true",
    takes: [1, 1],
    check: reading("boolean", lists.any, "boolean"),
  },
  all: {
    usage: "all(roll >= 4)",
    meaning: "Whether all of some conditions are true",
    takes: [1, 1],
    check: reading("boolean", lists.all, "boolean"),
  },
  sort: { usage: "sort(list)", meaning: "A list with its highest item first", takes: [1, 1], check: picking(sort) },
  highest: {
    usage: "highest(list, 2)",
    meaning: "So many of a list's highest items",
    takes: [2, 2],
    check: picking(lists.highest),
  },
  lowest: {
    usage: "lowest(list, 2)",
    meaning: "So many of a list's lowest items",
    takes: [2, 2],
    check: picking(lists.lowest),
  },
  filter: {
    usage: "filter(roll, roll > 1)",
    meaning: "The items whose condition is true",
    takes: [2, 2],
    check: (place, [list, tests]) => applied(place, list.type, lists.filter, [asList(list), asList(tests, "boolean")]),
  },
  join: { usage: "join(hand, card)", meaning: "One list or value after another", takes: [1, Infinity], check: joined },
  without: {
    usage: "without(hand, played)",
    meaning: "A list less one item for each of another",
    takes: [2, 2],
    check(place, [list, others]) {
      const parts = alikeItems([asList(list), others]);
      return applied(place, parts[0].type, lists.without, parts);
    },
  },
  matches: {
    usage: "matches(roll)",
    meaning: "The sizes of the sets of equal items, largest first",
    takes: [1, 1],
    check: reading("number[]", lists.matches),
  },
  copies: {
    usage: "copies(roll)",
    meaning: "For each item, how often it occurs",
    takes: [1, 1],
    check: (place, [list]) => applied(place, "number[]", lists.copies, [asList(list)], 0),
  },
  straight: {
    usage: "straight(roll)",
    meaning: "The length of the longest run of whole numbers",
    takes: [1, 1],
    check: reading("number", lists.straight, "number"),
  },
};

/** A call of one of those. */
export function listCall(place: Placed, name: string, parts: Checked[]): Checked {
  const { takes, usage, check } = LIST_FUNCTIONS[name];
  const [first] = parts;
  if ((name === "highest" || name === "lowest") && (parts.length === 1 || !isList(first.type))) {
    const [extreme, keep] = name === "highest" ? ["max", "kh"] : ["min", "kl"];
    const kept = parts.length === 2 && parts[1].kind === "literal" ? parts[1].text : "1";
    const advice =
      first.kind === "dice" && !first.asFaces && (parts.length === 1 || !parts[1].rolls)
        ? `For the ${name} ${kept === "1" ? "die" : kept} of ${first.text}, write ${first.text}${keep}${kept}. For a list of them, write ${name}(faces(${first.text}), ${kept})`
        : `For the one ${name} value, write ${extreme}(${parts.map(({ text }) => text).join(", ")})`;
    mistake(place, `${name} takes a list, and how many of its items to keep. ${advice}.`);
  }
  if (parts.length < takes[0] || parts.length > takes[1]) mistake(place, `${name} is written as in ${usage}.`);
  return check({ at: place.at, text: place.text }, parts);
}
