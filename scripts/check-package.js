// Installs the package as a stranger would, and uses the command, a module, rule text with best play, and
// the library with its types.
// With --git it also installs from this clone's last commit.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { lstatSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { npm, packedIn } from "./tarball.js";

const root = mkdtempSync(join(tmpdir(), "whetstone-package-"));
const node = (cwd, ...words) => execFileSync(process.execPath, words, { cwd, encoding: "utf8" });

function folder(name) {
  mkdirSync(join(root, name));
  writeFileSync(join(root, name, "package.json"), '{ "type": "module", "private": true }');
  return join(root, name);
}

// By hand: two careful days succeed in 2 + 2 days on average, and pushing in 3.
const BEST_PLAY = `system:
  unit: days
  state: { progress: 0 }
  step: |
    if choose("push", false, true):
      if d3 == 1: progress = 2
    else if d2 == 1:
      progress += 1
  done: progress >= 2
play: { minimize: days }
`;

const assertNear = (actual, expected, margin) =>
  assert.ok(Math.abs(actual - expected) <= margin, `${actual} is not ${expected}`);

function useCommand(installed, cwd) {
  const whetstone = (...words) => node(cwd, join(installed, "dist/cli.js"), ...words);
  const firstCase = (name) => JSON.parse(readFileSync(join(cwd, "reports", name, "result.json"), "utf8")).cases[0];
  whetstone("examples", "mine");
  writeFileSync(join(cwd, "push.yaml"), BEST_PLAY);
  whetstone(
    "run",
    "mine/cleric-medicine.yaml",
    "mine/torch*.yaml",
    "mine/step-die-or-downtime.yaml",
    "push.yaml",
    "--workers",
    "2",
  );
  assertNear(firstCase("torches").metrics.uses.mean, 30, 0.1);
  const { play, metrics } = firstCase("push");
  assertNear(play.value, 3, 1e-6);
  assertNear(play.habit, 4, 1e-6);
  assertNear(metrics.days.mean, 3, 0.02);
  whetstone("check", "mine/torches.yaml", "--junit", "junit.xml");
  for (const page of [join(cwd, "reports/push/index.html"), join(installed, "dist/studio/index.html")])
    assert.match(readFileSync(page, "utf8"), /Third-party notices/);
}

const megabytesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .map((name) => lstatSync(join(folder, name)))
    .filter((stats) => stats.isFile())
    // A file with two names, as esbuild's program has, takes its room once.
    .reduce((sum, { size, nlink }) => sum + size / nlink / 1e6, 0);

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
  const tarball = packedIn(root);
  const sources = { tarball, ...(process.argv.includes("--git") && { git: `git+${pathToFileURL(resolve("."))}` }) };
  for (const [name, source] of Object.entries(sources)) {
    const local = folder(`${name}-local`);
    npm(local, "install", source);
    useCommand(join(local, "node_modules/whetstone"), local);
    useLibrary(local);

    const prefix = join(root, `${name}-prefix`);
    npm(root, "install", "--global", "--install-links", "--prefix", prefix, source);
    useCommand(join(npm(root, "root", "--global", "--prefix", prefix).trim(), "whetstone"), folder(`${name}-global`));
    const size = megabytesIn(join(local, "node_modules")).toFixed(0);
    console.log(`The ${name} install works, locally and globally. It takes ${size} MB.`);
  }
} finally {
  rmSync(root, { recursive: true, force: true });
}
