import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { type Browser, type BrowserContext, type BrowserContextOptions, chromium, type Locator } from "playwright-core";
import { describe, expect } from "vitest";
import { chores } from "./chores.ts";
import { CHROMIUM } from "./find-browser.ts";

/** Tests that need a browser are skipped without it, unless WHETSTONE_NEEDS_BROWSER is set. */
export function describeWith(browser: string | undefined, name: string, tests: () => void): void {
  const isSkipped = !browser && !process.env.WHETSTONE_NEEDS_BROWSER;
  if (isSkipped) console.warn(`Skipping the tests of ${name}, because the browser was not found.`);
  describe.skipIf(isSkipped)(name, tests);
}

export const PHONE = { viewport: { width: 375, height: 700 }, hasTouch: true, isMobile: true };
const WAIT = { timeout: 60_000 };

let browser: Browser | undefined;
/** Errors, and any request that leaves the file. No test may have any. */
const trouble: string[] = [];
chores.afterFile.push(async () => {
  await browser?.close();
  browser = undefined;
});
chores.afterTest.push(async () => {
  for (const context of browser?.contexts() ?? []) await context.close();
  expect(trouble.splice(0)).toEqual([]);
});

/** Opens a file in a fresh profile of one shared Chromium, by default 1,280 pixels wide. */
export async function openPage(file: string, fragment = "", options: BrowserContextOptions & { before?: string } = {}) {
  browser ??= await chromium.launch({ executablePath: CHROMIUM });
  const profile = await browser.newContext(options);
  if (options.before) await profile.addInitScript(options.before);
  return openTab(profile, pathToFileURL(file).href + fragment);
}

/** Opens an address in a new tab. Tabs of one profile share its storage. */
export async function openTab(profile: BrowserContext, address: string) {
  const page = await profile.newPage();
  page.setDefaultTimeout(WAIT.timeout);
  page.on("pageerror", ({ message }) => trouble.push(message));
  page.on("console", (message) => trouble.push(message.text()));
  page.on("request", (request) => /^(file|blob|data):/.test(request.url()) || trouble.push(request.url()));
  await page.goto(address);
  return {
    page,
    shows: (selector: string, text: string | RegExp) =>
      expect.poll(async () => (await page.locator(selector).allTextContents()).join("\n"), WAIT).toMatch(text),
    control: (path: string) => page.locator(`[name="${path}"]`),
    button: (name: string) => page.getByRole("button", { name, exact: true }),
    inState: (state: string) => page.locator(`main[data-state="${state}"]`).waitFor(),
    async downloaded(from: Locator) {
      const [download] = await Promise.all([page.waitForEvent("download"), from.click()]);
      const bytes = readFileSync(await download.path());
      return { name: download.suggestedFilename(), bytes, text: bytes.toString() };
    },
  };
}

export type Opened = Awaited<ReturnType<typeof openPage>>;
