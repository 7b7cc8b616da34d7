import { readFileSync, statSync } from "node:fs";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { AWKWARD } from "../support/awkward.ts";
import { describeWith, openPage, PHONE } from "../support/browser.ts";
import { CHROMIUM } from "../support/find-browser.ts";
import { fileOf, openReport, pageOf, shipped, space } from "../support/reports.ts";

const NO_SCRIPT = { javaScriptEnabled: false };

/** It loses a point in each of 41 seasons, and wins them back one a season, so its low point is 19, in season 41. */
const LONG_LIFE = fileOf(
  "long-life.yaml",
  `system: kung-fu
rules: { atrophyChance: 100 }
setup:
  seasons: 400
  skills: { Épée: { rating: 60, plan: neglect, refreshes: 1 } }
  phases: [{ from: 42, skills: { Épée: { plan: refresh } } }]`,
);

/** The size on screen of the smallest text in any chart that shows. */
const smallestLabel = (page: Page) =>
  page
    .locator(".chart:visible svg text")
    .evaluateAll((labels: SVGTextElement[]) =>
      Math.min(
        ...labels.map(
          (label) =>
            Number.parseFloat(getComputedStyle(label).fontSize) *
            Math.hypot(label.getScreenCTM()?.a ?? 0, label.getScreenCTM()?.b ?? 0),
        ),
      ),
    );

/** Where on screen the first line of the first chart has its point number `index`. */
async function pointOnLine(page: Page, index: number): Promise<[number, number]> {
  const line = page.locator(".chart .mark-line.role-mark path:not([stroke-dasharray])").first();
  // At the foot of a phone's screen it would lie under the bar of settings.
  await line.evaluate((path) => path.scrollIntoView({ block: "center" }));
  return line.evaluate((path: SVGPathElement, place) => {
    const [x, y] = (path.getAttribute("d") ?? "").split(/[ML]/)[place + 1].split(",").map(Number);
    const point = new DOMPoint(x, y).matrixTransform(path.getScreenCTM() ?? undefined);
    return [point.x, point.y] as [number, number];
  }, index);
}

