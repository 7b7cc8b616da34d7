import { expect, test } from "vitest";
import type { Collection, Control } from "../../src/workbench/controls.ts";
import type { Change } from "../../src/workbench/text/change.ts";
import { changesInWords, differencesInWords, partsIn } from "../../src/workbench/ui/change-words.ts";

const control = (path: string, label: string, value: string, on?: string): Control => ({
  kind: "control",
  path,
  label,
  value,
  on,
});

function panel(ratings: Record<string, string>, teacher = "false") {
  const items = Object.entries(ratings).map(([name, rating]) => ({
    path: `setup.skills.${name}`,
    label: name,
    parts: [control(`setup.skills.${name}.rating`, "Starting rating", rating)],
  }));
  const skills: Collection = { kind: "map", path: "setup.skills", label: "Skills", items, blank: [] };
  return partsIn([{ title: "", parts: [control("setup.teacher", "Teacher", teacher, "{ fee: 2 }"), skills] }]);
}

const BEFORE = panel({ Sword: "40", Sing: "20" });
const NOW = panel({ Sword: "55", Ride: "30" }, "true");
const TOLD = ["Ride added", "Sing removed", "Teacher on", "Starting rating (Sword) from 40 to 55"];

test("changes are told by their labels, and each setting once", () => {
  const changes: Change[] = [
    ["setup.skills.Sword.rating", "50"],
    ["setup.skills.Ride", "{ rating: 30 }"],
    ["setup.skills.Sing", "null"],
    ["setup.teacher", "{ fee: 2 }"],
    ["setup.skills.Sword.rating", "55"],
  ];
  expect(changesInWords(changes, BEFORE, NOW)).toEqual(TOLD);
});

test("the same changes, typed, are told in the same words", () => {
  expect(differencesInWords(BEFORE, NOW)).toEqual(TOLD);
});
