import { cpSync, existsSync, readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { Refusal } from "../../errors.ts";
import { packageFile } from "../../package-file.ts";
import { reasonFor } from "../../scenario/files/text-file.ts";
import { print, tellUser } from "../terminal.ts";

export const options = {};

export function handler({ folder }: { folder?: string }): void {
  const shipped = fileURLToPath(packageFile("scenarios"));
  if (folder === undefined) {
    print(`${shipped}\n`);
    return;
  }
  try {
    if (existsSync(folder) && readdirSync(folder).length > 0) throw new Error("it is not empty");
    cpSync(shipped, folder, { recursive: true, force: false });
  } catch (error) {
    throw new Refusal(`Cannot copy the scenarios to ${folder}: ${reasonFor(error)}.`);
  }
  tellUser(`Copied the shipped scenarios and rule files to ${folder}.`);
}
