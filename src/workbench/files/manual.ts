import { readFileSync } from "node:fs";
import { join } from "node:path";
import { BUILT_IN } from "../../systems/index.ts";
import type { Contents } from "../studio/manual/contents.ts";
import { completed } from "../studio/open-files.ts";
import { type Project, withPlainLines } from "../text/project.ts";
import { sectionsOf, titleAnchor } from "./manual-page.tsx";

/** The pages that are of use with no terminal, in the order in which to read them. */
const PAGES = [
  ...["guide", "anydice", "studio", "scenarios", "answers", "rule-text", "lists", "changing-a-clause", "best-play"],
  ...[...BUILT_IN.keys()].map((name) => `systems/${name}`),
].map((name) => `${name}.md`);

/** The texts of some pages, by their paths from docs/, as a manual. `shipped` are the gallery's examples. */
export function manualFrom(texts: Map<string, string>, shipped: Project[]): Contents {
  const examples: Project[] = [];
  const numberOf = (project: Project) =>
    examples.includes(project) ? examples.indexOf(project) : examples.push(project) - 1;
  const shippedFiles = shipped.flatMap(({ files }) => Object.entries(files));
  const pages = [...texts].map(([page, markdown]) => {
    // An example is written as if it lay beside scenarios/ and the page's earlier examples.
    const files = new Map(shippedFiles.map(([name, text]) => [`scenarios/${name}`, text]));
    return sectionsOf(page, markdown, {
      addressOf(file, anchor) {
        const text = texts.get(file);
        return text && `${file}#${anchor ?? titleAnchor(text)}`;
      },
      shipped(file) {
        const project = shipped.find(({ main }) => file === `../scenarios/${main}`);
        return project && numberOf(project);
      },
      spelledOut(name, text) {
        files.set(name, text);
        return numberOf(completed({ main: name, files: { [name]: text } }, (other) => files.get(other)));
      },
    });
  });
  return { pages, examples };
}

/** The manual that the studio carries, from the folder of the docs. */
export const manualOf = (folder: string, shipped: Project[]): Contents =>
  manualFrom(new Map(PAGES.map((page) => [page, withPlainLines(readFileSync(join(folder, page), "utf8"))])), shipped);
