import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { runInThisContext } from "node:vm";
import { listen } from "../../engine/model/heartbeat.ts";
import { withoutMathRandom } from "../../engine/model/module/audit.ts";
import { RuleFault } from "../../errors.ts";
import { LIMITS } from "../../limits.ts";
import type { Place } from "../../place.ts";
import * as api from "../../rule-api.ts";
import { asSystem, blamed, type Rulebook } from "../rulebook.ts";
import { withoutStdout } from "./rule-output.ts";
import { readText } from "./text-file.ts";

/** How long a rule's own code may keep a processor without coming back. */
export const PATIENCE_SECONDS = 5;

/** The time that this process has spent on processors. Unlike the clock, it does not run while others have them. */
export function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

export const neverReturns = (): RuleFault =>
  new RuleFault(`it ran for ${PATIENCE_SECONDS} seconds without returning. Does a loop never end?`);

const WORK = Symbol.for("whetstone.work");

/**
 * Only a timeout by the clock can stop this thread. Work that it stops before the rule has had its time, as on a busy
 * machine or in a long solve, is begun again with twice as long.
 */
export function withinPatience<T>(work: () => T, seconds = PATIENCE_SECONDS): T {
  for (let timeout = Math.ceil(1200 * seconds); ; timeout *= 2) {
    let lastBeat = cpuSeconds();
    const stop = listen(() => {
      lastBeat = cpuSeconds();
    });
    Reflect.set(globalThis, WORK, work);
    try {
      return runInThisContext('globalThis[Symbol.for("whetstone.work")]()', { timeout });
    } catch (error) {
      if ((error as NodeJS.ErrnoException | undefined)?.code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
      if (cpuSeconds() - lastBeat >= seconds) throw neverReturns();
    } finally {
      stop();
      Reflect.deleteProperty(globalThis, WORK);
    }
  }
}

/** Loads a user's rule, afresh. Wherever it lies, its `whetstone` is the one that is running. */
export function loadRuleModule(file: string, at: Place, watch = withinPatience): Rulebook {
  const { createJiti } = createRequire(import.meta.url)("jiti") as typeof import("jiti");
  const { transform } = createJiti(import.meta.url, { fsCache: false }).options;
  const jiti = createJiti(import.meta.url, {
    // jiti's own interop wraps each module in a Proxy, which makes hot loops 40 times slower. Babel's costs nothing.
    interopDefault: false,
    transform: (options) => (transform as NonNullable<typeof transform>)({ ...options, interopDefault: true }),
    // jiti's usual cache would hand back what it compiled without that.
    fsCache: join(tmpdir(), `whetstone-rules-${process.getuid?.() ?? ""}`),
    moduleCache: false,
    virtualModules: { whetstone: api },
  });
  const guard = <T>(work: () => T): T => {
    try {
      return withoutStdout(() => withoutMathRandom(() => watch(work)));
    } catch (error) {
      throw blamed(error, file, false);
    }
  };
  const source = readText(file, at, LIMITS.fileBytes);
  const system = guard(() =>
    asSystem(
      (jiti.evalModule(source, { filename: resolve(file), forceTranspile: true }) as { default?: unknown }).default,
    ),
  );
  return { system, reference: file, trusted: false, guard };
}
