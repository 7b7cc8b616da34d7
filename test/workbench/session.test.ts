import { describe, expect, test } from "vitest";
import { refuse } from "../../src/scenario/problems.ts";
import { rulebookOf } from "../../src/scenario/rulebook.ts";
import { allParts } from "../../src/workbench/controls.ts";
import type { Reply } from "../../src/workbench/protocol.ts";
import { session } from "../../src/workbench/worker/session.ts";
import { longSolve, STATES_SO_FAR } from "../support/long-solve.ts";

function listening(onReply: (reply: Reply) => void = () => {}) {
  const replies: (Reply & { id: number })[] = [];
  const answer = session(
    (_, at) => refuse(at, "system", "no modules"),
    (reply) => {
      replies.push(reply);
      onReply(reply);
    },
  );
  const ask = (id: number, text: string, known = false) =>
    answer({ id, known, project: { main: "s", files: { s: text } } });
  return { replies, ask };
}

async function panelOf(text: string) {
  const { replies, ask } = listening();
  await ask(1, text, true);
  const found = replies.find((reply) => reply.kind === "controls");
  if (!found) throw new Error(JSON.stringify(replies.find((reply) => reply.kind === "problems")));
  return { ...found, paths: allParts(found.sections.flatMap(({ parts }) => parts)).map(({ path }) => path) };
}

describe("a setting gets no control where moving it would change cases under their old names", () => {
  const CON =
    "system: characteristic\nvars: { res: 50 }\nsetup: { value: 10, skill: $res, teacher: { skill: $res + 20 } }";
  test.each([
    ["it is swept", "system: step-die\nsweep: { setup.level: [3] }", ["setup.level"], "setup.hours"],
    [
      "it follows a swept setting",
      "system: step-die\nsweep: { setup.level: [1, 9] }",
      ["rules.successes"],
      "rules.range",
    ],
    [
      "it follows a swept variable",
      `${CON}\nsweep: { vars.res: [30, 50] }`,
      ["vars.res", "setup.skill", "setup.teacher.skill"],
      "setup.value",
    ],
    ["its variable has a control", CON, ["setup.skill"], "vars.res"],
    [
      "the variants differ in it",
      "system: step-die\nvariants: { a: {}, b: { setup.teacher: true } }",
      ["setup.teacher"],
      "setup.teacher.fee",
    ],
  ])("%s", async (_, text, absent, present) => {
    const { paths } = await panelOf(text);
    expect(paths.filter((path) => [...absent, present].includes(path))).toEqual([present]);
  });
});

test("the character comes first, in the game's words, with a switch for yes or no", async () => {
  const { sections } = await panelOf(
    "system: step-die\nrules: { range: 2 }\nsetup: { abilities: { wis: 16 }, teacher: yes }",
  );
  expect(sections[0]).toMatchObject({
    title: "The character",
    parts: [{ label: "Wisdom", value: "16" }, { path: "setup.teacher", on: "true" }, { path: "setup.teacher.fee" }],
  });
});

test("a scenario names the controls to show, and a slip in them is refused", async () => {
  const text = "system: kung-fu\nvars: { years: 8 }\nsetup: { seasons: $years, skills: { Bow: {} } }\ncontrols: ";
  const { sections } = await panelOf(`${text}[Rules.atrophy-chance, setup.skills.bow.tries, years]`);
  expect(sections[0].parts.map(({ path }) => path)).toEqual([
    "rules.atrophyChance",
    "setup.skills.Bow.tries",
    "vars.years",
  ]);
  expect(sections.map(({ folded }) => folded)).toEqual([undefined, true]);
  await expect(panelOf(`${text}[setup.lief]`)).rejects.toThrow(/Did you mean .*life/);
});

test("a long solve tells the page how far it has come", async () => {
  const told: number[] = [];
  const answer = session(
    () => rulebookOf(longSolve(() => told.length > 0)),
    (reply) => reply.kind === "working" && reply.states && told.push(reply.states),
  );
  await answer({ id: 1, known: true, project: { main: "s", files: { s: "system: ./rule.js" } } });
  expect(told[0]).toBe(STATES_SO_FAR);
});

test("a new scenario stops the work on the one before", async () => {
  const CROWDED = "system: kung-fu\nsetup: { life: 24, seasons: 2000, skills: { A: { tries: 3 }, B: { tries: 3 } } }";
  let second: Promise<void> | undefined;
  const { replies, ask } = listening(({ kind }) => {
    if (kind === "targets") second ??= ask(2, "system: step-die");
  });
  // Left to run, the first would play two thousand million seasons, and the test would time out.
  await ask(1, CROWDED);
  await second;
  const later = replies.slice(replies.findIndex(({ kind }) => kind === "targets") + 1);
  expect(later.filter(({ id }) => id === 1)).toEqual([]);
  const final = later.find((reply) => reply.kind === "result" && reply.final);
  expect(final?.kind === "result" && JSON.parse(final.result).cases[0].metrics.days.mean).toBeCloseTo(64, 5);
});
