import { chmodSync, rmSync, writeFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { build } from "esbuild";

/** A small file that runs a bundle. */
const launcher = (options, file, contents) =>
  build({ ...options, stdin: { contents, resolveDir: "src/runner" }, outdir: undefined, outfile: `dist/${file}` });

/** The command and its worker: for each a bundle, its code cache and a launcher. See src/runner/bundles.ts. */
export async function buildCommand(options) {
  const asScript = { ...options, format: "cjs", define: { "import.meta.url": "bundleUrl" } };
  const bundles = await build({
    ...asScript,
    entryPoints: { "command.bundle": "src/cli/main.ts", "worker.bundle": "src/runner/worker.ts" },
    outExtension: { ".js": ".cjs" },
    supported: { "dynamic-import": false },
    banner: { js: '"use strict";' },
  });

  const run = 'import { runBundle } from "./bundles.ts";';
  const asModule = { ...options, format: "esm" };
  await launcher(asModule, "cli.js", `#!/usr/bin/env node\n${run} runBundle("command");`);
  chmodSync("dist/cli.js", 0o755);
  // piscina first tries `require`, and a thread that is stopped while that loads an ES module aborts the whole process.
  await launcher(
    { ...asScript, banner: { js: 'const bundleUrl = require("node:url").pathToFileURL(__filename);' } },
    "worker.cjs",
    'module.exports = require("./bundles.ts").runBundle("worker").default;',
  );

  await launcher(asModule, "bundles.js", 'export * from "./bundles.ts";');
  const { compiled } = await import("../dist/bundles.js");
  rmSync("dist/bundles.js");
  for (const bundle of ["command", "worker"]) {
    // V8 would put off compiling each function until it is called. A cache serves only the flags that it was saved with.
    setFlagsFromString("--no-lazy");
    const { script, cache } = compiled(bundle);
    setFlagsFromString("--lazy");
    writeFileSync(cache, script.createCachedData());
  }
  return bundles;
}
