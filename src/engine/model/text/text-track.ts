import type { Dice } from "../../../dice/dice.ts";
import { Code } from "../../../language/compile/code.ts";
import type { Op } from "../../../language/compile/ops.ts";
import type { Roller } from "../../../language/compile/runtime.ts";
import { OpWriter, type Target } from "../../../language/compile/statements.ts";
import type { Value } from "../../../language/syntax/tree.ts";
import { lazily } from "../../../lazily.ts";
import { Codes } from "../codes.ts";
import type { Say } from "../decision.ts";
import type { Habits } from "../habits.ts";
import type { Ledger } from "../step/ledger.ts";
import { type GameTrack, STANDINGS } from "../track.ts";
import { Frame, viewOf } from "./frame.ts";
import { type Part, Routine } from "./routine.ts";
import { StagedStep } from "./staged-step.ts";
import { isOneTrack, measuresOf, readsTime, type TextRule } from "./text-rule.ts";
import { ValueCoder } from "./value-coder.ts";

/** A function of `state` and some more that plays a routine's ops. */
function compiled<Run>(
  routine: Routine,
  ops: Op[],
  more: string,
  now: string,
  own: (frame: Frame, code: Code) => Partial<Target> = () => ({}),
): Run {
  const code = new Code();
  const frame = new Frame(routine, code, now);
  const writer = new OpWriter(code, { ...frame.target(), ...own(frame, code) });
  return code.run(
    code.arrow(`state, ${more}`, () => frame.around(`${writer.write(ops)}\nreturn ${frame.place(routine.standing)};`)),
  );
}

/** A track that plays a part of a rule in text. Its code is written when it is first needed. */
export function textTrack(rule: TextRule, part: Part, habits: Habits, isWhole = true): GameTrack<Value[]> {
  const codes = new Codes();
  const coder = new ValueCoder(codes);
  const [closed, open] = [false, true].map((isOpen) => {
    const routine = lazily(() => new Routine(rule, part, habits, isOpen, isWhole));
    const staged = lazily(() => new StagedStep(routine(), coder));
    const step = lazily(() =>
      compiled<(state: Value[], dice: Dice, turn: Ledger) => void>(
        routine(),
        routine().step,
        "dice, turn",
        "turn.now",
        (frame, code) => ({
          speaks: true,
          decide(decision, options) {
            const { names, keyOf } = staged().keying(decision);
            return `${options}.length > 1 ? turn.decider.decide(${code.constant(keyOf)}(state, [${names.map((name) => frame.place(name))}])) : 0`;
          },
        }),
      ),
    );
    return { routine, staged, step };
  });
  const { routine } = closed;
  const rollStarts = lazily(() =>
    compiled<(state: Value[], dice: Roller, turn: { say?: Say }) => void>(
      routine(),
      routine().starting,
      "dice, turn",
      "0",
      () => ({
        speaks: true,
        mergesRolls: true,
      }),
    ),
  );
  const taken = rule.time?.isState ? "state[state.length - 1]" : "null";
  const judge = lazily(() => compiled<(state: Value[]) => number>(routine(), routine().judging, "", taken));
  const measure = lazily(() =>
    compiled<GameTrack<Value[]>["measure"]>(routine(), routine().measuring, "values", taken, () => ({
      measure: (index, value) => `values[${index}] = ${value} + 0;`,
    })),
  );
  return {
    name: isOneTrack(rule) ? undefined : part.members[0].name,
    measures: measuresOf(rule, part.members),
    hasFinish: false,
    readsTime: readsTime(rule, habits),
    start(dice, say) {
      const state = [...routine().start];
      if (routine().starting.length > 0) rollStarts()(state, dice, { say });
      return state;
    },
    step: (state, dice, ledger) => (ledger.decider ? open : closed).step()(state, dice, ledger),
    standing: (state) => STANDINGS[judge()(state)],
    measure: (state, values) => measure()(state, values),
    view: (state) => viewOf(routine(), state),
    width: part.members.length * rule.state.length + rule.shared.length + (rule.time?.isState ? 1 : 0),
    codes,
    pack(state, row) {
      for (let slot = 0; slot < state.length; slot++) row[slot] = coder.code(state[slot]);
    },
    unpack: (row) => routine().fields.map(({ variable }, slot) => coder.value(variable, row[slot])),
    decisionAt: (key) => open.staged().decisionAt(key),
    rule: { staged: (isOpen) => (isOpen ? open : closed).staged() },
  };
}

export function textTracks(rule: TextRule, habits: Habits): GameTrack[] {
  const groups = isOneTrack(rule) ? [rule.members] : rule.members.map((member) => [member]);
  return groups.map((members, index) =>
    textTrack(rule, { members, isFirst: index === 0, isLast: index === groups.length - 1 }, habits),
  );
}
