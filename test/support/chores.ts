type Chore = () => unknown;

/** What the helpers must do before and after each file of tests, and after each test. */
export const chores = { beforeFile: [] as Chore[], afterTest: [] as Chore[], afterFile: [] as Chore[] };
