import { LIMITS } from "../../limits.ts";
import { cited, mistake } from "../source.ts";
import type { Expression, Placed, Row, Statement } from "./tree.ts";

/** What stands before a colon. */
type Head = Placed &
  (
    | { kind: "if" | "else if" | "repeat" | "while" | "table"; value: Expression }
    | { kind: "for"; name: string; value: Expression }
    | { kind: "row"; heading: Row<Expression, string>["heading"] }
    | { kind: "else" }
  );

type Table = Statement & { kind: "table" };

/** Where lines go: among statements, or among a table's rows. */
type Holder = Statement[] | Table;

export interface Line {
  indent: string;
  at: Placed["at"];
  heads: Head[];
  statement: Statement | null;
}

const notRow = (place: Placed): never =>
  mistake(
    place,
    `${cited(place)} is in a \`table\`, where each line starts with a row's heading, as in \`1-2:\` or \`else:\`.`,
  );

function openedRow(head: Head, { rows }: Table): Statement[] {
  if (head.kind !== "row" && head.kind !== "else") return notRow(head);
  if (rows.some(({ heading }) => !heading))
    mistake(head, `${cited(head)} comes after \`else:\`, which must be the last row.`);
  const body: Statement[] = [];
  rows.push({ at: head.at, text: head.text, heading: head.kind === "row" ? head.heading : undefined, body });
  return body;
}

/** Adds a head to a block, and gives what it opens. */
function opened(head: Head, block: Holder): Holder {
  if (!Array.isArray(block)) return openedRow(head, block);
  const { at, text } = head;
  const body: Statement[] = [];
  const last = block.at(-1);
  if (head.kind === "row")
    mistake(head, `${cited(head)} heads a row, but is in no table. Indent it beneath a line such as \`table d6:\`.`);
  if (head.kind === "table") {
    const table: Table = { at, text, kind: "table", value: head.value, rows: [] };
    block.push(table);
    return table;
  }
  if (head.kind === "for") block.push({ ...head, body });
  else if (head.kind === "repeat" || head.kind === "while")
    block.push({ at, text, kind: head.kind, value: head.value, body });
  else {
    const branch = { at, text, condition: head.kind === "else" ? undefined : head.value, body };
    if (head.kind === "if") block.push({ at, text, kind: "if", branches: [branch] });
    else if (last?.kind === "if" && last.branches.at(-1)?.condition) last.branches.push(branch);
    else
      mistake(head, `${cited(head)} has no \`if\` to belong to. Line it up under its \`if\`, and put \`else:\` last.`);
  }
  return body;
}

/** Nests lines by their indent. */
export function blockOf(all: Line[]): Statement[] {
  const lines = all.filter(({ heads, statement }) => statement || heads.length > 0);
  let next = 0;
  const isDeeper = (indent: string) => next < lines.length && lines[next].indent.length > indent.length;

  function fill(block: Holder, depth: number): void {
    const { indent } = lines[next];
    while (next < lines.length && lines[next].indent.length >= indent.length) {
      const line = lines[next++];
      if (!line.indent.startsWith(indent) && /\t/.test(line.indent + indent))
        mistake(line, "tabs and spaces are mixed in the indent here. Use spaces.");
      if (line.indent.length > indent.length)
        mistake(line, "this line's indent matches no block above it. Line it up, or end the line above with a colon.");
      const inner = depth + line.heads.length;
      if (inner > LIMITS.textNesting)
        mistake(line, `this nests deeper than the limit of ${LIMITS.textNesting} blocks.`);
      const body = line.heads.reduce<Holder>((outer, head) => opened(head, outer), block);
      if (line.statement) Array.isArray(body) ? body.push(line.statement) : notRow(line.statement);
      else if (isDeeper(indent)) fill(body, inner);
      else mistake(line, `nothing follows ${cited(line.heads.at(-1) as Head)}. Indent its statements beneath it.`);
    }
  }

  const block: Statement[] = [];
  if (lines.length > 0) fill(block, 0);
  if (next < lines.length) mistake(lines[next], "this line is indented less than the first. Line them up.");
  return block;
}
