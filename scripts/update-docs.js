// Rewrites the tables of settings in docs/systems from the systems' declarations. With --check it only compares.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";

const MARK = "<!-- The rest of this page is written by `npm run docs`. -->\n\n";

for (const name of readdirSync("docs/systems")) {
  const file = `docs/systems/${name}`;
  const words = ["dist/cli.js", "systems", name.replace(".md", ""), "--format", "markdown"];
  const old = readFileSync(file, "utf8");
  const fresh = old.split(MARK)[0] + MARK + execFileSync(process.execPath, words, { encoding: "utf8" });
  if (!process.argv.includes("--check")) writeFileSync(file, fresh);
  else if (fresh !== old) throw new Error(`${file} is out of date. Run \`npm run docs\`.`);
}
