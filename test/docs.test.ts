import { execSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { expect, test } from "vitest";
import { CLI, workspace } from "./support/command.ts";

const pages = [
  "README.md",
  ...readdirSync("docs", { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".md"))
    .map((name) => join("docs", name)),
];

/** A page's commands, but for those that install, test or benchmark the project itself. */
const commandsIn = (text: string) =>
  [...text.matchAll(/```sh\n(.*?)```/gs)]
    .flatMap(([, block]) => block.split("\n"))
    .filter((line) => /^(npx whetstone|node) /.test(line));

test.each(pages.filter((page) => commandsIn(readFileSync(page, "utf8")).length > 0))(
  "the commands in %s work",
  { timeout: 600_000 },
  (page) => {
    const text = readFileSync(page, "utf8");
    const files = [...text.matchAll(/<!-- file: (\S+) -->\n```\w+\n(.*?)```/gs)].map(([, name, contents]) => [
      name,
      contents,
    ]);
    const { folder, path } = workspace(Object.fromEntries(files));
    cpSync("scenarios", path("scenarios"), { recursive: true });
    mkdirSync(path("node_modules"));
    symlinkSync(resolve("."), path("node_modules/whetstone"), "junction");
    for (const command of commandsIn(text))
      expect(
        () => execSync(command.replace("npx whetstone", `node "${CLI}"`), { cwd: folder, stdio: "pipe" }),
        command,
      ).not.toThrow();
  },
);

test("every link in the docs leads to a file", () => {
  const targets = pages.flatMap((page) =>
    [...readFileSync(page, "utf8").matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, target]) =>
      join(dirname(page), target),
    ),
  );
  expect(targets.length).toBeGreaterThan(0);
  expect(targets.filter((target) => !existsSync(target))).toEqual([]);
});
