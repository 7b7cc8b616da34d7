import type { Dice } from "../../../dice/dice.ts";
import { RuleFault } from "../../../errors.ts";
import { unknownWord } from "../../../words.ts";
import type { State, Track, Turn } from "../system.ts";

// Slips that JavaScript lets pass in a rule module, and that would otherwise give a wrong figure in silence.

const TURN_KEYS = ["phase", "pool", "count", "repeat", "choose", "say"];

function checkTarget(call: string, target: unknown, sides: number): void {
  if (typeof target !== "number" || Number.isNaN(target))
    throw new RuleFault(
      `it gave ${call} the target ${JSON.stringify(target)?.replace("null", String(target))}, which is no number`,
    );
  if (target > 0 && target < 1)
    throw new RuleFault(
      `it gave ${call} the target ${target}, which no face of a d${sides} meets. A target counts faces: write 35% as dice.chance(35, 100)`,
    );
}

/** `onDoubt` hears of calls that have a meaning, but perhaps not the intended one. */
function checkedDice(dice: Dice, onDoubt?: (doubt: string) => void): Dice {
  return {
    showFaces: dice.showFaces,
    pool: (pool) => dice.pool(pool),
    event: (roll, spread) => dice.event(roll, spread),
    roll(sides, ...more: unknown[]) {
      if (more.length === 0) return dice.roll(sides);
      throw new RuleFault('it gave dice.roll more than the number of sides. For several dice, write dice.sum("2d6")');
    },
    sum(notation, ...more: unknown[]) {
      if (more.length === 0) return dice.sum(notation);
      throw new RuleFault('it gave dice.sum more than one argument. Write the dice as text: dice.sum("2d6+1")');
    },
    chance(n, outOf) {
      checkTarget("dice.chance", n, outOf);
      if (n > 0 && n < outOf && !Number.isInteger(n))
        onDoubt?.(
          "The rule gives dice.chance a fraction, which counts as the whole face below it: 12.5 of 100 is 12%.",
        );
      return dice.chance(n, outOf);
    },
    band(sides, cuts) {
      if (!Array.isArray(cuts)) throw new RuleFault("it gave dice.band no list of cuts, such as [5, 50]");
      for (const cut of cuts) checkTarget("dice.band", cut, sides);
      if (cuts.some((cut, index) => cut < cuts[index - 1]))
        onDoubt?.("The rule gives dice.band cuts that fall, so a band is empty. Each cut is a band's highest face.");
      return dice.band(sides, cuts);
    },
  };
}

const isPlain = (value: unknown) => value === null || ["number", "string", "boolean"].includes(typeof value);

function checkDecision(name: unknown, options: unknown, sees: unknown = {}): void {
  const usage = 'as in turn.choose("keep", [true, false], { roll })';
  if (typeof name !== "string" || !Array.isArray(options) || typeof sees !== "object" || !sees || Array.isArray(sees))
    throw new RuleFault(`turn.choose takes a name, a list of options and what the player sees, ${usage}`);
  if (![...options, ...Object.values(sees).map((seen) => seen ?? null)].every(isPlain))
    throw new RuleFault(
      `the options of the decision "${name}", and what it sees, can only be numbers, text, booleans and null, ${usage}`,
    );
}

function checkReturned(name: string, returned: unknown, state: State): void {
  if (typeof returned !== "object" || returned === null || returned === state) return;
  if ("then" in returned || ("next" in returned && Symbol.iterator in returned))
    throw new RuleFault(`\`${name}\` must be a plain function, not async or a generator`);
  if (Object.entries(returned).some(([field, value]) => field in state && state[field] !== value))
    throw new RuleFault(`\`${name}\` returns a new state, which would be ignored. Change the state that it is handed`);
}

/** The same track, refusing what the contract does not allow. It is slower, so only tables and the audit play it. */
export function checkedTrack(
  track: Track<State, unknown>,
  hasPool: boolean,
  onDoubt?: (doubt: string) => void,
): Track<State, unknown> {
  const checked = (name: "step" | "finish") => (state: State, dice: Dice, turn: Turn<unknown>) => {
    let current = dice;
    const inner: Turn<unknown> = {
      phase: turn.phase,
      say: turn.say,
      count: (metric, amount) => turn.count(metric, amount),
      pool: {
        spend: turn.pool.spend,
        has(amount) {
          if (hasPool) return turn.pool.has(amount);
          throw new RuleFault("it asks turn.pool.has, but its model has no `pool`");
        },
      },
      choose(name, options, sees) {
        checkDecision(name, options, sees);
        return turn.choose(name, options, sees);
      },
      repeat(handed, round) {
        if (typeof handed !== "object" || typeof round !== "function")
          throw new RuleFault("turn.repeat takes the dice and a function: turn.repeat(dice, (dice, made) => …)");
        const outer = current;
        const made = turn.repeat(outer, (own, made) => {
          current = own;
          const again = round(checkedDice(own, onDoubt), made);
          if (again === undefined)
            throw new RuleFault("a round of turn.repeat returned nothing. Return true to go on, or false to stop");
          return again;
        });
        current = outer;
        return made;
      },
    };
    checkReturned(name, track[name]?.(state, checkedDice(dice, onDoubt), Object.setPrototypeOf(inner, NO_MORE)), state);
  };
  return { ...track, step: checked("step"), finish: track.finish && checked("finish") };
}

/** What lies behind a turn's own keys. A step has no clock, so `turn.t` is the usual guess. */
const NO_MORE = new Proxy(
  {},
  {
    get(plain, key) {
      if (typeof key === "symbol" || key in plain || key === "toJSON") return Reflect.get(plain, key);
      const hint = "A step sees the time only through `phase(t)`";
      throw new RuleFault(`it reads turn.${key}: ${unknownWord("key", key, TURN_KEYS)} ${hint}`);
    },
  },
);
