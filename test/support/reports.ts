import { resolve } from "node:path";
import { expect } from "vitest";
import { openPage, sharedPage } from "./browser.ts";
import { chores } from "./chores.ts";
import { workspace } from "./command.ts";

export const shipped = (name: string): string => resolve(`scenarios/${name}.yaml`);

/** Each file of tests has its own. */
export let space = workspace();
const written = new Map<string, string>();
chores.beforeFile.push(() => {
  space = workspace();
  written.clear();
});

/** The page that a command writes. Each is written once. */
export async function pageOf(...words: string[]): Promise<string> {
  const key = words.join(" ");
  if (!written.has(key)) {
    const out = `out-${written.size}`;
    const { status, stderr } = await space.run(...words, "--out", out);
    expect(status, stderr).toBe(0);
    written.set(key, space.path(`${out}/index.html`));
  }
  return written.get(key) as string;
}

const quickReport = (file: string) => pageOf("run", file, "--trials", "4000", "--workers", "1");

/** Opens the report of a quick run of a scenario. */
export const openReport = async (file: string, fragment?: string, options?: Parameters<typeof openPage>[2]) =>
  openPage(await quickReport(file), fragment, options);

export const sharedReport = async (file: string, fragment?: string) => sharedPage(await quickReport(file), fragment);

/** A scenario file with this text. */
export function fileOf(name: string, text: string): string {
  space.write(name, text);
  return name;
}
