import { PATIENCE_SECONDS } from "../limits.ts";

/** In milliseconds: between looks, for one look, and the shortest gap in which other programs must have run. */
const [TICK, LOOK, GAP] = [1000, 40, 2];

/** A browser that blurs its clock shows nothing but gaps, and must still stop an endless loop in the end. */
const LEAST_SHARE = 0.1;

/** The share of a processor that a busy thread gets just now. A page is told no such thing, so this one is busy for a moment. */
function shareOfProcessor(): number {
  const started = performance.now();
  let [last, running] = [started, 0];
  while (last - started < LOOK) {
    const now = performance.now();
    if (now - last < GAP) running += now - last;
    last = now;
  }
  return Math.max(LEAST_SHARE, running / (last - started));
}

/** Calls `giveUp` once a worker can have had `PATIENCE_SECONDS` of a processor's time. Returns a timer to clear. */
export function afterPatience(giveUp: () => void): number {
  let spent = 0;
  return window.setInterval(() => {
    spent += TICK * shareOfProcessor();
    if (spent >= 1000 * PATIENCE_SECONDS) giveUp();
  }, TICK);
}
