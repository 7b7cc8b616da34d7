import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { CLI, workspace } from "../support/command.ts";

const USAGE_DIE = readFileSync("scenarios/rules/usage-die.ts", "utf8");
const withStep = (code: string) => ({
  "s.yaml": "system: ./rule.ts",
  "rule.ts": USAGE_DIE.replace("step(state, dice) {", `step(state, dice) { ${code}`),
});
const onPosix = test.skipIf(process.platform === "win32");

function start(folder: string, ...words: string[]) {
  const child = spawn(process.execPath, [CLI, ...words], { cwd: folder });
  onTestFinished(() => void child.kill("SIGKILL"));
  const heard = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"] as const)
    child[stream].on("data", (data) => {
      heard[stream] += data;
    });
  const hears = (stream: keyof typeof heard, text: string) =>
    vi.waitFor(() => expect(heard[stream]).toContain(text), 60_000);
  return { child, heard, hears, exit: once(child, "close").then(([code]) => code) };
}

test.each([".ts", ".js", ".mjs"])(
  "the usage die as a %s module averages 30 uses by every method, from any folder",
  async (ending) => {
    const source = ending === ".ts" ? USAGE_DIE : USAGE_DIE.replace(": Record<number, number>", "");
    const { json, run } = workspace({ "sub/s.yaml": `system: ../rule${ending}`, [`rule${ending}`]: source });
    for (const method of ["exact", "simulate", "roll"]) {
      const [result] = (await json("run", "sub/s.yaml", "--method", method, "--trials", "40000", "--workers", "2"))
        .cases;
      expect(result.method).toBe(method);
      expect(Math.abs(result.metrics.uses.mean - 30)).toBeLessThanOrEqual(5 * result.metrics.uses.se);
    }
    expect((await run("explain", "sub/s.yaml", "--dice", "9,2")).stdout).toContain("Use 2: d20 shows 2, die 20 → 12");
  },
);

test.each([
  ["throws", 'if (state.die === 4) throw new Error("oops");', "run", /^rule.ts:\d+: the rule threw an error: oops\n$/],
  ["loops for ever", "while (state.die === 4);", "run", /^rule.ts: it ran for 5 seconds without returning/],
  ["loops for ever", "while (state.die === 4);", "explain", /^rule.ts: it ran for 5 seconds without returning/],
  ["is not valid TypeScript", "let = = ;", "run", /^rule.ts.*Unexpected/s],
])("a rule that %s (%s) is named by %s", async (_, code, command, message) => {
  // Processor time runs twice as fast here, so that an endless loop wears out the command's patience sooner.
  const used = process.cpuUsage.bind(process);
  const clock = vi.spyOn(process, "cpuUsage").mockImplementation(() => ({ user: 2 * used().user, system: 0 }));
  onTestFinished(() => clock.mockRestore());
  expect(await workspace(withStep(code)).run(command, "s.yaml", "--json")).toEqual({
    status: 2,
    stdout: "",
    stderr: expect.stringMatching(message),
  });
});

test("a worker that dies ends the run, and leaves no report", () => {
  const { runBuilt, path } = workspace(withStep("process.exit(9);"));
  expect(runBuilt("run", "s.yaml")).toMatchObject({
    status: 70,
    stderr: expect.stringMatching(/^A worker thread died[^\n]*\n$/),
  });
  expect(existsSync(path("reports"))).toBe(false);
});

onPosix("Ctrl-C exits with 130, and leaves the earlier report whole", async () => {
  const { runBuilt, read, folder, path } = workspace(
    withStep('if (!globalThis.told) console.error((globalThis.told = "started"));'),
  );
  runBuilt("run", "s.yaml", "--trials", "100");
  const [files, page] = [readdirSync(path("reports/s")), read("reports/s/index.html")];
  const { child, hears, exit, heard } = start(folder, "run", "s.yaml", "--trials", "1e12");
  await hears("stderr", "started");
  child.kill("SIGINT");
  expect([await exit, heard.stderr]).toEqual([130, expect.stringMatching(/Interrupted\.\n$/)]);
  expect([readdirSync(path("reports/s")), read("reports/s/index.html") === page]).toEqual([files, true]);
});

onPosix("Ctrl-C stops `explain` while it works on the main thread", async () => {
  const { folder } = workspace(withStep('console.error("started"); for (;;);'));
  const { child, hears, exit } = start(folder, "explain", "s.yaml");
  await hears("stderr", "started");
  child.kill("SIGINT");
  await exit;
  expect(child.signalCode).toBe("SIGINT");
});

onPosix("a disk with no room leaves the earlier report and baseline whole", () => {
  const { runBuilt, read, folder, path } = workspace({ "s.yaml": "system: step-die\ntrials: 100\nbaseline: {}" });
  runBuilt("run", "s.yaml");
  runBuilt("check", "--update", "s.yaml");
  const state = () => [
    readdirSync(folder),
    readdirSync(path("reports/s")),
    read("reports/s/result.json"),
    read("s.baseline.json"),
  ];
  const before = state();
  for (const [blocks, command] of [
    [200, "run"],
    [0, "check --update"],
  ]) {
    const script = `ulimit -f ${blocks}; exec "$0" "$1" ${command} s.yaml --set rules.range=2`;
    const { status, stderr } = spawnSync("sh", ["-c", script, process.execPath, CLI], {
      cwd: folder,
      encoding: "utf8",
    });
    expect([status, stderr]).toEqual([2, expect.stringMatching(/^Cannot write .*file too large[^\n]*\n$/)]);
  }
  expect(state()).toEqual(before);
});

test("a closed pipe is no fault", async () => {
  const { folder } = workspace({ "s.yaml": "system: step-die\ntrials: 1000\nsweep: { setup.level: 1..20 }" });
  const { child, exit, heard } = start(folder, "run", "s.yaml", "--json");
  child.stdout.destroy();
  expect([await exit, heard.stderr]).toEqual([0, ""]);
});

test("--watch follows the scenario, what it extends, its rule and the rule's imports, through a broken file", async () => {
  const { folder, write } = workspace({
    "s.yaml": "extends: base.yaml",
    "base.yaml": "system: ./rule.ts\nmethod: exact",
    "rule.ts": USAGE_DIE,
  });
  const { child, hears, exit } = start(folder, "run", "s.yaml", "--watch", "--no-report");
  try {
    await hears("stdout", "lasts 30 uses");
    write("base.yaml", "system: [");
    await hears("stderr", "base.yaml:1:");
    write("base.yaml", "system: ./rule.ts\nmethod: exact\nsetup: { die: 12 }");
    await hears("stdout", "lasts 20 uses");
    write("rule.ts", USAGE_DIE.replace("<= 2", "<= 1"));
    await hears("stdout", "lasts 40 uses");
    write("low.cjs", "module.exports = 4;");
    write("rule.ts", `import low from "./low.cjs";\n${USAGE_DIE.replace("<= 2", "<= low")}`);
    await hears("stdout", "lasts 10 uses");
    write("low.cjs", "module.exports = 3;");
    await hears("stdout", "lasts 13");
  } finally {
    child.kill();
    await exit;
  }
});
