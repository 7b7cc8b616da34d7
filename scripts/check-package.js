// Installs the package as a stranger would, and uses the command, a rule of one's own, and the library with its types.
// With --git it also installs from this clone's last commit.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

const root = mkdtempSync(join(tmpdir(), "whetstone-package-"));
const node = (cwd, ...words) => execFileSync(process.execPath, words, { cwd, encoding: "utf8" });
const npm = (cwd, ...words) =>
  node(cwd, process.env.npm_execpath, ...words, "--no-audit", "--no-fund", "--loglevel=error");

function folder(name) {
  mkdirSync(join(root, name));
  writeFileSync(join(root, name, "package.json"), '{ "type": "module", "private": true }');
  return join(root, name);
}

function useCommand(installed, cwd) {
  const whetstone = (...words) => node(cwd, join(installed, "dist/cli.js"), ...words);
  whetstone("examples", "mine");
  assert.match(
    whetstone("run", "mine/cleric-medicine.yaml", "mine/torches.yaml", "--workers", "2"),
    /takes (29\.9|30\.0)\d* uses/,
  );
  assert.ok(existsSync(join(cwd, "reports/torches/index.html")));
}

const PROGRAM = `import { buildScenario, charts, type Result, run } from "whetstone";
const result: Result = await run(buildScenario({ system: "step-die" }), { method: "exact", workers: 1 });
// @ts-expect-error: the types are real
const wrong: string = result.cases[0].metrics.days.mean;
console.log(wrong, charts(result)[0].id);
`;

function useLibrary(cwd) {
  writeFileSync(join(cwd, "use.ts"), PROGRAM);
  node(
    cwd,
    resolve("node_modules/typescript/bin/tsc"),
    "--strict",
    "--skipLibCheck",
    "--module",
    "nodenext",
    "use.ts",
    "mine/rules/downtime.ts",
  );
  assert.equal(node(cwd, "use.js"), "64 distribution\n");
}

try {
  const tarball = join(root, npm(".", "pack", "--pack-destination", root).trim().split("\n").at(-1));
  const sources = { tarball, ...(process.argv.includes("--git") && { git: `git+${pathToFileURL(resolve("."))}` }) };
  for (const [name, source] of Object.entries(sources)) {
    const local = folder(`${name}-local`);
    npm(local, "install", source);
    useCommand(join(local, "node_modules/whetstone"), local);
    useLibrary(local);

    const prefix = join(root, `${name}-prefix`);
    npm(root, "install", "--global", "--install-links", "--prefix", prefix, source);
    useCommand(join(npm(root, "root", "--global", "--prefix", prefix).trim(), "whetstone"), folder(`${name}-global`));
    console.log(`The ${name} install works, locally and globally.`);
  }
} finally {
  rmSync(root, { recursive: true, force: true });
}
