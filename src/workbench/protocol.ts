import type { Story } from "../analysis/explain/explain.ts";
import type { Article, Chart } from "../report/article.ts";
import type { Target } from "../report/page/targets.tsx";
import type { Problem } from "../scenario/problems.ts";
import type { Result } from "../stats/result.ts";
import type { Section } from "./controls.ts";
import type { Clause } from "./text/clause.ts";
import type { Project } from "./text/project.ts";
import type { Word } from "./word.ts";

/** A run's report. The page makes its words and charts from the result. */
export interface RunPage {
  kind: "run";
  result: Result;
  targets: Target[];
  notes: string[];
  command: string;
  /** Absent in a report that has no controls. */
  project?: Project;
}

/** A report that comes ready-made, with its chart at several widths, the widest first. */
export interface AnalysisPage {
  kind: "analysis";
  article: Article;
  charts: [width: number, chart: Chart][];
  command: string;
}

export interface Example {
  /** Its question. */
  title: string;
  /** The comment at the top of its file. */
  about: string;
  system: string;
  project: Project;
}

export interface StudioPage {
  kind: "studio";
  examples: Example[];
  starters: Example[];
  /** The titles of the examples that need a rule module, which the studio never loads. */
  leftOut: string[];
}

/** What the command leaves in a page for its script. */
export type PageData = RunPage | AnalysisPage | StudioPage;

export interface WorkerSource {
  /** The script that gives the worker a scenario's rule modules. */
  rules: string;
  /** Its own script, in gzip and base64. */
  packed: string;
}

export interface Request {
  /** Replies carry it back. */
  id: number;
  project: Project;
  /** The same before the controls changed it. */
  original?: Project;
  /** The page has the result already, and wants only the controls. */
  known?: boolean;
  /** Asks for a diary in place of a result. */
  story?: { case: string; percentile: number };
}

export type Reply =
  | { kind: "problems"; problems: Problem[] }
  | { kind: "words"; words: Word[] }
  /** `notes` are about the text: what it may not mean as its author did. */
  | { kind: "controls"; sections: Section[]; fixed: string[]; notes: string[]; clauses: Clause[] }
  /** The result is JSON. More follow, each sharper, until one is `final`. */
  | { kind: "result"; result: string; final: boolean }
  /** `problems` are those of the targets that do not apply. */
  | { kind: "targets"; targets: Target[]; problems: Problem[] }
  | { kind: "story"; story: Story; asked: NonNullable<Request["story"]> }
  /** The worker is alive, and has heard the request. From inside a long task it tells the `states` gone through. */
  | { kind: "working"; states?: number }
  | { kind: "done" };
