import { caseless, quoted, suggestion } from "../../words.ts";
import { inWords, objectionToName, type Type, type Variable } from "../scope.ts";
import { Mistake, mistake } from "../source.ts";
import { type Placed, type Statement, statementsIn } from "../syntax/tree.ts";
import { asType, type CheckedStatement, wordStart } from "./checked.ts";
import { ExpressionChecker, fitted } from "./expressions.ts";
import type { Names } from "./names.ts";
import { repeatedDice } from "./repeated-dice.ts";

const FIXED = {
  setting: "is a setting, which a rule cannot change. Put what changes in `state`, or use another name.",
  input: "can be read here, but not changed. Use another name.",
  definition: "is defined as an expression, so it cannot be changed. Use another name.",
};

/** Checks statements in order. It judges from the text: any branch may run, and a loop may run no times. */
class BlockChecker {
  readonly expressions: ExpressionChecker;
  /** Whether a name that held true or false turned out to hold numbers, so that what came before must be checked again. */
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
        const ways = statement.branches.map(({ body }) => this.perhaps(body, inLoop));
        const ends = [...ways.flatMap(({ set }) => (set ? [set] : [])), ...(conditions.at(-1) ? [names.set] : [])];
        if (ends.length === 0) this.left = true;
        else names.set = new Set([...ends[0]].filter((name) => ends.every((set) => set.has(name))));
        const branches = statement.branches.map((branch, index) => ({
          ...branch,
          condition: conditions[index],
          body: ways[index].body,
        }));
        return { ...statement, branches };
      }
      case "repeat":
      case "while": {
        const value = expressions.check(statement.value, statement.kind === "while" ? "boolean" : "number");
        return { ...statement, value, body: this.perhaps(statement.body, true).body };
      }
      case "say": {
        const pieces = statement.pieces.map((piece) => (typeof piece === "string" ? piece : expressions.check(piece)));
        for (const piece of pieces)
          if (typeof piece !== "string" && (piece.rolls || piece.decides))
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
    const { names } = this;
    const { name: typed, operator } = statement;
    const given = this.expressions.check(statement.value);
    if (!names.find(typed)) {
      const objection = objectionToName(typed);
      if (operator !== "=" || typed.includes("."))
        mistake(
          statement,
          `${names.unknown(typed)} To remember it between steps, declare it in \`state\`; to count it, in \`metrics\`.`,
        );
      if (objection) mistake(statement, objection);
      names.add({ name: typed, role: "own", type: given.type });
    }
    const name = names.find(typed) as NonNullable<ReturnType<Names["find"]>>;
    if (name.role === "barred") mistake(statement, `${quoted(typed)} ${name.reason}`);
    if (name.role === "definition" || name.role === "setting" || name.role === "input")
      mistake(statement, `${quoted(typed)} ${FIXED[name.role]}`);
    if (name.role === "count" && operator === "=")
      mistake(
        statement,
        `${quoted(typed)} is a counted metric, which changes only by += and -=. What must be set goes in \`state\`.`,
      );
    if (name.role === "own" && name.type === "boolean" && (operator !== "=" || given.type === "number")) {
      name.type = "number";
      this.widened = true;
    }
    if (operator !== "=") {
      if (name.type !== "number")
        mistake(
          statement,
          `${quoted(typed)} is ${inWords(name.type)}, so ${operator} cannot change it.${wordStart(name)}`,
        );
      if ((name.role === "own" || name.role === "result") && !names.set.has(name)) names.reading(typed, statement);
    }
    if (name.role === "own" || name.role === "result") names.set.add(name);
    return { ...statement, name, value: asType(fitted(given, name), name.type as Type) };
  }
}

/** Checks a block, which stands at `place`. */
export function checkBlock(statements: Statement[], names: Names, place: Pick<Placed, "at">) {
  const assignments = statementsIn(statements).filter((statement) => statement.kind === "assign");
  for (const { name } of assignments) names.coming.add(caseless(name));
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
