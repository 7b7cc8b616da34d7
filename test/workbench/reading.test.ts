import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { describeWith, openPage, PHONE } from "../support/browser.ts";
import { CHROMIUM } from "../support/find-browser.ts";
import { fileOf, pageOf, space } from "../support/reports.ts";

const PRICES = fileOf(
  "prices.yaml",
  `system: step-die
setup: { teacher: { fee: 20 }, hours: 8 }
vars: { price: 0 }
play: { minimize: gold + $price * days }
sweep: { vars.price: [21, 22.5, 24, 30] }
labels: { vars.price: price of a day }`,
);

const GRID = fileOf(
  "grid.yaml",
  `system: { setup: { sides: 4, bonus: 0 }, steps: 1, state: { x: 0 }, step: "x = d(sides) + bonus" }
method: exact
sweep: { setup.sides: 2..25, setup.bonus: 1000..1021 }`,
);

describeWith(CHROMIUM, "reading a report", () => {
  test("each table of advice has its price in its file's name and in every row", async () => {
    const { page, downloaded } = await openPage(await pageOf("run", PRICES));
    const prices = new Set<string>();
    for (const table of await page.locator('.table:has(h3:text("What to do"))').all()) {
      const [price] = /[\d.]+/.exec(await table.locator("h3").innerText()) ?? [""];
      const { name, text } = await downloaded(table.getByRole("button"));
      expect(name).toContain(`day-${price}`);
      for (const row of text.trim().split("\n").slice(1)) expect(row.split(",")[0]).toContain(price);
      prices.add(price);
    }
    expect([...prices]).toEqual(["21", "22.5", "24", "30"]);
  });

  test("where eval is forbidden, the charts stay and the page says why it has no controls", async () => {
    const strict = readFileSync(await pageOf("run", PRICES), "utf8").replace(" 'unsafe-eval'", "");
    const { page, shows } = await openPage(space.path(fileOf("strict.html", strict)));
    await shows("#forbidden", "so it has no controls");
    expect(await page.locator(".chart:visible svg").count()).toBeGreaterThan(0);
  });

  test("on a phone, a tap outside closes a tooltip, and a wide grid keeps its first column", async () => {
    const { page } = await openPage(await pageOf("run", GRID), "", PHONE);
    await page.locator(".chart svg").first().tap();
    await page.locator(".tooltip").waitFor();
    await page.locator("h1").tap();
    await page.locator(".tooltip").waitFor({ state: "detached" });
    const grid = page.locator(".table .scroll").first();
    expect(await grid.evaluate((box) => Object.assign(box, { scrollLeft: 999 }).scrollLeft)).toBeGreaterThan(20);
    expect((await grid.locator("td").first().boundingBox())?.x).toBe((await grid.boundingBox())?.x);
  });

  test.each([true, false])("a page that names summary.csv offers it, with JavaScript %s", async (javaScriptEnabled) => {
    const file = await pageOf("run", GRID);
    const { page, shows, downloaded } = await openPage(file, "", { javaScriptEnabled });
    await shows(".table", "summary.csv has every figure");
    const { name, text } = await downloaded(page.locator(".sheets").getByText("summary.csv"));
    expect([name, text.slice(1)]).toEqual(["summary.csv", readFileSync(join(dirname(file), "summary.csv"), "utf8")]);
  });
});
