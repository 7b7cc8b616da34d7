import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { describeWith, openPage, PHONE, WAIT } from "../support/browser.ts";
import { CHROMIUM } from "../support/find-browser.ts";
import { openReport, pageOf, shipped } from "../support/reports.ts";
import { linkTo, openStudio, typeAtEnd } from "./studio-steps.ts";

const CLERIC = "system: step-die\nsetup: { level: 2, abilities: { wis: 16 }, learn: [{ skill: Medicine }] }\n";

describeWith(CHROMIUM, "the studio's questions", () => {
  test("it ranks the settings, finds a value and writes it, and shows edits against a pin", async () => {
    const opened = await openStudio(linkTo(CLERIC));
    const { page, shows, button, inState } = opened;
    await inState("final");
    await button("What matters most?").click();
    await button("Rank the settings").click();
    await shows(".found .answer", /22 days.*The largest effect/);

    await button("Find the value").click();
    await page.getByLabel("Setting to try").selectOption("rules.range");
    await page.getByLabel("to", { exact: true }).fill("3");
    await page.getByLabel("Close to").fill("11");
    await button("Try them all").click();
    await button("Write it into the text").click();
    await shows(".cm-content", "range: 2");
    await shows("#comparison", /Changed: [A-Z][^.]* from 1 to 2\./);
    expect(await page.locator(".stale").count()).toBe(1);
    await button("Undo").click();
    await shows("#answer", "22 days");
    expect(await page.locator(".stale, #comparison").count()).toBe(0);

    await inState("final");
    await button("Pin this result").click();
    await typeAtEnd(opened, "rules: { range: 2 }\n");
    await shows("#comparison", /since the pin: .* from 1 to 2.*from 22 days to 11/);
    await typeAtEnd(opened, "variants: { a: {}, b: { setup.teacher: true } }\n");
    await shows("#comparison", "nothing to compare");
    await button("Unpin").click();
    await page.locator("#comparison").waitFor({ state: "detached" });

    await typeAtEnd(opened, "sweep: { setup.teacher: [true, false] }");
    await shows("#status code", "vars");
  });

  test("a long search takes further workers, shows its progress, and stops with them", async () => {
    const { page, button, shows, inState } = await openStudio(linkTo(`${CLERIC}method: roll\ntrials: 1000000000`));
    await inState("final");
    await expect.poll(() => page.workers().length, WAIT).toBe(1);
    await button("What matters most?").click();
    await page.getByLabel("Read as").selectOption("p50");
    await button("Rank the settings").click();
    await page.locator("progress[value]").waitFor();
    const cores = await page.evaluate(() => Math.min(8, navigator.hardwareConcurrency));
    await expect.poll(() => page.workers().length, WAIT).toBe(cores > 1 ? 2 + cores : 2);
    await button("Stop").click();
    await shows(".question", "Stopped.");
    await expect.poll(() => page.workers().length, WAIT).toBe(1);
  });
});

const rightEdge = (page: Page, head: RegExp) =>
  page
    .locator("th", { hasText: head })
    .first()
    .evaluate((cell) => cell.getBoundingClientRect().right);

describeWith(CHROMIUM, "reports", () => {
  test("one whose worker is silent stays as it came, and its controls can be tried again", async () => {
    const before = `{ const Real = Worker; let made = 0;
      Worker = function (url) { return made++ ? new Real(url) : (self.silent = { postMessage() {}, terminate() {} }); }; }`;
    const { page, shows, button, control } = await openReport(shipped("cleric-medicine"), "", { before });
    await shows("#controls-note", "starting");
    await page.waitForFunction(() => Reflect.get(self, "silent")?.onerror);
    await page.evaluate(() => Reflect.get(self, "silent").onerror({}));
    await shows("#controls-note", "did not start");
    expect(await page.locator("main").getAttribute("data-state")).toBe("final");
    await button("Try again").click();
    await control("rules.range").fill("2");
    await shows("#comparison", "from 22 days to 11");
    expect(await page.locator("#controls-note").count()).toBe(0);
  });

  test("on a phone, a sensitivity's bars and both searches' results are in view", async () => {
    const cleric = shipped("cleric-medicine");
    const { page } = await openPage(await pageOf("sensitivity", cleric), "", PHONE);
    await page.locator("figure button").first().waitFor();
    const bar = await page.locator(".chart .mark-rect path").first().boundingBox();
    expect(bar?.width).toBeGreaterThan(100);
    expect(await rightEdge(page, /^Change$/)).toBeLessThan(375);
    const vary = ["rules.range=1..2", "rules.successes=1..2", "setup.abilities.int=10,12", "setup.level=1..2"];
    const tuned = await pageOf(
      "tune",
      cleric,
      ...vary.flatMap((each) => ["--vary", each]),
      "--metric",
      "days",
      "--target",
      "11",
    );
    await page.goto(pathToFileURL(tuned).href);
    await page.locator("figure button").first().waitFor();
    expect(await rightEdge(page, /^Mean time/)).toBeLessThan(375);
  });
});
