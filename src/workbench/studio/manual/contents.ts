import type { Project } from "../../text/project.ts";

/** A heading, and all up to the next one. */
export interface Section {
  /** The page's file and the heading's anchor, as in `lists.md#decks`. */
  address: string;
  heading: string;
  /** Made by the build, from docs/ alone. */
  html: string;
}

/** The pages of docs/ that the studio carries. A page's first section has its title. */
export interface Contents {
  pages: Section[][];
  examples: Project[];
}

/** The attributes of a link to a section or an example. The manual follows it, so the page's address stays as it is. */
export const linkTo = (address?: string, example?: number) => ({
  href: "#",
  "data-to": address,
  "data-example": example,
});
