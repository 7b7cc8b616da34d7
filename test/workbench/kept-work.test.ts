import { readFileSync } from "node:fs";
import type { Download } from "playwright-core";
import { expect, test } from "vitest";
import { fragmentOf } from "../../src/workbench/studio/link.ts";
import { describeWith, type Opened, openPage, openTab } from "../support/browser.ts";
import { CHROMIUM } from "../support/find-browser.ts";
import { pageOf, shipped } from "../support/reports.ts";
import { chosenFile, linkTo, openStudio, saved, typeAtEnd } from "./studio-steps.ts";

const TEXT = "system: step-die\n";
const VERSION_1_LINK =
  "N4IgtghglgdiBcIDOA6AnhMAbEAaEAZlFgKZIKiobYIgkAeALiTACZLwAEARuplpwDEnAJMAHAJckAOnHy9qOREjRJmYLmpJiAtKygy4AXyNA";

/** The text of each piece of work in the gallery, sorted. */
async function keptTexts(opened: Opened): Promise<string[]> {
  const texts = [];
  await opened.button("Gallery").click();
  for (const card of await opened.page.locator("#kept .card").all()) {
    await card.click();
    texts.push(await saved(opened));
    await opened.button("Gallery").click();
  }
  return texts.sort();
}

describeWith(CHROMIUM, "the studio's kept work", () => {
  test("edits to one piece of work in three tabs are all kept", async () => {
    const first = await openStudio();
    const another = () => openTab(first.page.context(), first.page.url());
    const tabs = [first, await another(), await another()];
    await first.page.getByRole("button", { name: /How long does the cleric take/ }).click();
    await typeAtEnd(first, "# ");
    for (const { page } of tabs.slice(1)) await page.locator("#kept .card").click();
    await typeAtEnd(tabs[1], "second");
    await tabs[2].page.reload();
    await typeAtEnd(tabs[2], "third");
    await typeAtEnd(first, "fir");
    await typeAtEnd(first, "st");
    await first.shows("nav", "both versions");
    expect((await keptTexts(first)).map((text) => text.split("# ").at(-1))).toEqual(["first", "second", "third"]);
  });

  test("Undo brings back overtyped text after a reload and a visit to the gallery", async () => {
    const opened = await openStudio(linkTo(TEXT));
    const { page, button } = opened;
    await typeAtEnd(opened, "# mine");
    await page.keyboard.press("ControlOrMeta+a");
    await page.keyboard.insertText("x");
    await page.reload();
    await button("Undo").click();
    expect(await saved(opened)).toBe(`${TEXT}# mine`);
    await page.reload();
    await button("Redo").click();
    expect(await keptTexts(opened)).toEqual(["x"]);
    await page.locator("#kept .card").click();
    await button("Undo").click();
    expect(await saved(opened)).toBe(`${TEXT}# mine`);
  });

  test.each([
    ["gives", ""],
    ["refuses", `Storage.prototype.setItem = () => { throw new Error("full"); };`],
  ])("links, files and edits outlast whatever is opened next, when the browser %s storage", async (_, before) => {
    const opened = await openStudio(linkTo("# link"), { before });
    const { page, shows } = opened;
    await page.locator("[type=file]").setInputFiles(chosenFile("a.yaml", "# file"));
    await shows(".cm-content", "# file");
    await typeAtEnd(opened, ", edited");
    await page.goto(page.url() + linkTo("# link"));
    await shows(".cm-content", "# link");
    await page.goto(`${page.url()}#scenario=cut`);
    await shows("nav", "This link is damaged");
    expect(await keptTexts(opened)).toEqual(["# file, edited", "# link"]);
    const asked: string[] = [];
    page.on("dialog", (dialog) => asked.push(dialog.type()) && dialog.accept());
    await page.reload();
    expect(asked).toEqual(before ? ["beforeunload"] : []);
  });

  test("work and links of version 1 open whole", async () => {
    const project = { main: "s.yaml", files: { "s.yaml": "extends: b.yaml # Épée\n", "b.yaml": TEXT } };
    const { page, shows, button, downloaded } = await openStudio();
    await page.evaluate(
      ([kept, open]) => {
        localStorage.setItem("whetstone-work-1-2", kept);
        sessionStorage.setItem("whetstone-open", open);
      },
      [JSON.stringify({ id: "1-2", project, time: 1 }), JSON.stringify({ id: "1-2", project })],
    );
    await page.reload();
    await shows("#answer", /\b64\b/);
    await button("Gallery").click();
    await page.goto(`${page.url()}#scenario=${VERSION_1_LINK}`);
    await button("Gallery").click();
    // The link holds the same project, so there is still one card.
    await page.locator("#kept .card").click();
    await shows(".tabs button", "s.yaml\nb.yaml");
    expect((await downloaded(button("Save"))).text).toBe(project.files["s.yaml"]);
  });

  test("Save takes an edited rule along, and Open never puts the shipped one in its place unasked", async () => {
    const opened = await openPage(await pageOf("studio", shipped("official-rolls")));
    const { page, shows, button } = opened;
    await button("rules/legend.yaml").click();
    await typeAtEnd(opened, "# my rule");
    await button("official-rolls.yaml").click();
    const downloads: Download[] = [];
    page.on("download", (download) => downloads.push(download));
    await button("Save").click();
    await expect
      .poll(() => downloads.map((one) => one.suggestedFilename()).sort(), { timeout: 20_000 })
      .toEqual(["legend.yaml", "official-rolls.yaml"]);
    const [rule, main] = await Promise.all(
      downloads
        .toSorted((a, b) => a.suggestedFilename().localeCompare(b.suggestedFilename()))
        .map(async (one) => readFileSync(await one.path(), "utf8")),
    );
    const picker = page.locator("[type=file]");
    await picker.setInputFiles(chosenFile("official-rolls.yaml", main));
    await shows("#mistakes", /Use the shipped .*rules\/legend.yaml.*this file is not open/);
    await picker.setInputFiles(chosenFile("legend (1).yaml", rule));
    await shows(".tabs", "legend");
    await page.getByRole("button", { name: "Use the shipped" }).click();
    await page.locator("#answer").waitFor();
    await button("rules/legend.yaml").click();
    await shows(".cm-content", "# my rule");
  });

  test("no chosen file is passed over in silence", async () => {
    const opened = await openStudio(fragmentOf({ main: "a.yaml", files: { "a.yaml": "extends: b.yaml" } }));
    const { page, shows } = opened;
    const files = { "b.yaml": TEXT, "a.yaml": "extends: b.yaml # newer", "c.yaml": TEXT };
    await page.locator("[type=file]").setInputFiles(Object.entries(files).map((file) => chosenFile(...file)));
    await shows(".cm-content", "# newer");
    await shows("nav", /Also opened.*c.yaml/);
    expect(await keptTexts(opened)).toContain(TEXT);
  });
});
