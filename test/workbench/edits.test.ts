import { expect, test } from "vitest";
import { parse } from "yaml";
import { fragmentOf } from "../../src/workbench/studio/link.ts";
import { describeWith, type Opened } from "../support/browser.ts";
import { CHROMIUM } from "../support/find-browser.ts";
import { openReport, shipped } from "../support/reports.ts";
import { linkTo, openStudio, saved, typeAtEnd } from "./studio-steps.ts";

const COST = "setup.learn.1.equipmentCost";

async function addLanguage({ page, control }: Opened, place: number): Promise<void> {
  await page.locator('.collection button[aria-label^="Add"]').click();
  await page.locator(".adding").getByLabel("Language").fill("Elvish");
  await page.locator(".adding [type=submit]").click();
  await control(`setup.learn.${place}.language`).waitFor();
}

describeWith(CHROMIUM, "edits in a page", () => {
  test("Enter leaves a word as it was typed, and Tab completes it", async () => {
    const start = "system: step-die\nchange:\n  check: |\n    roll = d(die)\n    success = 1 <";
    const opened = await openStudio(linkTo(`${start} roll`));
    const { page, shows } = opened;
    await opened.inState("final");
    await typeAtEnd(opened, " + ");
    const offered = async (typed: string, word: string) => {
      await page.keyboard.type(typed);
      await shows(".cm-tooltip-autocomplete li", word);
      // The editor ignores keys for a moment after its list opens.
      await page.clock.fastForward(1000);
    };
    await page.clock.install();
    await offered("roll", "rolls");
    await page.keyboard.press("Enter");
    await offered("fac", "faces");
    await page.keyboard.press("Tab");
    await page.keyboard.type(" # roll\n");
    for (const key of ["Shift+Tab", "Shift+Tab"]) await page.keyboard.press(key);
    await offered("see", "seed");
    await page.keyboard.press("Enter");
    expect(await saved(opened)).toMatch(/ \+ roll\n {4}faces # roll\nsee\n *$/);
  });

  test("controls keep the comments, anchors and style of what they change", async () => {
    const text = `system: step-die
rules:
  ladder:
    - 20 # raw
    - 12 # fair
    - 4 # good
setup:
  abilities: { int: 16 }
  teacher: # hired
    fee: 3 # dear
  learn:
    - &first-skill
      skill: Stealth
    - # a long-term goal
      skill: Medicine
`;
    const opened = await openStudio(linkTo(text.replaceAll("\n", "\r\n")));
    await opened.control("rules.ladder").fill("20, 10, 4");
    await opened.control("setup.teacher").uncheck();
    await addLanguage(opened, 3);
    const changed = text.replace("12 #", "10 #").replace("# hired\n    fee: 3", "false # hired\n ");
    expect(await saved(opened)).toBe(`${changed}    - { language: Elvish }\n`);
  });

  test("a double click removes one skill, and it can be brought back, as can all that was reset", async () => {
    const { page, button, control } = await openReport(shipped("crowded-budget"));
    const removers = page.locator(".item > .remove");
    await control("setup.skills.Sword.rating").fill("61");
    const count = await removers.count();
    await removers.first().click({ trial: true });
    // The second click comes once the next skill has moved under the pointer.
    for (const clickCount of [1, 2]) {
      await page.mouse.down({ clickCount });
      await page.mouse.up({ clickCount });
      await control("setup.skills.Sword.rating").waitFor({ state: "detached" });
      await removers.first().click({ trial: true });
    }
    expect(await page.locator(".removed button").allTextContents()).toEqual(["Bring back Sword"]);
    await button("Bring back Sword").click();
    expect([await control("setup.skills.Sword.rating").inputValue(), await removers.count()]).toEqual(["61", count]);
    await button("Reset all").click();
    await button("Bring back my changes").click();
    expect(await control("setup.skills.Sword.rating").inputValue()).toBe("61");
  });

  test("a change stays marked and can be reset while items come and go around it", async () => {
    const base = `system: step-die
vars: { kit: 9 }
setup:
  abilities: { int: 16 }
  learn: [{ skill: Stealth, equipmentCost: 5 }, { skill: Medicine, equipmentCost: 7 }, { skill: Arcana, equipmentCost: $kit }]`;
    const opened = await openStudio(
      fragmentOf({ main: "s.yaml", files: { "s.yaml": "extends: b.yaml", "b.yaml": base } }),
    );
    const { page, control, button } = opened;
    const costs = async () =>
      parse(await saved(opened)).setup.learn.map((item: { equipmentCost?: unknown }) => item.equipmentCost);
    await control(COST).fill("50");
    await control("setup.learn.2.equipmentCost").fill("70");
    await addLanguage(opened, 4);
    await button("Reset Equipment cost").first().click();
    expect(await costs()).toEqual([5, 70, "$kit", undefined]);
    await page.locator(".item > .remove").first().click();
    await control("setup.learn.4.language").waitFor({ state: "detached" });
    await page.locator(`.changed:has([name="${COST}"]) button`).click();
    expect(await costs()).toEqual([7, "$kit", undefined]);
    await page.locator(".removed button").click();
    expect(await costs()).toEqual([5, 7, "$kit", undefined]);
  });
});
