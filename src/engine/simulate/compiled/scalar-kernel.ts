import type { Code } from "../../../language/compile/code.ts";
import { OpWriter } from "../../../language/compile/statements.ts";
import { isList, type Variable } from "../../../language/scope.ts";
import { type Board, COLUMN, ITEMS, type LaneSet } from "./board.ts";
import type { Stretch, Workshop } from "./stretch.ts";

/**
 * Code for a function that plays a stretch lane by lane, in JavaScript, and so can play any. It takes a set of places in
 * the stretch's lanes, and how many of them to play. What it deals out is added to the split's sets.
 */
export function scalarKernel(
  stretch: Stretch,
  shop: Workshop,
  code: Code,
  views: ReturnType<Board["viewsIn"]>,
): string {
  const { board, draws, events, windows, grain, hasTwinWords } = shop;
  const { words, shorts, halves } = views;
  const { ops, split, lanes } = stretch;
  const locals = new Map<Variable, string>();
  const [before, loads] = [[] as string[], [] as string[]];

  /** The code of a variable's places in its two columns. */
  function cells(variable: Variable, member?: number): [short: string, second: string] {
    const whose = board.membersOf(variable) > 1 ? `${member ?? read(board.uniform[0])} * ${COLUMN} + ` : "";
    return [
      `${shorts}[${board.addressOf(variable) / 4} + ${whose}lane | 0]`,
      `${code.constant(board.secondOf(variable))}[${whose}lane | 0]`,
    ];
  }

  function stored(variable: Variable, member?: number): string {
    const [short, second] = cells(variable, member);
    if (isList(variable.type)) return second;
    if (variable.type === "word") return `${code.constant(board.words.values)}[${short} | 0]`;
    return variable.type === "boolean" ? `(${short} !== 0)` : `((held = ${short}) === held ? held : ${second})`;
  }

  function storing(variable: Variable, name: string): string {
    const [short, second] = cells(variable);
    if (isList(variable.type)) return `${second} = ${name};`;
    if (variable.type === "word") return `${short} = ${code.constant(board.numberOfWord)}(${name});`;
    if (variable.type === "boolean") return `${short} = +${name};`;
    return `if (Math.fround(${name}) === ${name}) ${short} = ${name}; else { ${short} = NaN; ${second} = ${name}; }`;
  }

  function read(variable: Variable, member?: number): string {
    if (member !== undefined && board.membersOf(variable) > 1) return stored(variable, member);
    if (!locals.has(variable)) {
      const name = code.name();
      if (board.uniform.includes(variable)) before.push(`const ${name} = ${words}[${board.addressOf(variable) / 4}];`);
      else loads.push(`let ${name} = ${stretch.isGiven(variable) ? stored(variable) : 0};`);
      locals.set(variable, name);
    }
    return locals.get(variable) as string;
  }

  function assign(variable: Variable, value: string): string {
    const name = read(variable);
    return `${name} = ${value}; ${stretch.isNeeded(variable) ? storing(variable, name) : ""}`;
  }

  const writer = new OpWriter(code, {
    grain,
    hasTwinWords,
    read,
    assign,
    total: (dice, numbers) =>
      `${code.constant(draws.of(dice).draw)}(${halves}[${stretch.noiseOf(dice) / 2} + at | 0], ${draws.of(dice).open.map((place) => numbers[place])})`,
    card: (card, deck) => `${code.constant(events.card)}(${halves}[${stretch.noiseOf(card) / 2} + at | 0], ${deck})`,
    drawn: (random, inputs) => `${code.declared(`${code.constant(events.of)}(${random})`)}([${inputs}])`,
    count: (counter, amount) => `${code.constant(shop.count)}(lane, ${counter}, ${amount});`,
    measure: (index, value) =>
      `${code.constant(windows)}.count(${index}, ${read(board.uniform[0])}, ${read(board.uniform[1])}, ${value});`,
  });
  const sets = [split?.taken, split?.rest].flatMap((set) => (set === undefined ? [] : [{ set, size: code.name() }]));
  const item = (set: LaneSet, place: string) => `${words}[${(set + ITEMS) / 4} + ${place} | 0]`;
  const dealing = () =>
    split
      ? `${code.here(split.place)} const holds = +${writer.expressions.write(split.condition)};
        ${sets.map(({ set, size }, index) => `${item(set, size)} = lane << 2; ${size} = ${size} + ${index === 0 ? "holds" : "1 - holds"} | 0;`).join(" ")}`
      : "";
  const blame = (error: unknown, line: number, lane: number) => shop.blame(error, code.places[line], lane);
  return code.arrow("places, count", () => {
    const body = `${writer.write(ops)}\n${dealing()}`;
    const renewal = body.includes("dice") ? "dice.startStep();" : "";
    return `const dice = ${code.constant(events.dice)}; let line = 0, lane = 0, held = 0; ${before.join(" ")} ${sets.map(({ set, size }) => `let ${size} = ${words}[${set / 4}];`).join(" ")}
      try {
        for (let next = (places + ${ITEMS}) >> 2, end = next + count | 0; next < end; next++) {
          const at = ${words}[next];
          lane = ${item(lanes, "at")} >> 2; ${loads.join(" ")} ${renewal}
          ${body}
        }
      } catch (error) { throw ${code.constant(blame)}(error, line, lane); }
      ${sets.map(({ set, size }) => `${words}[${set / 4}] = ${size};`).join(" ")}`;
  });
}
