import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { h } from "preact";
import { documentHtml } from "../../report/page/document.tsx";
import { loadScenarioFile } from "../../scenario/files/load.ts";
import { starter } from "../../scenario/schema/describe.ts";
import { RULE_STARTER } from "../../scenario/text-system/starter.ts";
import { distinct } from "../../stats/result.ts";
import { BUILT_IN } from "../../systems/index.ts";
import type { Example, StudioPage } from "../protocol.ts";
import { built, builtAssets } from "./assets.ts";
import { manualOf } from "./manual.ts";
import { portable, projectOnDisk } from "./project-on-disk.ts";

/** The first sentence of the comment that a file starts with. */
const aboutOf = (text: string) =>
  (/^(#.*\n)*/.exec(text)?.[0] ?? "")
    .replace(/^# ?|`/gm, "")
    .replace(/\s+/g, " ")
    .split(/(?<=[.?]) (?=[A-Z])/)[0]
    .trim();

function exampleOf(file: string): Example & { needsModule: boolean } {
  const { title, all } = loadScenarioFile(file);
  const { project, modules } = projectOnDisk(file, (path) => readFileSync(path, "utf8"));
  const system = distinct(all.map(({ rulebook }) => rulebook.system.name)).join(", ");
  return { title, about: aboutOf(project.files[project.main]), system, project, needsModule: modules.size > 0 };
}

const starterOf = (title: string, about: string, name: string, text: string): Example => ({
  title,
  about,
  system: name,
  project: { main: `my-${name}.yaml`, files: { [`my-${name}.yaml`]: portable(text) } },
});

/** The studio, with the scenarios of a folder as its gallery and the docs as its manual. The build writes it into the package. */
export function studioHtml(folder: string, docs: string): string {
  const names = readdirSync(folder).filter((name) => name.endsWith(".yaml"));
  const all = names.sort().map((name) => exampleOf(join(folder, name)));
  const data: StudioPage = {
    kind: "studio",
    examples: all.filter(({ needsModule }) => !needsModule),
    starters: [
      starterOf(
        "A rule of your own",
        "Write any rule as a few lines of text, with no programming.",
        "rule",
        RULE_STARTER,
      ),
      ...[...BUILT_IN].map(([name, system]) =>
        starterOf(`A new ${name} scenario`, system.summary ?? "", name, starter(system, name, "")),
      ),
    ],
    leftOut: all.filter(({ needsModule }) => needsModule).map(({ title }) => title),
  };
  const manual = manualOf(
    docs,
    data.examples.map(({ project }) => project),
  );
  const { style, app, engine } = builtAssets();
  return documentHtml("Whetstone studio", h("noscript", null, "The studio needs JavaScript."), {
    style,
    json: { project: null, data, manual, engine },
    scripts: { editor: built("editor.js"), app },
  });
}
