import { Refusal, RuleFault } from "../../../errors.ts";
import { caseless, matching, spaced, unknownWord } from "../../../words.ts";
import { type MetricDeclaration, type Settings, type System, worded } from "../system.ts";
import { dependenciesOf } from "./dependencies.ts";
import { FINISHED, metricName, SHARES } from "./descriptor.ts";
import { CONDITIONAL, conditionBetween, conditionOver, type Formula, formulaMetric } from "./formula.ts";
import {
  type Combination,
  type FirstTime,
  fits,
  type OwnMetric,
  type Party,
  type Take,
  textOf,
} from "./own-metrics.ts";

/** Where a trial's value of a metric comes from. */
export type Source =
  | { kind: "steps" }
  | { kind: "counter"; counter: number }
  | { kind: "measure"; track: number; measure: number }
  /** Whether a wait never ended. */
  | { kind: "wait"; wait: number }
  | { kind: "combination"; take: Take; parts: number[] }
  /** Any other expression over earlier metrics, and perhaps over whether the trial finished. */
  | { kind: "formula"; parts: number[]; readsEnding?: boolean }
  /** Earlier metrics times numbers, plus a constant, plus `finished` for a trial that is. */
  | { kind: "sum"; terms: { metric: number; weight: number }[]; finished: number; constant: number };

export interface Metric extends MetricDeclaration {
  name: string;
  source: Source;
  /** For a source of that kind, which stays plain data. */
  formula?: Formula["value"];
  curve?: boolean;
  /** The wait of which this 0-or-1 metric says that it never ended. */
  neverOf?: string;
  own?: boolean;
  /** A `hidden` measure has no name among the metrics, and is read by this one. One that holds a word is its place in `words`. */
  state?: { name: string; words?: string[] };
  /** It has a value only in the trials that meet a condition, and is NaN in the others. */
  isConditional?: boolean;
}

/** What is played, and for how long. */
interface Trial {
  unit: string;
  tracks: { name?: string; measures: string[] }[];
  /** The words that rule text can hold, and the fields of its state that hold one. */
  wording?: { words: string[]; fields: string[] };
  goal: boolean;
  steps: number;
  /** What `each` calls its members, and their names. */
  each?: { group: string; members: string[] };
}

/** Counts the steps, from step `after` on, until a condition first holds. */
export interface Wait {
  /** It counts the steps that begin with the condition true instead, and so never ends. */
  isWhile?: boolean;
  counter: number;
  after: number;
  condition: Formula;
  /** The metrics that the condition depends on, in the table's order. */
  reads: number[];
}

/** A trial's metrics. */
export interface MetricTable extends Trial {
  waits: Wait[];
  counters: string[];
  metrics: Metric[];
  parties: Party[];
  /** The metric by whose values the steps are to be split. */
  timeBy?: number;
  /** The hidden measures that nothing reads, and that are therefore no metrics. */
  unread: string[];
}

/** One of the scenario's own metrics does not fit the game. */
export class MetricRefusal extends Refusal {
  constructor(
    readonly metric: string,
    message: string,
  ) {
    super(message);
  }
}

/** A system's metrics in the words of one case. */
const declarationsOf = ({ metrics = {} }: System, settings: Settings): Map<string, MetricDeclaration> =>
  new Map(
    Object.entries(metrics).map(([name, { label, unit, ...rest }]) => {
      const words = Object.entries({ label: worded(label, settings), unit: worded(unit, settings) });
      return [name, { ...rest, ...Object.fromEntries(words.filter(([, text]) => text !== undefined)) }];
    }),
  );

function addSystemMetrics(table: MetricTable, declared: Map<string, MetricDeclaration>, read: string): void {
  const { unit, goal, metrics } = table;
  if (goal || declared.has(unit)) metrics.push({ unit, ...declared.get(unit), name: unit, source: { kind: "steps" } });
  const order = [...declared.keys()];
  const rest: [key: string, Metric][] = [];
  table.tracks.forEach((track, index) => {
    track.measures.forEach((key, measure, keys) => {
      // A track that holds several trainees names their measures itself: `Sword.rating`.
      const declaration = declared.get(key) ?? declared.get(key.slice(key.lastIndexOf(".") + 1));
      const curve = !goal && !declaration?.final && !declaration?.finding;
      const source: Source = { kind: "measure", track: index, measure };
      const words = declaration?.label ?? (track.name !== undefined && keys.length === 1 ? "" : spaced(key));
      const label = `${track.name ?? ""} ${words}`.trim();
      const [name, field] = [metricName(track.name, key), key.slice(key.lastIndexOf(".") + 1)];
      const state = { name, words: table.wording?.fields.includes(field) ? table.wording.words : undefined };
      if (!declaration?.hidden) rest.push([key, { ...declaration, name, label, source, curve }]);
      else if (read.includes(caseless(field))) rest.push([key, { ...declaration, name: "", label, source, state }]);
      else table.unread.push(name);
    });
  });
  for (const [name, declaration] of declared)
    if (declaration.counted)
      rest.push([name, { ...declaration, name, source: { kind: "counter", counter: table.counters.push(name) - 1 } }]);
  if (goal) rest.sort(([a], [b]) => (order.indexOf(a) >>> 0) - (order.indexOf(b) >>> 0));
  metrics.push(...rest.map(([, metric]) => metric));
}

