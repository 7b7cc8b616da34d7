import { expect, test } from "vitest";
import { describeWith, type Opened } from "../support/browser.ts";
import { CHROMIUM } from "../support/find-browser.ts";
import { fileOf, openReport, sharedReport, space } from "../support/reports.ts";

const FARMER = fileOf(
  "farmer.yaml",
  `system: kung-fu
method: exact
ask: [Sing.rating, Ride.rating]
setup:
  seasons: 6
  skills:
    Ride: { rating: 60, until: 70 }
    Sing: { rating: 35 }
  phases:
    - { from: 2, life: 20 } # the farm
    - { from: 5, life: 18 }
metrics:
  tuneful: { chance: Sing.rating > 35 }
labels: { tuneful: in tune }
expect:
  - { name: Rides, metric: Ride.rating, atLeast: 50 }
  - { name: Sings, metric: Sing.rating, atLeast: 30 }
`,
);

async function copied({ page, button, inState }: Opened): Promise<string> {
  await inState("final");
  await button("Copy scenario").click();
  return (await page.locator("#scenario").textContent()) ?? "";
}

describeWith(CHROMIUM, "the panel", () => {
  test("a copy without a skill runs, gives the figures on screen, and says what it leaves out", async () => {
    const opened = await sharedReport(FARMER);
    await opened.button("Remove Sing").click();
    await opened.shows(".targets .inapplicable", "Sings");
    const copy = fileOf("copy.yaml", await copied(opened));
    await opened.shows(".copied", /the metric "tuneful".*"Sing.rating".*label of "tuneful".*the target "Sings"/);
    const printed = (await space.run("run", copy, "--no-report", "--format", "bbcode")).stdout;
    expect(printed).toContain(await opened.page.locator("#answer").textContent());
    expect(space.read(copy)).toContain("name: Rides");
    await opened.button("Bring back Sing").click();
    expect(await copied(opened)).toContain(space.read(FARMER));
  });

  test("a message stays at the control that caused it while another is edited", async () => {
    const { page, shows, control, inState } = await sharedReport(FARMER);
    const atPhase = '.item:has([name="setup.phases.1.from"]) .problem';
    await control("setup.phases.1.from").fill("6");
    await shows(atPhase, "rising order");
    await control("setup.skills.Ride.rating").fill("61");
    await inState("refused");
    await shows(atPhase, "rising order");
    expect(await page.locator("aside .problem").count()).toBe(1);
    expect(await page.locator("aside").textContent()).not.toContain("`");
  });

  test("the panel stays where it is while a refusal is mended", async () => {
    const novice = fileOf("novice.yaml", "system: step-die\nmethod: exact");
    const { page, shows, button, control, inState } = await openReport(novice, "", {
      viewport: { width: 1280, height: 400 },
    });
    await page.locator('.collection button[aria-label^="Add"]').click();
    await page.locator(".adding").getByLabel("Skill").fill("Insight");
    await button("Add").click();
    await shows(".collection .problem", "Intelligence 10");
    const box = control("setup.abilities.int");
    await box.evaluate((input) => input.scrollIntoView({ block: "center" }));
    await box.fill("11");
    await shows("aside .problem", "Intelligence 11");
    await inState("refused");
    expect((await box.boundingBox())?.y).toSatisfy((y) => y > 0 && y < 400);
  });

  test("a rating before its name, a new category, an emptied box and a phase between two all work", async () => {
    const opened = await sharedReport(FARMER);
    const { page, button, control } = opened;
    await button("Add to Skills").first().click();
    await page.locator(".adding").getByLabel("Rating").clear();
    await page.keyboard.type("45");
    await page.locator(".adding").getByLabel("Name").fill("Swim");
    await button("Add").click();
    await control("setup.skills.Ride.category").pressSequentially("Agile");
    await control("setup.skills.Ride.until").clear();
    await control("setup.phases.2.life").fill("17");
    await button("Add to Phases").click();
    await page.locator(".adding input").first().fill("3");
    await button("Add").click();
    await expect.poll(() => control("setup.phases.3.life").inputValue()).toBe("17");
    await control("setup.phases.1.life").clear();
    const text = await copied(opened);
    expect(text).toContain("Swim: { rating: 45 }");
    expect(text).toContain("Ride: { rating: 60, category: Agile }");
    expect(text).toContain("categories: { Agile: 0 }");
    expect(text).toContain("- { from: 2 } # the farm\n    - { from: 3 }\n    - { from: 5, life: 17 }");
    await page.waitForURL(/phases.1.life=/);
    await page.reload();
    expect(await copied(opened)).toBe(text);
  });
});
