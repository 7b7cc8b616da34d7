import { type Code, located } from "../../../language/compile/code.ts";
import { told } from "../../../language/compile/runtime.ts";
import type { Target } from "../../../language/compile/statements.ts";
import type { Variable } from "../../../language/scope.ts";
import type { Placed, Value } from "../../../language/syntax/tree.ts";
import { EndlessTrial } from "../endless.ts";
import type { State } from "../system.ts";
import { NOW, type Routine } from "./routine.ts";

export const viewOf = ({ fields }: Routine, state: readonly Value[]): State =>
  Object.fromEntries(
    fields.flatMap(({ name }, slot) => (name === undefined ? [] : [[name, told(state[slot])]])),
  ) as State;

/** What to throw for an error at a line, with the state, the member whose turn it was and the step. */
export const blamed = (
  routine: Routine,
  error: unknown,
  place: Placed,
  state: Value[],
  member: number,
  t: number,
): unknown =>
  error instanceof EndlessTrial
    ? error
    : located(
        error,
        place,
        { ...viewOf(routine, state), t: routine.readsTime ? t : null },
        routine.ownerAt(place, member),
      );

/** The variables of a function that plays a routine on the list `state`. The names of its own are JavaScript's. */
export class Frame {
  private readonly locals = new Map<Variable, string>();

  /** `now` is code for the step's number. */
  constructor(
    private readonly routine: Routine,
    private readonly code: Code,
    private readonly now: string,
  ) {}

  place(variable: Variable, member?: number): string {
    if (variable === NOW) return this.now;
    const field = this.routine.slotOf(variable);
    if (field?.stride) return `state[${field.slot} + ${field.stride} * ${member ?? this.place(this.routine.member)}]`;
    if (field) return `state[${field.slot}]`;
    if (!this.locals.has(variable)) this.locals.set(variable, this.code.name());
    return this.locals.get(variable) as string;
  }

  target(): Target {
    const { grain, hasTwinWords } = this.routine;
    return {
      grain,
      hasTwinWords,
      read: (variable, member) => this.place(variable, member),
      assign: (variable, value) => `${this.place(variable)} = ${value};`,
    };
  }

  /** A function's body, with its locals declared and its faults blamed. */
  around(body: string): string {
    const { routine, code } = this;
    const member = this.place(routine.member);
    const blame = (error: unknown, line: number, state: Value[], member: number, t: number) =>
      blamed(routine, error, code.places[line], state, member, t);
    return `let line = 0, rounds = 0, ${[...this.locals.values()].map((name) => `${name} = 0`)};
      try {\n${body}\n} catch (error) {
        throw ${code.constant(blame)}(error, line, state, ${member}, ${this.now});
      }`;
  }
}
