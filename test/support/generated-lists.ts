import fc from "fast-check";

// Steps over lists, each with its meaning in plain JavaScript that shares no code with the product.

interface World {
  x: number;
  gold: number;
  deck: number[];
  roll: number[];
  n: number;
  die(sides: number): number;
}

interface Piece<T> {
  text: string;
  run(world: World): T;
}

const piece = <T>(text: string, run: (world: World) => T): Piece<T> => ({ text, run });
const falling = (list: number[]) => list.toSorted((a, b) => b - a);
const times = <T>(count: number, make: () => T) => Array.from({ length: count }, make);
const total = (list: number[]) => list.reduce((a, b) => a + b, 0);
const occurrences = (list: number[], item: number) => list.filter((other) => other === item).length;
const drawn = (world: World) => world.deck.splice(world.die(world.deck.length) - 1, 1)[0];

function longestRun(list: number[]): number {
  const runFrom = (item: number): number => (list.includes(item) ? 1 + runFrom(item + 1) : 0);
  return Math.max(0, ...list.map(runFrom));
}

const POOLS: Piece<number[]>[] = [
  piece("faces(3d3)", ({ die }) => falling(times(3, () => die(3)))),
  piece("faces(d4, 2d2)", ({ die }) => falling([die(4), die(2), die(2)])),
  piece("faces(3d3kl2)", ({ die }) => falling(times(3, () => die(3))).slice(1)),
  piece("faces(3d2dl1)", ({ die }) => falling(times(3, () => die(2))).slice(0, 2)),
  piece("faces((abs(x) mod 3)d3)", ({ die, x }) => falling(times(Math.abs(x) % 3, () => die(3)))),
  piece("faces(2d2ro1)", ({ die }) => falling(times(2, () => (die(2) === 1 ? die(2) : 2)))),
  piece("[2 of d3, 2]", ({ die }) => [die(3), die(3), 2]),
];

const SOURCES: Piece<number[]>[] = [
  ...times(4, () => piece("roll", ({ roll }) => roll)),
  piece("sort(deck)", ({ deck }) => falling(deck)),
  piece("(1..n)", ({ n }) => times(Math.max(0, n), () => 0).map((_, index) => index + 1)),
  piece("[n, 2 of 3]", ({ n }) => [n, 3, 3]),
  piece("[2 of d2]", ({ die }) => [die(2), die(2)]),
  piece("faces(2d2)", ({ die }) => falling([die(2), die(2)])),
];

type Change = [text: string, run: (list: number[], world: World) => number[]];
const CHANGES: Change[] = [
  ["@", (list) => list],
  ["@", (list) => list],
  ["highest(@, 2)", (list) => falling(list).slice(0, 2)],
  ["lowest(@, 1)", (list) => falling(list).slice(-1)],
  ["(@ * 2 - n)", (list, { n }) => list.map((item) => item * 2 - n)],
  ["floor(@ / 2)", (list) => list.map((item) => Math.floor(item / 2))],
  ["join(@, n, [1])", (list, { n }) => [...list, n, 1]],
  [
    "without(@, [2, 3])",
    (list) => list.filter((item, index) => !([2, 3].includes(item) && list.indexOf(item) === index)),
  ],
  ["matches(@)", (list) => falling([...new Set(list)].map((item) => occurrences(list, item)))],
  ["copies(@)", (list) => list.map((item) => occurrences(list, item))],
];

const READINGS: [text: string, run: (list: number[], world: World) => number][] = [
  ["sum(@)", total],
  ["size(@)", (list) => list.length],
  ["count(@ >= 2)", (list) => list.filter((item) => item >= 2).length],
  ["count(n < @)", (list, { n }) => list.filter((item) => n < item).length],
  ["count(@ not in 2..3)", (list) => list.filter((item) => item < 2 || item > 3).length],
  ["max(0, @)", (list) => Math.max(0, ...list)],
  ["min(@, 9)", (list) => Math.min(9, ...list)],
  ["straight(@)", longestRun],
  ["(2 if any(@ == 1) else 0)", (list) => (list.includes(1) ? 2 : 0)],
  ["(1 if all(@ > 1) else 3)", (list) => (list.every((item) => item > 1) ? 1 : 3)],
  ["(n in @) * 4", (list, { n }) => (list.includes(n) ? 4 : 0)],
  ["join(@, 7)[1]", (list) => list[0] ?? 7],
];

