import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { describeWith, PHONE } from "../support/browser.ts";
import { CHROMIUM } from "../support/find-browser.ts";
import { fileOf, pageOf } from "../support/reports.ts";
import { chosenFile, linkTo, openStudio, saved, typeAtEnd } from "./studio-steps.ts";

const TEXT = "system: step-die\n";

describeWith(CHROMIUM, "getting about the studio", () => {
  test("Back gives the gallery, where an edited example opens as it was left, and is marked until it is saved", async () => {
    const before = "navigator.storage.persist = async () => (document.title = 'asked');";
    const opened = await openStudio("", { before });
    const { page, shows, button } = opened;
    const example = page.getByRole("button", { name: /How long does the cleric take/ }).last();
    await example.click();
    await typeAtEnd(opened, "# mine");
    await page.goBack();
    await shows("#kept", "Never saved to a file");
    expect(await page.title()).toBe("asked");
    expect(await page.locator(".gallery").textContent()).not.toMatch(/`|whetstone run/);
    await page.goForward();
    await page.locator(".editor").waitFor();
    await page.goBack();
    await example.click();
    await typeAtEnd(opened, "!");
    expect(await saved(opened)).toMatch(/# mine!$/);
    await page.goBack();
    await button("Start from the original").waitFor();
    expect([await page.locator("#kept .card").count(), await page.locator("#kept mark").count()]).toEqual([1, 0]);
    await button("Start from the original").click();
    expect(await saved(opened)).not.toContain("# mine");
  });

  test("a UTF-16 file and a downloaded report open, and no script in a page is run", async () => {
    const { page, shows } = await openStudio();
    const picker = page.locator("[type=file]");
    const buffer = Buffer.from(`\uFEFF${TEXT}# Épée`, "utf16le");
    await picker.setInputFiles({ ...chosenFile("wide.yaml", ""), buffer });
    await shows(".cm-content", "# Épée");
    const script = "<script>console.log('ran')</script>";
    const report = readFileSync(await pageOf("run", fileOf("sent.yaml", `${TEXT}method: exact # sent`)), "utf8");
    await picker.setInputFiles(chosenFile("index.html", report + script));
    await shows(".cm-content", "# sent");
    await picker.setInputFiles(chosenFile("other.html", script));
    await shows("nav", "other.html holds no scenario");
  });

  test("on a phone, a clause can be rewritten, and Copy link says whether it copied", async () => {
    const { page, shows, button } = await openStudio(linkTo(TEXT), PHONE);
    await button("Rewrite a clause").tap();
    await page.locator("nav .clauses button").first().tap();
    await shows("main td", /changed check/);
    await button("Copy link").tap();
    await shows(".notice", "Copied.");
    await page.evaluate(() => {
      navigator.clipboard.writeText = () => Promise.reject(new Error("closed"));
    });
    await button("Copy link").tap();
    await shows(".notice", "Copy the link above.");
  });
});
