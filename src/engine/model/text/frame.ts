import { type Code, located } from "../../../language/compile/code.ts";
import type { Target } from "../../../language/compile/statements.ts";
import type { Variable } from "../../../language/scope.ts";
import type { Value } from "../../../language/syntax/tree.ts";
import { EndlessTrial } from "../endless.ts";
import type { State } from "../system.ts";
import { NOW, type Routine } from "./routine.ts";

export const viewOf = ({ fields }: Routine, state: readonly Value[]): State =>
  Object.fromEntries(fields.flatMap(({ name }, slot) => (name === undefined ? [] : [[name, state[slot]]]))) as State;

/** What to throw for an error at a line of some code, with the state, the member whose turn it was and the step. */
export const blamer =
  (routine: Routine, { places }: Code) =>
  (error: unknown, line: number, state: Value[], member: number, t: number): unknown =>
    error instanceof EndlessTrial
      ? error
      : located(
          error,
          places[line],
          { ...viewOf(routine, state), t: routine.readsTime ? t : null },
          routine.ownerAt(places[line], member),
        );

/** The variables of a function that plays a routine on the list `state`. The names of its own are JavaScript's. */
export class Frame {
  private readonly locals = new Map<Variable, string>();

  /** `now` is code for the step's number. With `holdsFields`, fields that are not a member's among several are locals too. */
  constructor(
    private readonly routine: Routine,
    private readonly code: Code,
    private readonly now: string,
    private readonly holdsFields = false,
  ) {}

  place(variable: Variable): string {
    if (variable === NOW) return this.now;
    const field = this.routine.slotOf(variable);
    if (field?.stride) return `state[${field.slot} + ${field.stride} * ${this.place(this.routine.member)}]`;
    if (field && !this.holdsFields) return `state[${field.slot}]`;
    if (!this.locals.has(variable)) this.locals.set(variable, this.code.name());
    return this.locals.get(variable) as string;
  }

  target(): Target {
    const { grain, hasTwinWords } = this.routine;
    return {
      grain,
      hasTwinWords,
      read: (variable) => this.place(variable),
      assign: (variable, value) => `${this.place(variable)} = ${value};`,
    };
  }

  /** Code that puts the state at its start. */
  restart(): string {
    const { routine, code } = this;
    const spread = routine.fields.filter(({ variable }) => routine.slotOf(variable)?.stride).length;
    const held = routine.fields
      .slice(spread)
      .map(({ variable }, slot) => `${this.place(variable)} = ${code.constant(routine.start[spread + slot])};`);
    const copy = `for (let slot = 0; slot < ${spread}; slot++) state[slot] = ${code.constant(routine.start)}[slot];`;
    return [spread > 0 ? copy : "", ...held].join(" ");
  }

  /** A function's body, with its locals declared and its faults blamed. */
  around(body: string): string {
    const { routine, code } = this;
    const member = this.place(routine.member);
    const stores = [...this.locals].flatMap(([variable, name]) => {
      const field = routine.slotOf(variable);
      return field ? [`state[${field.slot}] = ${name};`] : [];
    });
    return `let line = 0, rounds = 0, ${[...this.locals.values()].map((name) => `${name} = 0`)};
      try {\n${body}\n} catch (error) {
        ${stores.join(" ")}
        throw ${code.constant(blamer(routine, code))}(error, line, state, ${member}, ${this.now});
      }`;
  }
}
