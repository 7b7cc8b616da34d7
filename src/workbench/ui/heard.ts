import type { Target } from "../../report/page/targets.tsx";
import type { Problem } from "../../scenario/problems.ts";
import type { Result } from "../../stats/result.ts";
import type { Reply } from "../protocol.ts";
import type { Change } from "../text/change.ts";
import type { Project } from "../text/project.ts";
import type { Word } from "../word.ts";
import { type Parts, partsIn } from "./change-words.ts";

type ReplyOf<Kind> = Extract<Reply, { kind: Kind }>;

/** What a reply is about. Without changes, it is the scenario as its author left it. */
export interface Subject {
  project?: Project;
  changes: Change[];
}

export interface Figures extends Subject {
  result: Result;
  /** As the worker wrote it, with names in their order. */
  json?: string;
  final: boolean;
}

/** The latest of each thing that the worker has said. Each stays until there is a newer one, and knows its subject. */
export interface Heard {
  words: Word[];
  controls?: Subject & ReplyOf<"controls">;
  /** The controls, and the figures, with no changes. */
  original?: { project?: Project; parts: Parts };
  before?: Figures;
  figures?: Figures;
  judged?: Subject & { targets: Target[]; problems: Problem[] };
  refused?: Subject & ReplyOf<"problems">;
  story?: Subject & ReplyOf<"story">;
  /** How far a long solve has come. Any other reply ends it. */
  solving?: Subject & { states: number };
}

export function afterReply(earlier: Heard, reply: Reply, subject: Subject): Heard {
  const heard = earlier.solving ? { ...earlier, solving: undefined } : earlier;
  const isUnchanged = subject.changes.length === 0;
  switch (reply.kind) {
    case "words":
      return { ...heard, words: reply.words };
    case "controls": {
      const original = { project: subject.project, parts: partsIn(reply.sections) };
      return { ...heard, controls: { ...subject, ...reply }, original: isUnchanged ? original : heard.original };
    }
    case "result": {
      const figures = { ...subject, result: JSON.parse(reply.result), json: reply.result, final: reply.final };
      return { ...heard, figures, before: isUnchanged ? figures : heard.before, refused: undefined };
    }
    case "problems": {
      const hasNoControls = isUnchanged && heard.original?.project !== subject.project;
      const original = hasNoControls ? { project: subject.project, parts: new Map() } : heard.original;
      return { ...heard, original, refused: { ...subject, ...reply } };
    }
    case "targets":
      return { ...heard, judged: { ...subject, ...reply } };
    case "story":
      return { ...heard, story: { ...subject, ...reply } };
    case "working":
      return reply.states ? { ...heard, solving: { ...subject, states: reply.states } } : heard;
    default:
      return heard;
  }
}
