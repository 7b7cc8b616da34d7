import "./register-hooks.ts";
import { afterAll, afterEach } from "vitest";
import { chores } from "./chores.ts";

// A helper is loaded once for many files of tests, so a hook of its own would serve only the first. This runs for each.

for (const chore of chores.beforeFile) chore();
afterEach(() => Promise.all(chores.afterTest.map((chore) => chore())));
afterAll(() => Promise.all(chores.afterFile.map((chore) => chore())));
