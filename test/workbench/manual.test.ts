import { readFileSync, statSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { Problems, refuse } from "../../src/scenario/problems.ts";
import { libraryOf } from "../../src/scenario/rulebook.ts";
import { scenarioOf } from "../../src/scenario/scenario.ts";
import { manualFrom } from "../../src/workbench/files/manual.ts";
import type { Contents } from "../../src/workbench/studio/manual/contents.ts";
import { search } from "../../src/workbench/studio/manual/search.ts";
import { draftOf } from "../../src/workbench/worker/load.ts";
import { describeWith, PHONE } from "../support/browser.ts";
import { CHROMIUM } from "../support/find-browser.ts";
import { linkTo, openStudio, STUDIO, typeAtEnd } from "./studio-steps.ts";

const embeddedJson = /<script type="application\/json" id="manual">(.*?)<\/script>/s.exec(readFileSync(STUDIO, "utf8"));
const built: Contents = JSON.parse(embeddedJson?.[1] ?? "");

describe("the manual that the studio carries", () => {
  test("leaves the studio under 3 MB", () => expect(statSync(STUDIO).size).toBeLessThan(3e6));

  test("has no dead link", () => {
    const sections = built.pages.flat();
    const html = sections.map((section) => section.html).join("");
    const targets = [...html.matchAll(/data-to="([^"]*)"/g)].map(([, address]) => address);
    expect(targets.length).toBeGreaterThan(0);
    expect(targets.filter((target) => !sections.some(({ address }) => address === target))).toEqual([]);
    expect(html.match(/<a (?!href="#" data-|href="http)[^>]*>/g)).toBeNull();
  });

  test.each(built.examples)("has a $main that loads", (project) => {
    const problems = new Problems();
    const library = libraryOf((_, at) => refuse(at, "system", "no modules"));
    expect(scenarioOf(draftOf(project, problems), library, {}, problems).all.length).toBeGreaterThan(0);
  });
});

describe("a page of the docs", () => {
  const shipped = { main: "omens.yaml", files: { "omens.yaml": "system: step-die\n" } };
  const manualWith = (text: string) => manualFrom(new Map([["a.md", `# Title\n\n${text}`]]), [shipped]);
  const block = (name: string, text: string) => `<!-- file: ${name} -->\n\`\`\`yaml\n${text}\n\`\`\`\n\n`;

  test("gives an example the files that it extends", () => {
    const { examples } = manualWith(
      block("b.yaml", "extends: scenarios/omens.yaml") + block("c.yaml", "extends: b.yaml"),
    );
    expect(Object.keys(examples[1].files)).toEqual(["c.yaml", "b.yaml", "scenarios/omens.yaml"]);
  });

  test.each([
    ["[x](a.md)", '<a href="#" data-to="a.md#title">x</a>'],
    ["[x](../scenarios/omens.yaml)", '<a href="#" data-example="0">x</a>'],
    ["[x](internals.md#folders)", "<p>x</p>"],
    ["```sh\nnpx whetstone\n```", "<details><summary>In a terminal</summary><pre>npx whetstone</pre></details>"],
    ["a <b>", "&lt;b>"],
  ])("shows %j as %s", (markdown, html) => expect(manualWith(markdown).pages[0][0].html).toContain(html));
});

test("a search needs every word, and puts headings first", () => {
  const sections = [
    { heading: "Lists", text: "A deck is a list. Draw from the deck." },
    { heading: "Decks", text: "Cards to draw." },
    { heading: "Dice", text: "No deck." },
  ];
  expect(search(sections, " DRAW deck").map(({ excerpt }) => excerpt)).toEqual([
    ["Cards to ", "draw", "."],
    ["A deck is a list. ", "Draw", " from the deck."],
  ]);
});

describeWith(CHROMIUM, "the studio's help", () => {
  const [[guide]] = built.pages;

  test("explains words in the editor, and the manual is read beside it", async () => {
    const opened = await openStudio(linkTo("system:\n  steps: 1\n  state: { xp: 0 }\n  step: xp += 3d6\n"));
    const { page, shows, button } = opened;
    await opened.inState("final");
    await page.locator(".cm-content").getByText("3d6").hover();
    await shows(".cm-meaning", "mean 10.5, from 3 to 18");
    await typeAtEnd(opened, "title: mine");
    await page.keyboard.press("Home");
    await page.keyboard.press("F1");
    await shows(".cm-meaning", /^title The question/);

    const address = page.url();
    const last = built.pages[0][built.pages[0].length - 1];
    await button("Manual").click();
    await page.getByRole("searchbox").fill(last.heading);
    await page.locator(`.manual [data-to="${last.address}"]`).click();
    const top = async () => (await page.locator(`[data-address="${last.address}"]`).boundingBox())?.y;
    expect(await top()).toBeLessThan(700);
    expect(page.url()).toBe(address);
    await shows(".cm-content", "title: mine");

    const example = page.locator(".manual button[data-example]").last();
    const { main } = built.examples[Number(await example.getAttribute("data-example"))];
    await example.click();
    await shows(".tabs", main);
    expect(await page.locator(".manual-text").evaluate(({ scrollTop }) => scrollTop)).toBeGreaterThan(0);
    await page.locator(".manual").getByRole("button", { name: "Back" }).click();
    expect(await page.getByRole("searchbox").inputValue()).toBe(last.heading);
  });

  test("on a phone, the manual makes way for an example", async () => {
    const { page, shows, button } = await openStudio("", PHONE);
    await button("Manual").tap();
    await page.locator(`.manual [data-to="${guide.address}"]`).tap();
    expect(await page.locator(".manual-text").evaluate((text) => text.scrollWidth)).toBe(PHONE.viewport.width);
    await button("Open in the editor").first().tap();
    await shows(".tabs", built.examples[0].main);
    expect(await page.locator(".manual").count()).toBe(0);
  });
});
