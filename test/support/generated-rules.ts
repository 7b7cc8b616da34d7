import fc from "fast-check";

const indented = (lines: string[]) => lines.join("\n").replace(/^/gm, "  ");

/** Steps that use every kind of statement, with these dice. */
export function generatedSteps(dice: string[]): fc.Arbitrary<string> {
  const atom = fc.constantFrom("0", "1", "2", "0.5", "x", "a", "b", ...dice);
  const pair = fc.tuple(atom, atom);
  const condition = fc.oneof(
    fc.tuple(atom, fc.constantFrom("<", ">=", "==", "!="), atom).map((parts) => parts.join(" ")),
    fc.tuple(atom, atom, atom).map((parts) => parts.join(" <= ")),
    fc.tuple(atom, fc.constantFrom("and", "or not"), atom).map(([p, word, q]) => `${p} > 1 ${word} ${q} < 2`),
  );
  const value = fc.oneof(
    atom,
    fc.tuple(atom, fc.constantFrom("+", "-"), atom).map((parts) => parts.join(" ")),
    pair.map(([p, q]) => `max(${p}, ${q}) mod 3`),
    pair.map(([p, q]) => `[${p}, ${q}][d2]`),
    fc.tuple(atom, condition, atom).map(([p, test, q]) => `${p} if ${test} else ${q}`),
  );
  const assignment = fc
    .tuple(fc.constantFrom("x =", "x +=", "a =", "a +=", "b =", "gold +="), value)
    .map((parts) => parts.join(" "));
  const block = (depth: number, exits: string[]): fc.Arbitrary<string[]> => {
    if (depth === 0) return assignment.map((line) => [line]);
    const [inner, looped] = [exits, ["break", "end step"]].map((ways) => block(depth - 1, ways).map(indented));
    const statement = fc.oneof(
      assignment,
      fc.tuple(condition, fc.constantFrom(...exits)).map(([test, exit]) => `if ${test}: ${exit}`),
      fc.tuple(condition, inner, inner).map(([test, yes, no]) => `if ${test}:\n${yes}\nelse:\n${no}`),
      fc.tuple(fc.constantFrom("2", "d2"), looped).map(([times, body]) => `repeat ${times}:\n${body}`),
      looped.map((body) => `n${depth} = 0\nwhile n${depth} < 2:\n  n${depth} += d2\n${body}`),
    );
    return fc.array(statement, { minLength: 1, maxLength: 3 });
  };
  return block(2, ["end step"]).map((lines) => ["a = 1", "b = 2", ...lines, "x += a - b"].join("\n"));
}
