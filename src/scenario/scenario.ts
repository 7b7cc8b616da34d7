import { MetricRefusal, namesIn } from "../engine/model/metrics/metrics.ts";
import type { Method } from "../engine/model/outputs.ts";
import { type Ask, distinct, ONLY_VARIANT } from "../stats/result.ts";
import { matching, unknownWord } from "../words.ts";
import { itemsIn, readAsk } from "./ask.ts";
import { type Assignment, type Case, gameOfCase } from "./case.ts";
import { type Expectation, type Names, readExpectation } from "./expectations.ts";
import type { Labels } from "./labels.ts";
import { type Draft, sectionEntries } from "./layers/draft.ts";
import { expand } from "./layers/expand.ts";
import { overlay } from "./layers/overlay.ts";
import { type MetricsWith, ownMetricsIn } from "./layers/own-metrics.ts";
import { varsOf } from "./layers/settle.ts";
import { axesOf, checkSize, pathIn } from "./layers/sweep.ts";
import { refuseTwins } from "./layers/twins.ts";
import { Problems, refuse } from "./problems.ts";
import { readControls } from "./read-controls.ts";
import { readLabels } from "./read-labels.ts";
import type { Library } from "./rulebook.ts";
import { envelope } from "./schema/envelope.ts";
import { readValue, validated } from "./schema/read-value.ts";
import { shapeOf } from "./schema/shape.ts";
import { shareIn } from "./syntax/amounts.ts";
import { child, entriesOf, type List, mapping, type Node, nodeOf, type Scalar } from "./syntax/node.ts";
import type { Path } from "./syntax/paths.ts";
import { checkUnreadNames } from "./unread-names.ts";

const DEFAULT_SEED = "whetstone";

/** What the command line, or a program, puts on top of a file. */
export interface Overrides {
  /** `seed`, `trials`, `method` and `precision`, as typed. */
  keys?: Record<string, Node>;
  set?: Assignment[];
  /** Only the cases or variants of these names. */
  only?: string[];
}

/** A validated scenario. */
export interface Scenario {
  title: string;
  ask?: Ask;
  /** The settings that a page offers first. */
  controls?: Path[];
  seed: string;
  trials?: number;
  method?: Method;
  precision?: number;
  /** The cases to run, and all that the file has. */
  cases: Case[];
  all: Case[];
  expect: Expectation[];
  /** Present if the scenario has a baseline. */
  tolerance?: number;
  /** What may have been read otherwise than it was meant. */
  notes: string[];
  /** What it was made from, so that it can be made again with other overrides. */
  source: { draft: Draft; library: Library; overrides: Overrides };
}

/** The names of the metrics and curves that the cases have between them. */
export function namesOf(cases: readonly Case[]): Names {
  const each = cases.map((one) => namesIn(gameOfCase(one)));
  return {
    metrics: distinct(each.flatMap(({ metrics }) => metrics)),
    curves: distinct(each.flatMap(({ curves }) => curves)),
  };
}

function selected(cases: Case[], only: string[]): Case[] {
  const names = distinct([...cases.map(({ variant }) => variant), ...cases.map(({ name }) => name)]);
  const wanted = only.map((typed) => matching(typed, names) ?? refuse("--case", "", unknownWord("case", typed, names)));
  return cases.filter(({ name, variant }) => wanted.includes(name) || wanted.includes(variant));
}

/** The keys besides settings, variants and the sweep, with variables resolved in `metrics` and `expect`. */
function readKeys(draft: Draft, overrides: Overrides, set: Assignment[], problems: Problems) {
  const shape = shapeOf(envelope);
  const vars = varsOf(draft.layers, problems);
  for (const { path, value } of set) {
    const name = path.length === 2 && matching(path[0], ["vars"]) && matching(path[1], [...vars.keys()]);
    if (name) vars.set(name, value);
  }
  const typed = Object.entries(overrides.keys ?? {}).map(([key, value]) => ({ key, value, at: value.at }));
  const useVars = draft.rest.entries.filter(({ key }) => ["metrics", "ask", "expect", "trials"].includes(key));
  const resolved = overlay(draft.rest, mapping(useVars, draft.rest.at), shape, [], { problems, vars });
  const tree = overlay(resolved, mapping(typed, draft.rest.at), shape, [], { problems }) as Node;
  const before = problems.added;
  const read = readValue(tree, shape, [], problems);
  return { tree, keys: (problems.added === before && validated(envelope, read, tree, [], problems)) || {} };
}

