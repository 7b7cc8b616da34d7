import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";

// A global install from a git URL runs this without the development packages.
if (!existsSync("node_modules/assemblyscript")) {
  const install = [
    "ci",
    "--include=dev",
    "--ignore-scripts",
    "--global=false",
    "--prefix=.",
    "--no-audit",
    "--no-fund",
  ];
  execFileSync(process.execPath, [process.env.npm_execpath, ...install], { stdio: "inherit" });
}
await import("./build.js");
