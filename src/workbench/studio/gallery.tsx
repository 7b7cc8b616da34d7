import { useLayoutEffect, useState } from "preact/hooks";
import { printable } from "../../report/article.ts";
import { listed } from "../../words.ts";
import type { Example, StudioPage } from "../protocol.ts";
import { childOf, rootOf, scalarText } from "../text/locate.ts";
import type { Project } from "../text/project.ts";
import { forget, type Kept, keptWork, newWork, type Work } from "./storage.ts";

const titleOf = ({ main, files }: Project) => scalarText(childOf(rootOf(files[main]), "title")?.node) || main;

function Card({ title, about, system, open }: Omit<Example, "project"> & { open(): void }) {
  return (
    <button type="button" class="card" onClick={open}>
      <strong>{printable(title)}</strong>
      <span>{printable(about)}</span>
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
  const cards = (some: Example[]) => (
    <ul class="cards">
      {some.map((example) => (
        <li>
          <Card {...example} open={() => open(newWork(example.project))} />
        </li>
      ))}
    </ul>
  );
  const remove = (work: Kept) => {
    if (!confirm(`Forget "${titleOf(work.project)}"? Unless you have saved it as a file, it is gone for good.`)) return;
    forget(work);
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
              open={() => open(work)}
            />
            <button type="button" class="icon remove" aria-label="Forget" title="Forget" onClick={() => remove(work)}>
              ✕
            </button>
          </li>
        ))}
      </ul>
      <h2>Examples</h2>
      {cards(examples)}
      <h2>Start afresh</h2>
      {cards(starters)}
      {leftOut.length > 0 && (
        <p class="quiet">
          The studio never loads a rule that is written as a program, so it leaves out{" "}
          {listed(
            leftOut.map((title) => `"${title}"`),
            "and",
          )}
          . The command <code>whetstone run</code> takes those too.
        </p>
      )}
    </main>
  );
}
