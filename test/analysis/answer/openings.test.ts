import { expect, test } from "vitest";
import { loadScenario, run } from "../../../src/index.ts";

test.each([
  // Taught, the d20 takes 400/76 days at 22 gp in place of 10 at 2 gp: 20.2 gp a day saved. The d6: (39.6 − 6) / 1.2 = 28.
  ["time-or-money", /^The first days saved cost about 20 gp each, and the last about 28\./],
  [
    "keep-hero-points",
    /^The habit is nearly as good as best play: always spend Hero Points\. .* 2\.15 on average, against 2\.21 /,
  ],
  [
    "kung-fu-or-official",
    /^Talent and difficulty matter far more for "Kung Fu", where Sword .*runs from 53% to 82%, than for "official" \(83% to 91%\)/,
  ],
  ["crafting", /^Only from bonus 9 up: at 9, "rushed" finishes in 20 days instead of 21, for 27 gp instead of 29\./],
  [
    "min-maxer",
    /A failure is priced at 3,000 silver\. .* hire the teacher with a skill of (more than 57|at least 58)%/,
  ],
  [
    "split-four-kf",
    /^Each season, pay first for Sword\b.*Shield.*Ride.*Bow.*Lore.*Sing \([^)]+\)\. That brings mean rating to 5\d/,
  ],
])("%s answers its title", { timeout: 120_000 }, async (name, words) => {
  expect((await run(loadScenario(`scenarios/${name}.yaml`), { trials: 2000, workers: 1 })).answer).toMatch(words);
});
