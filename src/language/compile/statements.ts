import { LIMITS } from "../../limits.ts";
import type { CheckedStatement } from "../check/checked.ts";
import type { Variable } from "../scope.ts";
import { contentsOf, type Placed, statementsIn } from "../syntax/tree.ts";
import { ExpressionWriter } from "./expressions.ts";
import { type Live, type LiveAtExits, liveBefore, liveThrough } from "./liveness.ts";
import { Locals } from "./locals.ts";
import { keyOf, type Program } from "./program.ts";

type Of<K> = CheckedStatement & { kind: K };
type Exit = keyof LiveAtExits;

/** Where `break` and `end step` lead: the code that goes there, and what is live there. */
interface Exits {
  code: Record<Exit, string>;
  live: LiveAtExits;
}

const forks = (statement: CheckedStatement) =>
  statementsIn([statement]).some((inner) => contentsOf(inner).values.some(({ rolls, decides }) => rolls || decides));

const isLoop = ({ kind }: CheckedStatement) => kind === "repeat" || kind === "while";

const hasPathsToMerge = (block: CheckedStatement[]): boolean =>
  block.filter(forks).length > 1 ||
  block.some((one) => (isLoop(one) ? forks(one) : contentsOf(one).bodies.some(hasPathsToMerge)));

/**
 * Writes a block as JavaScript. For dice that take every path, it hands loops and runs of statements to `turn.repeat`,
 * which merges the paths that meet.
 */
export class BlockWriter {
  private readonly expressions: ExpressionWriter;
  private readonly locals: Locals;

  constructor(
    private readonly program: Program,
    private readonly block: CheckedStatement[],
    changes: Variable[],
    merging: boolean,
  ) {
    this.locals = new Locals(program, changes, merging && hasPathsToMerge(block));
    this.expressions = new ExpressionWriter(program, merging, (variable) => this.locals.read(variable));
  }

  write(): string {
    const live = this.locals.handedBack;
    const exits = { code: { break: "", "end step": "break block;" }, live: { break: live, "end step": live } };
    return this.locals.around(
      `let rounds = 0, allRounds = 0, counted = dice;\nblock: {\n${this.sequence(this.block, live, exits)}\n}`,
    );
  }

  private here(place: Placed): string {
    return `line = ${this.program.place(place)}`;
  }

  /** A call of `turn.repeat`. `round` writes its body, which leaves by the exits that it is given. */
  private merged(outer: Exits, passed: Exit[], round: (exits: Exits) => string): string {
    const code = { ...outer.code };
    const taken = this.locals.slot("\0exit");
    for (const [index, exit] of passed.entries())
      code[exit] = `{ ${this.locals.dropAllBut(outer.live[exit])} ${taken} = ${index}; return false; }`;
    const onward = passed.map((exit, index) => `if (${taken} === ${index}) { ${taken} = null; ${outer.code[exit]} }`);
    return `turn.repeat(dice, (dice, made) => { let rounds = 0;\n${round({ ...outer, code })}\n});\n${onward.join("\n")}`;
  }

  private sequence(block: CheckedStatement[], after: Live, exits: Exits): string {
    const live = liveThrough(block, after, exits.live);
    const written = (from: number, to: number, within: Exits) =>
      block
        .slice(from, to)
        .map((statement, index) => this.statement(statement, live[from + index + 1], within))
        .join("\n");
    const starts = this.locals.inState ? block.flatMap((statement, index) => (forks(statement) ? [index] : [])) : [];
    if (starts.length < 2) return written(0, block.length, exits);
    // A round runs from one statement that forks up to the next, by when the most names are dead.
    const rounds = this.merged(exits, ["break", "end step"], (inner) => {
      const cases = starts.map((start, round) => {
        const end = starts[round + 1] ?? block.length;
        const blame = this.here(block[start]);
        return `if (made === ${round}) { ${written(start, end, inner)} ${this.locals.dropAllBut(live[end])} ${blame}; }`;
      });
      return `${cases.join("\n")}\nreturn made < ${starts.length - 1};`;
    });
    return `${written(0, starts[0], exits)}\n${rounds}`;
  }

  private statement(statement: CheckedStatement, after: Live, exits: Exits): string {
    const { program, expressions } = this;
    switch (statement.kind) {
      case "assign":
        return `${this.here(statement)}; ${this.assignment(statement)}`;
      case "if": {
        const label = program.name();
        const branches = statement.branches.map(({ condition, body, ...place }) => {
          const test = condition ? `${this.here(place)}; if (${expressions.write(condition)})` : "";
          return `${test} { ${this.sequence(body, after, exits)}\nbreak ${label}; }`;
        });
        return `${label}: { ${branches.join("\n")} }`;
      }
      case "repeat":
      case "while":
        return this.loop(statement as Of<"repeat" | "while">, after, exits);
      case "say": {
        const owner = program.bound(Symbol.for("owner"), ({ owner }) => (owner === undefined ? "" : `${owner}: `));
        const pieces = statement.pieces.map((piece) =>
          typeof piece === "string" ? program.constant(piece) : `shown(${expressions.write(piece)})`,
        );
        return `if (turn.say) { ${this.here(statement)}; turn.say([${[owner, ...pieces]}].join("")); }`;
      }
      default:
        return exits.code[statement.kind];
    }
  }

  private assignment(statement: Of<"assign">): string {
    const { name, operator } = statement;
    const { program } = this;
    const value = this.expressions.write(statement.value);
    const signed = operator === "-=" ? `0 - ${value}` : value;
    if (name.role === "count") return `turn.count(${program.constant(keyOf(name))}, ${signed});`;
    return this.locals.set(name, operator === "=" ? value : `add(${this.locals.read(name)}, ${signed})`);
  }

  private loop(loop: Of<"repeat" | "while">, after: Live, outer: Exits): string {
    const [label, count, here] = [this.program.name(), this.program.name(), this.here(loop)];
    const value = this.expressions.write(loop.value);
    const [start, goesOn] =
      loop.kind === "repeat" ? [`const ${count} = times(${value});`, `made < ${count}`] : ["", value];
    const live = liveBefore(loop, after, outer.live);
    const body = (exits: Exits, leave: string) =>
      `${here}; if (!(${goesOn})) ${leave}
      ${this.sequence(loop.body, live, { code: { ...exits.code, break: leave }, live: { ...exits.live, break: after } })}`;
    if (this.locals.inState && forks(loop)) {
      const leave = `{ ${this.locals.dropAllBut(after)} return false; }`;
      // Real dice count all their rounds in the step. Dice that take every path can count only one path's.
      const guard = `if (dice !== counted) { counted = dice; allRounds = 0; }
        if ((dice.showFaces ? ++allRounds : made) > ${LIMITS.roundsPerStep}) endless();`;
      const round = (exits: Exits) =>
        `${body(exits, leave)}\n${this.locals.dropAllBut(live)} ${here}; ${guard} return true;`;
      return `${here}; ${start} ${this.merged(outer, ["end step"], round)}`;
    }
    return `${here}; ${start} ${label}: for (let made = 0; ; made++) {
      ${body(outer, `break ${label};`)}
      if (++rounds > ${LIMITS.roundsPerStep}) { ${here}; endless(); }
    }`;
  }
}
