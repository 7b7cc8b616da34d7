import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { Script } from "node:vm";
import { crc32 } from "node:zlib";
import { packageFile } from "../package-file.ts";

// Compiling the command takes longer than a million trials do, and Node 20 keeps no compiled code. So the build leaves
// V8's code cache beside each bundle. Under another Node there is none, and the bundle is compiled as usual.

export type Bundle = "command" | "worker";

const fileOf = (bundle: Bundle) => packageFile(`dist/${bundle}.bundle.cjs`);

/** V8 takes a cache for any source of the same length, so its name holds the source's checksum. */
const cacheOf = (bundle: Bundle, source: Buffer) =>
  packageFile(`dist/${bundle}.${crc32(source)}.${process.version}-${process.platform}-${process.arch}.cache`);

/** A bundle, compiled, and the file that its code cache is or would be in. */
export function compiled(bundle: Bundle): { script: Script; cache: URL } {
  const source = readFileSync(fileOf(bundle));
  const cache = cacheOf(bundle, source);
  const script = new Script(`(function (module, require, bundleUrl) {${source}\n})`, {
    filename: fileURLToPath(fileOf(bundle)),
    cachedData: existsSync(cache) ? readFileSync(cache) : undefined,
  });
  return { script, cache };
}

/** Gives what the bundle exports. */
export function runBundle(bundle: Bundle): { default?: unknown } {
  const module = { exports: {} };
  compiled(bundle).script.runInThisContext()(module, createRequire(fileOf(bundle)), fileOf(bundle).href);
  return module.exports;
}
