import { readdirSync, readFileSync, statSync } from "node:fs";
import { expect, test } from "vitest";
import { fragmentOf } from "../../src/workbench/studio/link.ts";
import { describeWith, openPage, PHONE } from "../support/browser.ts";
import { CHROMIUM } from "../support/find-browser.ts";
import { fileOf, pageOf, shipped, space } from "../support/reports.ts";
import { chosenFile, linkTo, openStudio, saved, sharedStudio, typeAtEnd } from "./studio-steps.ts";

const CLERIC = readFileSync(shipped("cleric-medicine"), "utf8");

test("the command writes one small page, takes a file with mistakes, and refuses a module", async () => {
  expect((await space.run("studio")).stderr).toContain("index.html");
  expect(readdirSync(space.path("reports/studio")).filter((name) => !name.startsWith("."))).toEqual(["index.html"]);
  expect(statSync(space.path("reports/studio/index.html")).size).toBeLessThan(3e6);
  expect((await space.run("studio", fileOf("broken.yaml", "system: ["))).status).toBe(0);
  expect(await space.run("studio", "missing.yaml")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("missing.yaml"),
  });
  const refused = await space.run("studio", fileOf("module.yaml", "system: ./rule.ts"));
  expect(refused).toMatchObject({ status: 2, stderr: expect.stringContaining("rule.ts is a program") });
});

