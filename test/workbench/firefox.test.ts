import { pathToFileURL } from "node:url";
import { type Browser, launch } from "puppeteer-core";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { describeWith } from "../support/browser.ts";
import { FIREFOX } from "../support/find-browser.ts";
import { pageOf, shipped, space } from "../support/reports.ts";

// Playwright drives only its own build of Firefox. Puppeteer drives the one that people have.
describeWith(FIREFOX, "the pages in Firefox", () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launch({
      browser: "firefox",
      executablePath: FIREFOX,
      defaultViewport: { width: 1280, height: 800 },
      extraPrefsFirefox: {
        "browser.download.folderList": 2,
        "browser.download.dir": space.folder,
        "browser.download.alwaysOpenPanel": false,
      },
      timeout: 100_000,
    });
  });
  afterAll(() => browser.close());
  const errors: unknown[] = [];
  afterEach(() => expect(errors.splice(0)).toEqual([]));

  async function open(address: string) {
    const page = await browser.newPage();
    page.setDefaultTimeout(60_000);
    page.on("pageerror", (error) => errors.push(error));
    await page.goto(address);
    return {
      page,
      shows: (selector: string, text: string | RegExp) =>
        expect
          .poll(() => page.$$eval(selector, (all) => all.map((one) => one.textContent).join("\n")), { timeout: 60_000 })
          .toMatch(text),
      click: async (selector: string, text: string) =>
        (await page.waitForSelector(`::-p-xpath(//${selector}[contains(., "${text}")])`))?.click(),
      async widenRange() {
        const slider = await page.waitForSelector('.control:has([name="rules.range"]) [type="range"]');
        await slider?.press("ArrowRight");
      },
    };
  }

  test("a slider redraws a report", async () => {
    const { shows, widenRange } = await open(pathToFileURL(await pageOf("run", shipped("cleric-medicine"))).href);
    await widenRange();
    await shows("#answer", /\b11\b/);
    await shows(".targets .fail", "The worked example");
    await shows(".chart svg", "before your changes");
  });

  test("in the studio, an example is opened, edited, changed by a control, saved and shared", async () => {
    const { page, shows, click, widenRange } = await open(pathToFileURL(await pageOf("studio")).href);
    await click("button", "How long does the cleric take");
    await shows("#answer", /\b22\b/);
    await page.focus(".cm-content");
    await page.keyboard.type("# mine ");
    await widenRange();
    await shows("#answer", /\b11\b/);
    await click("nav/button", "Save");
    await expect.poll(() => space.read("cleric-medicine.yaml"), { timeout: 60_000 }).toMatch(/# mine .*range: 2/s);
    await click("nav/button", "Copy link");
    await shows(".notice", "Copied.");
    const second = await open(await page.$eval(".notice input", (box) => box.value));
    await second.shows("#answer", /\b11\b/);
  });
});