const OTHERS: Piece<number>[] = [
  piece("size(deck) + draw(deck) * size(deck)", (world) => world.deck.length + drawn(world) * world.deck.length),
  piece("draw(deck, 2)[1]", (world) => Math.max(drawn(world), drawn(world))),
  piece("twice(d2)", ({ die }) => [3, 8][die(2) - 1]),
  piece("2 ^ size(roll)", ({ roll }) => 1 << roll.length),
  piece("(5 if chance(n, 4) else 0)", ({ die, n }) => (die(4) <= n ? 5 : 0)),
  piece("sum(filter(roll, roll > 1))", ({ roll }) => total(roll.filter((item) => item > 1))),
];

const list = fc
  .tuple(fc.constantFrom(...SOURCES), fc.constantFrom(...CHANGES))
  .map(([source, [text, run]]) => piece(text.replace("@", source.text), (world) => run(source.run(world), world)));

const number = fc.oneof(
  {
    weight: 4,
    arbitrary: fc
      .tuple(list, fc.constantFrom(...READINGS))
      .map(([of, [text, run]]) => piece(text.replace("@", of.text), (world) => run(of.run(world), world))),
  },
  fc.constantFrom(...OTHERS),
);

const simple = fc
  .tuple(fc.constantFrom("x", "gold", "n"), number)
  .map(([name, value]) =>
    name === "n"
      ? piece(`n = ${value.text} mod 4`.replace(/= (.*) mod/, "= ($1) mod"), (world) =>
          Object.assign(world, { n: ((value.run(world) % 4) + 4) % 4 }),
        )
      : piece(`${name} += ${value.text}`, (world) =>
          Object.assign(world, { [name]: world[name as "x"] + value.run(world) }),
        ),
  );

const statement = fc.oneof(
  { weight: 3, arbitrary: simple },
  fc.tuple(simple).map(([body]) =>
    piece(`if size(roll) > 1:\n  gold += roll[2]\n  ${body.text}`, (world) => {
      if (world.roll.length <= 1) return;
      world.gold += world.roll[1];
      body.run(world);
    }),
  ),
  fc.tuple(number, simple, simple).map(([value, low, high]) =>
    piece(`table ${value.text}:\n  1 or less: ${low.text}\n  2, 4-5: nothing\n  else: ${high.text}`, (world) => {
      const found = value.run(world);
      if (found <= 1) low.run(world);
      else if (![2, 4, 5].includes(found)) high.run(world);
    }),
  ),
  list.map((items) =>
    piece(`for item in ${items.text}:\n  if item == 3: break\n  x = x * 2 - item`, (world) => {
      for (const item of items.run(world)) {
        if (item === 3) break;
        world.x = world.x * 2 - item;
      }
    }),
  ),
);

const FULL_DECK = [4, 2, 2, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1];

export const LIST_KEYS =
  `state: { x: 1, deck: [${FULL_DECK}] }\nmetrics: { gold: }\ndefine:\n  twice(a): a * a + 2 * a\nsteps: 1`.replace(
    /,(?=\d)/g,
    ", ",
  );

export const generatedListSteps: fc.Arbitrary<Piece<unknown>> = fc
  .tuple(fc.constantFrom(...POOLS), fc.array(statement, { minLength: 1, maxLength: 3 }))
  .map(([pool, body]) =>
    piece(
      ["n = 2", `roll = ${pool.text}`, ...body.map(({ text }) => text), "gold += n + sum(highest(roll, 1))"].join("\n"),
      (world) => {
        world.n = 2;
        world.roll = pool.run(world);
        for (const one of body) one.run(world);
        world.gold += world.n + Math.max(0, ...world.roll);
      },
    ),
  );

/** The means of x, of its square and of gold, over every run of faces. Undefined if those are too many. */
export function everyFall({ run }: Piece<unknown>, most = 30_000): number[] | undefined {
  const means = [0, 0, 0];
  const pending: number[][] = [[]];
  for (let falls = 0, faces = pending.pop(); faces; faces = pending.pop()) {
    if (++falls > most) return undefined;
    const shown: number[] = [];
    let chance = 1;
    const die = (sides: number) => {
      if (shown.length >= faces.length) for (let face = 2; face <= sides; face++) pending.push([...shown, face]);
      chance /= sides;
      shown.push(faces[shown.length] ?? 1);
      return shown[shown.length - 1];
    };
    const world: World = { x: 1, gold: 0, deck: [...FULL_DECK], roll: [], n: 0, die };
    run(world);
    for (const [index, value] of [world.x, world.x * world.x, world.gold].entries()) means[index] += chance * value;
  }
  return means;
}
