import { RuleFault } from "../../../errors.ts";
import type { Roller } from "../../../language/compile/runtime.ts";
import type { Evaluate, Values } from "../../../language/compile.ts";
import { typeOfValue, type Variable } from "../../../language/scope.ts";
import { Codes } from "../codes.ts";
import type { Decision, Option, Say } from "../decision.ts";
import { chosenInWords, type Habit, type Habits, optionMeant } from "../habits.ts";
import { metricName } from "../metrics/descriptor.ts";
import type { Chooser } from "../step/ledger.ts";
import type { State, Track } from "../system.ts";
import type { GameTrack } from "../track.ts";
import { deciding } from "./deciding.ts";
import { checkField, ObjectLayout } from "./layout.ts";

/** What a module's decision sees is known only when it comes up, and may differ from one place in it to another. */
function chooserOf(decision: string, habit: Habit): Chooser {
  const known = new Map<string, Evaluate>();
  const values: Values = Object.create(habit.settings);
  return (options, sees, { now, say }) => {
    const seen = Object.entries({ ...sees, t: now }).filter(([, value]) => value != null);
    const words = options.filter((option) => typeof option === "string");
    const look = `${seen.map(([name, value]) => `${name} ${typeof value}`)} ${words}`;
    if (!known.has(look)) {
      const inputs = seen.map(
        ([name, value]): Variable => ({ name, key: ` ${name}`, role: "input", type: typeOfValue(value) }),
      );
      known.set(look, habit.checked(inputs, words).evaluate);
    }
    for (const [name, value] of seen) values[` ${name}`] = value;
    const option = optionMeant(decision, habit, known.get(look)?.(values) as Option, options, sees);
    if (options.length > 1) say?.(chosenInWords(decision, option), "aside");
    return option;
  };
}

/** A module's track, to which a scenario may have added fields whose starts are rolled. */
export interface RolledTrack extends Track<State, unknown> {
  rollStart?(state: State, dice: Roller, say?: Say): void;
}

/** A track of a module or a built-in system, whose states are objects. */
export function moduleTrack(module: RolledTrack, habits: Habits, codes = new Codes()): GameTrack<State> {
  const { name } = module;
  const first = module.start();
  const measures = Object.keys(module.measure?.(first) ?? {});
  const layout = new ObjectLayout(first, codes);
  const prefix = metricName(name, "");
  const own = [...habits].filter(([decision]) => decision.startsWith(prefix));
  const choosers =
    own.length > 0
      ? new Map(own.map(([decision, habit]) => [decision.slice(prefix.length), chooserOf(decision, habit)]))
      : undefined;
  // Steps change a state in place, so a `start` that hands out one object every time must be made to copy it.
  const fixedStart = first === module.start() ? () => ({ ...first }) : () => module.start();
  const key = new Float64Array(1);
  return {
    name,
    measures,
    hasFinish: module.finish !== undefined,
    readsTime: own.some(([, { readsTime }]) => readsTime),
    phase: module.phase?.bind(module),
    start(dice, say) {
      const state = fixedStart();
      module.rollStart?.(state, dice, say);
      return state;
    },
    step(state, dice, ledger) {
      const play = ledger.isFinish ? module.finish : module.step;
      const { decider } = ledger;
      ledger.habits = choosers;
      if (!decider) return play?.call(module, state, dice, ledger);
      const handed = deciding(state, dice, ledger, ({ name: bare, options, sees }, history) => {
        const decision = (): Decision => ({
          name: prefix + bare,
          options: [...options],
          sees: { ...sees },
          state: { ...state },
        });
        key[0] = codes.of(`?${history}${JSON.stringify([bare, options, sees, state])}`, decision);
        return decider.decide(key);
      });
      return play?.call(module, state, ...handed);
    },
    standing: (state) => (module.done?.(state) ? "done" : module.stuck?.(state) ? "stuck" : "going"),
    measure(state, values) {
      const found = module.measure?.(state) ?? {};
      let index = 0;
      // They nearly always come in order, and V8 reads an object in order much faster than by names.
      for (const key in found) {
        if (key !== measures[index] || !Number.isFinite(found[key])) break;
        values[index++] = found[key] + 0;
      }
      for (; index < measures.length; index++) {
        const value = found[measures[index]];
        if (!Number.isFinite(value)) throw new RuleFault(`its measure "${measures[index]}" is ${value}, not a number`);
        values[index] = value + 0;
      }
    },
    view(state) {
      for (const field in state) checkField(field, state[field]);
      return { ...state };
    },
    width: layout.width,
    codes,
    pack: (state, row) => layout.pack(state, row),
    unpack: (row) => layout.unpack(row),
    decisionAt: ([code]) => codes.values[code] as Decision,
    rule: { module, habits },
  };
}
