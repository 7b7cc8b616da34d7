import { pathToFileURL } from "node:url";
import { launch } from "puppeteer-core";
import { expect, test } from "vitest";
import { describeWith } from "../support/browser.ts";
import { CHROMIUM, FIREFOX } from "../support/find-browser.ts";
import { fileOf, pageOf, space } from "../support/reports.ts";
import { linkTo } from "./studio-steps.ts";

/** Its states are too many for an exact answer, so the page samples it. */
const LONG = `title: T
system: kung-fu
setup: { life: 24, seasons: 30, skills: { A: { tries: 3 }, B: { tries: 3 }, C: { tries: 3 } } }
trials: 100000`;

/** Keeps the final result, and counts the page's workers. */
const WATCH = `{ const Real = Worker; self.started = 0;
  Worker = class extends Real { constructor(url) { super(url); started++;
    this.addEventListener("message", ({ data }) => { if (data.final) self.result = data.result; self.helped ||= data.helped; }); } }; }`;

/**
 * Goes before each worker's script. It has three cores, and a clock so fast that any run proves long. Once it has asked
 * for helpers it rests until one is ready, and a helper tells the page when it is given a task.
 */
const IN_WORKERS = `Object.defineProperty(navigator, "hardwareConcurrency", { value: 3 });
  { const now = performance.now.bind(performance), later = setTimeout, Channel = MessageChannel;
    let ready = Promise.resolve();
    performance.now = () => 1000 * now();
    self.setTimeout = (work, time) => ready.then(() => later(work, time));
    self.MessageChannel = class extends Channel { constructor() { super();
      ready = new Promise((resume) => this.port1.addEventListener("message", resume)); } };
    addEventListener("message", ({ ports }) => ports[0]?.addEventListener("message", () => postMessage({ helped: true }))); }`;

/** The one blob that has a type is the workers' script. */
const THREE_CORES = `{ const Whole = Blob; Blob = class extends Whole {
  constructor(parts, options) { super(options ? [${JSON.stringify(IN_WORKERS)}, ...parts] : parts, options); } }; }`;

for (const [browser, executablePath] of [
  ["chrome", CHROMIUM],
  ["firefox", FIREFOX],
] as const)
  describeWith(executablePath, `other cores in ${browser}`, () => {
    test("a long run spreads to them from a file, and gives the command's figures", async () => {
      const { cases } = await space.json("run", fileOf("s.yaml", LONG), "--method", "auto", "--workers", "1");
      const opened = await launch({
        browser,
        executablePath,
        timeout: 100_000,
        args: browser === "chrome" ? ["--no-sandbox"] : [],
      });
      try {
        const page = await opened.newPage();
        await page.evaluateOnNewDocument(WATCH + THREE_CORES);
        await page.goto(pathToFileURL(await pageOf("studio")).href + linkTo(LONG));
        await page.waitForFunction("self.result", { timeout: 100_000 });
        expect(await page.evaluate("[started, self.helped]")).toEqual([4, true]);
        expect(JSON.parse(String(await page.evaluate("result"))).cases).toEqual(cases);
      } finally {
        await opened.close();
      }
    });
  });
