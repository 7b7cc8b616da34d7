export const AWKWARD_NAMES = [
  "</script><b>x",
  "Lore [Regional] v1.2",
  "constructor",
  "__proto__",
  "=1+1",
  "a|b\\\"'`*_",
  "剣術 Épée",
  "[b]x[/b] \u001b[31m",
  "url(#clip1)",
];

const named = <T>(names: string[], value: (index: number) => T) =>
  Object.fromEntries(names.map((name, index) => [name, value(index)]));
const many = (count: number, name: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => name(index));

/** Scenarios that strain a report's layout and its escaping. */
export const AWKWARD = {
  names: {
    title: AWKWARD_NAMES.join(" "),
    system: "kung-fu",
    trials: 500,
    setup: { seasons: 6, skills: named(AWKWARD_NAMES, (index) => ({ rating: 10 * index })) },
    variants: named(AWKWARD_NAMES.slice(0, 4), (index) => ({ "setup.life": 18 + index })),
    metrics: named(AWKWARD_NAMES.slice(0, 4), () => ({ of: "*.rating", take: "max" })),
  },
  followUps: {
    system: { setup: { sides: 1 }, steps: 3, state: { x: 0 }, step: "x += d(sides) / 4 - 1" },
    trials: 500,
    ask: [{ odds: "x" }, { ahead: "x" }, { timeBy: "x" }],
    variants: named(AWKWARD_NAMES, (index) => ({ "setup.sides": 1 + 5 * index })),
  },
  certainOdds: {
    system: { steps: 1, state: { x: 0 }, step: "x = 3" },
    trials: 500,
    ask: [{ odds: "x" }, { timeBy: "x" }],
  },
  variants: {
    system: "step-die",
    trials: 500,
    variants: named(
      many(30, (index) =>
        `Variant ${index} of the house rules, with a teacher who is paid by the day and a long name`.slice(0, 80),
      ),
      (index) => ({ "setup.teacher.fee": index, "setup.modifier": index % 5 }),
    ),
  },
  skills: {
    system: "kung-fu",
    trials: 200,
    setup: {
      seasons: 8,
      skills: named(
        many(200, (index) => `Skill ${index}`),
        (index) => ({ rating: index % 90, plan: index < 20 ? "advance" : "neglect" }),
      ),
    },
  },
  axes: {
    system: "step-die",
    method: "exact",
    variants: { solo: {}, teacher: { "setup.teacher": true } },
    sweep: { "setup.modifier": "0..5", "setup.level": [1, 5, 9, 13, 17], "rules.afterSuccess": ["stay", "restart"] },
  },
  words: { system: "step-die", method: "exact", sweep: { "rules.ladder": [[20, 12, 10, 8, 6, 4], [12, 8, 4], [100]] } },
  instant: { system: "experience-roll", trials: 1, setup: { rating: 90, target: 50 } },
};
