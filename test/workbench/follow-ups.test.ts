import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { describeWith, openPage } from "../support/browser.ts";
import { CHROMIUM } from "../support/find-browser.ts";
import { fileOf, pageOf, space } from "../support/reports.ts";

const FILE = fileOf(
  "follow-ups.yaml",
  `system: { setup: { sides: 4, bonus: 0 }, steps: 1, state: { x: 0 }, step: "x = d(sides) + bonus" }
method: exact
ask: [{ odds: x }, { ahead: x }, { timeBy: x }]
metrics: { high: { is: x, given: x > 4 } }
variants: { small: {}, "=<b>large": { setup.sides: 8 } }
expect: [{ metric: high, variant: small, atLeast: 5 }]`,
);

test("a report's folder has a spreadsheet for each follow-up question, and so has --format csv", async () => {
  const folder = dirname(await pageOf("run", FILE));
  const sheets = ["odds", "ahead", "time-by"].map((name) => readFileSync(join(folder, `${name}.csv`), "utf8"));
  expect(sheets[0]).toContain("small,3,0.25,0.5,0.75\n");
  // Of the 32 pairs of a d8 and a d4, the d8 is higher in 22 and level in 4.
  expect(sheets[1]).toBe(`Variant,Higher,Level,Lower\n'=<b>large,${22 / 32},${4 / 32},${6 / 32}\n`);
  expect((await space.run("run", FILE, "--format", "csv", "--no-report")).stdout).toBe(sheets.join("\n"));
});

describeWith(CHROMIUM, "a report's follow-up questions", () => {
  test("are drawn first, and follow a change of settings", async () => {
    const { shows, control } = await openPage(await pageOf("run", FILE));
    await shows(".role-title-text", /^X: the chance of at least.*\nWho ends ahead.*\nWhere the steps go/);
    await shows(".targets .fail", "no campaign can meet its condition");
    await shows("td", "=<b>large");
    await control("setup.bonus").first().fill("2");
    await control("setup.bonus").first().press("Enter");
    // A d4 + 2 passes 4 with a 3 or a 4.
    await shows("td", "5.5 (of 50%)");
    await shows(".targets .pass", "is 5.5");
    await shows(".role-title-subtitle", "Dashed");
  });
});
