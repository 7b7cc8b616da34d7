import type { Checked } from "../../../language/check/checked.ts";
import { byHabit, type Choice } from "../../../language/compile/hoist.ts";
import { equal, literal, native, negated, type Op, operation, read, scratch } from "../../../language/compile/ops.ts";
import { offered } from "../../../language/compile/runtime.ts";
import { byMember, folded, settingIn, substituted } from "../../../language/compile/specialize.ts";
import { isList, type Name, type Type, type Variable } from "../../../language/scope.ts";
import type { Scalar } from "../../../language/syntax/tree.ts";
import { chosenInWords, type Habit, type Habits, optionMeant } from "../habits.ts";
import { metricName } from "../metrics/descriptor.ts";

/** Who makes some text's decisions. */
export interface Deciders {
  /** By member, the name that goes before a decision's. */
  owners: (string | undefined)[];
  member: Variable;
  time: Variable;
  habits: Habits;
  /** Whether those that no habit fixes are left to a policy. */
  isOpen: boolean;
  /** The names by which a habit reads the members, and what a setting among those stands for. */
  party(): Name[];
  replace(variable: Variable, member?: number): Checked | undefined;
}

const isOfWords = ({ type }: Checked) => type.startsWith("word");

/** A habit's expression, written in place of a decision. */
function fixed({ to, offers, sees, place }: Choice, habit: Habit, decision: Checked, deciders: Deciders): Op[] {
  const literalsIn = (node: Checked): unknown[] =>
    node.kind === "literal" ? [node.value] : node.parts.filter(isOfWords).flatMap(literalsIn);
  const words = [...new Set(offers.flatMap(({ value }) => literalsIn(value)).flat())].filter(
    (word) => typeof word === "string",
  );
  const originals = new Map<Variable, Variable>();
  /** To the habit, the step's own names are given, and so are sure to be set. */
  function visible(variable: Variable): Variable {
    const input: Variable = { ...variable, role: "input" };
    originals.set(input, variable);
    return input;
  }
  const party = deciders.party();
  const ofParty = new Set(party.map((name) => ("variable" in name ? name.variable : name)));
  const { tree } = habit.checked([...sees.map(visible), visible(deciders.time)], words, party);
  const picked = folded(
    substituted(tree, (variable, member) => {
      if (ofParty.has(variable)) return deciders.replace(variable, member);
      return variable.role === "setting"
        ? settingIn(habit.settings, variable)
        : read(originals.get(variable) as Variable);
    }),
  );
  const told = sees.filter(({ type }) => !isList(type));
  const offering = offers.flatMap(({ condition, value }) =>
    operation(
      "if",
      value.type,
      condition,
      value,
      native(value.type, () => undefined),
    ),
  );
  const optionsIn = (given: Scalar[]) => offered(given.slice(0, offers.length));
  const meant = (name: string, pick: Scalar, ...given: Scalar[]) =>
    optionMeant(
      name,
      habit,
      pick,
      optionsIn(given),
      Object.fromEntries(told.map(({ name }, index) => [name, given[offers.length + index]])),
    );
  const pick = scratch(picked.type);
  // A pick that is plainly on offer needs no more thought.
  const isPlain = offers
    .filter(({ value }) => !isList(value.type) && value.type === picked.type && value.kind === "literal")
    .map(({ condition, value }) => operation("and", "boolean", condition, equal(read(pick), value)))
    .reduce((either, or) => operation("or", "boolean", either, or), literal(false));
  const settled = native(
    to.type as Type,
    meant,
    decision,
    read(pick),
    ...offering,
    ...told.map((variable) => read(variable)),
  );
  const isChoice = native("boolean", (...given: Scalar[]) => optionsIn(given).length > 1, ...offering);
  return [
    { kind: "set", to: pick, value: picked, place },
    {
      kind: "set",
      to,
      value: isList(picked.type) ? settled : operation("if", to.type as Type, negated(isPlain), settled, read(pick)),
      place,
    },
    {
      kind: "say",
      when: isChoice,
      pieces: [native("word", chosenInWords, decision, read(to))],
      manner: "aside",
      place,
    },
  ];
}

/** The ops that make a decision, for whichever member meets it. */
export function decided(choice: Choice, deciders: Deciders): Op[] {
  const { owners, member, habits, isOpen } = deciders;
  const { place } = choice;
  const names = owners.map((owner) => metricName(owner, choice.name));
  const ways = [...new Set(names.map((name) => habits.get(name)))];
  const decision = byMember(
    names.map((name) => literal(name)),
    member,
  );
  return ways.flatMap((habit): Op[] => {
    const body: Op[] = habit
      ? fixed(choice, habit, decision, deciders)
      : isOpen
        ? [{ kind: "choose", ...choice }]
        : byHabit(choice);
    const condition = byMember(
      names.map((name) => literal(habits.get(name) === habit)),
      member,
    );
    return ways.length > 1 ? [{ kind: "if", condition, body, place }] : body;
  });
}