/** Validates a draft and spells out its cases. `problems` may hold some from gathering the draft. */
export function scenarioOf(
  draft: Draft,
  library: Library,
  overrides: Overrides = {},
  problems = new Problems(),
): Scenario {
  const fileSet = sectionEntries(child(draft.rest, "set"), "set", "{ rules.range: 2 }", problems);
  refuseTwins(fileSet, problems);
  const set = [
    ...fileSet.flatMap((entry) => problems.during(() => ({ path: pathIn(entry), value: entry.value })) ?? []),
    ...(overrides.set ?? []),
  ];
  const { tree, keys } = readKeys(draft, overrides, set, problems);
  const share = (node: Node | undefined, text: string | undefined, path: string) =>
    text === undefined ? undefined : problems.during(() => shareIn((node ?? nodeOf(text, tree.at)) as Scalar, path));

  const precision = share(child(tree, "precision"), keys.precision, "precision");
  if (precision === 0) problems.add(child(tree, "precision")?.at ?? tree.at, "precision", "it must be above 0.");
  const tolerance = share(child(child(tree, "baseline"), "tolerance"), keys.baseline?.tolerance, "baseline.tolerance");
  const metricAt = (name: string) => entriesOf(child(tree, "metrics")).find(({ key }) => key === name)?.at ?? tree.at;
  const ownMetrics = ownMetricsIn(keys.metrics && child(draft.rest, "metrics"));
  const timeBy = itemsIn(keys.ask).find((item) => item.timeBy !== undefined)?.timeBy;
  const metrics: MetricsWith = (...given) => [
    ...ownMetrics(...given),
    ...(timeBy ? [{ name: "" as const, timeBy }] : []),
  ];

  const labels: Labels = new Map();
  const axes = axesOf(child(tree, "sweep"), set, draft.variants, problems);
  const cases = problems.during(() => {
    checkSize(axes, Math.max(1, draft.variants.length), tree.at, "sweep");
    return expand(draft, library, axes, set, metrics, labels, problems);
  });
  if (!cases?.length) problems.refuseIfAny();
  const all = cases as Case[];

  checkUnreadNames(all, problems);
  const controls = readControls(child(tree, "controls"), all, problems);
  let ask: Ask | undefined;
  let expect: Expectation[] = [];
  try {
    const withText = all.filter((one) => one.play || one.change || one.metrics.length > 0);
    const before = problems.added;
    for (const one of withText) problems.during(() => gameOfCase(one));
    if (problems.added > before) problems.refuseIfAny();
    const names = keys.expect || keys.labels || keys.ask ? namesOf(all) : { metrics: [], curves: [] };
    const variants = draft.variants.length > 0 ? draft.variants.map(({ name }) => name) : [ONLY_VARIANT];
    for (const [key, label] of readLabels(child(tree, "labels"), all, names.metrics, problems)) labels.set(key, label);
    const { ask: question } = keys;
    if (question !== undefined) ask = problems.during(() => readAsk(question, child(tree, "ask") as Node, names, all));
    expect = (keys.expect ?? []).flatMap((given, index) => {
      const node = (child(tree, "expect") as List).items[index];
      return problems.during(() => readExpectation(given, node, `expect.${index + 1}`, variants, names)) ?? [];
    });
  } catch (error) {
    if (!(error instanceof MetricRefusal)) throw error;
    problems.add(metricAt(error.metric), `metrics.${error.metric}`, error.message);
  }
  problems.refuseIfAny();

  return {
    title: keys.title ?? all[0].rulebook.system.name,
    ask,
    controls,
    seed: keys.seed ?? DEFAULT_SEED,
    trials: keys.trials,
    method: keys.method,
    precision,
    cases: overrides.only?.length ? selected(all, overrides.only) : all,
    all,
    expect,
    tolerance,
    notes: [...problems.notes],
    source: { draft, library, overrides },
  };
}

/** The same scenario with more settings on top. */
export function withSettings({ source: { draft, library, overrides } }: Scenario, set: Assignment[]): Scenario {
  return scenarioOf(draft, library, { ...overrides, set: [...(overrides.set ?? []), ...set] });
}
