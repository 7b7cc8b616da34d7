import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { lazily } from "../../../lazily.ts";
import type { Project } from "../../text/project.ts";
import { embedded } from "../../ui/embedded.ts";
import type { Contents } from "./contents.ts";
import { PageList, SearchResults } from "./finder.tsx";

/** A search, a section, or with neither the list of pages. */
interface Visit {
  query?: string;
  address?: string;
  /** How far the reader has scrolled, once they have. */
  scrollTop?: number;
}

const contents = lazily(() => embedded<Contents>("manual"));

/** The way that the reader came, which outlasts closing the manual and opening other work. */
let keptTrail: Visit[] = [{}];

interface ReaderProps {
  open(project: Project): void;
  close(): void;
}

/** The open manual. It has its own Back, as the page's address belongs to the studio. */
export function Reader({ open, close }: ReaderProps) {
  const { pages, examples } = contents();
  const [trail, setTrail] = useState(keptTrail);
  keptTrail = trail;
  const visit = trail[trail.length - 1];
  const page = pages.find((sections) => sections.some(({ address }) => address === visit.address));
  const scroller = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    const element = scroller.current as HTMLElement;
    const section = element.querySelector<HTMLElement>(`[data-address="${visit.address}"]`);
    element.scrollTop = visit.scrollTop ?? section?.offsetTop ?? 0;
    if (visit.query === undefined) element.focus({ preventScroll: true });
  }, [visit]);

  const follow = (event: MouseEvent) => {
    const link = (event.target as Element).closest<HTMLElement>("[data-to], [data-example]");
    if (!link) return;
    event.preventDefault();
    const { to, example } = link.dataset;
    if (to) setTrail([...trail, { address: to }]);
    else open(examples[Number(example)]);
  };
  const find = (query: string) => setTrail([...(visit.query === undefined ? trail : trail.slice(0, -1)), { query }]);
  const query = visit.query ?? "";
  return (
    <section class="manual" aria-label="The manual" onKeyDown={({ key }) => key === "Escape" && close()}>
      <div class="manual-bar">
        <button type="button" disabled={trail.length === 1} onClick={() => setTrail(trail.slice(0, -1))}>
          Back
        </button>
        <button type="button" onClick={() => setTrail([...trail, {}])}>
          Contents
        </button>
        <input
          type="search"
          aria-label="Search the manual"
          placeholder="Search"
          value={query}
          onInput={({ currentTarget }) => find(currentTarget.value)}
        />
        <button type="button" onClick={close}>
          Close
        </button>
      </div>
      {/* biome-ignore lint/a11y: the clicks are those of the links and buttons inside, which keys make too */}
      <div
        class="manual-text"
        tabIndex={-1}
        ref={scroller}
        onClick={follow}
        onScroll={({ currentTarget }) => Object.assign(visit, { scrollTop: currentTarget.scrollTop })}
      >
        {page?.map(({ address, html }) => (
          <div key={address} data-address={address} dangerouslySetInnerHTML={{ __html: html }} />
        )) ?? (query.trim() ? <SearchResults pages={pages} query={query} /> : <PageList pages={pages} />)}
      </div>
    </section>
  );
}
