import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const onPath = (...names: string[]): string | undefined =>
  (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find(existsSync);

/** The headless shell opens a page with far less work than the whole browser does. */
export const CHROMIUM =
  onPath("chromium-headless-shell") ??
  onPath("chromium", "google-chrome", "chromium-browser") ??
  [chromium.executablePath()].find(existsSync);
export const FIREFOX = onPath("firefox-esr", "firefox");