describeWith(CHROMIUM, "the studio", () => {
  test("an example opens from the gallery, a slider edits its text, and the work can be undone and reloaded", async () => {
    const opened = await openStudio();
    const { page, shows, button } = opened;
    await page.getByRole("button", { name: /How long does the cleric take/ }).click();
    await shows("#answer", /\b22\b/);
    await page.locator('.control:has([name="setup.abilities.wis"]) [type="range"]').fill("10");
    await shows("#answer", /\b64\b/);
    await shows(".cm-content", "wis: 10");
    expect(await saved(opened)).toBe(CLERIC.replace("wis: 16", "wis: 10"));
    await button("Undo").click();
    await shows("#answer", /\b22\b/);
    await page.getByRole("textbox", { name: "Scenario" }).press("ControlOrMeta+y");
    await page.reload();
    await shows("#answer", /\b64\b/);
    await button("Gallery").click();
    await page.locator("#kept .card").click();
    await shows(".cm-content", "wis: 10");
  });

  test("typing redraws the report and moves the controls, and a mistake is marked at its place", async () => {
    const opened = await sharedStudio("system: step-die\r\n");
    const { shows, control, page } = opened;
    await shows("#answer", /\b64\b/);
    await typeAtEnd(opened, "rules: { range: 2 }\n");
    await shows("#answer", /\b32\b/);
    await expect.poll(() => control("rules.range").inputValue()).toBe("2");
    await typeAtEnd(opened, "setup: { levle: 3 }");
    await shows("#mistakes", /Line 3 .*Did you mean "level"/);
    await shows(".cm-lintRange-error", /^levle$/);
    await shows("#status", "out of date");
    expect(await page.getByRole("button", { name: "Download the report" }).isDisabled()).toBe(true);
  });

  test.each([
    ["setup:\n  abilities:\n    ", "wi", "wis", "Wisdom score"],
    ["variants:\n  taught: { setup.teacher.", "f", "fee", "Gold for each day"],
    ["rules: { range: 1, afterSuccess: ", "re", "restart", ""],
  ])("after %j, the editor completes %s", async (before, typed, word, meaning) => {
    const opened = await sharedStudio("system: step-die\n");
    await opened.inState("final");
    await typeAtEnd(opened, before);
    await opened.page.keyboard.type(typed);
    await opened.shows(".cm-tooltip-autocomplete li", new RegExp(`^${word}${meaning}`));
  });

  test("one click opens a clause beside the original, and typing in it gives the comparison", async () => {
    const { page, shows } = await sharedStudio("system: step-die\n");
    await page.locator(".clauses button").first().click();
    await shows("main td", /changed check/);
    await page.keyboard.insertText("\n        if roll == 1 and rung > 1: run");
    await page.keyboard.press("ControlOrMeta+Space");
    await shows(".cm-tooltip-autocomplete li", /^rung/);
    await page.keyboard.insertText("g -= 1");
    await shows("#answer", /\b320\b/);
    await shows("#answer", /\b64\b/);
  });

  test("a rule in text whose loop cannot end is refused at its line", async () => {
    const rule = "system:\n  steps: 1\n  state: { n: 0 }\n  step: |\n    while n >= 0: n += 1\n";
    await (await sharedStudio(rule)).shows("#mistakes", /Line 5 .*loop/);
  });

  test("a link carries the scenario and the files that it extends to another browser", async () => {
    const base = fileOf("rules/base.yaml", "system: step-die\nrules: { range: 2 } # Épée");
    const first = await openPage(
      await pageOf("studio", fileOf("mine.yaml", `extends: ${base}\nsetup: { modifier: 1 }`)),
    );
    await first.button("Copy link").click();
    const second = await openStudio(new URL(await first.page.getByLabel("Link").inputValue()).hash);
    await second.shows("#answer", /\b22\b/);
    await second.button("rules/base.yaml").click();
    await second.shows(".cm-content", "Épée");
  });

  test("one worker serves each scenario in turn", async () => {
    const before = "self.started = 0; Worker = class extends Worker { constructor(url) { super(url); started++; } };";
    const { page, shows, button, inState } = await openStudio(linkTo("system: step-die"), { before });
    await shows("#answer", /\b64\b/);
    await inState("final");
    await button("Gallery").click();
    await page.goto(page.url() + linkTo("system: step-die\nrules: { range: 2 }"));
    await shows("#answer", /\b32\b/);
    expect(await page.evaluate("started")).toBe(1);
  });

  test("a link is data only, and a damaged one says so", async () => {
    const files = { "s.yaml": "system: rule.js", "rule.js": "console.log('ran')" };
    const { shows } = await openStudio(fragmentOf({ main: "s.yaml", files }));
    await shows("#mistakes", "rule.js is a program, which a page never loads");
    await (await openStudio(linkTo(CLERIC).slice(0, 200))).shows("nav", "This link is damaged");
  });

  test("files open together or one after the other, as Windows saves them", async () => {
    const { page, shows } = await openStudio();
    const [main, base] = [
      chosenFile("a.yaml", "\uFEFFextends: sub/b.yaml\r\n"),
      chosenFile("b.yaml", "system: step-die\r\n"),
    ];
    const picker = page.locator("[type=file]");
    await picker.setInputFiles([base, main]);
    await shows("#answer", /\b64\b/);
    await picker.setInputFiles(main);
    await shows("#mistakes", "sub/b.yaml: this file is not open");
    await picker.setInputFiles(base);
    await shows("#answer", /\b64\b/);
    await picker.setInputFiles(chosenFile("rule.ts", ""));
    await shows("nav", "rule.ts is a program");
  });

  test("the result and the table are the command's, and the report works on its own, with no editor", async () => {
    const { downloaded, button, shows } = await openPage(await pageOf("studio", shipped("cleric-medicine")));
    await shows("#answer", /\b22\b/);
    const command = ["run", shipped("cleric-medicine"), "--method", "auto"];
    expect(JSON.parse((await downloaded(button("Download the result"))).text)).toEqual(await space.json(...command));
    const table = (await downloaded(button("Download the table"))).text;
    expect(table.slice(1)).toBe((await space.run(...command, "--no-report", "--format", "csv")).stdout);
    const { bytes, text } = await downloaded(button("Download the report"));
    expect([bytes.length < 2e6, text.includes("cm-scroller")]).toEqual([true, false]);
    const report = await openPage(space.path(fileOf("report.html", text)));
    await report.control("rules.range").fill("2");
    await report.shows("#answer", /\b11\b/);
  });

  test("work that gets nowhere is stopped with a message, and the studio goes on", async () => {
    // A worker that never answers stands for a rule that never returns.
    const before = `{ const post = Worker.prototype.postMessage;
      Worker.prototype.postMessage = function (request) { if (!/stuck/.test(JSON.stringify(request))) post.call(this, request); }; }`;
    const opened = await openStudio("", { before });
    const { page, shows, button } = opened;
    await page.clock.install();
    await page.getByRole("button", { name: /How long does the cleric take/ }).click();
    await opened.inState("final");
    await typeAtEnd(opened, "# stuck");
    // The fake clock stands still within a timer, where the page measures its share of a processor.
    await page.evaluate(() => {
      let now = performance.now();
      performance.now = () => ++now;
    });
    await page.clock.runFor(20_000);
    await shows("#status", /out of date.*it was stopped/);
    await button("Undo").click();
    await opened.inState("final");
  });

  test("every example and starter opens, and fits a phone", async () => {
    const { page, button, has } = await openStudio("", PHONE);
    const count = await page.locator(".card").count();
    expect(count).toBeGreaterThan(15);
    for (let index = 0; index < count; index++) {
      await page.locator(".card").nth(index).click();
      await has("#answer");
      expect(await page.locator("html").evaluate((html) => html.scrollWidth)).toBe(375);
      await button("Gallery").click();
    }
  }, 300_000);
});
