import { existsSync, readFileSync, statSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { type Browser, type BrowserContextOptions, chromium } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { AWKWARD } from "../support/awkward.ts";
import { workspace } from "../support/command.ts";

const onPath = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((folder) => ["chromium", "google-chrome", "chromium-browser"].map((name) => join(folder, name)));
const executablePath = [...onPath, chromium.executablePath()].find(existsSync);
if (!executablePath && !process.env.WHETSTONE_NEEDS_BROWSER)
  console.warn("Skipping the report page's tests, because no Chromium was found.");

describe.skipIf(!executablePath && !process.env.WHETSTONE_NEEDS_BROWSER)("the report page in Chromium", () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath });
  });
  afterAll(() => browser.close());

  /** Writes a report and opens it. `trouble` collects errors and any request that leaves the file. */
  async function open(
    space: ReturnType<typeof workspace>,
    file: string,
    fragment = "",
    options: BrowserContextOptions = {},
  ) {
    expect(space.run("run", file, "--trials", "20000", "--out", "out").status).toBe(0);
    const page = await browser.newPage(options);
    const trouble: string[] = [];
    page.on("pageerror", ({ message }) => trouble.push(message));
    page.on("console", (message) => trouble.push(message.text()));
    page.on("request", (request) => /^(file|blob|data):/.test(request.url()) || trouble.push(request.url()));
    await page.goto(pathToFileURL(space.path("out/index.html")).href + fragment);
    const shows = (selector: string, text: string) =>
      expect.poll(() => page.locator(selector).first().textContent(), { timeout: 30_000 }).toContain(text);
    return { page, trouble, shows };
  }

  test("a slider gives the command line's figure, a comparison, red targets and a link", async () => {
    const [space, file] = [workspace(), resolve("scenarios/cleric-medicine.yaml")];
    const { page, trouble, shows } = await open(space, file);
    await shows(".targets .pass", "The worked example");
    await page.getByLabel("range slider").press("ArrowRight");
    const { mean } = space.json("run", file, "--set", "rules.range=2", "--method", "exact").cases[0].metrics.days;
    await shows("#answer", `"alone" takes ${mean} days`);
    await shows("#comparison", "from 22 days to 11 days");
    await shows(".targets .fail", "The worked example");
    expect(page.url()).toMatch(/#rules.range=2$/);
    await page.reload();
    await shows("#answer", "takes 11 days");

    await page.locator('[name="setup.level"]').fill("99");
    await shows('.control:has([name="setup.level"]) .problem', "from 1 to 20");
    await page.getByRole("button", { name: "Reset all" }).click();
    await expect.poll(() => page.locator("#comparison, .problem, .changed").count()).toBe(0);
    await page.getByRole("button", { name: "Tell an unlucky one" }).click();
    await shows("#story", "Finished: days 42");
    expect(trouble).toEqual([]);
    expect(statSync(space.path("out/index.html")).size).toBeLessThan(2e6);
  });

  test.each([
    ["crowded-budget", "setup.skills.Sword.tries", "1"],
    ["kung-fu-or-official", "vars.start", "45"],
    ["step-die-or-downtime", "rules.costPerDay", "3"],
  ])("the scenario copied from %s gives the figures on screen", async (name, path, value) => {
    const space = workspace();
    space.run("examples", "mine");
    const { page, trouble } = await open(space, `mine/${name}.yaml`);
    await page.locator(`[name="${path}"]`).fill(value);
    await page.locator('#comparison[aria-busy="false"]').waitFor();
    await page.getByRole("button", { name: "Copy scenario" }).click();
    space.write("mine/copy.yaml", (await page.locator("#scenario").textContent()) ?? "");
    const printed = space.run("run", "mine/copy.yaml", "--no-report", "--format", "bbcode").stdout;
    expect([...printed.matchAll(/\[td\](.*?)\[\/td\]/g)].map(([, cell]) => cell)).toEqual(
      await page.locator("main td").allTextContents(),
    );
    expect(trouble).toEqual([]);
  });

  test("charts have tooltips, and download as SVG, PNG and CSV", async () => {
    const { page } = await open(workspace(), resolve("scenarios/con-odds-map.yaml"));
    await page.locator(".chart .mark-text.role-mark text").first().hover();
    await expect.poll(() => page.locator("#vg-tooltip-element").textContent()).toContain("solo, value 6, skill 20");
    for (const [kind, start] of [
      ["SVG", "<svg"],
      ["PNG", "\x89PNG"],
      ["CSV", "Case"],
    ]) {
      const [download] = await Promise.all([
        page.waitForEvent("download"),
        page.getByRole("button", { name: kind }).first().click(),
      ]);
      expect(readFileSync(await download.path(), "latin1").slice(0, 4)).toBe(start);
    }
  });

  test("a rule that cannot be bundled gives a static report that says why", async () => {
    const rule = `import { EOL } from "node:os";\n${readFileSync("scenarios/rules/usage-die.ts", "utf8").replace('"usage-die"', "EOL")}`;
    const { page, shows } = await open(workspace({ "s.yaml": "system: ./rule.ts", "rule.ts": rule }), "s.yaml");
    await shows("main", './rule.ts cannot be bundled for a browser: Could not resolve "node:os"');
    expect(await page.locator("aside").count()).toBe(0);
  });

  test.each([true, false])("awkward names stay text and fit a phone, with JavaScript %s", async (javaScriptEnabled) => {
    const space = workspace({ "s.json": JSON.stringify(AWKWARD.names) });
    const { page, trouble, shows } = await open(space, "s.json", "", {
      javaScriptEnabled,
      viewport: { width: 375, height: 700 },
    });
    await shows("h1", "</script><b>x");
    await shows(".chart svg", "Lore [Regional] v1.2");
    expect([
      await page.locator("b").count(),
      await page.locator("html").evaluate((html) => html.scrollWidth),
      trouble,
    ]).toEqual([0, 375, []]);
    expect(space.read("out/index.html")).not.toContain(space.folder);
  });
});
