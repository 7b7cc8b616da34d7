import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { buildCommand } from "./build-command.js";
import { buildKernels } from "./build-kernels.js";
import { buildParser } from "./build-parser.js";
import { noticeComment, noticesOf } from "./notices.js";

/** Zod's messages in other languages are most of its size. */
const englishOnly = {
  name: "english-only",
  setup: (bundler) =>
    bundler.onLoad({ filter: /zod[\\/]v4[\\/]locales[\\/]index\.js$/ }, () => ({
      contents: 'export { default as en } from "./en.js";',
    })),
};

/** No chart is a map, a network, a tree or a fitted curve, so Vega needs none of those transforms. */
const plainCharts = {
  name: "plain-charts",
  setup: (bundler) =>
    bundler.onLoad(
      { filter: /[\\/]vega-(geo|force|hierarchy|voronoi|wordcloud|crossfilter|regression|label)[\\/]/ },
      () => ({ contents: "" }),
    ),
};

const common = { bundle: true, plugins: [englishOnly, plainCharts], logLevel: "warning", metafile: true };

rmSync("dist", { recursive: true, force: true });
buildParser();
await buildKernels();

// Bundled, because finding and reading hundreds of modules takes longer than a million trials do.
const forNode = {
  ...common,
  outdir: "dist",
  platform: "node",
  target: "node20",
  minifyWhitespace: true,
  // This also writes constants into hot loops.
  minifySyntax: true,
  external: ["piscina", "esbuild", "open", "write-file-atomic", "cli-progress"],
  // Charts are drawn as SVG, so Vega need not look for node-canvas.
  alias: { "vega-canvas": "./node_modules/vega-canvas/build/vega-canvas.browser.js" },
};

const library = await build({
  ...forNode,
  entryPoints: {
    index: "src/index.ts",
    schema: "src/scenario/json-schema.ts",
    "studio-page": "src/workbench/files/studio-page.ts",
  },
  // Node prints the line that threw an uncaught error.
  lineLimit: 100,
  format: "esm",
  splitting: true,
  banner: {
    js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
  },
});

const command = await buildCommand(forNode);

const page = await build({
  ...common,
  entryPoints: {
    app: "src/workbench/main.tsx",
    engine: "src/workbench/worker/main.ts",
    editor: "src/workbench/editor/main.ts",
    page: "src/workbench/page.css",
  },
  outdir: "dist/page",
  target: "es2022",
  minify: true,
});

const outputs = { ...library.metafile.outputs, ...command.metafile.outputs, ...page.metafile.outputs };
writeFileSync("dist/THIRD-PARTY-NOTICES.txt", noticesOf(Object.values(outputs)));
// Every page with a script has `app`, which also speaks for the worker, as that travels compressed.
for (const [script, ...others] of [["dist/page/app.js", "dist/page/engine.js"], ["dist/page/editor.js"]])
  writeFileSync(script, noticeComment([script, ...others].map((file) => outputs[file])) + readFileSync(script, "utf8"));

// A report must stay small enough to mail, so it carries its worker compressed.
writeFileSync("dist/page/engine.txt", gzipSync(readFileSync("dist/page/engine.js"), { level: 9 }).toString("base64"));

const { scenarioSchema } = await import("../dist/schema.js");
writeFileSync("dist/scenario.schema.json", `${JSON.stringify(scenarioSchema())}\n`);
rmSync("dist/schema.js");

const { studioHtml } = await import("../dist/studio-page.js");
mkdirSync("dist/studio");
writeFileSync("dist/studio/index.html", studioHtml("scenarios", "docs"));
for (const file of ["dist/studio-page.js", "dist/page/editor.js", "dist/page/engine.js"]) rmSync(file);

execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "scripts/tsconfig.types.json"], {
  stdio: "inherit",
});
