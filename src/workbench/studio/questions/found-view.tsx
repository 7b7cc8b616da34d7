import type { ComponentChildren } from "preact";
import { printable } from "../../../report/article.ts";
import { Findings } from "../../../report/page/parts.tsx";
import type { Found } from "../../protocol.ts";
import { SearchChart, searchTable } from "../../ui/search-parts.tsx";
import { useWidth } from "../../ui/use-width.ts";

/** What a search found, in the command's words, chart and table. The children follow the answer. */
export function FoundView({ found, children }: { found: Found; children?: ComponentChildren }) {
  const [column, width] = useWidth();
  const { article, charts } = found;
  return (
    <article class="found" ref={column}>
      <p class="answer" role="status">
        {printable(article.answer)}
      </p>
      {children}
      <Findings article={article} />
      <SearchChart charts={charts} width={width} />
      {article.tables.map((table) => searchTable(article, width)(table, found.winner ? "candidates" : "sensitivity"))}
      <p class="quiet">{printable(article.method)}</p>
    </article>
  );
}
