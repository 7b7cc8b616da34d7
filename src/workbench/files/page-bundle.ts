import type { Evaluate } from "../../analysis/evaluate.ts";
import { messageOf } from "../../errors.ts";
import type { Target } from "../../report/page/targets.tsx";
import type { FileScenario } from "../../scenario/files/load.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import { distinct } from "../../stats/result.ts";
import { BUILT_IN } from "../../systems/index.ts";
import { grouped } from "../../words.ts";
import { MOST_CASES } from "../limits.ts";
import { targetsOf } from "../targets.ts";
import { withKey, withValue } from "../text/change.ts";
import { nodeLiteral } from "../text/literal.ts";
import type { Project } from "../text/project.ts";
import { projectOnDisk } from "./project-on-disk.ts";

/** What a page needs besides the result. Plain data, free of this machine's paths. */
export interface PageBundle {
  targets?: Target[];
  project?: Project;
  /** The script that gives the worker the scenario's rule modules. */
  rules?: string;
  /** Why the page cannot recompute the scenario. */
  static?: string;
}

/** The rule modules that a scenario uses. */
export const modulesOf = ({ all }: Scenario): string[] =>
  distinct(
    all.flatMap(({ rulebook: { reference } }) =>
      reference === undefined || BUILT_IN.has(reference) ? [] : [reference],
    ),
  );

async function bundled(file: string): Promise<string> {
  const { build } = await import("esbuild");
  const { outputFiles } = await build({
    entryPoints: [file],
    absWorkingDir: process.cwd(),
    bundle: true,
    format: "cjs",
    platform: "browser",
    external: ["whetstone"],
    minify: true,
    write: false,
    logLevel: "silent",
  });
  return outputFiles[0].text;
}

/** The project with the command line's options written into its text. */
function withOverrides(project: Project, { keys = {}, set = [], only }: Scenario["source"]["overrides"]): Project {
  const keyed = Object.entries(keys).reduce((so, [key, node]) => withKey(so, key, nodeLiteral(node)), project);
  return { ...set.reduce((so, { path, value }) => withValue(so, path, nodeLiteral(value)), keyed), only };
}

async function livePart({ texts, source: { overrides } }: FileScenario, file: string): Promise<PageBundle> {
  const { project, modules } = projectOnDisk(file, (path) => texts.get(path) ?? "");
  const rules: string[] = [];
  for (const [name, module] of modules) {
    try {
      rules.push(`[${JSON.stringify(name)}, (module, require) => {${await bundled(module)}}]`);
    } catch (error) {
      const reason = (error as { errors?: { text: string }[] }).errors?.[0]?.text ?? messageOf(error);
      return { static: `This report has no controls, because ${name} cannot be bundled for a browser: ${reason}.` };
    }
  }
  return { project: withOverrides(project, overrides), rules: `globalThis.RULES = [${rules.join(",")}];\n` };
}

export async function pageBundleOf(scenario: FileScenario, file: string, evaluate: Evaluate): Promise<PageBundle> {
  if (scenario.all.length > MOST_CASES)
    return {
      static: `This report has no controls and no targets, because its scenario has more than ${grouped(MOST_CASES)} cases.`,
    };
  return { ...(await livePart(scenario, file)), targets: (await targetsOf(scenario, evaluate)).targets };
}
