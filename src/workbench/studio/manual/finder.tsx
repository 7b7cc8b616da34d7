import { useMemo } from "preact/hooks";
import { linkTo, type Section } from "./contents.ts";
import { search } from "./search.ts";

// The two ways to find a section.

export function PageList({ pages }: { pages: Section[][] }) {
  return (
    <>
      <h1>The manual</h1>
      <p>
        New here? Start with the first page. Each whole example has a button that opens it in the editor. Commands are
        for a terminal, so they are folded away: the studio works out the answer as you type.
      </p>
      <p>In the editor, point at a word or at dice to see what they mean, or press F1.</p>
      <ul class="found">
        {pages.map(([title, ...sections]) => (
          <li>
            <a {...linkTo(title.address)}>{title.heading}</a>
            <div class="quiet">
              {sections.map((section, place) => [
                place > 0 && " · ",
                <a {...linkTo(section.address)}>{section.heading}</a>,
              ])}
            </div>
          </li>
        ))}
      </ul>
    </>
  );
}

function textOf({ html }: Section): string {
  const { body } = new DOMParser().parseFromString(html, "text/html");
  for (const element of body.querySelectorAll("h1, h2, h3, h4, button, details")) element.remove();
  return (body.textContent ?? "").replace(/\s+/g, " ").trim();
}

export function SearchResults({ pages, query }: { pages: Section[][]; query: string }) {
  const sections = useMemo(
    () => pages.flatMap((page) => page.map((one) => ({ ...one, text: textOf(one), title: page[0].heading }))),
    [pages],
  );
  const hits = search(sections, query);
  if (hits.length === 0) return <p role="status">No section has all of those words. Try fewer, or others.</p>;
  return (
    <ul class="found">
      {hits.map(({ found, excerpt: [before, match, after] }) => (
        <li>
          <a {...linkTo(found.address)}>{found.heading}</a>{" "}
          {found.title !== found.heading && <span class="quiet">in {found.title}</span>}
          <div class="quiet">
            {before}
            <mark>{match}</mark>
            {after}
          </div>
        </li>
      ))}
    </ul>
  );
}
