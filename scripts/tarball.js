import { execFileSync } from "node:child_process";
import { join } from "node:path";

/** Runs the npm that is running this script. */
export const npm = (cwd, ...words) =>
  execFileSync(process.execPath, [process.env.npm_execpath, ...words, "--no-audit", "--no-fund", "--loglevel=error"], {
    cwd,
    encoding: "utf8",
  });

/** Packs this clone into a folder, and gives the tarball's path. WHETSTONE_BUILT says that `dist/` is up to date. */
export function packedIn(folder) {
  const options = process.env.WHETSTONE_BUILT ? ["--ignore-scripts"] : [];
  return join(
    folder,
    npm(".", "pack", "--pack-destination", folder, ...options)
      .trim()
      .split("\n")
      .at(-1),
  );
}
