// A draft holds the cards that the player has picked so far, while copying a game. Picked cards lie
// face up, and unknown cards under them lie face down. Only the server checks the position.

import { readStored, store } from "../stored.js";
import { cardsOn, holdsOneCard, NO_CARD } from "../table/places.js";
import { UNKNOWN } from "../words.js";

export const CHECK_THE_TABLE = "Check the table against your game, and then press Start.";

/** The keys of a position that are not piles. */
const DETAILS = ["pass", "base", "direction", "seed", "swaps"];
/** Piles are picked in this order. */
const ORDER = ["tableau", "grid", "reserve", "locked", "cells", "waste", "foundations", "stock"];

/**
 * `cards` has the lowest card first. `turned` is how many of them the player has turned face down.
 * `isCounted` says that the player has given the number of unknown cards.
 * @typedef {{ cards: string[], turned: number, isCounted?: boolean }} Pile
 */

export class Draft {
  /** One for each place. @type {Pile[]} */
  piles = [];
  /** @type {Position} */
  details = {};
  /** The index of the place that gets the next card. */
  current = 0;
  /**
   * A card of that place which is to be corrected. The next card takes its place or, with
   * `inserts`, goes under it.
   * @type {{ depth: number, inserts?: boolean } | undefined}
   */
  correction;

  /** It starts from any saved draft of the game. @param {GameInfo} game @param {Terms} terms */
  constructor(game, terms) {
    this.game = game;
    this.terms = terms;
    const saved = readStored(this.#key);
    if (saved) Object.assign(this, saved);
    else this.fill({});
  }

  /** Where it is saved. It has a pile for each place, and some rules change their number. */
  get #key() {
    return `draft:${this.game.id}:${this.game.places.length}`;
  }

  get place() {
    return this.game.places[this.current];
  }

  get pile() {
    return this.piles[this.current];
  }

  get hidesCardsOfColumns() {
    return this.game.places.some(({ path, hidden }) => path[0] === "tableau" && hidden);
  }

  copy() {
    const { game, terms, piles, details } = this;
    return Object.assign(new Draft(game, terms), structuredClone({ piles, details }));
  }

  save() {
    store(this.#key, { piles: this.piles, details: this.details, current: this.current });
  }

  /** Takes over a draft of the same game under other rules, place by place. @param {Draft} other */
  takeCardsOf(other) {
    /** @param {Place} place */
    const keyOf = ({ path, rank }) => [...path, rank].join();
    const piles = new Map(other.game.places.map((place) => [keyOf(place), other.pileOn(place)]));
    const { places } = this.game;
    this.piles = places.map((place) => piles.get(keyOf(place)) ?? { cards: [], turned: 0 });
    this.details = other.details;
    const current = places.findIndex((place) => keyOf(place) === keyOf(other.place));
    this.current = current < 0 ? this.#inOrder()[0] : current;
  }

  /** @param {Position} position */
  fill(position) {
    this.correction = undefined;
    this.piles = this.game.places.map((place) => ({
      cards: cardsOn(position, place),
      turned: (place.path[0] === "tableau" && position.face_down?.[place.path[1]]) || 0,
      isCounted: place.path[0] in position,
    }));
    this.details = Object.fromEntries(DETAILS.map((key) => [key, position[key]]));
    this.current = this.#inOrder()[0];
  }

  /** Without a depth, the next card goes on top. @param {Place} place @param {number} [depth] */
  choose(place, depth) {
    this.current = this.game.places.indexOf(place);
    this.correction = depth === undefined ? undefined : { depth };
  }

  /** @param {string} card */
  add(card) {
    if (this.correction) {
      const { depth, inserts } = this.correction;
      this.#correct(depth, inserts ? 0 : 1, [card]);
    } else if (holdsOneCard(this.place)) {
      this.pile.cards = [card];
      this.advance();
    } else if (this.place.pile === "stock") {
      // The next card to be drawn is picked first, and the unknown ones stay at the bottom.
      this.pile.cards.splice(card === UNKNOWN ? 0 : unknownUnder(this.pile), 0, card);
    } else {
      this.pile.cards.push(card);
    }
  }

  /**
   * Removes the card that is to be corrected, or else the one that was picked last. From an empty
   * pile, it goes to the pile before.
   */
  takeBack() {
    if (this.correction) {
      this.#correct(this.correction.depth, 1, []);
      return;
    }
    if (this.pile.cards.length === 0) {
      this.advance(-1);
      if (!holdsOneCard(this.place)) return;
    }
    const { pile } = this;
    const isStock = this.place.pile === "stock";
    pile.cards.splice(isStock ? Math.min(unknownUnder(pile), pile.cards.length - 1) : -1, 1);
    pile.turned = Math.min(pile.turned, pile.cards.length);
  }

  /** @param {number} depth @param {number} removed how many cards go @param {string[]} added */
  #correct(depth, removed, added) {
    const { pile } = this;
    pile.cards.splice(depth, removed, ...added);
    if (depth < pile.turned) pile.turned += added.length - removed;
    this.correction = undefined;
  }

