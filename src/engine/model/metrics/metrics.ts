import { Refusal, RuleFault } from "../../../errors.ts";
import { caseless, matching, spaced, unknownWord } from "../../../words.ts";
import { type MetricDeclaration, type Settings, type System, worded } from "../system.ts";
import { dependenciesOf } from "./dependencies.ts";
import { FINISHED, metricName, SHARES } from "./descriptor.ts";
import { conditionBetween, conditionOver, type Formula, formulaMetric } from "./formula.ts";
import { type Combination, type FirstTime, fits, type OwnMetric, type Party, type Take } from "./own-metrics.ts";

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
}

/** What is played, and for how long. */
interface Trial {
  unit: string;
  tracks: { name?: string; measures: string[] }[];
  goal: boolean;
  steps: number;
  /** What `each` calls its members, and their names. */
  each?: { group: string; members: string[] };
}

/** Counts the steps, from step `after` on, until a condition first holds. */
export interface Wait {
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

function addSystemMetrics(table: MetricTable, declared: Map<string, MetricDeclaration>): void {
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
      rest.push([key, { ...declaration, name: metricName(track.name, key), label, source, curve }]);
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
  return found;
}

function conditionOf(table: MetricTable, { name, firstTime, atLeast, atMost }: FirstTime): Formula {
  if (atLeast === undefined && atMost === undefined) return conditionOver(table, firstTime);
  const { name: watched } = metricNamed(firstTime.text, shown(table), name);
  return conditionBetween(table, watched, firstTime, atLeast, atMost);
}

function addFirstTime(table: MetricTable, metric: FirstTime): void {
  const { name, after } = metric;
  const condition = conditionOf(table, metric);
  if (after >= table.steps)
    throw new MetricRefusal(name, `\`after\` is ${after}, but a trial has only ${table.steps} ${table.unit}.`);
  const { given, derived } = dependenciesOf(table.metrics, condition.parts);
  const counter = table.counters.push(name) - 1;
  const wait = table.waits.push({ counter, after, condition, reads: [...given, ...derived] }) - 1;
  table.metrics.push(
    { name, unit: table.unit, own: true, source: { kind: "counter", counter } },
    { name: "", neverOf: name, own: true, source: { kind: "wait", wait } },
  );
}

/** The metrics that a result lists, parties aside. */
export const shown = (table: MetricTable): Metric[] =>
  table.metrics.filter(({ finding, neverOf }) => !finding && !neverOf);

/** The names that a result of this game will have. */
export function namesIn(table: MetricTable): { metrics: string[]; curves: string[] } {
  return {
    metrics: [...shown(table), ...table.parties].map(({ name }) => name),
    curves: table.goal ? [FINISHED] : table.metrics.filter(({ curve }) => curve).map(({ name }) => name),
  };
}

function addCombination(table: MetricTable, { name, of, take }: Combination): void {
  const found = shown(table).filter((metric) => fits(caseless(of), caseless(metric.name)));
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
  const table: MetricTable = { ...trial, waits: [], counters: [], metrics: [], parties: [] };
  addSystemMetrics(table, declarationsOf(system, settings));
  const names = new Set(SHARES);
  for (const { name } of table.metrics) {
    if (names.has(name)) throw new RuleFault(`it has two metrics named "${name}"`);
    names.add(name);
  }
  for (const metric of ownMetrics) {
    if (names.has(metric.name))
      throw new MetricRefusal(metric.name, `${system.name} already has a metric of that name.`);
    if ("firstTime" in metric) addFirstTime(table, metric);
    else if ("is" in metric)
      table.metrics.push(formulaMetric(table, metric.name, metric.is, metric.isChance ? "boolean" : undefined));
    else if ("party" in metric)
      table.parties.push({ ...metric, of: metricNamed(metric.of, shown(table), metric.name).name });
    else addCombination(table, metric);
  }
  if (table.metrics.length === 0) throw new RuleFault("it has no metric: add `measure`, or count something");
  return table;
}
