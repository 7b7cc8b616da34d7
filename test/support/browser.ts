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
export const WAIT = { timeout: 60_000 };

let browser: Browser | undefined;
/** Errors, and any request that leaves the file. No test may have any. */
const trouble: string[] = [];
/** By file: the pages that stay open from one test to the next. */
const shared = new Map<string, Opened>();
chores.afterFile.push(async () => {
  shared.clear();
  await browser?.close();
  browser = undefined;
});
chores.afterTest.push(async () => {
  const kept = [...shared.values()].map(({ page }) => page.context());
  for (const context of browser?.contexts() ?? []) if (!kept.includes(context)) await context.close();
  expect(trouble.splice(0)).toEqual([]);
});

/** Opens a file in a fresh profile of one shared Chromium, by default 1,280 pixels wide. */
export async function openPage(file: string, fragment = "", options: BrowserContextOptions & { before?: string } = {}) {
  browser ??= await chromium.launch({ executablePath: CHROMIUM });
  const profile = await browser.newContext({ permissions: ["clipboard-write"], ...options });
  if (options.before) await profile.addInitScript(options.before);
  return openTab(profile, pathToFileURL(file).href + fragment);
}

/**
 * Follows a link in a page that the tests of one file share. For a report that takes back all changes, and for the studio
 * it opens new work. It is for a test that needs nothing else to be fresh, as loading a page takes most of a second.
 */
export async function sharedPage(file: string, fragment = ""): Promise<Opened> {
  const opened = shared.get(file);
  if (!opened) return shared.set(file, await openPage(file, fragment)).get(file) as Opened;
  await opened.page.evaluate((hash) => {
    localStorage.clear();
    history.replaceState(null, "", location.pathname + hash);
    dispatchEvent(new HashChangeEvent("hashchange"));
  }, fragment);
  return opened;
}

/** Opens an address in a new tab. Tabs of one profile share its storage. */
export async function openTab(profile: BrowserContext, address: string) {
  const page = await profile.newPage();
  page.setDefaultTimeout(WAIT.timeout);
  page.on("pageerror", ({ message }) => trouble.push(message));
  page.on("console", (message) => trouble.push(message.text()));
  page.on("request", (request) => /^(file|blob|data):/.test(request.url()) || trouble.push(request.url()));
  await page.goto(address);
  // Playwright's own waits soon look only twice a second.
  const has = (selector: string) => expect.poll(() => page.locator(selector).count(), WAIT).toBeGreaterThan(0);
  return {
    page,
    has,
    shows: (selector: string, text: string | RegExp) =>
      expect.poll(async () => (await page.locator(selector).allTextContents()).join("\n"), WAIT).toMatch(text),
    control: (path: string) => page.locator(`[name="${path}"]`),
    button: (name: string) => page.getByRole("button", { name, exact: true }),
    inState: (state: string) => has(`main[data-state="${state}"]`),
    async downloaded(from: Locator) {
      const [download] = await Promise.all([page.waitForEvent("download"), from.click()]);
      const bytes = readFileSync(await download.path());
      return { name: download.suggestedFilename(), bytes, text: bytes.toString() };
    },
  };
}

export type Opened = Awaited<ReturnType<typeof openPage>>;
