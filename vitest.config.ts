import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const source = fileURLToPath(new URL("src/", import.meta.url));

export default defineConfig({
  resolve: { alias: { whetstone: `${source}index.ts` } },
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: "test/support/build.ts",
    setupFiles: "test/support/each-file.ts",
    // Loading the source afresh for each file would take longer than most files' tests do.
    isolate: false,
    // Node loads `src/` itself, with test/support/typescript-hooks.js.
    server: { deps: { external: [new RegExp(`^${source.replace(/\W/g, "\\$&")}`)] } },
    // Tests run much code briefly, so V8 would spend two fifths of their time on optimising it and on collecting garbage.
    execArgv: ["--max-inlined-bytecode-size-cumulative=200", "--initial-old-space-size=1000", "--single-threaded-gc"],
    maxWorkers: "100%",
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
