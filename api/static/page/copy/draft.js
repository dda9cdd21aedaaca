// A draft holds the cards that the player has picked so far, while copying a game. Picked cards lie
// face up, and unknown cards under them lie face down. Only the server checks the position.

import { readStored, store } from "../stored.js";
import { cardsOn, holdsOneCard, NO_CARD } from "../table/places.js";
import { UNKNOWN } from "../words.js";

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

  /** It starts from any saved draft of the game. @param {GameInfo} game @param {Terms} terms */
  constructor(game, terms) {
    this.game = game;
    this.terms = terms;
    const saved = readStored(this.#key);
    if (saved) Object.assign(this, saved);
    else this.fill({});
  }

  /** Where it is saved. The cards outlast a change of rules that keeps the number of places. */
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

  /** @param {Position} position */
  fill(position) {
    this.piles = this.game.places.map((place) => ({
      cards: cardsOn(position, place),
      turned: (place.path[0] === "tableau" && position.face_down?.[place.path[1]]) || 0,
      isCounted: place.path[0] in position,
    }));
    this.details = Object.fromEntries(DETAILS.map((key) => [key, position[key]]));
    this.current = this.#inOrder()[0];
  }

  /** @param {string} card */
  add(card) {
    if (holdsOneCard(this.place)) {
      this.pile.cards = [card];
      this.advance();
    } else if (this.place.pile === "stock") {
      // The next card to be drawn is picked first, and the unknown ones stay at the bottom.
      this.pile.cards.splice(card === UNKNOWN ? 0 : unknownUnder(this.pile), 0, card);
    } else {
      this.pile.cards.push(card);
    }
  }

  /** Removes the card that was picked last. From an empty pile, it goes to the pile before. */
  takeBack() {
    if (this.pile.cards.length === 0) {
      this.advance(-1);
      if (!holdsOneCard(this.place)) return;
    }
    const { pile } = this;
    const isStock = this.place.pile === "stock";
    pile.cards.splice(isStock ? Math.min(unknownUnder(pile), pile.cards.length - 1) : -1, 1);
    pile.turned = Math.min(pile.turned, pile.cards.length);
  }

  advance(by = 1) {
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
