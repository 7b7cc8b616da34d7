// Follows docs/ci.md as a stranger would, with each major version of npm: a new repository, the install, a commit, a
// fresh clone, and then the workflow's own commands. npm 12 needs Node 22.22 or later.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, delimiter, join } from "node:path";
import { parse } from "yaml";
import { npm, packedIn } from "./tarball.js";

const NPM_VERSIONS = [10, 11, 12];
const [, INSTALL] = /## Install it in your repository.*?```sh\n(.*?)```/s.exec(readFileSync("docs/ci.md", "utf8"));
const COMMIT = "git add -A && git -c user.name=test -c user.email=test@example.com commit -qm Change";

const scenario = (ladder) => `system: step-die
method: exact
rules: { ladder: [${ladder}] }
expect: [{ name: Within three months, metric: days, atMost: 90 }]
baseline: { tolerance: 1% }
`;

const root = mkdtempSync(join(tmpdir(), "whetstone-gate-"));

/** A shell whose `npm` is of one version, and knows nothing of the npm that runs this script. */
function shellWith(version) {
  const home = join(root, `npm-${version}`);
  npm(root, "install", "--prefix", home, `npm@${version}`);
  const paths = process.env.PATH.split(delimiter).filter((path) => !path.includes("node_modules"));
  const env = {
    ...Object.fromEntries(
      Object.entries(process.env).filter(([name]) => !/^npm_(?!config_(registry|cache)$)/.test(name)),
    ),
    PATH: [join(home, "node_modules/.bin"), ...paths].join(delimiter),
    npm_config_audit: "false",
    npm_config_prefer_offline: "true",
  };
  return (cwd, script, more) => spawnSync("bash", ["-ec", script], { cwd, env: { ...env, ...more }, encoding: "utf8" });
}

function checkGate(version, tarball) {
  const shell = shellWith(version);
  const must = (cwd, script) => {
    const { status, stdout, stderr } = shell(cwd, script);
    assert.equal(status, 0, `${script}\n${stdout}${stderr}`);
    return stdout;
  };
  const [origin, clone, summary] = ["rules", "clone", "summary"].map((name) => join(root, `${name}-${version}`));
  const writeRule = (folder, ladder) => writeFileSync(join(folder, "scenarios/language.yaml"), scenario(ladder));

  /** Plays the steps as GitHub does. Gives the exit codes, the summary and what is uploaded. */
  function workflow() {
    const { steps } = parse(readFileSync(join(clone, ".github/workflows/balance.yml"), "utf8")).jobs.check;
    const github = { GITHUB_ACTIONS: "true", GITHUB_WORKSPACE: clone, GITHUB_STEP_SUMMARY: summary };
    const found = { codes: [], log: "", uploaded: "" };
    must(clone, "git clean -fdxq");
    writeFileSync(summary, "");
    for (const step of steps) {
      if (found.codes.some((code) => code !== 0) && !step.if?.includes("failure()")) continue;
      if (step.uses?.includes("upload-artifact")) found.uploaded = readFileSync(join(clone, step.with.path), "utf8");
      if (!step.run) continue;
      const { status, stdout, stderr } = shell(clone, step.run, github);
      found.codes.push(status);
      found.log += stdout + stderr;
    }
    return { ...found, summary: readFileSync(summary, "utf8") };
  }

  mkdirSync(join(origin, "scenarios"), { recursive: true });
  copyFileSync(tarball, join(origin, basename(tarball)));
  assert.equal(Number.parseInt(must(origin, "npm --version"), 10), version);
  must(origin, `git init -q\n${INSTALL}`);
  writeRule(origin, "20, 12");
  must(origin, `node_modules/.bin/whetstone check scenarios --update && ${COMMIT}`);
  must(root, `git clone -q "${origin}" "${clone}"`);
  rmSync(origin, { recursive: true });

  // With no earlier commit, there is nothing to compare with.
  const alone = workflow();
  assert.deepEqual(alone.codes, [0, 0, 1], alone.log);
  assert.match(alone.summary, /could not check/);

  must(clone, `echo Our rules > README.md && ${COMMIT}`);
  const passed = workflow();
  assert.deepEqual(passed.codes, [0, 0, 0], passed.log);
  assert.match(passed.summary, /Balance: pass/);
  assert.match(passed.uploaded, /tests="2" failures="0" errors="0"/);

  writeRule(clone, "100, 20, 12");
  must(clone, COMMIT);
  const failed = workflow();
  assert.deepEqual(failed.codes, [0, 1, 0], failed.log);
  assert.match(failed.log, /^::error file=scenarios\/language\.yaml,line=4,/m);
  assert.match(failed.summary, /Balance: FAIL/);
  assert.match(failed.uploaded, /tests="2" failures="2"/);
  console.log(`With npm ${version}, the workflow passes, and fails on a changed rule.`);
}

try {
  const tarball = packedIn(root);
  for (const version of NPM_VERSIONS) checkGate(version, tarball);
} finally {
  rmSync(root, { recursive: true, force: true });
}
