import { caseless, quoted, suggestion } from "../../words.ts";
import { inWords, isList, itemType, objectionToName, settles, type Type, type Variable } from "../scope.ts";
import { Mistake, mistake } from "../source.ts";
import { type Placed, type Statement, statementsIn } from "../syntax/tree.ts";
import { asType, type CheckedStatement, commonType, wordStart } from "./checked.ts";
import { ExpressionChecker, fitted } from "./expressions.ts";
import { asList } from "./lists.ts";
import type { Names } from "./names.ts";
import { repeatedDice } from "./repeated-dice.ts";
import { checkedTable } from "./table.ts";

const FIXED = {
  setting: "is a setting, which a rule cannot change. Put what changes in `state`, or use another name.",
  input: "can be read here, but not changed. Use another name.",
  definition: "is defined as an expression, so it cannot be changed. Use another name.",
  member: "can be read, but not changed. Each changes only its own state, and what is in `shared`.",
};

/** Checks statements in order. It judges from the text: any branch may run, and a loop may run no times. */
class BlockChecker {
  readonly expressions: ExpressionChecker;
  /** Whether a name turned out to hold more than it did, such as numbers too, so that what came before must be checked again. */
  widened = false;
  /** Whether every way here has left by `break` or `end step`. */
  private left = false;

  constructor(private readonly names: Names) {
    this.expressions = new ExpressionChecker(names);
    names.set = new Set();
  }

  block(statements: Statement[], inLoop: boolean): CheckedStatement[] {
    return statements.map((statement) => this.statement(statement, inLoop));
  }

  /** Refuses an end at which a result may be unset. */
  ending(place: Pick<Placed, "at">): void {
    const unset = this.names.all().find((name) => name.role === "result" && !this.names.set.has(name));
    if (unset && !this.left)
      mistake(
        place,
        `${quoted(unset.name)} must be set, whichever way the text goes. Give it a value first, outside any \`if\` or loop.`,
      );
    this.left = true;
  }

  /** Checks a block that may not run, and gives what is set at its end, unless it never gets there. */
  private perhaps(body: Statement[], inLoop: boolean): { body: CheckedStatement[]; set?: Set<Variable> } {
    const { names, left } = this;
    const before = names.set;
    names.set = new Set(before);
    const result = { body: this.block(body, inLoop), set: this.left ? undefined : names.set };
    names.set = before;
    this.left = left;
    return result;
  }

  /** Checks blocks of which one runs or, unless they `coverAll`, none. */
  private oneOf(bodies: Statement[][], coverAll: boolean, inLoop: boolean): CheckedStatement[][] {
    const { names } = this;
    const ways = bodies.map((body) => this.perhaps(body, inLoop));
    const ends = [...ways.flatMap(({ set }) => (set ? [set] : [])), ...(coverAll ? [] : [names.set])];
    if (ends.length === 0) this.left = true;
    else names.set = new Set([...ends[0]].filter((name) => ends.every((set) => set.has(name))));
    return ways.map(({ body }) => body);
  }

  private statement(statement: Statement, inLoop: boolean): CheckedStatement {
    const { expressions, names } = this;
    switch (statement.kind) {
      case "assign":
        return this.assignment(statement);
      case "if": {
        const conditions = statement.branches.map(
          ({ condition }) => condition && expressions.check(condition, "boolean"),
        );
        const note = repeatedDice(conditions.flatMap((condition) => condition ?? []));
        if (note) expressions.notes.add(note);
        const bodies = this.oneOf(
          statement.branches.map(({ body }) => body),
          !conditions.at(-1),
          inLoop,
        );
        const branches = statement.branches.map((branch, index) => ({
          ...branch,
          condition: conditions[index],
          body: bodies[index],
        }));
        return { ...statement, branches };
      }
      case "table": {
        const { value, headings } = checkedTable(expressions.check(statement.value), statement.rows);
        const bodies = this.oneOf(
          statement.rows.map(({ body }) => body),
          true,
          inLoop,
        );
        const rows = statement.rows.map((row, index) => ({ ...row, heading: headings[index], body: bodies[index] }));
        return { ...statement, value, rows };
      }
      case "for": {
        const list = asList(expressions.check(statement.value));
        const before = new Set(names.set);
        const name = this.target(statement, "=", itemType(list.type));
        const { body } = this.perhaps(statement.body, true);
        names.set = before;
        return { ...statement, name, value: asList(list, name.type as Type), body };
      }
      case "nothing":
        return statement;
      case "repeat":
      case "while": {
        const value = expressions.check(statement.value, statement.kind === "while" ? "boolean" : "number");
        return { ...statement, value, body: this.perhaps(statement.body, true).body };
      }
      case "say": {
        const pieces = statement.pieces.map((piece) => (typeof piece === "string" ? piece : expressions.check(piece)));
        for (const piece of pieces)
          if (typeof piece !== "string" && (piece.rolls || piece.acts))
            mistake(piece, "`say` cannot roll dice or choose. Name the result first, and say the name.");
        return { ...statement, pieces };
      }
      default:
        if (statement.kind === "end step") this.ending(statement);
        else if (!inLoop)
          mistake(statement, "`break` leaves a loop, but this is in none. To leave the step, write `end step`.");
        this.left = true;
        return statement;
    }
  }

