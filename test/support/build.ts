import { execFileSync } from "node:child_process";

/** The tests drive the built command, its workers and its page. */
export default function build(): void {
  execFileSync(process.execPath, ["scripts/build.js"], { stdio: "inherit" });
}
