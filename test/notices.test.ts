import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { workspace } from "./support/command.ts";

/** A package's name and version, and its first line of copyright. */
function noticeOf(name: string): string {
  const { version } = JSON.parse(readFileSync(`node_modules/${name}/package.json`, "utf8"));
  const licence = readFileSync(`node_modules/${name}/${name === "seedrandom" ? "README.md" : "LICENSE"}`, "utf8");
  return `${name} ${version}: ${/^Copyright .*/m.exec(licence)?.[0].trim()}`;
}

const IN_EVERY_PAGE = ["vega", "d3-array", "preact", "yaml", "zod", "seedrandom"];

test.each([
  ["dist/THIRD-PARTY-NOTICES.txt", [...IN_EVERY_PAGE, "@codemirror/view", "yargs"]],
  ["dist/studio/index.html", [...IN_EVERY_PAGE, "@codemirror/view"]],
  ["a report", IN_EVERY_PAGE],
])("%s carries the notices of what it bundles", (file, packages) => {
  const { runBuilt, read } = workspace({ "s.yaml": "system: step-die\nmethod: exact" });
  if (file === "a report") runBuilt("run", "s.yaml");
  const text = file === "a report" ? read("reports/s/index.html") : readFileSync(file, "utf8");
  const wanted = [
    ...packages.map(noticeOf),
    "Permission is hereby granted",
    "Redistributions of source code must retain",
  ];
  expect(wanted.filter((notice) => !text.includes(notice))).toEqual([]);
});