function metricNamed(typed: string, among: Metric[], owner: string): Metric {
  const names = among.map(({ name }) => name);
  const found = among[names.indexOf(matching(typed, names) ?? "")];
  if (!found) throw new MetricRefusal(owner, unknownWord("metric", typed, names));
  if (found.isConditional) throw new MetricRefusal(owner, `"${found.name}" ${CONDITIONAL}`);
  return found;
}

function conditionOf(table: MetricTable, { name, firstTime, atLeast, atMost }: FirstTime): Formula {
  if (atLeast === undefined && atMost === undefined) return conditionOver(table, firstTime);
  const readable = [
    ...shown(table),
    ...table.metrics.flatMap((metric) => (metric.state ? { ...metric, name: metric.state.name } : [])),
  ];
  const { name: watched } = metricNamed(firstTime.text, readable, name);
  return conditionBetween(table, watched, firstTime, atLeast, atMost);
}

/** Adds the metric that counts a wait's steps, and gives the wait's number. */
function addWait(table: MetricTable, name: string, wait: Pick<Wait, "condition" | "after" | "isWhile">): number {
  const { given, derived } = dependenciesOf(table.metrics, wait.condition.parts);
  const counter = table.counters.push(name) - 1;
  table.metrics.push({ name, unit: table.unit, own: true, source: { kind: "counter", counter } });
  return table.waits.push({ ...wait, counter, reads: [...given, ...derived] }) - 1;
}

function addFirstTime(table: MetricTable, metric: FirstTime): void {
  const { name, after } = metric;
  const condition = conditionOf(table, metric);
  if (after >= table.steps)
    throw new MetricRefusal(name, `\`after\` is ${after}, but a trial has only ${table.steps} ${table.unit}.`);
  const wait = addWait(table, name, { after, condition });
  table.metrics.push({ name: "", neverOf: name, own: true, source: { kind: "wait", wait } });
}

/** The metrics that a result lists, parties aside. */
export const shown = (table: MetricTable): Metric[] =>
  table.metrics.filter(({ finding, neverOf, state }) => !finding && !neverOf && !state);

/** The name by which a metric that is read off the state is asked for. */
const stateNameOf = ({ source, name, state, finding }: Metric) =>
  source.kind === "measure" && !finding ? (state?.name ?? name) : undefined;

export const stateNamesIn = (table: MetricTable): string[] => [
  ...table.metrics.flatMap((metric) => stateNameOf(metric) ?? []),
  ...table.unread,
];

/** The names that a result of this game will have. */
export function namesIn(table: MetricTable): { metrics: string[]; curves: string[] } {
  return {
    metrics: [...shown(table), ...table.parties].map(({ name }) => name),
    curves: table.goal ? [FINISHED] : table.metrics.filter(({ curve }) => curve).map(({ name }) => name),
  };
}

function addCombination(table: MetricTable, { name, of, take }: Combination): void {
  const found = shown(table).filter((metric) => !metric.isConditional && fits(caseless(of), caseless(metric.name)));
  const parts = found.length > 0 && of.includes("*") ? found : [metricNamed(of, shown(table), name)];
  const shared = <Key extends keyof Metric>(key: Key) =>
    parts.every((part) => part[key] === parts[0][key]) ? parts[0][key] : undefined;
  const source: Source = { kind: "combination", take, parts: parts.map((part) => table.metrics.indexOf(part)) };
  table.metrics.push({ name, unit: shared("unit"), better: shared("better"), own: true, source });
}

/** The system's metrics, then the scenario's own. */
export function metricTable(
  trial: Trial,
  system: System,
  settings: Settings,
  ownMetrics: readonly OwnMetric[],
): MetricTable {
  const table: MetricTable = { ...trial, waits: [], counters: [], metrics: [], parties: [], unread: [] };
  addSystemMetrics(table, declarationsOf(system, settings), textOf(ownMetrics));
  const names = new Set(SHARES);
  for (const { name } of table.metrics.filter(({ state }) => !state)) {
    if (names.has(name)) throw new RuleFault(`it has two metrics named "${name}"`);
    names.add(name);
  }
  for (const metric of ownMetrics) {
    if (names.has(metric.name))
      throw new MetricRefusal(metric.name, `${system.name} already has a metric of that name.`);
    if ("firstTime" in metric) addFirstTime(table, metric);
    else if ("stepsWhile" in metric)
      addWait(table, metric.name, { condition: conditionOver(table, metric.stepsWhile), after: 0, isWhile: true });
    else if ("timeBy" in metric) {
      const found = table.metrics.findIndex((one) => matching(metric.timeBy, [stateNameOf(one) ?? ""]));
      table.timeBy = found < 0 ? undefined : found;
    } else if ("is" in metric) table.metrics.push(formulaMetric(table, metric));
    else if ("party" in metric)
      table.parties.push({ ...metric, of: metricNamed(metric.of, shown(table), metric.name).name });
    else addCombination(table, metric);
  }
  if (table.metrics.every(({ state }) => state))
    throw new RuleFault("it has no metric: add `measure`, or count something");
  if (shown(table).length === 0)
    throw new RuleFault("it has no metric to report, as one with a `finding` is told only as that. Add another");
  return table;
}
