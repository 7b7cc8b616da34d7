import fc from "fast-check";
import { expect, test } from "vitest";
import { edited, type History, travelled } from "../../src/workbench/studio/history.ts";
import type { Change } from "../../src/workbench/text/change.ts";
import { Places } from "../../src/workbench/ui/panel/places.ts";

test("a stored history leads back through every text, and forward again", () => {
  const text = fc.string({ unit: fc.constantFrom("a", "\n", "🎲", "🎯") });
  const projects = fc.record({
    main: fc.constant("s"),
    files: fc.record({ s: text, r: text }, { requiredKeys: ["s"] }),
  });
  const check = fc.property(fc.array(projects, { minLength: 2 }), ([first, ...later]) => {
    const start: History = { project: first, past: [], future: [] };
    let history = JSON.parse(JSON.stringify(later.reduce((so, project) => edited(so, project), start)));
    const walk = (toward: "past" | "future") =>
      later.map(() => {
        history = travelled(history, toward);
        return history.project;
      });
    expect(walk("past").reverse()).toEqual([first, ...later.slice(0, -1)]);
    expect(walk("future")).toEqual(later);
  });
  fc.assert(check, { seed: 1 });
});

test("an item that is brought back takes its old place, and later changes stay with their items", () => {
  const places = new Places(() => false);
  const changes: Change[] = [
    ["list.3", "null"],
    ["list.3.fee", "of the fourth"],
    ["list.1", "null"],
    ["list.1.fee", "of the second"],
    ["list.2.life", "of the fourth"],
  ];
  expect(places.withoutRemoval(changes, 0)?.map(([path]) => path)).toEqual([
    "list.4.fee",
    "list.1",
    "list.1.fee",
    "list.3.life",
  ]);
  expect([places.before("list.2.fee", changes), places.after("list.4.fee", changes)]).toEqual([
    "list.4.fee",
    "list.2.fee",
  ]);
});
