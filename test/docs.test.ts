import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { buildScenario, run } from "../src/index.ts";
import { CLI, type Workspace, workspace } from "./support/command.ts";
import { refreshed } from "./support/shown-output.ts";

const pages = [
  "README.md",
  ...readdirSync("docs", { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".md"))
    .map((name) => join("docs", name)),
];

/** A block of commands, and the block that shows what its last command prints, if one follows. */
const EXAMPLE = /(```sh\n(.*?)```\n)(?:\n```output\n(.*?)```\n)?/gs;

/** A block's commands, but for those that install, test or benchmark the project itself. */
const commandsIn = (block: string) => block.split("\n").filter((line) => /^(npx whetstone|node) /.test(line));

/** A folder like a clone, with the files that a page spells out. */
function cloneFor(text: string): Workspace {
  const files = [...text.matchAll(/<!-- file: (\S+) -->\n```\w+\n(.*?)```/gs)];
  const clone = workspace(Object.fromEntries(files.map(([, name, contents]) => [name, contents])));
  cpSync("scenarios", clone.path("scenarios"), { recursive: true });
  mkdirSync(clone.path("node_modules"));
  symlinkSync(resolve("."), clone.path("node_modules/whetstone"), "junction");
  return clone;
}

/** A shell splits the command into words. It also runs one that is not Whetstone's, or that redirects its output. */
function typed(command: string, { folder, run }: Workspace) {
  const shell = (line: string) => spawnSync(line, { cwd: folder, shell: true, encoding: "utf8" });
  const words = /^npx whetstone ([^>]*)$/.exec(command)?.[1];
  if (!words) return shell(command.replace("npx whetstone", `node "${CLI}"`));
  return run(...shell(`printf '%s\\n' ${words}`).stdout.trimEnd().split("\n"));
}

/** What a command prints. It must exit with 0, unless it ends in a comment such as `# exit 1`. */
async function outputOf(command: string, clone: Workspace): Promise<string> {
  const { status, stdout, stderr } = await typed(command, clone);
  expect(status, `${command}\n${stderr}`).toBe(Number(/# exit (\d+)$/.exec(command)?.[1] ?? 0));
  // A refusal is all on stderr.
  return status === 2 ? stderr : stdout;
}

test.each(pages.filter((page) => /^(npx whetstone|node |```output)/m.test(readFileSync(page, "utf8"))))(
  "the commands in %s work, and print what it shows",
  async (page) => {
    const text = readFileSync(page, "utf8");
    const clone = cloneFor(text);
    const outputs: (string | undefined)[] = [];
    for (const [, , block] of text.matchAll(EXAMPLE)) {
      let last: string | undefined;
      for (const command of commandsIn(block)) last = await outputOf(command, clone);
      outputs.push(last);
    }
    let checked = 0;
    const fresh = text.replace(EXAMPLE, (whole, commands: string, _: string, shown?: string) => {
      const printed = outputs.shift();
      if (shown === undefined || printed === undefined) return whole;
      checked++;
      return `${commands}\n\`\`\`output\n${refreshed(shown, printed)}\`\`\`\n`;
    });
    expect(checked, "each block of output must follow its command").toBe(text.split("```output").length - 1);
    await expect(fresh).toMatchFileSnapshot(resolve(page), "If the change is meant, run `npm run docs-output`.");
  },
);

test.each([
  ["keeps a true block", "...\nb 2\n...\n", "...\nb 2\n...\n"],
  ["fills an empty one", "", "a 1\nb 2\nc 3\nd 4\n"],
  ["corrects a figure between gaps", "...\nb 7\nc 3\n...\n", "...\nb 2\nc 3\n...\n"],
  ["restores lines that are left out without a gap", "b 2\n...\nc 3\n", "a 1\nb 2\n...\nc 3\nd 4\n"],
])("refreshing output %s", (_, shown, fresh) => {
  expect(refreshed(shown, "a 1\nb 2\nc 3\nd 4\n")).toBe(fresh);
});

/** The names by which GitHub lets a link point at a page's headings. */
const anchorsIn = (page: string) =>
  [...readFileSync(page, "utf8").matchAll(/^#+ (.+)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

test("every link in the docs leads to a file, and to its heading", () => {
  const links = pages.flatMap((page) =>
    [...readFileSync(page, "utf8").matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)].map(([, target, anchor]) => ({
      page,
      file: target ? join(dirname(page), target) : page,
      anchor,
    })),
  );
  expect(links.length).toBeGreaterThan(0);
  expect(
    links.filter(({ file, anchor }) => !existsSync(file) || (anchor && !anchorsIn(file).includes(anchor))),
  ).toEqual([]);
});

test.each(readdirSync("docs/workflows"))("%s runs only what npm ci has installed", (name) => {
  const { jobs } = parse(readFileSync(join("docs/workflows", name), "utf8"));
  const commands = Object.values<{ steps: { run?: string }[] }>(jobs).flatMap(({ steps }) =>
    steps.flatMap(({ run }) => run ?? []),
  );
  expect(commands).toContain("npm ci");
  for (const command of commands) expect(command).toMatch(/^npm ci$|^(\w+=\w+ )?node_modules\/\.bin\/whetstone /);
});

test("the rolls that are set beside AnyDice's have the means shown", async () => {
  const rows = [...readFileSync("docs/anydice.md", "utf8").matchAll(/^\| .+? +\| `(.+)` +\| ([\d.]+) +\|$/gm)];
  expect(rows.length).toBeGreaterThan(0);
  for (const [, roll, mean] of rows) {
    const system = { steps: 1, state: { result: 0 }, step: `result = ${roll}` };
    const { cases } = await run(buildScenario({ system }), { method: "exact" });
    expect(cases[0].metrics.result.mean, roll).toBeCloseTo(Number(mean), 2);
  }
});
