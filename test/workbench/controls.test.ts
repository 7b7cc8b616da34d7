import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { describeWith, type Opened, PHONE } from "../support/browser.ts";
import { CHROMIUM } from "../support/find-browser.ts";
import { fileOf, openReport, sharedReport, shipped, space } from "../support/reports.ts";

const [CLERIC, VETERAN, CROWDED] = ["cleric-medicine", "veteran", "crowded-budget"].map(shipped);

/** Three skills, with too little time for all. */
const SHORT = fileOf(
  "short.yaml",
  `system: kung-fu
ask: "*.rating"
setup:
  seasons: 10
  life: 24
  skills:
    Sword: { rating: 55, tries: 2 }
    Lore: { rating: 40, plan: maintain }
    Sing: { rating: 35, plan: maintain }
expect: [{ name: The last one fades, metric: Sing.rating, atMost: 34.9 }]
`,
);

async function copied({ page, button }: Opened): Promise<string> {
  await button("Copy scenario").click();
  return (await page.locator("#scenario").textContent()) ?? "";
}

const beside = (path: string) => `.control:has([name="${path}"]) .problem`;

// The cleric starts on the d8, and needs 8 + 6 days, then 4 for each success: 22 in all.
describeWith(CHROMIUM, "a report's controls", () => {
  test("a slider gives new figures, a comparison, red targets and a link", async () => {
    const { page, shows, button, inState } = await sharedReport(CLERIC);
    await shows(".targets .pass", "The worked example");
    await page.locator('.control:has([name="rules.range"]) [type="range"]').press("ArrowRight");
    await shows("#answer", /\b11\b/);
    await shows("#comparison", "from 22 days to 11");
    await shows(".targets .fail", "The worked example");
    await page.waitForURL(/#rules.range=2$/);
    await page.reload();
    await shows("#answer", /\b11\b/);
    await button("Reset all").click();
    await inState("final");
    expect(await page.locator("#comparison, .problem, .changed, .fail").count()).toBe(0);
  });

  test.each([
    ["typed", "", "35"],
    ["from a link", "#setup.abilities.wis=99", undefined],
    ["left empty", "", ""],
  ])("a value that is refused, %s, marks the figures and the targets as out of date", async (_, link, typed) => {
    const { page, shows, control, button, inState } = await sharedReport(CLERIC, link);
    if (typed !== undefined) {
      await control("setup.abilities.wis").fill("3");
      await shows("#answer", /\b64\b/);
      await control("setup.abilities.wis").fill(typed);
    }
    await shows(beside("setup.abilities.wis"), "from 1 to 30");
    await shows("#status", "These figures are out of date");
    await shows(".targets", /^(Out of date: .*){2}$/);
    expect([await page.locator(".pass, .fail").count(), await button("Copy scenario").isDisabled()]).toEqual([0, true]);
    await control("setup.abilities.wis").fill("16");
    await inState("final");
    await shows(".targets .pass", "The worked example");
  });

  test("a problem elsewhere is told at the control that caused it, and a target past the end does not apply", async () => {
    const { shows, control, inState } = await sharedReport(VETERAN);
    await control("setup.seasons").fill("20");
    await shows(beside("setup.seasons"), "32");
    await control("setup.seasons").fill("34");
    await inState("final");
    await shows(".targets .inapplicable", "Not applicable: The peak is back within a year");
    await shows(".targets .pass", /^✓ Met: Retirement shows[^\n]*$/);
  });

  test("a value that equals the file's derived default is kept", async () => {
    const cleric = await sharedReport(CLERIC);
    await cleric.control("setup.level").fill("5");
    await cleric.shows("#answer", /\b26\b/);
    await cleric.control("rules.successes").fill("2");
    await cleric.shows("#answer", /\b22\b/);

    const veteran = await sharedReport(VETERAN);
    await veteran.control("setup.skills.Sword.rating").fill("50");
    await expect.poll(() => veteran.control("setup.skills.Sword.peak").inputValue(), { timeout: 60_000 }).toBe("50");
    await veteran.control("setup.skills.Sword.peak").fill("75");
    expect(await copied(veteran)).toContain("Sword: { rating: 50, tries: 2, task: { modifier: -10 }, peak: 75 }");
  });

  test("skills and phases can be added and removed", async () => {
    const opened = await openReport(SHORT);
    const { page, shows, button, control } = opened;
    await button("Add to Skills").click();
    await page.locator(".adding").getByLabel("Name").fill("Swim");
    await page.locator(".adding").getByLabel("Rating").fill("30");
    await button("Add").click();
    await shows(".chart svg", "Swim");
    await button("Remove Sing").click();
    await shows(".targets .inapplicable", "The last one fades");
    for (const from of ["5", "9"]) {
      await button("Add to Phases").click();
      await page.locator(".adding input").first().fill(from);
      await button("Add").click();
    }
    await control("setup.phases.1.life").fill("26");
    await button("Remove Phase 1").click();
    await control("setup.phases.2.from").waitFor({ state: "detached" });
    expect(await control("setup.phases.1.life").inputValue()).toBe("");
    await opened.inState("final");
    const text = await copied(opened);
    expect(text).toContain("plan: maintain }\n    Swim: { rating: 30 }\n  phases: [{ from: 9 }]\n");
    await page.waitForURL(/phases.1=null$/);
    await page.reload();
    await shows(".targets .inapplicable", "The last one fades");
    expect(await copied(opened)).toBe(text);
  });

  test("a thing to learn can be added to the default one, and a refusal is told beside the list", async () => {
    const { page, shows, button, control } = await openReport(fileOf("novice.yaml", "system: step-die"));
    await page.locator('.collection button[aria-label^="Add"]').click();
    await page.locator(".adding").getByLabel("Skill").fill("Stealth");
    await button("Add").click();
    await shows(".collection .problem", "Intelligence 10 allows 1");
    await control("setup.abilities.int").fill("12");
    // 64 days for Stealth, and 44 for the language, which now skips the d20.
    await shows("#answer", /\b108\b/);
  });

  test("a copy made at once has the new setting, while the page shows that it is working", async () => {
    const opened = await openReport(CROWDED);
    await opened.control("setup.seasons").fill("2000");
    expect(await opened.page.locator("#status").textContent()).toMatch(/Working|Sharpening/);
    const file = readFileSync(CROWDED, "utf8").replace("200000", "4000");
    expect(await copied(opened)).toBe(file.replace("seasons: 24", "seasons: 2000"));
  });

  test.each([
    ["kung-fu-or-official", "vars.start", "45"],
    ["step-die-or-downtime", "rules.range", "3"],
  ])("the scenario copied from %s gives the figures on screen", async (name, path, value) => {
    await space.run("examples", name);
    const opened = await openReport(`${name}/${name}.yaml`);
    await opened.control(path).fill(value);
    await opened.inState("final");
    const copy = fileOf(`${name}/copy.yaml`, await copied(opened));
    const printed = (await space.run("run", copy, "--method", "auto", "--no-report", "--format", "bbcode")).stdout;
    const cells = [...printed.matchAll(/\[td\](.*?)\[\/td\]/g)].map(([, cell]) => cell);
    expect(cells.length).toBeGreaterThan(10);
    expect(await opened.page.locator("main td").allTextContents()).toEqual(
      expect.arrayContaining(cells.filter((cell) => /\d/.test(cell))),
    );
  });

  test("a switch turns on a teacher who needs values of her own", async () => {
    const solo = "system: characteristic\nmethod: exact\nsetup: { value: 8, skill: 43, maxAttempts: 1 }";
    const { page, control, shows } = await openReport(fileOf("solo.yaml", solo));
    await page.getByRole("switch").and(control("setup.teacher")).check();
    await control("setup.teacher.teaching").fill("57");
    await shows("#answer", "51%");
  });

  test("the story follows its case and the settings", async () => {
    const { page, shows, button, control } = await sharedReport(CLERIC);
    await button("Tell an unlucky one").click();
    await shows("#story", /\b42\b/);
    const alone = await page.locator("#story").textContent();
    await page.getByLabel("Case", { exact: true }).selectOption("teacher and long days");
    await shows("#story", "Finished");
    expect(await page.locator("#story").textContent()).not.toBe(alone);
    await control("setup.abilities.wis").fill("10");
    await shows("#story", "d20");
  });

  test("without WebAssembly, the page rolls", async () => {
    // The one blob that has a type is the worker's script.
    const before = `{ const Whole = Blob; Blob = class extends Whole {
      constructor(parts, options) { super(options ? ["delete self.WebAssembly;", ...parts] : parts, options); } }; }`;
    const { shows, control, inState } = await openReport(SHORT, "", { before });
    await control("setup.seasons").fill("3");
    await inState("final");
    await shows("main", "Rolled die by die");
  });

  test("on a phone the answer stays in view while a slider moves, and the address changes only now and then", async () => {
    const before = `{ const times = []; const replace = history.replaceState.bind(history);
      history.replaceState = (...given) => {
        if (times.push(Date.now()) > 100 && times.at(-101) > Date.now() - 30000) throw new Error("too many, as in Safari");
        replace(...given); }; }`;
    const { page, button, shows } = await openReport(CLERIC, "", { ...PHONE, before });
    await button("Try other settings").click();
    const slider = page.locator('.control:has([name="rules.costPerDay"]) [type="range"]');
    await slider.scrollIntoViewIfNeeded();
    const place = await slider.boundingBox();
    await slider.evaluate(async (range: HTMLInputElement) => {
      for (let move = 0; move <= 150; move++) {
        range.value = String(3 + (move % 7));
        range.dispatchEvent(new Event("input"));
        await new Promise((resume) => setTimeout(resume));
      }
    });
    await shows("#comparison", "to 132");
    await page.waitForURL(/costPerDay=6$/);
    const [answer, sheet] = [await page.locator("#answer").boundingBox(), await page.locator("aside").boundingBox()];
    expect(await slider.boundingBox()).toEqual(place);
    expect(answer?.y).toBeGreaterThanOrEqual(0);
    expect(Number(answer?.y) + Number(answer?.height)).toBeLessThan(Number(sheet?.y));
  });
});
