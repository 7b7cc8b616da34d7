import { RuleFault } from "../../errors.ts";
import { grouped, plural } from "../../words.ts";
import type { Scalar } from "../syntax/tree.ts";
import { type List, sort } from "./items.ts";
import { howMany, matches } from "./lists.ts";

/** A sorted list that is drawn from. One that can be in few ways remembers what each draw leaves, so that most make no list. */
interface Deck extends List {
  /** By the place of a card. Null where the deck can be in too many ways. */
  [RESTS]?: (Deck | undefined)[] | null;
}

const RESTS = Symbol();
const MOST_WAYS = 20_000;
/** The cards in all the decks that are remembered. */
const MOST_CARDS = 2_000_000;
let known = { decks: new Map<string, Deck>(), ofList: new WeakMap<List, Deck>(), cards: 0 };

function forget(): void {
  for (const deck of known.decks.values()) deck[RESTS]?.fill(undefined);
  known = { decks: new Map(), ofList: new WeakMap(), cards: 0 };
}

function remembered(sorted: List): Deck {
  const key = JSON.stringify(sorted);
  let deck = known.decks.get(key);
  if (!deck) {
    if (known.cards > MOST_CARDS) forget();
    deck = Object.assign([...sorted], { [RESTS]: sorted.map(() => undefined) });
    known.decks.set(key, deck);
    known.cards += deck.length + 16;
  }
  return deck;
}

function unremembered(sorted: Deck): Deck {
  sorted[RESTS] = null;
  return sorted;
}

/** A list as a deck, which has no order. */
export function deckOf(list: Deck): Deck {
  if (list.length === 0) throw new RuleFault("it draws from an empty deck. To reshuffle, assign the full list again");
  if (list[RESTS] !== undefined) return list;
  let deck = known.ofList.get(list);
  if (!deck) {
    const sorted = sort(list);
    const ways = (matches(sorted) as number[]).reduce((product, copies) => product * (copies + 1), 1);
    deck = ways > MOST_WAYS ? unremembered([...sorted]) : remembered(sorted);
    known.ofList.set(list, deck);
  }
  return deck;
}

/** What is left of a deck once the card at this place is drawn. */
export function rest(sorted: List, place: number): List {
  const deck = deckOf(sorted);
  return deck[RESTS]?.[place] ?? restAfresh(deck, place);
}

function restAfresh(deck: Deck, place: number): Deck {
  const [rests, left] = [deck[RESTS], deck.toSpliced(place, 1)];
  if (!rests) return unremembered(left);
  rests[place] = remembered(left);
  return rests[place];
}

export const cardAt = (deck: List, place: number): Scalar => deck[place];

/** A number of cards to draw. */
export function drawable(count: number, deck: List): number {
  if (howMany(count) <= deck.length) return count;
  throw new RuleFault(`it draws ${plural(count, "item")} from a deck of ${grouped(deck.length)}`);
}