  private assignment(statement: Statement & { kind: "assign" }): CheckedStatement {
    const { operator } = statement;
    const places = statement.places.map((place) => this.expressions.check(place, "number"));
    const given = this.expressions.check(statement.value);
    if (places.length === 0) {
      const name = this.target(statement, operator, given.type);
      return { ...statement, name, places, value: asType(fitted(given, name), name.type as Type) };
    }
    const list = this.names.reading(statement.name, statement);
    const name = this.target(statement, "=", "type" in list && list.type === "any[]" ? `${given.type}[]` : "any");
    const item = itemType(name.type);
    if (!isList(name.type))
      mistake(statement, `${quoted(name.name)} is ${inWords(name.type)}, not a list, so it has no items.`);
    if (places.length > 1 || isList(item))
      mistake(statement, "an item can be changed only in a list that holds no lists.");
    if (operator !== "=" && item !== "number" && item !== "any")
      mistake(statement, `an item of ${quoted(name.name)} is ${inWords(item)}, so ${operator} cannot change it.`);
    return { ...statement, name, places, value: asType(given, item) };
  }

  /** The variable that a statement gives a value of this type. */
  private target(statement: Placed & { name: string }, operator: string, type: Type): Variable {
    const { names } = this;
    const { name: typed } = statement;
    if (!names.find(typed)) {
      const objection = objectionToName(typed);
      if (operator !== "=" || typed.includes("."))
        mistake(
          statement,
          `${names.unknown(typed)} To remember it between steps, declare it in \`state\`; to count it, in \`metrics\`.`,
        );
      if (objection) mistake(statement, objection);
      names.add({ name: typed, role: "own", type });
    }
    const name = names.find(typed) as NonNullable<ReturnType<Names["find"]>>;
    if (name.role === "barred") mistake(statement, `${quoted(typed)} ${name.reason}`);
    if (name.role === "definition" || name.role === "setting" || name.role === "input" || name.role === "member")
      mistake(statement, `${quoted(typed)} ${FIXED[name.role]}`);
    if (name.role === "count" && operator === "=")
      mistake(
        statement,
        `${quoted(typed)} is a counted metric, which changes only by += and -=. What must be set goes in \`state\`.`,
      );
    const given = operator === "=" ? type : "number";
    if (settles(given, name.type) || (name.role === "own" && commonType([name.type as Type, given]) !== name.type)) {
      name.type = given;
      this.widened = true;
    }
    if (operator !== "=") {
      if (isList(name.type))
        mistake(
          statement,
          `${quoted(typed)} is a list, so ${operator} could mean two things. Write \`${typed} = ${operator === "+=" ? "join" : "without"}(${typed}, …)\` to ${operator === "+=" ? "add" : "remove"} an item, or \`${typed} = ${typed} ${operator[0]} …\` to change each.`,
        );
      if (name.type !== "number" && name.type !== "any")
        mistake(
          statement,
          `${quoted(typed)} is ${inWords(name.type)}, so ${operator} cannot change it.${wordStart(name)}`,
        );
      if ((name.role === "own" || name.role === "result") && !names.set.has(name)) names.reading(typed, statement);
    }
    if (name.role === "own" || name.role === "result") names.set.add(name);
    return name;
  }
}

/** Checks a block, which stands at `place`. */
export function checkBlock(statements: Statement[], names: Names, place: Pick<Placed, "at">) {
  const assignments = statementsIn(statements).filter((statement) => statement.kind === "assign");
  for (const statement of statementsIn(statements)) if ("name" in statement) names.coming.add(caseless(statement.name));
  let checker: BlockChecker;
  let block: CheckedStatement[];
  do {
    checker = new BlockChecker(names);
    block = checker.block(statements, false);
  } while (checker.widened);
  const unread = new Map<string, Mistake>();
  for (const assignment of assignments) {
    const name = names.find(assignment.name);
    if (name?.role !== "own" || names.read.has(name)) continue;
    const others = names.all().flatMap((other) => (other === name || other.role === "barred" ? [] : [other.name]));
    const slip = new Mistake(
      assignment.at,
      `${quoted(name.name)} is set but never read, and it lasts only for this step.${suggestion(name.name, others) || " To keep it, declare it in `state`."}`,
    );
    if (!names.shown.has(name)) throw slip;
    if (!unread.has(name.name)) unread.set(name.name, slip);
  }
  checker.ending(place);
  return { block, unread, notes: [...checker.expressions.notes] };
}
