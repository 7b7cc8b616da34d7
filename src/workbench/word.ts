/** A key that a scenario may write. In its path, * stands for a name or a place in a list. */
export interface Word {
  path: string[];
  /** What it has between backticks is code. */
  meaning?: string;
  values?: string[];
  /** The value that a setting has unless it is given one. */
  default?: string;
  /** It belongs to rule text itself, and is no key. */
  ofRules?: "function" | "keyword";
}
