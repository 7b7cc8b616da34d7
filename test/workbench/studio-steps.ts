import { fragmentOf } from "../../src/workbench/studio/link.ts";
import { type Opened, openPage, sharedPage } from "../support/browser.ts";

export const linkTo = (text: string) => fragmentOf({ main: "s.yaml", files: { "s.yaml": text } });
export const STUDIO = "dist/studio/index.html";
export const openStudio = (fragment?: string, options?: Parameters<typeof openPage>[2]) =>
  openPage(STUDIO, fragment, options);
export const sharedStudio = (text: string) => sharedPage(STUDIO, linkTo(text));
export const saved = async ({ downloaded, button }: Opened) => (await downloaded(button("Save"))).text;

export async function typeAtEnd({ page }: Opened, text: string): Promise<void> {
  await page.getByRole("textbox", { name: "Scenario" }).press("ControlOrMeta+End");
  await page.keyboard.insertText(text);
}

/** A file as the browser's picker takes it. */
export const chosenFile = (name: string, text: string) => ({ name, mimeType: "text/yaml", buffer: Buffer.from(text) });
