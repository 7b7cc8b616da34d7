/** A key that a scenario may write. In its path, * stands for a name or a place in a list. */
export interface Word {
  path: string[];
  meaning?: string;
  values?: string[];
  /** It belongs to rule text itself, and is no key. */
  isOfRules?: boolean;
}
