import type { Dice } from "../../../dice/dice.ts";
import { metricName } from "../metrics/descriptor.ts";
import type { State, Track, Turn } from "../system.ts";
import { forwardedTurn } from "./turn.ts";

type Member = Track<State, unknown>;

/** Shows a member its own fields of the joint state under their own names. A hidden field stays hidden. */
function viewFor({ name }: Member): { keyOf(field: string): string; of(state: State): State } {
  const keys = new Map<string, string>();
  const keyOf = (field: string) => {
    if (!keys.has(field)) keys.set(field, `${field.startsWith("\0") ? "\0" : ""}${metricName(name, field)}`);
    return keys.get(field) as string;
  };
  const handler: ProxyHandler<State> = {
    get: (state, field: string) => state[keyOf(field)],
    set: (state, field: string, value) => Reflect.set(state, keyOf(field), value),
    has: (state, field: string) => keyOf(field) in state,
    deleteProperty: (state, field: string) => delete state[keyOf(field)],
    ownKeys: (state) => [...keys].flatMap(([field, key]) => (key in state ? [field] : [])),
    getOwnPropertyDescriptor: (state, field: string) => Reflect.getOwnPropertyDescriptor(state, keyOf(field)),
  };
  return { keyOf, of: (state) => new Proxy(state, handler) };
}

/** One track on which several take their steps in order, for whatever must see them all at once. They have no goal. */
export function joinedTrack(members: Member[]): Member {
  const views = members.map(viewFor);
  const playing = (part: "step" | "finish") => (state: State, dice: Dice, turn: Turn<unknown>) => {
    turn.repeat(dice, (dice, index) => {
      const { name } = members[index];
      members[index][part]?.(views[index].of(state), dice, {
        ...forwardedTurn(turn, (turn.phase as unknown[])[index]),
        choose: (decision, options, sees) => turn.choose(metricName(name, decision), options, sees),
        say: turn.say && ((text) => turn.say?.(`${name}: ${text}`)),
      });
      return index + 1 < members.length;
    });
  };
  return {
    start: () =>
      Object.fromEntries(
        members.flatMap((member, index) =>
          Object.entries(member.start()).map(([field, value]) => [views[index].keyOf(field), value]),
        ),
      ),
    phase: (t) => members.map((member) => member.phase?.(t)),
    step: playing("step"),
    finish: members.some(({ finish }) => finish) ? playing("finish") : undefined,
    measure(state) {
      const found: Record<string, number> = {};
      for (const [index, member] of members.entries())
        for (const [key, value] of Object.entries(member.measure?.(views[index].of(state)) ?? {}))
          found[metricName(member.name, key)] = value;
      return found;
    },
  };
}
