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

test("an item that is put between two is told as added, and no later one takes another's old value", () => {
  const phases = (...starts: string[]) => {
    const items = starts.map((start, index) => ({
      path: `setup.phases.${index + 1}`,
      label: `Phase ${index + 1}`,
      parts: [control(`setup.phases.${index + 1}.from`, "First season", start)],
    }));
    return partsIn([{ title: "", parts: [{ kind: "list", path: "setup.phases", label: "Phases", items, blank: [] }] }]);
  };
  const changes: Change[] = [
    ["setup.phases.2", "- { from: 12 }"],
    ["setup.phases.2.from", "14"],
    ["setup.phases.1.from", "~"],
  ];
  expect(changesInWords(changes, phases("9", "31"), phases("", "14", "31"))).toEqual([
    expect.stringMatching(/2 added$/),
    "First season (Phase 2) 14",
    "First season (Phase 1) cleared",
  ]);
});
