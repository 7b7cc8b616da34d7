import { type Expression, nodesIn } from "./tree.ts";

const SIGNS = ["+", "-", "negate", "number"];
/** From loosest to tightest. Whatever has a sign is printed as a sum. */
const LEVELS = [
  ["of"],
  ["if"],
  ["or"],
  ["and"],
  ["not"],
  ["comparison", "in", "not in"],
  [".."],
  SIGNS,
  ["*", "/", "mod"],
  ["^"],
];
const levelNamed = (form: string) => LEVELS.findIndex((forms) => forms.includes(form));

function levelOf(node: Expression): number {
  const level = levelNamed(node.kind === "operation" ? node.operator : node.kind);
  return level < 0 ? LEVELS.length : level;
}

const within = (node: Expression, level: number) => (levelOf(node) < level ? `(${printed(node)})` : printed(node));

function printedDice({ form, parts }: Expression & { kind: "dice" }): string {
  const [dice, sides, rerolled, exploding, kept, counted] = parts.map((part) =>
    /^\d+$/.test(printed(part)) ? printed(part) : `(${printed(part)})`,
  );
  const { die, reroll, explode, keep, count } = form;
  const test = (sign: string | undefined, face: string) => (sign ? `${sign === "==" ? "" : sign}${face}` : "");
  return [
    `${dice}d${die === "fudge" ? "F" : die === "plain" && sides === "66" ? "(66)" : sides}`,
    reroll && `${reroll.once ? "ro" : "rr"}${test(reroll.test, rerolled)}`,
    explode && `${explode.compound ? "!!" : "!"}${test(explode.test, exploding)}`,
    keep && `${keep.drop ? "d" : "k"}${keep.highest ? "h" : "l"}${kept}`,
    count && `cs${test(count, counted)}`,
  ].join("");
}

const isRemainder = (node: Expression) => node.kind === "operation" && node.operator === "mod";

/** A sum with its plain numbers gathered at the end: 6+2d6 is 2d6+6. */
function printedSum(sum: Expression): string {
  const terms: string[] = [];
  let constant = 0;
  const gather = (node: Expression, sign: number) => {
    if (node.kind === "literal" && Number.isInteger(node.value)) constant += sign * Number(node.value);
    else if (node.kind === "operation" && SIGNS.includes(node.operator))
      for (const part of node.parts)
        gather(part, ["-", "negate"].includes(node.operator) && part === node.parts.at(-1) ? -sign : sign);
    else {
      // A leading minus would bind to the first factor alone, which changes a remainder.
      const isBracketed = sign < 0 && terms.length === 0 && nodesIn(node).some(isRemainder);
      const term = isBracketed ? `(${printed(node)})` : within(node, levelNamed("*"));
      terms.push(`${sign < 0 ? "-" : "+"}${term.startsWith("-") ? `(${term})` : term}`);
    }
  };
  gather(sum, 1);
  if (constant !== 0 || terms.length === 0) terms.push(constant < 0 ? String(constant) : `+${constant}`);
  // A lone condition needs its plus to be a number.
  return terms.join("").replace(terms.length > 1 ? /^\+/ : /^\+(?![([tf])/, "");
}

/** An expression in one spelling, for all the ways of typing it. */
export function printed(node: Expression): string {
  const { parts } = node;
  const level = levelOf(node);
  switch (node.kind) {
    case "literal":
      return typeof node.value === "string" && !node.value.includes('"')
        ? `"${node.value}"`
        : typeof node.value === "string"
          ? `'${node.value}'`
          : String(node.value);
    case "name":
      return node.name;
    case "call":
      return `${node.name.toLowerCase()}(${parts.map(printed).join(", ")})`;
    case "list":
      return `[${parts.map(printed).join(", ")}]`;
    case "dice":
      return printedDice(node);
    case "comparison":
      return parts
        .map((part, index) => `${index ? ` ${node.comparators[index - 1]} ` : ""}${within(part, level + 1)}`)
        .join("");
  }
  const { operator } = node;
  if (SIGNS.includes(operator)) return printedSum(node);
  if (operator === "item") return `${within(parts[0], level)}[${printed(parts[1])}]`;
  if (operator === "not") return `not ${within(parts[0], level)}`;
  if (operator === "if")
    return `${within(parts[1], level + 1)} if ${within(parts[0], level + 1)} else ${printed(parts[2])}`;
  if (operator === "^")
    return parts.map((part) => (/^[\d.]+$/.test(printed(part)) ? printed(part) : `(${printed(part)})`)).join("^");
  const first = within(parts[0], ["in", "not in", ".."].includes(operator) ? level + 1 : level);
  return `${first}${/\w/.test(operator) ? ` ${operator} ` : operator}${within(parts[1], level + 1)}`;
}
