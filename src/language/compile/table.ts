import { RuleFault } from "../../errors.ts";
import { quoted } from "../../words.ts";
import type { Checked, CheckedStatement } from "../check/checked.ts";
import type { Faces } from "../pool.ts";
import type { Scalar } from "../syntax/tree.ts";
import { compared, equal, literal, native, negated, type Op, operation, scratch } from "./ops.ts";
import { shown } from "./runtime.ts";

function noRow(value: Scalar): never {
  throw new RuleFault(
    `no row holds ${typeof value === "string" ? quoted(value) : shown(value)}${typeof value === "number" && value % 1 !== 0 ? ", as ranges hold whole numbers. Round the value, or add" : ". Add one, or"} \`else: nothing\``,
  );
}

const joinedBy = (operator: "and" | "or", tests: Checked[]) =>
  tests.reduce((a, b) => operation(operator, "boolean", a, b));

function holds(value: Checked, held: string | Faces, isWhole: boolean): Checked {
  if (typeof held === "string") return equal(value, literal(held));
  const { least, most } = held;
  if (least === most) return equal(value, literal(least));
  return joinedBy("and", [
    ...(least > -Infinity ? [compared(">=", value, literal(least))] : []),
    ...(most < Infinity ? [compared("<=", value, literal(most))] : []),
    ...(isWhole ? [] : [equal(operation("floor", "number", value), value)]),
  ]);
}

/** The ops that play the row which holds a value. `bodies` has each row's own. */
export function tableOps(place: CheckedStatement & { kind: "table" }, value: Checked, bodies: Op[][]): Op[] {
  const label = Symbol();
  const tests = place.rows.flatMap(({ heading }) =>
    heading
      ? joinedBy(
          "or",
          heading.map((held) => holds(value, held, place.value.kind === "dice")),
        )
      : [],
  );
  const rows = place.rows.flatMap((row, index): Op[] => {
    const told: Op = {
      kind: "say",
      pieces: [literal(`row ${row.text.replace(/\s*:$/, "")}`)],
      manner: "aside",
      place: row,
    };
    if (index === bodies.length - 1) return [told, ...bodies[index]];
    return [
      {
        kind: "if",
        condition: tests[index],
        body: [told, ...bodies[index], { kind: "leave", label, place }],
        place: row,
      },
    ];
  });
  if (tests.length < bodies.length) return [{ kind: "block", label, body: rows, place }];
  const refusal = operation("if", "number", negated(joinedBy("or", tests)), native("number", noRow, value), literal(0));
  return [
    { kind: "block", label, body: [{ kind: "set", to: scratch("number"), value: refusal, place }, ...rows], place },
  ];
}