describeWith(CHROMIUM, "a report", () => {
  test.each([
    ["a desktop", {}],
    ["a phone", PHONE],
    ["a page with no script", NO_SCRIPT],
  ])("on %s, the drift chart and its CSV have the low point, and the CSV every season", async (_, options) => {
    const { page, downloaded } = await openReport(LONG_LIFE, "", options);
    await page.locator("figure summary").first().click();
    const { text } = await downloaded(page.locator("figure").first().locator(":is(a, button):has-text('CSV')"));
    const rows = text
      .trim()
      .split("\n")
      .slice(1)
      .map((row) => row.split(","));
    expect(rows.map((row) => Number(row[2]))).toEqual([...Array(401).keys()]);
    expect([text[0], rows[41][0], rows[41][5]]).toEqual(["\uFEFF", "Épée", "19"]);
    const spec = JSON.parse(readFileSync(new URL("drift.vl.json", page.url()), "utf8"));
    expect(Math.min(...spec.data.values.map(({ p50 }: { p50: number }) => p50))).toBe(19);
    expect(spec.description).toContain("The lines skip some seasons");
  });

  test.each(["pointing", "tapping"])("%s at a season tells that season, with its peak", async (how) => {
    const { page, shows } = await openReport(shipped("veteran"), "", how === "tapping" ? PHONE : {});
    const [x, y] = await pointOnLine(page, 16);
    await (how === "tapping" ? page.touchscreen.tap(x, y + 8) : page.mouse.move(x, y + 8));
    await shows(".tooltip", /^Name Sword Season 16 Median \d+ .* peak \d+ $/i);
  });

  test("lines that coincide both show, a tooltip names both, and dots have their names", async () => {
    const twins =
      "system: step-die\nvariants: { free: { setup.hours: 8 }, paid: { setup.teacher: true }, solo: {} }\nsweep: { setup.modifier: 0..3 }";
    const { page, shows } = await openReport(fileOf("twins.yaml", `method: exact\n${twins}`));
    const [x, y] = await pointOnLine(page, 0);
    await page.mouse.move(x, y);
    await shows(".tooltip", /free paid .*36 36/);
    const lines = page.locator(".chart").first().locator(".mark-line.role-mark path");
    expect(await lines.evaluateAll((paths) => paths.map((path) => path.getAttribute("stroke-width")))).toEqual([
      "5",
      "2",
      "2",
    ]);
    await shows(".chart .role-mark text", /free\npaid\nsolo/);
  });

  test("bands are stronger in the dark", async () => {
    const { page } = await openReport(shipped("veteran"), "", { colorScheme: "dark" });
    const band = page.locator(".mark-area path").first();
    expect(Number(await band.evaluate((path) => getComputedStyle(path).opacity))).toBeGreaterThan(0.25);
  });

  test("charts download as SVG and PNG, and a heat map's cells have tooltips", async () => {
    const { page, shows, downloaded, button } = await openReport(shipped("con-odds-map"));
    await page.locator(".chart .mark-text.role-mark text").first().hover();
    await shows(".tooltip", /solo.* CON 6, Resilience 20%/);
    expect((await downloaded(button("SVG").first())).text.slice(0, 4)).toBe("<svg");
    expect((await downloaded(button("PNG").first())).text.slice(1, 4)).toBe("PNG");
    expect(statSync(new URL(page.url())).size).toBeLessThan(2e6);
  });

  test("each table downloads under its own name, with its case on every row", async () => {
    const file = fileOf("maître.yaml", "system: step-die\nvariants: { seul: {}, maître: { setup.teacher: true } }");
    const { page, downloaded } = await openReport(file);
    const tables = [];
    for (const csv of await page.locator(".table button").all()) tables.push(await downloaded(csv));
    expect(new Set(tables.map(({ name }) => name)).size).toBe(tables.length);
    expect(tables.length).toBeGreaterThan(1);
    for (const { bytes, text } of tables) {
      expect([...bytes.subarray(0, 3)]).toEqual([0xef, 0xbb, 0xbf]);
      for (const row of text.trim().split("\n").slice(1)) expect(row).toMatch(/^(seul|maître),/);
    }
  });

  test("without JavaScript it has the targets", async () => {
    const { shows } = await openReport(shipped("veteran"), "", NO_SCRIPT);
    await shows(".targets .pass", /Retirement shows.*\n.*The peak is back/);
  });

  test.each([true, false])("charts can be read on a phone, with JavaScript %s", async (javaScriptEnabled) => {
    const cleric = shipped("cleric-medicine");
    const tune = ["tune", cleric, "--vary", "rules.range=1..3", "--metric", "days", "--target", "11"];
    for (const words of [["sensitivity", cleric], tune, ["run", shipped("cedric-con"), "--method", "exact"]]) {
      const { page } = await openPage(await pageOf(...words), "", { ...PHONE, javaScriptEnabled });
      await page.locator(".chart:visible svg text").first().waitFor();
      expect(await smallestLabel(page), words[0]).toBeGreaterThan(10);
      expect(await page.locator("html").evaluate((html) => html.scrollWidth)).toBe(375);
    }
  });

  test.each(["cedric-con", "veteran"])("at 1,280 pixels, nothing of %s is cut off", async (name) => {
    const { page } = await openReport(shipped(name));
    await page.locator("aside input").first().waitFor();
    const overflows = (boxes: Element[]) => boxes.filter((box) => box.scrollWidth > box.clientWidth).length;
    expect(await page.locator("html, .scroll, aside, .item").evaluateAll(overflows)).toBe(0);
    if (name === "veteran")
      expect(await page.locator('[name^="setup.skills.Ride."]:visible').count()).toBeGreaterThan(10);
  });

  test("a rule that cannot be bundled gives a static report that says why", async () => {
    const rule = readFileSync("scenarios/rules/usage-die.ts", "utf8").replace('"usage-die"', "EOL");
    fileOf("rule.ts", `import { EOL } from "node:os";\n${rule}`);
    const { page, shows } = await openReport(fileOf("node.yaml", "system: ./rule.ts"));
    await shows("main", 'rule.ts cannot be bundled for a browser: Could not resolve "node:os"');
    expect(await page.locator("aside").count()).toBe(0);
  });

  test("files that are named by absolute paths work, and the page does not hold those paths", async () => {
    const rule = fileOf("rules/die.ts", readFileSync("scenarios/rules/usage-die.ts", "utf8"));
    const base = fileOf("rules/base.yaml", `system: ${JSON.stringify(space.path(rule))}`);
    const { page, control, shows } = await openReport(
      fileOf("own/s.yaml", `extends: ${space.path(base)}`),
      "#setup.die=4",
    );
    await control("setup.die").waitFor();
    await shows("#answer", /\b2 uses/);
    expect(readFileSync(new URL(page.url()), "utf8")).not.toContain(space.folder);
  });

  test.each([true, false])("awkward names stay text and fit a phone, with JavaScript %s", async (javaScriptEnabled) => {
    const file = fileOf("awkward.json", JSON.stringify(AWKWARD.names));
    const { page, shows } = await openReport(file, "", { ...PHONE, javaScriptEnabled });
    await shows("h1", "</script><b>x");
    await shows(".chart svg", "Lore [Regional]");
    expect([await page.locator("b").count(), await page.locator("html").evaluate((html) => html.scrollWidth)]).toEqual([
      0, 375,
    ]);
  });
});
