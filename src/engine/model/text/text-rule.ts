import type { Checked, CheckedStatement } from "../../../language/check/checked.ts";
import type { Values } from "../../../language/compile.ts";
import type { Name, Variable } from "../../../language/scope.ts";
import type { Value } from "../../../language/syntax/tree.ts";
import type { Habits } from "../habits.ts";
import { metricName } from "../metrics/descriptor.ts";

/** One of `each`, or the only trainee. */
export interface Member {
  name?: string;
  settings: Values;
  /** Its own fields at the start. One that is rolled is blank. */
  start: Value[];
}

/** A rule in text under one case's settings. */
export interface TextRule {
  members: Member[];
  /** The settings that `before` and `after` read. */
  settings: Values;
  /** The fields that each member has, and those that all have in common. */
  state: Variable[];
  shared: Variable[];
  sharedStart: Value[];
  /** Sets the fields whose starts are rolled. */
  rolledStarts?: (CheckedStatement & { kind: "assign" })[];
  /** The fields that are only the rule's bookkeeping. */
  hidden?: string[];
  /** What `each` calls the members, the names by which they read each other, and each one's own `name`. */
  party?: { group: string; names(): Name[]; name: Variable };
  /** Whether something reads one member's state in another's turn. */
  isLinked?: boolean;
  counters: string[];
  /** The step's number, if the text reads it. It is part of the state if a goal or a metric does. */
  time?: { variable: Variable; isState: boolean };
  before?: CheckedStatement[];
  step: CheckedStatement[];
  after?: CheckedStatement[];
  done?: Checked;
  stuck?: Checked;
  /** One that is `shared` reads nothing of any one member's. One that is `hidden` may be a word. */
  measures: { name: string; value: Checked; shared: boolean; hidden?: boolean }[];
}

/** Members who share nothing and have no goal are independent, and get a track each. Others share one. */
export const isOneTrack = ({ shared, done, isLinked = false }: TextRule): boolean =>
  shared.length > 0 || done !== undefined || isLinked;

/** The measures that each member has, and those that all on one track have in common. */
export const ownMeasures = (rule: TextRule) => rule.measures.filter(({ shared }) => !(shared && isOneTrack(rule)));
export const commonMeasures = (rule: TextRule) => rule.measures.filter(({ shared }) => shared && isOneTrack(rule));

export const measuresOf = (rule: TextRule, members: Member[]): string[] => [
  ...members.flatMap((member) =>
    ownMeasures(rule).map(({ name }) => metricName(isOneTrack(rule) ? member.name : undefined, name)),
  ),
  ...commonMeasures(rule).map(({ name }) => name),
];

export const readsTime = ({ time }: TextRule, habits: Habits): boolean =>
  time !== undefined || [...habits.values()].some((habit) => habit.readsTime);
