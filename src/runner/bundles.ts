import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { Script } from "node:vm";
import { packageFile } from "../package-file.ts";

// Compiling the command takes longer than a million trials do, and Node 20 keeps no compiled code. So the build leaves
// V8's code cache beside each bundle. Under another Node there is none, and the bundle is compiled as usual.

export type Bundle = "command" | "worker";

const fileOf = (bundle: Bundle) => packageFile(`dist/${bundle}.bundle.cjs`);

export const cacheOf = (bundle: Bundle): URL =>
  packageFile(`dist/${bundle}.${process.version}-${process.platform}-${process.arch}.cache`);

export const scriptOf = (bundle: Bundle): Script =>
  new Script(`(function (module, require, bundleUrl) {${readFileSync(fileOf(bundle), "utf8")}\n})`, {
    filename: fileURLToPath(fileOf(bundle)),
    cachedData: existsSync(cacheOf(bundle)) ? readFileSync(cacheOf(bundle)) : undefined,
  });

/** Gives what the bundle exports. */
export function runBundle(bundle: Bundle): { default?: unknown } {
  const module = { exports: {} };
  scriptOf(bundle).runInThisContext()(module, createRequire(fileOf(bundle)), fileOf(bundle).href);
  return module.exports;
}
