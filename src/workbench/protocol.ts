import type { Story } from "../analysis/explain/explain.ts";
import type { Chart } from "../report/article.ts";
import type { Target } from "../report/page/targets.tsx";
import type { SearchArticle } from "../report/search-article.ts";
import type { Progress } from "../runner/runner.ts";
import type { Problem } from "../scenario/problems.ts";
import type { Figure, Result } from "../stats/result.ts";
import type { Section } from "./controls.ts";
import type { Change } from "./text/change.ts";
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
  article: SearchArticle;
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

/** A figure of one case. */
export interface Reading extends Figure {
  case: string;
}

/** What the commands `sensitivity` and `tune` answer. */
export type Search =
  | { kind: "sensitivity"; reading: Reading }
  | {
      kind: "tune";
      /** Each setting's path, and the values to try, as they are typed for a sweep. */
      vary: [path: string, values: string][];
      /** Without one, it works towards the file's targets. */
      aim?: { reading: Reading; want: "lowest" | "highest" | { closestTo: string } };
    };

/** What a search found, in the command's words. */
export interface Found extends Pick<AnalysisPage, "article" | "charts"> {
  /** A tuning's best values. */
  winner?: Change[];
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
  /** Asks for a search in place of a result. */
  search?: Search;
}

export type Reply =
  /** In a stall the worker fell silent or never started, so the scenario may be sound. */
  | { kind: "problems"; problems: Problem[]; isStall?: true }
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
  | ({ kind: "progress" } & Progress)
  | { kind: "found"; found: Found }
  /** Asks the page to start a further worker on each port, and to stop them when the request is done or dropped. */
  | { kind: "helpers"; ports: MessagePort[] }
  | { kind: "done" };