  advance(by = 1) {
    this.correction = undefined;
    const order = this.#inOrder();
    this.current = order.at((order.indexOf(this.current) + by) % order.length) ?? 0;
  }

  get position() {
    /** @type {Position} */
    const position = { ...this.details };
    for (const [index, place] of this.game.places.entries()) {
      const pile = this.piles[index];
      const [key, row, column] = place.path;
      position[key] ??= [];
      if (key === "grid") {
        position.grid[row] ??= [];
        position.grid[row][column] = pile.cards[0] ?? NO_CARD;
      } else if (key === "tableau") {
        position.tableau.push(pile.cards);
        const faceDown = Math.max(pile.turned, unknownUnder(pile));
        if (this.hidesCardsOfColumns)
          position.face_down = [...(position.face_down ?? []), faceDown];
      } else if (holdsOneCard(place)) {
        position[key].push(pile.cards[0] ?? NO_CARD);
      } else {
        position[key].push(...(key === "stock" ? pile.cards.toReversed() : pile.cards));
      }
    }
    return position;
  }

  /** @param {Place} place */
  pileOn(place) {
    return this.piles[this.game.places.indexOf(place)];
  }

  /** @param {string} name @returns {Pile | undefined} */
  pileCalled(name) {
    return this.piles[this.game.places.findIndex(({ pile }) => pile === name)];
  }

  /**
   * The indexes of the places, in the order in which they are picked. A place of one hidden card is
   * left out, unless the player has picked a card for such a place.
   */
  #inOrder() {
    const { places } = this.game;
    const isHidden = (/** @type {Place} */ place) => holdsOneCard(place) && place.hidden > 0;
    const picksHidden = this.piles.some(
      ({ cards }, index) => isHidden(places[index]) && cards.length > 0,
    );
    const isDiscards = (/** @type {Place} */ place) =>
      place.path[0] === "foundations" && !holdsOneCard(place);
    return [...places.keys()]
      .filter((index) => !isDiscards(places[index]) && (picksHidden || !isHidden(places[index])))
      .sort((a, b) => ORDER.indexOf(places[a].path[0]) - ORDER.indexOf(places[b].path[0]));
  }
}

/** How many unknown cards lie at the bottom of the pile. @param {Pile} pile */
export function unknownUnder({ cards }) {
  const firstKnown = cards.findIndex((card) => card !== UNKNOWN);
  return firstKnown < 0 ? cards.length : firstKnown;
}

/** @param {Pile} pile @param {number} count */
export function setUnknownUnder(pile, count) {
  const before = unknownUnder(pile);
  pile.cards.splice(0, before, ...Array(count).fill(UNKNOWN));
  pile.turned = pile.turned > before ? pile.turned + count - before : 0;
  pile.isCounted = true;
}
