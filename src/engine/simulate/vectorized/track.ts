import { keyOf, located, type Values } from "../../../language/compile/program.ts";
import type { Binding, Compiled } from "../../../language/compile.ts";
import type { Variable } from "../../../language/scope.ts";
import type { Placed, Scalar } from "../../../language/syntax/tree.ts";
import type { Part, TrackText } from "../../model/track-text.ts";
import { NO_TRIALS, type Split, type Trials } from "./batch.ts";
import { constant, floatsOf } from "./column.ts";
import { type Context, type Evaluator, Expressions, type Splitter } from "./expressions.ts";
import { Statements } from "./statements.ts";
import { Store } from "./store.ts";

/** One track of a rule in text, for a batch of trials. */
export class BatchTrack {
  /** In the order of the track's `measure`. */
  readonly measures: Evaluator[];
  private readonly fields = new Map<string, Store>();
  private readonly turns: { play(trials: Trials): void; rests?: Splitter }[];
  private readonly goals: { done: Splitter; stuck?: Splitter }[];

  constructor(
    private readonly context: Context,
    private readonly text: TrackText,
    /** The names that last for one step. All tracks can share them. */
    private readonly locals: Map<Variable, Store>,
  ) {
    for (const field in text.start) this.fields.set(field, new Store(context.batch, context.batch.claim()));
    const condition = (part: Part) =>
      this.locating(part, this.expressions(part.binding).condition(part.text.tree), () => part.text.tree);
    this.turns = text.turns.map((part) => {
      const statements = new Statements(context, this.expressions(part.binding));
      const play = this.locating(part, statements.block(part.text.block), () => statements.line as Placed);
      return { play, rests: part.unless && condition(part.unless) };
    });
    this.goals = text.goals.map(({ done, stuck }) => ({ done: condition(done), stuck: stuck && condition(stuck) }));
    this.measures = text.measures.map((part) =>
      this.locating(part, this.expressions(part.binding).value(part.text.tree), () => part.text.tree),
    );
  }

  private expressions({ settings = {}, fieldOf = keyOf }: Binding): Expressions {
    const { context, fields, locals } = this;
    return new Expressions(context, settings, (variable) => {
      if (variable.role === "own" && !locals.has(variable))
        locals.set(variable, new Store(context.batch, context.batch.claim()));
      return (locals.get(variable) ?? fields.get(fieldOf(variable))) as Store;
    });
  }

  /** The same function, but a fault in it is told with its line and its trial's state. */
  private locating<T>({ text, binding }: Part<Compiled<unknown>>, work: (trials: Trials) => T, line: () => Placed) {
    const { context } = this;
    const readsTime = [...text.reads].some(({ role }) => role === "input");
    return (trials: Trials): T => {
      try {
        return work(trials);
      } catch (error) {
        throw located(
          error,
          line(),
          this.stateOf(context.batch.blamed),
          readsTime ? { t: context.t } : {},
          binding.owner,
        );
      }
    };
  }

  private stateOf(trial: number): Values {
    const { batch, codes } = this.context;
    const entries = [...this.fields].map(([field, store]) => {
      const [start, code] = [this.text.start[field], floatsOf(batch, store.read(batch.all), batch.all.count)[trial]];
      return [field, typeof start === "string" ? codes.words[code] : typeof start === "boolean" ? code === 1 : code];
    });
    return Object.fromEntries(entries);
  }

  start(): void {
    const { batch, codes } = this.context;
    // The form in which a name is held decides the order in which pools draw, so none may outlast a batch.
    for (const store of this.locals.values()) store.write(batch.all, constant(0, batch.all.count));
    for (const [field, store] of this.fields)
      store.write(batch.all, constant(codes.of(this.text.start[field] as Scalar), batch.all.count));
  }

  step(trials: Trials): void {
    for (const { play, rests } of this.turns)
      this.context.batch.within(() => {
        const awake = rests?.(trials)[1] ?? trials;
        if (awake.count > 0) play(awake);
      });
  }

  /** The trials in which `holds` picks any member, and the rest. */
  private anyMember(trials: Trials, holds: (goal: BatchTrack["goals"][number], trials: Trials) => Split): Split {
    const { batch } = this.context;
    const [picked, kept] = [batch.list(), batch.borrow()];
    let rest = trials;
    for (const goal of this.goals)
      rest = batch.within(() => {
        const [yes, no] = holds(goal, rest);
        batch.append(picked, yes);
        return yes.count === 0 ? rest : batch.append({ list: kept, count: 0 }, no);
      });
    return [rest.count === 0 ? trials : picked, rest];
  }

  /** A trial is done when all members are, and stuck when one that is not done is. */
  standings(trials: Trials): Record<"done" | "stuck" | "going", Trials> {
    const { batch } = this.context;
    const [open, done] = this.anyMember(trials, ({ done }, some) => done(some).toReversed() as Split);
    const [stuck, going] = this.anyMember(open, ({ done, stuck }, some) => {
      const [halted, moving] = stuck?.(some) ?? [NO_TRIALS, some];
      const [finished, unfinished] = done(halted);
      return [unfinished, batch.joined(moving, finished)];
    });
    return { done, stuck, going };
  }
}
