// Node's module hooks, which let it load `src/` itself. Vitest would turn each use of an import into a getter's call.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { transform } from "esbuild";

const SOURCE = new URL("../../src/", import.meta.url).href;

export async function load(url, context, next) {
  if (!url.startsWith(SOURCE) || !/\.tsx?$/.test(url)) return next(url, context);
  const sourcefile = fileURLToPath(url);
  const { code } = await transform(readFileSync(sourcefile), {
    sourcefile,
    loader: "default",
    target: `node${process.versions.node}`,
    jsx: "automatic",
    jsxImportSource: "preact",
    sourcemap: "inline",
  });
  return { format: "module", source: code, shortCircuit: true };
}
