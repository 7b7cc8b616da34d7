type Chore = () => unknown;

/** What the helpers must do after each test, and after each file of tests. */
export const chores = { afterTest: [] as Chore[], afterFile: [] as Chore[] };
