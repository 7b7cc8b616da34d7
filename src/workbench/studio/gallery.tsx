import { useLayoutEffect, useState } from "preact/hooks";
import { printable } from "../../report/article.ts";
import { Prose } from "../../report/page/prose.tsx";
import { listed } from "../../words.ts";
import type { Example, StudioPage } from "../protocol.ts";
import { childOf, rootOf, scalarText } from "../text/locate.ts";
import { isSameProject, type Project } from "../text/project.ts";
import { forget, type Kept, keptWork, newWork, type Work } from "./storage.ts";
import { forgetVisit } from "./visits.ts";

const titleOf = ({ main, files }: Project) => scalarText(childOf(rootOf(files[main]), "title")?.node) || main;

interface CardProps extends Omit<Example, "project"> {
  /** What the reader should know before opening it. */
  mark?: string;
  open(): void;
}

function Card({ title, about, system, mark, open }: CardProps) {
  return (
    <button type="button" class="card" onClick={open}>
      <strong>{printable(title)}</strong>
      <span>
        <Prose text={about} />
      </span>
      {mark && <mark>{mark}</mark>}
      <small>{printable(system)}</small>
    </button>
  );
}

interface GalleryProps extends StudioPage {
  open(work: Work): void;
  onForget(): void;
}

/** What the studio opens on: the reader's own work, the examples by their questions, and blank starts. */
export function Gallery({ examples, starters, leftOut, open, onForget }: GalleryProps) {
  const [kept, setKept] = useState(keptWork);
  useLayoutEffect(() => {
    const refresh = () => setKept(keptWork());
    addEventListener("storage", refresh);
    return () => removeEventListener("storage", refresh);
  }, []);
  const freshCard = (example: Example) => (
    <li>
      <Card {...example} open={() => open(newWork(example.project))} />
    </li>
  );
  const exampleCard = (example: Example) => {
    const { project } = example;
    const edited = kept.find((work) => work.project.main === project.main && !isSameProject(work.project, project));
    if (!edited) return freshCard(example);
    return (
      <li class="edited">
        <Card {...example} mark="Opens with your changes" open={() => open(edited)} />
        <button type="button" class="icon original" onClick={() => open(newWork(project))}>
          Start from the original
        </button>
      </li>
    );
  };
  const remove = (work: Kept) => {
    if (!confirm(`Forget "${titleOf(work.project)}"? Unless you have saved it as a file, it is gone for good.`)) return;
    forget(work);
    forgetVisit(work);
    onForget();
    setKept(keptWork());
  };
  return (
    <main class="gallery">
      <h1>What do you want to know about your rules?</h1>
      <p class="answer">
        Pick the question nearest to yours, and change it. It all runs in this page, and nothing is sent anywhere.
      </p>
      {kept.length > 0 && <h2>Your work</h2>}
      <ul class="cards" id="kept">
        {kept.map((work) => (
          <li key={work.id}>
            <Card
              title={titleOf(work.project)}
              about={`Last changed ${new Date(work.time).toLocaleString()}`}
              system={work.project.main}
              mark={work.hasFile ? undefined : "Never saved to a file"}
              open={() => open(work)}
            />
            <button type="button" class="icon remove" aria-label="Forget" title="Forget" onClick={() => remove(work)}>
              ✕
            </button>
          </li>
        ))}
      </ul>
      <h2>Examples</h2>
      <ul class="cards">{examples.map(exampleCard)}</ul>
      <h2>Start afresh</h2>
      <ul class="cards">{starters.map(freshCard)}</ul>
      {leftOut.length > 0 && (
        <p class="quiet">
          The studio never loads a rule that is written as a program, so it leaves out{" "}
          {listed(
            leftOut.map((title) => `"${title}"`),
            "and",
          )}
          .
        </p>
      )}
    </main>
  );
}
