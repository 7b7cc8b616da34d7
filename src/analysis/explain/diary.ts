import type { FaceDice } from "../../dice/face-dice.ts";
import { NotedDice } from "../../dice/noted-dice.ts";
import { OutOfDice } from "../../dice/scripted-dice.ts";
import type { Game } from "../../engine/model/game.ts";
import { tidy } from "../../engine/model/histogram.ts";
import { COUNTER_PARTS } from "../../engine/model/step/ledger.ts";
import { playerOf } from "../../engine/model/step/play.ts";
import type { State } from "../../engine/model/system.ts";
import type { Ending } from "../../engine/model/totals.ts";
import { capitalized, singular } from "../../words.ts";

type Event = { sides: number; faces: number[] } | string;

/** What one track did in one step. */
interface Entry {
  t: number;
  track?: string;
  events: Event[];
  changes: string[];
}

const told = (value: State[string]) => (typeof value === "number" ? tidy(value) : value);

const isList = (value: State[string]) => typeof value === "string" && /^\[.*\]$/.test(value);

/** "die 20 → 12" for each of a rule's own fields that differs. */
export const changesBetween = (before: State, after: State): string[] =>
  Object.keys(after)
    .filter((field) => before[field] !== after[field])
    .map((field) =>
      isList(after[field])
        ? `${field} is now ${after[field]}`
        : `${field} ${told(before[field])} → ${told(after[field])}`,
    );

const inWords = (event: Event) =>
  typeof event === "string" ? event : `d${event.sides} shows ${event.faces.join(", ")}`;
const speaks = ({ events }: Entry) => events.some((event) => typeof event === "string");

const MOST_FOLDED_FACES = 24;

/** The faces of some uneventful steps, if they are few and all on one die. */
function foldedFaces(entries: Entry[]): string {
  const rolls = entries.flatMap(({ events }) => events).filter((event) => typeof event === "object");
  const faces = rolls.flatMap((roll) => roll.faces);
  const simple =
    rolls.length > 0 && rolls.every(({ sides }) => sides === rolls[0].sides) && !entries.some(({ track }) => track);
  if (!simple) return "";
  return ` (${inWords({ sides: rolls[0].sides, faces: faces.slice(0, MOST_FOLDED_FACES) })}${faces.length > MOST_FOLDED_FACES ? ", …" : ""})`;
}

function linesOf(game: Game, entries: Entry[], fold: boolean, isSilent: boolean): string[] {
  // A rule that says nothing is told by how its state changes.
  if (isSilent) for (const entry of entries) entry.events.push(...entry.changes);
  const steps: Entry[][] = [];
  for (const entry of entries) if (steps.at(-1)?.[0].t !== entry.t || !steps.at(-1)?.push(entry)) steps.push([entry]);

  const lines: string[] = [];
  for (let index = 0; index < steps.length; index++) {
    const { t } = steps[index][0];
    let end = index;
    while (fold && end < steps.length && !steps[end].some(speaks)) end++;
    const quiet = steps.slice(index, end).flat();
    const faces = foldedFaces(quiet);
    const hidesRolls = isSilent && !faces && quiet.some(({ events }) => events.length > 0);
    if (end - index > 1 && !(hidesRolls && end - index <= MOST_FOLDED_FACES)) {
      lines.push(`${capitalized(game.unit)} ${t}–${steps[end - 1][0].t}: nothing${faces}`);
      index = end - 1;
      continue;
    }
    const shown = steps[index].filter(
      (entry) => speaks(entry) || ((!fold || isSilent || !entry.track) && entry.events.length > 0),
    );
    const parts = shown.map(
      (entry) =>
        `${entry.track ? `${entry.track}: ` : ""}${entry.events.map(inWords).join(", ")}${speaks(entry) ? "" : ", nothing"}`,
    );
    const heading =
      t === 0 ? "At the start" : t > game.steps ? "At the end" : `${capitalized(singular(game.unit))} ${t}`;
    lines.push(
      ...(parts.length > 1
        ? [`${heading}:`, ...parts.map((part) => `  ${part}`)]
        : [`${heading}: ${parts[0] ?? "nothing"}`]),
    );
  }
  return lines;
}

/** Plays one trial and tells it. There is no ending if scripted dice run out first. */
export function diary(
  game: Game,
  real: FaceDice,
  fold: boolean,
): { lines: string[]; ending?: Ending; stopped?: string } {
  let events: Event[] = [];
  const dice = new NotedDice(real, (face, sides) => {
    const last = events.at(-1);
    if (typeof last === "object" && last.sides === sides) last.faces.push(face);
    else events.push({ sides, faces: [face] });
  });
  const ledger = game.ledger();
  let isSilent = true;
  const counted = [...ledger.counts];
  const newlyCounted = () =>
    game.metrics.flatMap(({ name, source, own }) => {
      if (source.kind !== "counter" || own) return [];
      const amount = (ledger.counts[source.counter] - counted[source.counter]) / COUNTER_PARTS;
      counted[source.counter] = ledger.counts[source.counter];
      return amount === 0 ? [] : `${name} ${amount > 0 ? "+" : ""}${amount}`;
    });
  const entries: Entry[] = [];
  const latest: { held: unknown; seen: State }[] = [];
  let next = { t: 0, track: 0 };
  /** Whose turn it is, where several share a track. */
  let member: string | undefined;
  const nameOf = (track: number) => member ?? (game.tracks.length > 1 ? game.tracks[track].name : undefined);

  /** Ends what a track or one of its members has done. */
  function close(t: number, track: number, held: unknown, isNeeded: boolean): void {
    const fields = Object.entries(game.tracks[track].view(held));
    const seen = Object.fromEntries(
      fields.filter(([field]) => !game.text?.hidden?.includes(field.replace(/^.*\./, ""))),
    );
    const own = (change: string) =>
      member && change.startsWith(`${member}.`) ? change.slice(member.length + 1) : change;
    const changes = t > 0 ? [...changesBetween(latest[track].seen, seen).map(own), ...newlyCounted()] : [];
    if (isNeeded || events.length + changes.length > 0) entries.push({ t, track: nameOf(track), events, changes });
    latest[track] = { held, seen };
    events = [];
  }
  ledger.say = (text, manner) => {
    isSilent &&= manner !== undefined;
    if (manner === "turn") {
      close(next.t, next.track, latest[next.track].held, false);
      member = text || undefined;
    } else events.push(text);
  };
  try {
    const playTrial = playerOf(game, dice, ledger, (track, t, held) => {
      close(t, track, held, t > 0);
      next = track + 1 < game.tracks.length ? { t, track: track + 1 } : { t: t + 1, track: 0 };
    });
    const ending = playTrial();
    return { lines: linesOf(game, entries, fold, isSilent), ending };
  } catch (error) {
    if (!(error instanceof OutOfDice)) throw error;
    if (events.length > 0)
      entries.push({ t: next.t, track: nameOf(next.track), events: [...events, "…"], changes: [] });
    return { lines: linesOf(game, entries, fold, isSilent), stopped: error.message };
  }
}
