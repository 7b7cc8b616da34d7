import fc from "fast-check";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { type Change, withChanges } from "../../src/workbench/text/change.ts";
import { withClauseVariant } from "../../src/workbench/text/clause.ts";

const projectOf = (text: string) => ({ main: "s", files: { s: text } });
const edited = (text: string, ...changes: Change[]) => withChanges(projectOf(text), changes).files.s;
const dataIn = (text: string) => parse(text, { schema: "failsafe", logLevel: "error" });

const LADDER = "ladder:\n  - 20 # a\n  - 12 # b\n  - 8 # c\n";

test.each<[string, Change, string]>([
  [LADDER, ["ladder", "20, 10, 8"], "ladder:\n  - 20 # a\n  - 10 # b\n  - 8 # c\n"],
  [LADDER, ["ladder", "20, 8"], "ladder:\n  - 20 # a\n  # b\n  - 8 # c\n"],
  [LADDER, ["ladder", "30, 20, 12, 10, 8"], "ladder:\n  - 30\n  - 20 # a\n  - 12 # b\n  - 10\n  - 8 # c\n"],
  ["teacher: # a\n  fee: 3 # b\nseed: 1", ["teacher", "false"], "teacher: false # a\n# b\nseed: 1"],
  ["learn:\n  - # long-term\n    a: 1\n", ["learn.2", "x"], "learn:\n  - # long-term\n    a: 1\n  - x\n"],
  ["learn:\n  - &first-skill\n    a: 1\n", ["learn.2", "x"], "learn:\n  - &first-skill\n    a: 1\n  - x\n"],
  ["learn: [a: 1]", ["learn.1.b", "2"], "learn: [{ a: 1, b: 2 }]"],
  ["level: &young !!int 2", ["level", "3"], "level: &young !!int 3"],
  ["a: { fee: &fee 3 }\nb: *fee", ["a", "false"], "a: { fee: &fee 3 }\nb: *fee\nset:\n  a: false"],
  ["set:\n  a: &one 1\n  b: *one", ["a", "2"], "set:\n  b: 1\n  a: 2"],
  ["learn: [*a]", ["learn", "[{ b: 1 }]"], "learn: [*a]\nset:\n  learn: [{ b: 1 }]"],
])("%j with %j is %j", (before, change, after) => expect(edited(before, change)).toBe(after));

test("a block that an extended file sets is carried over whole", () => {
  const files = { s: "extends: base", base: "set:\n  rules.ladder:\n    - &top 8 # a\n    - *top\n  setup.level: 3" };
  expect(dataIn(withChanges({ main: "s", files }, [["setup.level", "5"]]).files.s).set).toEqual({
    "rules.ladder": ["8", "8"],
    "setup.level": "5",
  });
});

test.each([
  "variants: { # one\n  a: { setup: &s { level: 2 } }, # two\n  b: {} } # three\nsetup: *s",
  "setup: &s { level: 2 } # one\nrules: &v { setup: *s } # two\nvariants:\n  a: *v # three\n",
])("a clause that is opened in %j leaves its comments and aliases", (text) => {
  const after = withClauseVariant(projectOf(text), { name: "check", meaning: "", text: "x = 1" }).project.files.s;
  const before = dataIn(text);
  const copy = { ...before.variants.a, change: { check: "x = 1\n" } };
  expect(dataIn(after)).toEqual({ ...before, variants: { ...before.variants, "changed check": copy } });
  expect(new Set(after.match(/#.*/g))).toEqual(new Set(text.match(/#.*/g)));
});

type Value = string | Value[] | { [key: string]: Value };

const { value: values } = fc.letrec<{ value: Value }>((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom("1", "2", "a-b", ""),
    fc.array(tie("value"), { maxLength: 3 }),
    fc.dictionary(fc.constantFrom("a", "b", "c"), tie("value"), { noNullPrototype: true }),
  ),
}));

/** A value as YAML, to follow a colon or a dash. `pick` chooses each time among the ways to write it. */
function written(value: Value, indent: string, pick: (ways: string[]) => string, inFlow = false): string {
  const comment = () => pick(["", " # a - b: [", ` # c\n${indent}# - d`]);
  const kind = typeof value === "string" ? "str" : Array.isArray(value) ? "seq" : "map";
  const marks = pick(["", "", " &an-anchor", ` !!${kind}`]);
  if (typeof value === "string") {
    if (inFlow) return `${marks} "${value}"`;
    const block = value ? ` |-${pick(["", " # e"])}\n${indent}  ${value}` : " ''";
    return marks + pick([` ${value}${comment()}`, ` '${value}'${comment()}`, block]);
  }
  const inner = `${indent}  `;
  const entries = Object.entries(value);
  if (inFlow || entries.length === 0 || pick(["flow", "", ""])) {
    const gap = () => pick(["", ` # f, -\n${inner}`]);
    const items = entries.map(([key, each]) => (kind === "map" ? ` ${key}:` : "") + written(each, inner, pick, true));
    const body = gap() + items.map((item, index) => (index > 0 ? `,${gap()}` : "") + item).join("");
    const end = (items.length > 0 ? pick(["", ","]) : "") + gap();
    return `${marks} ${kind === "map" ? `{${body}${end}}` : `[${body}${end}]`}${inFlow ? "" : comment()}`;
  }
  const lines = entries.map(([key, each]) => {
    const text = written(each, inner, pick);
    if (kind === "map") return `\n${inner}${pick(["", "&a-key "])}${key}:${text}`;
    return `\n${inner}-${text.replace(/^\n +(?=[^#\s])/, (own) => pick([own, " "]))}`;
  });
  return marks + comment() + lines.join("");
}

const pathsIn = (value: Value, path: string[]): [string[], Value][] => [
  [path, value],
  ...Object.entries(typeof value === "string" ? {} : value).flatMap(([key, each]) => pathsIn(each, [...path, key])),
];

test("in any style, an edit gives the value that was meant and keeps every comment in order", () => {
  const choices = fc.array(fc.nat(), { minLength: 200, maxLength: 200 });
  const check = (value: Value, numbers: number[]) => {
    let turn = 0;
    const pick = <T>(ways: T[]) => ways[numbers[turn++ % numbers.length] % ways.length];
    const text = `top:${written(value, "", pick)}\nlast: 1\n`.replaceAll("\n", pick(["\n", "\r\n"]));
    const wanted = dataIn(text);
    const [path, old] = pick(pathsIn(wanted.top, ["top"]));
    const [holder, key] = [path.slice(0, -1).reduce((so, each) => so[each], wanted), path[path.length - 1]];
    const named = path.map((each) => (/\d/.test(each) ? Number(each) + 1 : each)).join(".");
    const put = (typed: string): Change => {
      holder[key] = dataIn(typed);
      return [named, typed];
    };
    const remove = (): Change => {
      if (Array.isArray(holder)) holder.splice(Number(key), 1);
      else delete holder[key];
      return [named, "null"];
    };
    const add = (): Change => {
      if (typeof old === "string") return put("7");
      if (Array.isArray(old)) return [`${named}.${old.push("7")}`, "7"];
      old.z = "7";
      return [`${named}.z`, "7"];
    };
    const after = edited(text, pick([() => put("false"), () => put(pick(["[2, 1]", "[7, 1, 7, 2]"])), remove, add])());
    expect(dataIn(after), `${text}\n${after}`).toEqual(wanted);
    expect(after.match(/#.*/g), `${text}\n${after}`).toEqual(text.match(/#.*/g));
  };
  fc.assert(fc.property(values, choices, check), { seed: 1, numRuns: 2000, endOnFailure: true });
});
