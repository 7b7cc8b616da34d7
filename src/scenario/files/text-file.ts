import { readFileSync, statSync } from "node:fs";
import { getSystemErrorMap } from "node:util";
import { messageOf } from "../../errors.ts";
import type { Place } from "../../place.ts";
import { refuse } from "../problems.ts";
import { decoded } from "./encoding.ts";

/** What the operating system said went wrong, without Node's codes and paths. */
export function reasonFor(error: unknown): string {
  return getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1] ?? messageOf(error);
}

/** A file's text. `at` is the place that names the file, if any. */
export function readText(file: string, at: Place, mostBytes: number): string {
  let bytes: Buffer | string;
  try {
    const stats = statSync(file);
    if (stats.isDirectory()) bytes = "this is a folder, where a file is needed.";
    else if (stats.isCharacterDevice()) bytes = "this is a device, where a file is needed.";
    else
      bytes = stats.size > mostBytes ? `it passes the limit of ${mostBytes / 1e6} MB for a file.` : readFileSync(file);
  } catch (error) {
    bytes = `it cannot be read: ${reasonFor(error)}.`;
  }
  return typeof bytes === "string" ? refuse(at, file, bytes) : textOf(bytes, file);
}

/** The text in a file's bytes, wherever they came from. */
export function textOf(bytes: Buffer, file: string): string {
  const text = decoded(bytes);
  if (text !== undefined) return text;
  const before = bytes.toString().split("\uFFFD")[0].split("\n");
  return refuse(
    { file, line: before.length, column: before[before.length - 1].length + 1 },
    "",
    "the file is not UTF-8. Save it again with the UTF-8 encoding.",
  );
}
