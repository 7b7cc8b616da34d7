import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { axesToVary, rejoined } from "../../src/cli/vary.ts";
import { KERNELS } from "../../src/engine/simulate/kernels.generated.ts";
import { cpuQuota, threadsThatFit } from "../../src/runner/cores.ts";
import { CLI, workspace } from "../support/command.ts";
import { fromText } from "../support/scenarios.ts";

/** What Windows PowerShell's `>` writes. */
const redirected = (text: string) => Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`, "utf16le");

test("a starter and shards that PowerShell wrote are read, by a pattern that it left alone", async () => {
  const { run, write } = workspace();
  const starter = (await run("init", "step-die")).stdout;
  expect(starter).toMatch(/^# yaml-language-server: \$schema=node_modules\/whetstone\//);
  write("mine.yaml", redirected(starter));
  const words = ["run", "mine.yaml", "--trials", "40000", "--json"];
  write("shard-1.json", redirected((await run(...words, "--shard", "1/2")).stdout));
  write("shard-2.json", redirected((await run(...words, "--shard", "2/2")).stdout).swap16());
  expect(await run("merge", "shard-*.json", "--json")).toEqual({
    status: 0,
    stdout: (await run(...words)).stdout,
    stderr: "",
  });
});

test.each([
  [["setup.seasons=1 2 3"], ["1", "2", "3"]],
  [
    ["setup.seasons=1", "2", "3"],
    ["1", "2", "3"],
  ],
  [["setup.seasons=1..5 by 2 9"], ["1", "3", "5", "9"]],
  [["setup.skills.A.teacher=-10 0 +10"], ["-10", "0", "+10"]],
  [["setup.skills.A.plan=advance maintain"], ["advance", "maintain"]],
  [["setup.skills.A.difficulty=very hard"], ["very hard"]],
  [["rules.gain=1d4 2d6 + 1 3"], ["1d4", "2d6 + 1", "3"]],
])("--vary %j tries %j", (words, values) => {
  const scenario = fromText("system: kung-fu\nsetup: { skills: { A: {} } }");
  expect(axesToVary(rejoined(words), scenario)[0].values).toMatchObject(values.map((text) => ({ text })));
});

test.each(["--no-seed", "--no-out", "--no-workers", "--no-case", "--no-files", "--json=maybe"])(
  "%s is refused",
  async (option) => {
    const { status, stderr } = await workspace({ "s.yaml": "system: step-die" }).run("run", "s.yaml", option);
    expect([status, stderr]).toEqual([2, expect.stringContaining(option)]);
  },
);

test("--update=yes means yes, and files may follow --", async () => {
  const guarded = "system: step-die\nbaseline: {}";
  const { run, path } = workspace({ "a.yaml": guarded, "-b.yaml": guarded });
  expect((await run("check", "a.yaml", "--update=no")).status).toBe(2);
  expect((await run("check", "a.yaml", "--update=yes", "--", "-b.yaml")).status).toBe(0);
  expect(["a", "-b"].map((name) => existsSync(path(`${name}.baseline.json`)))).toEqual([true, true]);
});

test.each([
  [{ "/proc/self/cgroup": "0::/\n", "/sys/fs/cgroup/cpu.max": "150000 100000\n" }, 1.5],
  [
    {
      "/proc/self/cgroup": "0::/a/b\n",
      "/sys/fs/cgroup/a/cpu.max": "200000 100000",
      "/sys/fs/cgroup/a/b/cpu.max": "max 100000",
    },
    2,
  ],
  [
    {
      "/proc/self/cgroup": "4:cpu,cpuacct:/docker/x\n",
      "/sys/fs/cgroup/cpu/cpu.cfs_quota_us": "50000\n",
      "/sys/fs/cgroup/cpu/cpu.cfs_period_us": "100000\n",
    },
    0.5,
  ],
  [
    {
      "/proc/self/cgroup": "4:cpu:/\n",
      "/sys/fs/cgroup/cpu/cpu.cfs_quota_us": "-1",
      "/sys/fs/cgroup/cpu/cpu.cfs_period_us": "100000",
    },
    Infinity,
  ],
  [{}, Infinity],
] as [Record<string, string>, number][])("the CPU quota of %j is %d", (files, quota) => {
  expect(cpuQuota((file) => files[file] ?? "")).toBe(quota);
});

test.runIf(process.platform === "linux").each(["campaigns", "delve"])(
  "under `ulimit -v` of 8 GB a run of %s on a large machine works, and names the remedy if it lacks WebAssembly",
  (workload) => {
    const { folder } = workspace({ "s.yaml": `${readFileSync(`bench/${workload}.yaml`, "utf8")}trials: 1000` });
    const limited = (...words: string[]) =>
      spawnSync("sh", ["-c", 'ulimit -v 8000000; exec "$@"', "sh", process.execPath, ...words], {
        cwd: folder,
        encoding: "utf8",
      });
    const lacksIt = limited("-e", "new WebAssembly.Memory({ initial: 1, maximum: 1 })").status !== 0;
    const { status, stderr } = limited(CLI, "run", "s.yaml", "--workers", "64", "--json");
    expect([status, stderr.includes("--disable-wasm-trap-handler")]).toEqual([0, lacksIt]);
  },
);

test("the kernels' memory has a maximum, and each worker is allowed room for it", () => {
  const memory = new WebAssembly.Instance(new WebAssembly.Module(KERNELS)).exports.memory as WebAssembly.Memory;
  const pagesTo = (bytes: number) => (bytes - memory.buffer.byteLength) / 65_536;
  memory.grow(pagesTo(1.25 * 2 ** 30));
  expect(() => memory.grow(1)).toThrow(RangeError);
  expect(threadsThatFit(() => "Max address space  8192000000  8192000000  bytes")).toBe(2);
});

test("an edit that keeps a bundle's length is run, and not the cached code", () => {
  const { path, write } = workspace({ "package.json": readFileSync("package.json") });
  for (const file of readdirSync("dist").filter((name) => /^(cli|command)\./.test(name)))
    write(`dist/${file}`, readFileSync(`dist/${file}`));
  write(
    "dist/command.bundle.cjs",
    readFileSync("dist/command.bundle.cjs", "utf8").replace("Name a command", "NAME A COMMAND"),
  );
  expect(spawnSync(process.execPath, [path("dist/cli.js")], { encoding: "utf8" }).stderr).toContain("NAME A COMMAND");
});

test("V8 accepts the code caches that the build made, for the command and for its worker", () => {
  const { folder, path } = workspace({
    "s.yaml": "system: step-die\ntrials: 100",
    "spy.cjs": `const vm = require("node:vm");
      vm.Script = class extends vm.Script { constructor(source, options) { super(source, options);
        require("node:fs").writeSync(2, options.filename + " " + this.cachedDataRejected + "\\n"); } };`,
  });
  const words = ["--require", path("spy.cjs"), CLI, "run", "s.yaml", "--workers", "1", "--json"];
  const { stderr } = spawnSync(process.execPath, words, { cwd: folder, encoding: "utf8" });
  expect(stderr.match(/\w+\.bundle.*/g)).toEqual(["command.bundle.cjs false", "worker.bundle.cjs false"]);
});

test("under a Node for which there is no code cache, the command and its workers give the same bytes", async () => {
  const { folder, run } = workspace({ "s.yaml": "system: step-die\ntrials: 40000" });
  const words = ["run", "s.yaml", "--workers", "2", "--json"];
  const otherNode = 'data:text/javascript,Object.defineProperty(process, "version", { value: "v0" })';
  const { stdout } = spawnSync(process.execPath, ["--import", otherNode, CLI, ...words], {
    cwd: folder,
    encoding: "utf8",
  });
  expect(JSON.parse(stdout).cases[0].trials).toBe(40_000);
  expect(stdout).toBe((await run(...words)).stdout);
});

test.runIf(process.platform === "linux")("--open hands the report to the user's browser", async () => {
  const { folder, path } = workspace({ "s.yaml": "system: step-die\ntrials: 100" });
  writeFileSync(path("browser"), `#!/bin/sh\necho "$1" > ${path("opened")}\n`, { mode: 0o755 });
  const env = { PATH: process.env.PATH, BROWSER: path("browser") };
  expect(spawnSync(process.execPath, [CLI, "run", "s.yaml", "--open"], { cwd: folder, env }).status).toBe(0);
  await expect.poll(() => readFileSync(path("opened"), "utf8"), { timeout: 20_000 }).toContain("reports/s/index.html");
});

test("a shard from a build that laid its tallies out otherwise is refused", async () => {
  const { run, json, write } = workspace({ "s.yaml": "system: step-die\ntrials: 100" });
  const { shard, ...rest } = await json("run", "s.yaml", "--shard", "1/1");
  write("old.json", JSON.stringify({ ...rest, shard: { ...shard, layout: undefined } }));
  expect(await run("merge", "old.json")).toMatchObject({ status: 2, stderr: expect.stringContaining("another build") });
});
